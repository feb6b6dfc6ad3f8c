package fill

import (
	"slices"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/text"
)

// How a list of several loses the choices that it held before: by their crosses, by their marks among the options, or
// else with Backspace.

// maxChips is how many earlier choices are taken out of a list.
const maxChips = 100

// others returns what the list still shows of what it held before, or of its other options. The texts are folded.
func (ch *chooser) others(now page.Content) []string {
	choice := ch.choiceWithPath()
	before := choice.Unpicked(ch.before)
	shown := now.Texts(ch.Kind == page.ListKind)
	kept := slices.DeleteFunc(choice.Unpicked(shown), func(text string) bool { return !slices.Contains(before, text) })
	return append(choice.Extra(shown), kept...)
}

// otherPieces returns the pieces that show those.
func (ch *chooser) otherPieces(now page.Content) []page.Piece {
	others := ch.others(now)
	return slices.DeleteFunc(slices.Clone(now.Pieces), func(p page.Piece) bool {
		return !slices.Contains(others, text.Fold(p.Text))
	})
}

// keepsOld reports whether the list still shows an earlier choice: words that have a cross, or that are drawn as a new
// choice is.
func (ch *chooser) keepsOld(now page.Content) bool {
	return slices.ContainsFunc(ch.otherPieces(now), func(old page.Piece) bool {
		isNewTwin := func(p page.Piece) bool { return p.Look == old.Look && !p.Typed && ch.isPicked(p.Text) }
		return old.Remover != 0 || ch.tags && slices.ContainsFunc(now.Pieces, isNewTwin)
	})
}

// dropOthers takes the earlier choices out by their crosses, or else by their marks.
func (ch *chooser) dropOthers() error {
	for range maxChips {
		now, err := ch.read(true)
		if err != nil || now == nil {
			return err
		}
		if len(ch.choice().Missing(now.Texts(true))) > 0 && !ch.shown.Multiple {
			return nil // the choice was not taken, and the old one is better than none
		}
		others := ch.otherPieces(*now)
		i := slices.IndexFunc(others, func(p page.Piece) bool { return p.Remover != 0 })
		if i < 0 || slices.Contains(ch.removed, others[i].Text) {
			return ch.unmarkOthers(*now)
		}
		ch.removed = append(ch.removed, others[i].Text)
		if err := ch.close(true); err != nil {
			return err
		}
		if err := ch.clickAndRest(ch.Part(others[i].Remover)); err != nil {
			return err
		}
	}
	return nil
}

func (ch *chooser) showsOnlyChoice(now page.Content) bool {
	return len(ch.others(now)) == 0 && ch.choice().Made(now.Texts(true))
}

// unmarkOthers goes through the options of a list of several, and clicks those that are marked but not wanted.
func (ch *chooser) unmarkOthers(now page.Content) error {
	mayHoldMore := ch.shown.Multiple && !ch.showsOnlyChoice(now)
	showsOldChip := slices.ContainsFunc(ch.otherPieces(now), func(p page.Piece) bool { return p.Chip })
	if !mayHoldMore && !showsOldChip {
		return nil
	}
	others := ch.others(now)
	isUnwanted := func(o page.Option) bool {
		isChosen := o.Marked && (ch.shown.Multiple || slices.Contains(others, text.Fold(o.Name)))
		return isChosen && !ch.isPicked(o.Name) && !slices.Contains(ch.unmarked, o.Name)
	}
	return ch.browse(func() (done bool, err error) {
		for !done && err == nil {
			i := slices.IndexFunc(ch.shown.Options, isUnwanted)
			if i < 0 {
				break
			}
			done, err = ch.unmark(ch.shown.Options[i])
		}
		return done, err
	})
}

// unmark reports whether that option was the last to go.
func (ch *chooser) unmark(o page.Option) (done bool, err error) {
	ch.unmarked = append(ch.unmarked, o.Name)
	if err := ch.clickOption(o); err != nil {
		return false, err
	}
	if err := ch.open(); err != nil {
		return false, err
	}
	now, err := ch.read(true)
	return now == nil || ch.showsOnlyChoice(*now), err
}

// startOver empties a field of tags that have no crosses with Backspace, and enters the wanted ones again.
func (ch *chooser) startOver() error {
	now, err := ch.read(true)
	if err != nil || now == nil || !ch.keepsOld(*now) || !ch.hasSearch() {
		return err
	}
	field, err := ch.innerField(ch.shown.Search)
	if err != nil {
		return err
	}
	ch.picked, ch.clicked = nil, nil
	for left := 2 * len(now.Pieces); left > 0 && len(now.Pieces) > 0; left-- { // the first press may only mark a tag
		if err := ch.Press(field, input.MustKey("Backspace")); err != nil {
			return err
		}
		if now, err = ch.read(true); err != nil || now == nil {
			return err
		}
	}
	return ch.pickAll(*now, false)
}

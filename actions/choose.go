package actions

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/internal/values"
)

// maxChips is how many earlier choices are taken out of a list.
const maxChips = 100

// chooser works a custom list as a person does. [values.Choice] says when it has done so.
type chooser struct {
	*call
	e       *entry
	choice  values.Choice
	menu    menu     // as it was last seen
	path    []string // the picks that only led to the next
	dropped []string // the earlier choices that were clicked away
	clicked []int    // the ids of the options that were clicked
	query   string   // what was typed to bring up the options in sight
	added   bool     // Enter has made a tag
}

// choose picks each wanted option, takes out what else the list held, and closes it.
func (c *call) choose(e *entry) error {
	free := e.options == nil // the field takes text, and its options are only suggestions
	if free {
		e.options = []string{e.text}
	}
	before, err := c.contentOf(e)
	if err != nil || before == nil {
		return cmp.Or(err, c.hindered(e.target, attempt{Outcome: gone}))
	}
	ch := &chooser{call: c, e: e, choice: values.Choice{Before: before.Texts(true)}}
	if err = ch.pickAll(*before, free); errors.Is(err, errNoOption) && free {
		return ch.keepText()
	}
	err = then(err, ch.dropOthers, ch.startOver)
	if closing := ch.close(err == nil); err != nil || closing != nil {
		return cmp.Or(err, closing)
	}
	return then(c.leave(e), ch.confirm)
}

var errNoOption = errors.New("no such option")

func (ch *chooser) pickAll(before content, free bool) error {
	held := ch.scrubAll(before.Texts(ch.e.Kind == listKind))
	for _, wanted := range ch.e.options {
		if wanted == "" || slices.ContainsFunc(held, func(words string) bool { return text.Fold(words) == text.Fold(wanted) }) {
			ch.choice.Picked = append(ch.choice.Picked, slices.DeleteFunc([]string{wanted}, func(words string) bool { return words == "" })...)
			continue
		}
		// An option that the last pick has brought up is the next on a path, of which a list may show only the end.
		earlier := ch.menu
		picked, err := ch.find(wanted, free)
		switch absent := errors.Is(err, errNoOption); {
		case absent && ch.e.tags && ch.menu.Search != 0 && len(ch.menu.Options) == 0,
			picked.Creates && strings.Contains(picked.Name, "Enter"):
			err = ch.addTag(wanted)
		case absent && !free:
			err = ch.missing(wanted)
		case err == nil:
			err = ch.pick(picked, wanted, earlier)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (ch *chooser) missing(wanted string) error {
	if ch.e.ReadOnly && !ch.menu.Open && len(ch.choice.Offered) == 0 {
		return ch.readOnly(ch.e.target)
	}
	return ch.noSuchOption(ch.e, wanted, ch.choice.Offered)
}

func (ch *chooser) pick(o option, wanted string, earlier menu) error {
	name := o.Name
	if o.Creates && values.MatchOption([]string{name}, wanted) < 0 {
		name = wanted
	}
	now, err := ch.contentOf(ch.e)
	if err != nil || now == nil {
		return err
	}
	shown := now.Texts(true)
	if last := len(ch.choice.Picked) - 1; last >= 0 && earlier.Open && ch.query == "" && earlier.indexOf(wanted) < 0 &&
		slices.ContainsFunc(ch.menu.Options, func(kept option) bool { return kept.Name == ch.choice.Picked[last] }) {
		ch.path, ch.choice.Picked = append(ch.path, ch.choice.Picked[last]), ch.choice.Picked[:last]
	}
	ch.choice.Picked = append(ch.choice.Picked, name)
	// Where a list shows only a count, its marks are all that tells a choice, and a click would take it back.
	abridged := slices.ContainsFunc(now.Pieces, func(p piece) bool { return !p.Typed && strings.ContainsAny(p.Text, "0123456789…") })
	if o.Marked && ch.menu.Multiple && (abridged || slices.ContainsFunc(shown, func(text string) bool { return text != wanted && ch.choice.Names(text, name) })) {
		return nil
	}
	return ch.click(o)
}

func (ch *chooser) click(o option) error {
	t := partOf(ch.e.target, o.ID)
	t.ref, t.Destination = ch.quote(o.Name), o.Destination
	err := ch.clickAndRest(t)
	// A virtual list draws its rows again when it has been scrolled. Nothing was pressed then.
	if failure, ok := errors.AsType[*Error](err); ok && failure.Code == StaleRef && ch.see() == nil {
		if i := slices.IndexFunc(ch.menu.Options, func(again option) bool { return again.Name == o.Name }); i >= 0 {
			t.ID, t.Destination = ch.menu.Options[i].ID, ch.menu.Options[i].Destination
			err = ch.clickAndRest(t)
		}
	}
	ch.clicked = append(ch.clicked, t.ID)
	return err
}

// addTag enters what has been typed. Enter is kept from sending the form, in case the field makes no tags after all.
func (ch *chooser) addTag(text string) error {
	field, err := ch.fieldOf(ch.e.target, ch.menu.Search)
	if err == nil && ch.query != text {
		err = ch.search(text)
	}
	if err != nil {
		return err
	}
	ch.choice.Picked, ch.added = append(ch.choice.Picked, text), true
	return then(ch.pressKey(field, "Enter", focusing{Unsent: true}), ch.rest)
}

// keepText leaves the typed text in a field where no suggestion fits. That is a value in a search box, or where
// nothing was suggested. Elsewhere the page may hold nothing until one is picked, and that cannot be seen.
func (ch *chooser) keepText() error {
	e, offered := ch.e, ch.choice.Offered
	e.options = nil
	if now, err := ch.contentOf(e); err != nil || now == nil || !e.heldBy(*now) {
		if err = then(err, func() error { return ch.write(e) }); err != nil {
			return err
		}
	}
	if !e.Searches && (len(offered) > 0 || ch.menu.Floats) {
		var list string
		if len(offered) > 0 {
			list = " " + ch.noSuchOption(e, e.text, offered).Error()
		}
		return ch.errorf(BadValue, "В поле %s введён текст, но подходящей подсказки нет, и неизвестно, принят ли он. Ничего не отправлено.%s Выберите подсказку или, чтобы оставить свой текст, введите его через page_type.",
			"The text is in %s, but no suggestion fits it, so the page may not have taken it. Nothing was sent.%s Pick a suggestion, or to keep your own text, enter it with page_type.", e.ref, list)
	}
	return ch.leave(e)
}

// others returns what the list still shows of what it held before, or of its other options.
func (ch *chooser) others(now content) []string {
	old := values.Choice{Picked: slices.Concat(ch.choice.Picked, ch.path), Offered: ch.choice.Offered, Before: ch.choice.Before}
	before := old.Unpicked(ch.choice.Before)
	shown := now.Texts(ch.e.Kind == listKind)
	return append(old.Extra(shown), slices.DeleteFunc(old.Unpicked(shown), func(text string) bool { return !slices.Contains(before, text) })...)
}

// keepsOld reports whether the list still shows an earlier choice: words that have a cross, or are drawn as a new choice is.
func (ch *chooser) keepsOld(now content) bool {
	others := ch.others(now)
	isOther := func(p piece) bool { return slices.Contains(others, text.Fold(p.Text)) }
	return slices.ContainsFunc(now.Pieces, func(old piece) bool {
		return isOther(old) && (old.Remover != 0 || ch.e.tags && slices.ContainsFunc(now.Pieces, func(p piece) bool {
			return p.Look == old.Look && !p.Typed && ch.isPicked(option{Name: p.Text})
		}))
	})
}

// startOver empties a field of tags that have no crosses with Backspace, and enters the wanted ones again.
func (ch *chooser) startOver() error {
	now, err := ch.contentOf(ch.e)
	if err != nil || now == nil || !ch.keepsOld(*now) || ch.menu.Search == 0 {
		return err
	}
	field, err := ch.fieldOf(ch.e.target, ch.menu.Search)
	for left := 2 * len(now.Pieces); err == nil && now != nil && len(now.Pieces) > 0 && left > 0; left-- { // the first press may only mark a tag
		if err = ch.pressKey(field, "Backspace", focusing{}); err == nil {
			now, err = ch.contentOf(ch.e)
		}
	}
	if ch.choice.Picked, ch.clicked = nil, nil; err != nil || now == nil {
		return err
	}
	return ch.pickAll(*now, false)
}

// dropOthers takes earlier choices out of a list of several: by their crosses, or else by their marks among the options.
func (ch *chooser) dropOthers() error {
	for range maxChips {
		now, err := ch.contentOf(ch.e)
		if err != nil || now == nil {
			return err
		}
		others := ch.others(*now)
		isOther := func(p piece) bool { return slices.Contains(others, text.Fold(p.Text)) }
		if len(ch.choice.Missing(now.Texts(true))) > 0 && !ch.menu.Multiple {
			return nil // the choice was not taken, and the old one is better than none
		}
		i := slices.IndexFunc(now.Pieces, func(p piece) bool { return p.Remover != 0 && isOther(p) })
		if i < 0 || slices.Contains(ch.dropped, now.Pieces[i].Text) {
			if ch.menu.Multiple && (len(others) > 0 || !ch.choice.Made(now.Texts(true))) || slices.ContainsFunc(now.Pieces, func(p piece) bool { return p.Chip && isOther(p) }) {
				return ch.unmarkOthers(others)
			}
			return nil
		}
		ch.dropped = append(ch.dropped, now.Pieces[i].Text)
		if err := then(ch.close(true), func() error { return ch.clickAndRest(partOf(ch.e.target, now.Pieces[i].Remover)) }); err != nil {
			return err
		}
	}
	return nil
}

// unmarkOthers goes through the options, and clicks those that are marked but not wanted.
func (ch *chooser) unmarkOthers(shown []string) error {
	return ch.browse(func() (bool, error) {
		for {
			i := slices.IndexFunc(ch.menu.Options, func(o option) bool {
				return o.Marked && !slices.Contains(ch.dropped, o.Name+"\n") && !ch.isPicked(o) && (ch.menu.Multiple || slices.Contains(shown, text.Fold(o.Name)))
			})
			if i < 0 {
				return false, nil
			}
			ch.dropped = append(ch.dropped, ch.menu.Options[i].Name+"\n")
			if err := then(ch.click(ch.menu.Options[i]), ch.open); err != nil {
				return true, err
			}
			if now, err := ch.contentOf(ch.e); err != nil || now == nil || len(ch.others(*now)) == 0 && ch.choice.Made(now.Texts(true)) {
				return true, err
			}
		}
	})
}

func (ch *chooser) isPicked(o option) bool {
	return slices.ContainsFunc(slices.Concat(ch.choice.Picked, ch.path), func(name string) bool { return values.MatchOption([]string{o.Name}, name) == 0 })
}

// confirm sets how the list is judged from now on: by what it shows or, if that names too little, by its marks.
func (ch *chooser) confirm() error {
	e, choice := ch.e, ch.choice
	shows := func(now content) bool {
		shown := now.Texts(!ch.added)
		whole := values.Choice{Picked: slices.Concat(choice.Picked, ch.path), Offered: choice.Offered, Before: choice.Before}
		return !ch.keepsOld(now) && len(choice.Missing(shown)) == 0 && len(whole.Extra(shown)) == 0
	}
	e.holds = shows
	if err := ch.rest(); err != nil {
		return err
	}
	now, err := ch.contentOf(e)
	if err != nil || now == nil || shows(*now) || len(choice.Extra(now.Texts(true))) > 0 {
		return err
	}
	var marked []option
	err = ch.browse(func() (bool, error) {
		for _, o := range ch.menu.Options {
			if o.Marked && !slices.ContainsFunc(marked, func(known option) bool { return known.Name == o.Name }) {
				marked = append(marked, o)
			}
		}
		return false, nil
	})
	if len(marked) == len(choice.Picked) && !slices.ContainsFunc(marked, func(o option) bool { return !ch.isPicked(o) }) {
		e.holds = func(later content) bool { return slices.Equal(later.Texts(false), now.Texts(false)) }
	}
	return then(err, func() error { return ch.close(true) }, func() error { return ch.leave(e) })
}

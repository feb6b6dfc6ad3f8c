package fill

import (
	"cmp"
	"errors"
	"slices"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/values"
)

// chooser drives a custom list, a field of tags, or a field with suggestions. [values.Choice] says when it is done.
type chooser struct {
	menu
	before   []string // what the list showed before it was touched
	picked   []string // the options that it must show
	path     []string // the picks that only led to the next
	clicked  []int    // the ids of the options that were clicked
	removed  []string // the earlier choices whose crosses were clicked
	unmarked []string // those that were clicked among the options
	hasTyped bool     // Enter has made a tag
}

// errNoSuggestion tells that no option fits a field that takes free text.
var errNoSuggestion = errors.New("no suggestion fits")

// choose picks each wanted option, takes out what else the list held, and closes it.
func choose(w widget) (expectation, error) {
	before, err := w.read(true)
	if err != nil || before == nil {
		return expectation{}, cmp.Or(err, w.Blocked(page.Gone))
	}
	// A plain field shows its suggestions only once it has been typed in, and it did not hold that text before.
	isOwnText := func(p page.Piece) bool { return p.Typed && p.Text == w.text && p.Text != w.Value }
	before.Pieces = slices.DeleteFunc(before.Pieces, isOwnText)
	ch := &chooser{menu: menu{widget: w}, before: before.Texts(true)}
	err = ch.pickAll(*before, w.options == nil)
	if errors.Is(err, errNoSuggestion) {
		return ch.keepText()
	}
	if err == nil {
		err = ch.dropOthers()
	}
	if err == nil {
		err = ch.startOver()
	}
	if err := cmp.Or(err, ch.close(err == nil)); err != nil {
		return expectation{}, err
	}
	if err := ch.leave(); err != nil {
		return expectation{}, err
	}
	want, err := ch.confirm()
	if len(ch.clicked) > 0 {
		isAsBefore := func(now page.Content) bool { return slices.Equal(now.Texts(true), ch.before) }
		want.command = &command{ch.picked, isAsBefore}
	}
	return want, err
}

// choice is what has been picked so far.
func (ch *chooser) choice() values.Choice {
	return values.Choice{Picked: ch.picked, Offered: ch.offered, Before: ch.before}
}

// choiceWithPath also allows for the picks that only led to the next.
func (ch *chooser) choiceWithPath() values.Choice {
	return values.Choice{Picked: slices.Concat(ch.picked, ch.path), Offered: ch.offered, Before: ch.before}
}

func (ch *chooser) isPicked(option string) bool {
	return slices.ContainsFunc(slices.Concat(ch.picked, ch.path), func(name string) bool {
		return values.MatchOption([]string{option}, name) == 0
	})
}

func (ch *chooser) clickOption(o page.Option) error {
	t := ch.Part(o.ID)
	t.Ref, t.Destination = ch.Quote(o.Name), o.Destination
	err := ch.clickAndRest(t)
	// A virtual list draws its rows again when it has been scrolled. Nothing was pressed then.
	if target.IsStale(err) && ch.see() == nil {
		if i := indexOfName(ch.shown.Options, o.Name); i >= 0 {
			t.ID, t.Destination = ch.shown.Options[i].ID, ch.shown.Options[i].Destination
			err = ch.clickAndRest(t)
		} else if t.WasPressed && !ch.shown.Open { // it is picked by the press, which takes the focus and so closes it
			err = ch.rest()
		}
	}
	ch.clicked = append(ch.clicked, t.ID)
	return err
}

// keepText leaves the typed text in a field where no suggestion fits. That is a value in a search box, or where
// nothing was suggested. Elsewhere the page may hold nothing until one is picked, and that cannot be seen.
func (ch *chooser) keepText() (expectation, error) {
	want := ch.expectedText()
	now, err := ch.content()
	if err == nil && (now == nil || !want.isMet(*now)) {
		want, err = write(ch.widget)
	}
	if err != nil {
		return want, err
	}
	if ch.Searches || len(ch.offered) == 0 && !ch.shown.Open {
		return want, ch.leave()
	}
	var list string
	if len(ch.offered) > 0 {
		list = " " + ch.noSuchOption(ch.text, ch.offered).Error()
	}
	return want, ch.badValue(
		"В поле %s введён текст, но подходящей подсказки нет, и неизвестно, принят ли он. "+
			"Ничего не отправлено.%s Выберите подсказку или, чтобы оставить свой текст, введите его через page_type.",
		"The text is in %s, but no suggestion fits it, so the page may not have taken it. "+
			"Nothing was sent.%s Pick a suggestion, or to keep your own text, enter it with page_type.", ch.Ref, list)
}

// confirm returns how the list is to be judged: by what it shows or, if that names too little, by its marks.
func (ch *chooser) confirm() (expectation, error) {
	want := ch.showsChoice()
	if err := ch.rest(); err != nil {
		return want, err
	}
	now, err := ch.read(true)
	if err != nil || now == nil || want.isMet(*now) || len(ch.choice().Extra(now.Texts(true))) > 0 {
		return want, err
	}
	isMarked, err := ch.marksChoice()
	if err != nil {
		return want, err
	}
	if isMarked {
		want = keepsShowing(*now)
	}
	if err := ch.close(true); err != nil {
		return want, err
	}
	return want, ch.leave()
}

// showsChoice expects the closed list to name each picked option, and no other.
func (ch *chooser) showsChoice() expectation {
	choice, withPath := ch.choice(), ch.choiceWithPath()
	return expectation{needsPieces: true, isMet: func(now page.Content) bool {
		shown := now.Texts(!ch.hasTyped)
		return !ch.keepsOld(now) && len(choice.Missing(shown)) == 0 && len(withPath.Extra(shown)) == 0
	}}
}

// keepsShowing expects a list to go on showing what it does, such as the count "3 selected".
func keepsShowing(content page.Content) expectation {
	return expectation{needsPieces: true, isMet: func(now page.Content) bool {
		return slices.Equal(now.Texts(false), content.Texts(false))
	}}
}

// marksChoice opens the list, and reports whether the picked options are marked in it, and no others.
func (ch *chooser) marksChoice() (bool, error) {
	var marked []string
	err := ch.browse(func() (bool, error) {
		for _, o := range ch.shown.Options {
			if o.Marked && !slices.Contains(marked, o.Name) {
				marked = append(marked, o.Name)
			}
		}
		return false, nil
	})
	isOther := func(name string) bool { return !ch.isPicked(name) }
	return len(marked) == len(ch.picked) && !slices.ContainsFunc(marked, isOther), err
}

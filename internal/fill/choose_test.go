package fill_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"schai.ru/schai-host/internal/fill"
	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/timeout"
)

var (
	listFacts    = page.Facts{Kind: page.ListKind}
	suggestFacts = page.Facts{Kind: page.SuggestKind, Type: "text"}
	cities       = []string{"Казань", "Москва", "Омск", "Пермь", "Тверь", "Томск", "Уфа"}
)

// customList is the first widget of its tab. Its options are its parts from 1 on, and its crosses from firstCross on.
type customList struct {
	chosen []string
	open   bool
	top    int // the first option in sight

	multiple bool
	screen   int  // how many options are drawn at once, if not all
	crosses  bool // each choice has one
	counts   bool // it shows only how many are chosen
	deaf     bool // it ignores a click on an option
}

const firstCross = 500

func (w *customList) content() page.Content {
	now := page.Content{Expanded: w.open}
	if w.counts {
		now.Pieces = []page.Piece{{Text: "Выбрано: " + string(rune('0'+len(w.chosen)))}}
		return now
	}
	for i, name := range w.chosen {
		piece := page.Piece{Text: name}
		if w.crosses {
			piece.Chip, piece.Remover = true, idsPerWidget+firstCross+i
		}
		now.Pieces = append(now.Pieces, piece)
	}
	return now
}

func (w *customList) click(part int) {
	switch {
	case part == 0:
		w.open = !w.open
	case part >= firstCross:
		w.chosen = slices.Delete(w.chosen, part-firstCross, part-firstCross+1)
	case w.deaf:
	case !w.multiple:
		w.chosen, w.open = []string{cities[part-1]}, false
	case slices.Contains(w.chosen, cities[part-1]):
		w.chosen = slices.DeleteFunc(w.chosen, func(name string) bool { return name == cities[part-1] })
	default:
		w.chosen = append(w.chosen, cities[part-1])
	}
}

func (*customList) focus(bool) {}

func (w *customList) press(key input.Key) { w.open = w.open && key.Name() != "Escape" }

func (w *customList) answer(function page.Name, argument any) any {
	screen := len(cities)
	if w.screen > 0 {
		screen = w.screen
	}
	if function == page.Scroll.Name() {
		before := w.top
		if argument.(page.ScrollParams).Way == "down" {
			w.top = min(w.top+screen, len(cities)-screen)
		} else {
			w.top = max(w.top-screen, 0)
		}
		return page.Scrolled{Moved: w.top != before}
	}
	menu := page.Menu{Open: w.open, Floats: w.open, Multiple: w.multiple}
	for i := w.top; w.open && i < w.top+screen; i++ {
		option := page.Option{ID: idsPerWidget + i + 1, Name: cities[i], Marked: slices.Contains(w.chosen, cities[i])}
		menu.Options = append(menu.Options, option)
	}
	return menu
}

func TestAListEndsWithTheWantedOptionsAndNoOthers(t *testing.T) {
	for name, c := range map[string]struct {
		list customList
		want []string
	}{
		"one":           {customList{chosen: []string{"Уфа"}}, []string{"Омск"}},
		"virtual":       {customList{screen: 2}, []string{"Уфа"}},
		"virtual above": {customList{screen: 2, top: 4}, []string{"Казань"}},
		"crosses":       {customList{multiple: true, crosses: true, chosen: []string{"Уфа", "Омск"}}, cities[2:4]},
		"marks":         {customList{multiple: true, chosen: []string{"Уфа", "Омск"}}, cities[2:4]},
		"a count":       {customList{multiple: true, counts: true, chosen: []string{"Уфа", "Омск"}}, cities[2:4]},
	} {
		t.Run(name, func(t *testing.T) {
			f, w := &fakeTab{t: t}, &c.list
			mustFill(t, f, f.add(w, listFacts), list(c.want...))
			wantEqual(t, "the choice", w.chosen, c.want)
			wantEqual(t, "open", w.open, false)
		})
	}
}

func TestAnOptionThatIsChosenAlreadyIsNotClicked(t *testing.T) {
	f := &fakeTab{t: t}
	mustFill(t, f, f.add(&customList{chosen: []string{"Омск"}}, listFacts), text("омск"))
	wantEqual(t, "inputs", f.inputs, []string(nil))
}

func TestAMissingOptionLeavesTheListAsItWas(t *testing.T) {
	f, w := &fakeTab{t: t}, &customList{chosen: []string{"Уфа"}, screen: 3}
	wantBadValue(t, f.fill(f.add(w, listFacts), text("Том")), `"Тверь", "Томск", "Уфа"`)
	wantEqual(t, "the choice", w.chosen, []string{"Уфа"})
	wantEqual(t, "open", w.open, false)
}

func TestAListIsNotScrolledWhenTheCallIsShortOfTime(t *testing.T) {
	f, w := &fakeTab{t: t, spent: timeout.Call - timeout.Settle}, &customList{screen: 2}
	wantBadValue(t, f.fill(f.add(w, listFacts), text("Уфа")), "too long to go through")
	wantEqual(t, "open", w.open, false)
}

func TestAListThatIgnoresTheClickIsNoSuccess(t *testing.T) {
	for _, w := range []*customList{{chosen: []string{"Томск"}}, {multiple: true, counts: true}} {
		f := &fakeTab{t: t}
		w.deaf = true
		wantBadValue(t, f.fill(f.add(w, listFacts), text("Омск")), "did not keep the choice")
	}
}

func TestAnOptionThatIsDrawnAgainIsClickedAgain(t *testing.T) {
	f, w := &fakeTab{t: t}, &customList{}
	f.onInput = func(t *target.Element) error {
		if !t.IsPart {
			return nil
		}
		f.onInput = nil
		return t.Blocked(page.Gone)
	}
	mustFill(t, f, f.add(w, listFacts), text("Омск"))
	wantEqual(t, "the choice", w.chosen, []string{"Омск"})
}

// suggestField is the first widget of its tab. It suggests the cities that start with its text.
type suggestField struct {
	textField
	open   bool
	picked string
	// strict has it drop any text that was not picked.
	strict bool
}

func (w *suggestField) content() page.Content {
	now := page.Content{Value: string(w.text), Expanded: w.open}
	if now.Value != "" {
		now.Pieces = []page.Piece{{Text: now.Value, Typed: true}}
	}
	return now
}

func (w *suggestField) press(key input.Key) {
	w.textField.press(key)
	w.open = key.Name() != "Escape"
}

func (w *suggestField) click(part int) {
	w.open = part == 0
	if part > 0 {
		w.picked, w.text = cities[part-1], []rune(cities[part-1])
	}
}

func (w *suggestField) blur() {
	w.open = false
	if w.strict {
		w.text = []rune(w.picked)
	}
}

func (w *suggestField) answer(function page.Name, _ any) any {
	if function == page.Scroll.Name() {
		return page.Scrolled{}
	}
	menu := page.Menu{Open: w.open, Floats: w.open, Search: idsPerWidget}
	for i, city := range cities {
		if w.open && strings.HasPrefix(city, string(w.text)) {
			menu.Options = append(menu.Options, page.Option{ID: idsPerWidget + i + 1, Name: city})
		}
	}
	return menu
}

func TestASuggestionIsPickedEvenWhereNothingTellsOfAny(t *testing.T) {
	for _, facts := range []page.Facts{suggestFacts, textFacts} {
		f, w := &fakeTab{t: t}, &suggestField{strict: true}
		mustFill(t, f, f.add(w, facts), text("Пермь"))
		wantEqual(t, "the pick", w.picked, "Пермь")
	}
}

func TestOnlyTheWaitsForSuggestionsUseUpAFormsPatience(t *testing.T) {
	f := &fakeTab{t: t, spent: 8 * time.Second, pause: 4 * time.Second}
	form := fill.Form{Tab: f.tab()}
	for range 3 {
		if err := form.Add(f.add(&textField{}, textFacts), text("Анна")); err != nil {
			t.Fatal(err)
		}
	}
	wantEqual(t, "error", form.Enter(), nil)
	wantEqual(t, "waits", f.pauses, 2)
}

func TestTextThatNoSuggestionFitsIsAValueOnlyInASearchBox(t *testing.T) {
	f := &fakeTab{t: t}
	wantBadValue(t, f.fill(f.add(&suggestField{}, suggestFacts), text("Рим")), "no suggestion fits")

	f, w, searchFacts := &fakeTab{t: t}, &suggestField{}, suggestFacts
	searchFacts.Searches = true
	mustFill(t, f, f.add(w, searchFacts), text("Рим"))
	wantEqual(t, "the text", string(w.text), "Рим")
}

// blankField says that it is open, and has yet to show anything.
type blankField struct{ suggestField }

func (w *blankField) answer(page.Name, any) any { return page.Menu{Open: w.open, Search: idsPerWidget} }

func TestSuggestionsThatHaveNotComeAreNoSuccess(t *testing.T) {
	f := &fakeTab{t: t}
	wantBadValue(t, f.fill(f.add(&blankField{}, suggestFacts), text("Пермь")), "no suggestion fits")
}

func TestTypingOnlyLeavesTheSuggestionsOpen(t *testing.T) {
	f, w := &fakeTab{t: t}, &suggestField{strict: true}
	form := fill.Form{Tab: f.tab(), TypeOnly: true}
	if err := form.Add(f.add(w, suggestFacts), text("Т")); err != nil {
		t.Fatal(err)
	}
	if err := form.Enter(); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "the field", []any{string(w.text), w.picked, w.open}, []any{"Т", "", true})
}

// tagField is the first widget of its tab. Its tags have no crosses.
type tagField struct {
	textField
	tags []string
	// deaf has it make no tags.
	deaf bool
}

func (w *tagField) content() page.Content {
	now := page.Content{Value: string(w.text)}
	for _, tag := range w.tags {
		now.Pieces = append(now.Pieces, page.Piece{Text: tag, Look: "tag"})
	}
	if now.Value != "" {
		now.Pieces = append(now.Pieces, page.Piece{Text: now.Value, Typed: true})
	}
	return now
}

func (w *tagField) press(key input.Key) {
	switch {
	case key.Name() == "Enter" && !w.deaf:
		w.tags = append(w.tags, string(w.text))
		w.textField = textField{}
	case key.Name() == "Backspace" && len(w.text) == 0:
		w.tags = w.tags[:max(len(w.tags)-1, 0)]
	default:
		w.textField.press(key)
	}
}

func (*tagField) answer(page.Name, any) any { return page.Menu{Search: idsPerWidget} }

func TestTagsTakeThePlaceOfTheOldOnes(t *testing.T) {
	f, w := &fakeTab{t: t}, &tagField{tags: []string{"старый"}}
	mustFill(t, f, f.add(w, textFacts), list("go", "rust"))
	wantEqual(t, "the tags", w.tags, []string{"go", "rust"})
}

func TestTypedTextIsNoTag(t *testing.T) {
	f := &fakeTab{t: t}
	wantBadValue(t, f.fill(f.add(&tagField{deaf: true}, textFacts), list("go")), "did not take the value")
}

// cascader is the first widget of its tab. A click on its one region brings up that region's town.
type cascader struct {
	depth int // 1 with the regions open, 2 with the towns too, and 3 when a town has been picked
}

func (w *cascader) content() page.Content {
	if w.depth < 3 {
		return page.Content{}
	}
	return page.Content{Pieces: []page.Piece{{Text: "Пермь"}}}
}

func (w *cascader) click(part int) { w.depth = part + 1 }

func (w *cascader) answer(page.Name, any) any {
	if w.depth == 0 || w.depth == 3 {
		return page.Menu{}
	}
	options := []page.Option{{ID: idsPerWidget + 1, Name: "Урал"}, {ID: idsPerWidget + 2, Name: "Пермь"}}
	return page.Menu{Open: true, Options: options[:w.depth]}
}

func TestAListMayShowOnlyTheEndOfAPath(t *testing.T) {
	f, w := &fakeTab{t: t}, &cascader{}
	mustFill(t, f, f.add(w, listFacts), list("Урал", "Пермь"))
	wantEqual(t, "the depth", w.depth, 3)
}

func TestAnEmptyValueTakesEveryChoiceOut(t *testing.T) {
	f, w := &fakeTab{t: t}, &customList{multiple: true, crosses: true, chosen: []string{"Уфа", "Омск"}}
	mustFill(t, f, f.add(w, listFacts), text(""))
	wantEqual(t, "the choice", w.chosen, []string{})
}

package snapshot

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnActionShowsItsChangeFirstAndRepeatsLittle(t *testing.T) {
	p, r := newFakePage(), &Reader{}
	p.offer(Element{Role: "button", Name: "Опубликовать"}, rankScreen)
	for n := range 30 {
		p.offer(Element{Role: "link", Name: fmt.Sprint("Раздел ", n)}, rankScreen)
		p.say(fmt.Sprintf("Абзац номер %d, который не меняется.", n), rankScreen)
	}
	before := show(r, read(t, r, p, actionBudget, false))
	p.say("Черновик сохранён", rankChanged)
	v := read(t, r, p, actionBudget, false)
	v.AfterAction(Node{})
	after := show(r, v)
	if !strings.Contains(after.View, "Изменилось:\n> Черновик сохранён\nОстальное:") ||
		!strings.Contains(after.View, "Опубликовать") {
		t.Errorf("the change is not first, or the page's button is missing:\n%s", after.View)
	}
	if len(after.View) > len(before.View)*6/10 || after.Snapshot.More == nil ||
		!strings.Contains(after.Snapshot.Text, "номер 29") {
		t.Errorf("too much is repeated, or the rest is out of reach:\n%s", after.View)
	}
}

// busyPage has a row of icons, twenty rows with a button each, and a button that is out of sight.
func busyPage() *fakePage {
	p := newFakePage()
	for n := range 12 {
		p.offer(Element{Role: "button", Name: fmt.Sprint("Значок ", n)}, rankScreen).Leads = true
	}
	for n := range 20 {
		row := fmt.Sprintf("Строка номер %d, которая не меняется от раза к разу.", n)
		p.offer(Element{Role: "link", Name: "Открыть"}, rankScreen, row)
		p.say(row, rankScreen)
	}
	p.offer(Element{Role: "button", Name: "Сохранить"}, rankBelow)
	p.say("Сохранить", rankBelow)
	return p
}

func TestWhatIsRepeatedAfterAnAction(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*fakePage)
		icons  int
	}{
		"on the same page":         {func(*fakePage) {}, repeatedMinor},
		"when it is loaded anew":   {func(p *fakePage) { p.Key = "second" }, repeatedMinor},
		"while words are selected": {func(p *fakePage) { p.Selection = "Строка" }, 12},
		"on another page":          {func(p *fakePage) { p.Key, p.URL = "second", p.URL+"2" }, 12},
	} {
		p, r := busyPage(), &Reader{}
		show(r, read(t, r, p, actionBudget, false))
		c.change(p)
		v := read(t, r, p, actionBudget, false)
		v.AfterAction(Node{})
		view := show(r, v).View
		if strings.Count(view, "Значок") != c.icons || !strings.Contains(view, `кнопка "Сохранить"`) {
			t.Errorf("%s: want %d icons and the button that is out of sight in\n%s", name, c.icons, view)
		}
	}
}

func TestARowsButtonComesWithItsText(t *testing.T) {
	p, r := newFakePage(), &Reader{}
	for n := range 30 {
		row := fmt.Sprint("Раздел ", n, strings.Repeat(" слово", 50))
		p.offer(Element{Role: "link", Name: "править"}, rankBelow, row)
		p.say(row, rankBelow)
	}
	links := 0
	for i, part := range readAll(t, r, p, read(t, r, p, readBudget, false), func() {}) {
		rows := strings.Count(part.Snapshot.Text, "Раздел")
		if links += len(part.Snapshot.Elements); i == 0 && (rows == 30 || links > rows+1) {
			t.Errorf("the first part has %d rows and %d links", rows, links)
		}
	}
	if links != 30 {
		t.Errorf("%d links were shown in all", links)
	}
}

func TestARefusalInTheSameWordsIsShownAgain(t *testing.T) {
	for name, again := range map[string]func(*fakePage){
		"drawn again":  func(p *fakePage) { p.Lines[len(p.Lines)-1].Rank = rankChanged },
		"loaded again": func(p *fakePage) { p.Key = "second" },
	} {
		p, r := busyPage(), &Reader{}
		p.say("Неверный индекс", rankScreen)
		show(r, read(t, r, p, actionBudget, false))
		again(p)
		v := read(t, r, p, actionBudget, false)
		v.AfterAction(Node{})
		if view := show(r, v).View; !strings.Contains(view, "Неверный индекс") {
			t.Errorf("%s: no refusal in\n%s", name, view)
		}
	}
}

func TestAChangeIsMeasuredAgainstTheLastReading(t *testing.T) {
	const added = "Изменилось:\n> Айва\n"
	p, r := busyPage(), &Reader{}
	rows := len(p.Lines)
	act := func(ranks ...rank) string {
		p.Lines = p.Lines[:rows]
		for _, at := range ranks {
			p.say("Айва", at)
		}
		v := read(t, r, p, actionBudget, false)
		v.AfterAction(Node{})
		return show(r, v).View
	}
	act()
	for _, step := range []struct {
		name    string
		ranks   []rank
		changed bool
	}{
		{"added", []rank{rankChanged}, true},
		{"drawn again", []rank{rankChanged}, false},
		{"added twice", []rank{rankScreen, rankChanged}, true},
		{"thrown out", nil, false},
		{"uncovered by a style", []rank{rankScreen}, true},
	} {
		if view := act(step.ranks...); strings.Contains(view, added) != step.changed {
			t.Errorf("%s: want a change: %t in\n%s", step.name, step.changed, view)
		}
	}
}

func TestABudgetEndsBetweenCards(t *testing.T) {
	p := newFakePage()
	for n := range 40 {
		p.say(fmt.Sprint("Чайник номер ", n), rankBelow)
		p.say(fmt.Sprint(n, " ₽"), rankBelow)
		p.Lines[len(p.Lines)-1].Joined = true
	}
	for characters := 200; characters < 225; characters++ {
		r := &Reader{}
		if text := show(r, read(t, r, p, Budget{characters, 10}, false)).Snapshot.Text; !strings.HasSuffix(text, "₽") {
			t.Fatalf("%d characters end within a card:\n%s", characters, text)
		}
	}
}

func TestAGapIsMarkedBeforeTheLinkThatLeadsItsText(t *testing.T) {
	link := control{Element: Element{Ref: "e1", Role: "link", Name: "Участок 7"}, Rank: rankScreen, At: 6}
	lines := []line{{Text: "Мне должны", Rank: rankScreen}, {Text: "150 ₽", Rank: rankScreen, At: 7}}
	view := strings.Join((&content{}).flow(fitted{lines: lines, elements: []control{link}}), "\n")
	if !strings.Contains(view, "Мне должны\n…\ne1") {
		t.Errorf("the link reads as part of what is above the gap:\n%s", view)
	}
}

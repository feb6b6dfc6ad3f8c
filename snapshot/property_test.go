package snapshot

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"schai.ru/schai-host/internal/secret"
)

func TestPagingLosesAndRepeatsNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, r := wordyPage(t), &Reader{}
		redrawn := rapid.Bool().Draw(t, "redrawn")
		parts := readAll(t, r, p, read(t, r, p, anyBudget.Draw(t, "budget"), false), func() {
			if redrawn {
				p.redraw()
				r.paging.readAt = time.Time{}
			}
		})
		var want, got []string
		for i, l := range p.Lines {
			want = append(append(want, strings.Fields(l.Text)...), p.Elements[i].Name)
		}
		for _, part := range parts {
			got = append(got, strings.Fields(part.Snapshot.Text)...)
			for _, e := range part.Snapshot.Elements {
				got = append(got, e.Name)
			}
		}
		slices.Sort(want)
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Fatalf("%d parts hold %d words and names, and the page %d", len(parts), len(got), len(want))
		}
		if !redrawn && p.looks > 2 {
			t.Fatalf("a page at rest was walked %d times", p.looks)
		}
	})
}

func TestNoSecretComesOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		password := rapid.StringMatching(`Zq[a-z0-9]{6,14}Xj`).Draw(t, "password")
		// The padding has each cut fall before, inside or after the secret.
		echo := strings.Repeat("я", rapid.OneOf(rapid.IntRange(65, 80),
			rapid.IntRange(105, 120), rapid.IntRange(185, 200),
			rapid.IntRange(385, 400), rapid.IntRange(485, 500)).Draw(t, "padding")) + " " + password
		p, r := wordyPage(t), &Reader{}
		p.Title, p.Selection, p.URL = echo, echo, p.URL+"?q="+password
		p.Fields = []rawField{
			{Field: secret.Field{Type: "password", Value: password}, Key: 1},
			{Field: secret.Field{Type: "text", Value: echo}, Key: 2},
		}
		at := anyRank.Draw(t, "rank")
		p.offer(Element{Role: "textbox", Name: "Пароль"}, at).Field = new(0)
		p.offer(Element{Role: "textbox", Name: "Заметка"}, at).Field = new(1)
		p.offer(Element{Role: "combobox", Name: echo, Options: []string{echo}, Href: p.URL}, at, echo)
		p.say(echo, at)
		p.say(password[:4], at)
		p.say(password[4:], at)

		whole := read(t, r, p, readBudget, true)
		found := whole.Find(password[:6]).Page().Snapshot
		if found.Text != "" || len(found.Elements) > 0 || whole.HasText(password[:6]) {
			t.Fatalf("a guess at the secret is confirmed: %+v", found)
		}
		all := []any{whole, r.Quote(echo), readAll(t, r, p, read(t, r, p, actionBudget, false), func() {})}
		said, err := json.Marshal(all)
		if err != nil || strings.Contains(string(said), "Zq") || strings.Contains(string(said), "Xj") {
			t.Fatalf("a part of the secret came out (%v)", err)
		}
	})
}

func TestNoPageForgesALine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := &Reader{}
		page := show(r, read(t, r, hostilePage(t), readBudget, false))
		if i := strings.IndexFunc(page.View, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }); i >= 0 {
			t.Fatalf("the view holds %q", page.View[i:i+1])
		}
		var labels []string
		starts := map[string]int{}
		for line := range strings.Lines(page.View) {
			word, _, _ := strings.Cut(line, " ")
			if starts[word]++; numberOf(word) > 0 {
				labels = append(labels, word)
			}
		}
		unlabelled := func(e Element) bool { return !slices.Contains(labels, e.Ref) }
		if len(labels) != len(page.Snapshot.Elements) || slices.ContainsFunc(page.Snapshot.Elements, unlabelled) {
			t.Fatalf("the view has the labels %v for %d elements", labels, len(page.Snapshot.Elements))
		}
		if starts["!"] != len(page.Notes) || starts["Окно"] > 1 || starts["Изменилось:\n"] > 0 {
			t.Fatalf("a note or a caption was forged:\n%s", page.View)
		}
	})
}

func TestBudgetsHold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, r := rapid.OneOf(rapid.Custom(wordyPage), rapid.Custom(hostilePage)).Draw(t, "page"), &Reader{}
		budget := anyBudget.Draw(t, "budget")
		notes := leading(slices.Repeat([]string{r.Quote(p.Title)}, rapid.IntRange(0, 60).Draw(t, "notes")), 1600)
		page := r.Publish(read(t, r, p, budget, false),
			rapid.SampledFrom([]string{"ru", "en"}).Draw(t, "language"), notes, false).Page()
		s := page.Snapshot
		text, view := utf8.RuneCountInString(s.Text), utf8.RuneCountInString(page.View)
		if text > budget.Characters || len(s.Elements) > budget.Elements || len(s.Headings) > 25 || view > 16000 {
			t.Fatalf("%d characters, %d elements, %d headings, a view of %d",
				text, len(s.Elements), len(s.Headings), view)
		}
	})
}

func TestARecordingKeepsThePage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, r := rapid.OneOf(rapid.Custom(wordyPage), rapid.Custom(hostilePage)).Draw(t, "page"), &Reader{}
		v := read(t, r, p, anyBudget.Draw(t, "budget"), true)
		if rapid.Bool().Draw(t, "searched") {
			v = v.Find("слово1")
		}
		v = r.Publish(v, "ru", []string{"Заметка."}, true)
		var replayed Inventory
		if err := recode(v.Trimmed(8000), &replayed); err != nil {
			t.Fatal(err)
		}
		if want, got := v.Page(), replayed.Page(); !reflect.DeepEqual(got, want) {
			t.Fatalf("the replay differs:\n%s\n\nfrom the reply:\n%s", got.View, want.View)
		}
	})
}

func TestReaderDoesNotGrow(t *testing.T) {
	p, r := newFakePage(), &Reader{}
	for n := range 12 {
		p.offer(Element{Role: "button", Name: fmt.Sprint("Кнопка ", n)}, rankScreen)
	}
	entries := func() int {
		n := len(r.labels.byRef) + len(r.paging.cursors)
		for _, doc := range r.labels.documents {
			n += 1 + len(doc.refs) + len(doc.secrets)
		}
		return n
	}
	early := 0
	for call := 1; call <= 2000; call++ {
		if p.redraw(); call%2 == 0 {
			p.Key = fmt.Sprint("document ", call)
		}
		show(r, read(t, r, p, Budget{100, 5}, false))
		if call == 200 {
			early = entries()
		}
	}
	if late := entries(); late > early {
		t.Errorf("%d entries after 200 calls, and %d after 2,000", early, late)
	}
}

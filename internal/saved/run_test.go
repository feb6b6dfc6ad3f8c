package saved

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/protocol"
	"schai.ru/schai-host/snapshot"
)

// stage is a page with a button. Pressing that sends requests with some outcomes, and changes the page's text.
type stage struct {
	tape
	text, then string
	sends      []consent.Outcome
}

func (s *stage) AwaitPerson(context.Context) error { return nil }

func (s *stage) Run(_ context.Context, tool string, _ json.RawMessage) actions.Outcome {
	if tool == toolClick {
		s.text = s.then
		for _, outcome := range s.sends {
			s.tape = append(s.tape, consent.Summary{Sent: outcome})
		}
	}
	page := snapshot.Snapshot{URL: shop, Text: s.text, Elements: []snapshot.Element{{Ref: "e1", Name: "OK"}}}
	return actions.Outcome{Page: &snapshot.Page{Snapshot: page}, Trace: actions.Trace{Made: true}}
}

func (s *stage) play(t *testing.T, step, goods string) (result Result) {
	t.Helper()
	e, err := Parse([]byte(head+opens+step), "en")
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		runner := Runner{Errand: e, Session: s, Receipt: s, Lang: "en"}
		result = runner.Once(t.Context(), map[string]string{"Товар": goods})
	})
	return result
}

func pressExpecting(words string) string {
	return `{"tool":"page_click","args":{"ref":"OK"},"expect":{"sent":true,"text":"` + words + `"},"writes":true}`
}

func TestAWriteIsDoneOnlyOnItsOwnEvidence(t *testing.T) {
	const done, unsure = protocol.RowDone, protocol.RowUnsure
	for _, c := range []struct {
		expected, goods, before, after string
		want                           protocol.RowState
	}{
		{"was logged", "Owl", "", "Time was logged", done},
		{"logged", "Owl", "", "Time could not be logged", unsure},
		{"changed", "Owl", "", "Error: the record was changed by another user", unsure},
		{"created", "Owl", "Created: 12 May", "Created: 12 May\nChoose a project", unsure},
		{"saved", "Owl", "Saved searches", "Saved searches\nChoose a project", unsure},
		{"saved", "Owl", "Saved searches", "Saved searches\nSaved", done},
		{"Changes saved", "Owl", "Changes saved.", "Changes saved.", done},
		{"{{Товар}}", "Owl", "", "Owl | Error | 3", done},
		{"{{Товар}}", "Сова", "", "Товар «Сова» уже существует", unsure},
		{"{{Товар}}", "Owl", "", "Cannot add Owl", unsure},
		{"{{Товар}}", "Error in the lift", "", "Error in the lift", done},
		{"", "Error in the lift", "", "Error in the lift", done},
		{"", "Owl", "", "Error in the lift", unsure},
	} {
		s := &stage{text: c.before, then: c.after, sends: []consent.Outcome{consent.Done}}
		if got := s.play(t, pressExpecting(c.expected), c.goods); got.State != c.want {
			t.Errorf("%+v is %s: %s", c, got.State, got.Text)
		}
	}
}

func TestAFormThatComesBackMayHaveBeenRefused(t *testing.T) {
	const sends = `{"tool":"page_click","args":{"ref":"OK"},"writes":true,` +
		`"expect":{"sent":true,"address":"https://a.example/done"}}`
	s := &stage{sends: []consent.Outcome{consent.Done}}
	if got := s.play(t, sends, "Owl"); got.State != protocol.RowUnsure || !strings.Contains(got.Text, "has refused") {
		t.Errorf("got %+v", got)
	}
}

func TestABlockedRequestDoesNotHideOneThatLeft(t *testing.T) {
	s := &stage{then: "Saved", sends: []consent.Outcome{consent.Done, consent.Blocked}}
	if got := s.play(t, pressExpecting("Saved"), "Owl"); got.State != protocol.RowUnsure || got.Changed {
		t.Errorf("a row whose write has left may be done again: %+v", got)
	}
	s = &stage{sends: []consent.Outcome{consent.Blocked}}
	if got := s.play(t, pressExpecting("Saved"), "Owl"); got.State != protocol.RowFailed {
		t.Errorf("with nothing sent: %+v", got)
	}
	e, err := derive("send it", "", at("/form", "", "e1|button|OK"),
		past{tool: "click", params: `{"ref":"e1"}`, path: "/done", sent: true, blocked: true})
	if err != nil || !e.Writes() {
		t.Errorf("the write is left out of the errand: %v", err)
	}
}

func TestWhatAReadExpectsIsChecked(t *testing.T) {
	const reads = `{"tool":"page_read","expect":{"text":"In stock"}}`
	for page, want := range map[string]protocol.RowState{"In stock": protocol.RowDone, "Sold": protocol.RowFailed} {
		if got := (&stage{text: page}).play(t, reads, "Owl"); got.State != want {
			t.Errorf("%s: %+v", page, got)
		}
	}
}

func TestAnOptionalStepWithNoElementFailsInWords(t *testing.T) {
	got := new(stage).play(t, `{"tool":"page_read","args":{"offset":"more"},"optional":true}`, "Owl")
	if !strings.Contains(got.Text, "nothing more") {
		t.Errorf("got %+v", got)
	}
}

package play

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// expectations are a step's expect: each key with one value, or with a list of values.
type expectations map[string]any

// An outcome is all that came of one call.
type outcome struct {
	reply Frame
	page  Page
	// frames came while the call ran.
	frames []Frame
	took   time.Duration
	// eval runs a script in the page.
	eval func(script string) (any, error)
}

// texts are the parts of the outcome that an expectation can search, by their keys.
func (o outcome) texts() map[string]any {
	s := o.snapshot()
	return map[string]any{
		"text": s.Text, "url": s.URL, "title": s.Title, "headings": s.Headings, "selection": s.Selection,
		"view": o.page.View, "notes": o.page.Notes, "message": o.reply.Message(), "reply": spaced(o.reply.Raw),
		"toast": o.notifications("toast"), "handoff": o.notifications("handoff"), "question": o.notifications("question"),
	}
}

func (o outcome) snapshot() *Snapshot {
	if o.page.Snapshot == nil {
		return &Snapshot{}
	}
	return o.page.Snapshot
}

func (o outcome) notifications(method string) []any {
	var all []any
	for _, frame := range o.frames {
		if frame.Method == method {
			all = append(all, decoded(frame.Params))
		}
	}
	return all
}

// spaced rewrites JSON as a person would type it: a space after each colon, and no needless escapes.
func spaced(raw []byte) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	_ = encoder.Encode(decoded(raw))
	return text.String()
}

func (e expectations) validate() error {
	texts := outcome{}.texts()
	for key, wanted := range e {
		_, isText := texts[strings.TrimPrefix(key, "no_")]
		for _, want := range asList(wanted) {
			var fits bool
			switch want := want.(type) {
			case string:
				fits = want != "" && (isText || key == "error" || key == "truth")
			case bool:
				fits = isText && want || key == "settled" || key == "more"
			case float64:
				fits = key == "max_ms"
			case Args:
				fits = key == "elements" || key == "no_elements"
			}
			if !fits {
				return fmt.Errorf("cannot expect %s: %v", key, want)
			}
		}
	}
	return nil
}

// checkReply checks what must hold on every try: the code, the budgets and the hang guard.
func (e expectations) checkReply(tool string, o outcome) error {
	codes := []any{"ok"}
	if wanted, ok := e["error"]; ok {
		codes = asList(wanted)
	}
	if !slices.Contains(codes, any(o.reply.Code())) {
		return fmt.Errorf("expected %v, got %s %s", codes, o.reply.Code(), o.reply.Message())
	}
	if ms, ok := e["max_ms"].(float64); ok {
		if limit := Scaled(time.Duration(ms) * time.Millisecond); o.took > limit {
			return fmt.Errorf("took %v, over the hang guard of %v", o.took, limit)
		}
	}
	if o.page.Snapshot != nil {
		return checkBudget(tool, o.page)
	}
	if o.reply.Error == nil && strings.HasPrefix(tool, "page_") {
		return errors.New("no snapshot in the reply")
	}
	return nil
}

func checkBudget(tool string, page Page) error {
	s := page.Snapshot
	text, elements := 2500, 60
	if tool == "page_open" || tool == "page_read" {
		text, elements = 6000, 80
	}
	for _, part := range []struct {
		name        string
		size, limit int
	}{
		{"characters of text", utf8.RuneCountInString(s.Text), text},
		{"headings", len(s.Headings), 25},
		{"elements", len(s.Elements), elements},
		{"characters of view", utf8.RuneCountInString(page.View), 16000},
	} {
		if part.size > part.limit {
			return fmt.Errorf("%d %s, over the budget of %d", part.size, part.name, part.limit)
		}
	}
	seen := map[string]bool{}
	for _, element := range s.Elements {
		ref := element.Ref()
		if seen[ref] {
			return fmt.Errorf("two elements share the label %s", ref)
		}
		if !strings.Contains(page.View, ref+" ") {
			return fmt.Errorf("the view lacks %s", ref)
		}
		seen[ref] = true
	}
	return nil
}

// checkPage checks what a step with until may try again for.
func (e expectations) checkPage(o outcome) error {
	texts := o.texts()
	for _, key := range slices.Sorted(maps.Keys(e)) {
		for _, want := range asList(e[key]) {
			if holds, have := o.holds(texts, key, want); !holds {
				return fmt.Errorf("expected %s: %v; have %.600s", key, want, fmt.Sprint(have))
			}
		}
	}
	return nil
}

// holds judges one validated expectation, and returns what it looked at.
func (o outcome) holds(texts map[string]any, key string, want any) (holds bool, have any) {
	part, absent := strings.CutPrefix(key, "no_")
	s := o.snapshot()
	switch part {
	case "error", "max_ms":
		return true, nil
	case "settled":
		return want == s.Settled, s.Settled
	case "more":
		return want == (s.More != nil), s.More
	case "elements":
		return query(want.(Args)).listedIn(s) != absent, s.Elements
	case "truth":
		value, err := o.eval(want.(string))
		if err != nil {
			return false, err
		}
		return value == true, value
	}
	text := plain(texts[part])
	if want == true {
		return (text != "") != absent, text
	}
	return strings.Contains(text, plain(want)) != absent, text
}

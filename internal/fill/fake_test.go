package fill_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"schai.ru/schai-host/internal/fill"
	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/secret"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/timeout"
)

// A fake widget says what it holds, and may implement any of the interfaces below. The one with the id 1000 has its
// parts at 1001 to 1999.
type (
	fakeWidget interface{ content() page.Content }
	clickable  interface{ click(part int) }
	typable    interface {
		focus(selectAll bool)
		press(key input.Key)
	}
	blurrable interface{ blur() }
	draggable interface{ drag(across float64) }
	settable  interface {
		set(value string, options []int)
	}
	pastable interface{ paste(text string) bool }
	// scripted answers the script's functions that look into it, or gives nil.
	scripted interface {
		answer(function page.Name, argument any) any
	}
)

const idsPerWidget = 1000

// fakeTab serves a [fill.Tab] from fake widgets.
type fakeTab struct {
	t        *testing.T
	widgets  []fakeWidget // nil for one that the page has replaced
	elements []*target.Element
	focused  fakeWidget
	// inputs lists the clicks, drags and named keys, and typed is all the text that was sent.
	inputs []string
	typed  string
	// exact tells, for each element that was aimed at, whether it was to be checked exactly.
	exact []bool
	notes []string
	spent time.Duration // of the call's time
	// pauses counts the waits that allow for a page's pause after a keystroke, and pause is how long each takes.
	pauses int
	pause  time.Duration
	// onInput is the page's own answer to an input. An error stands for a refusal of that input.
	onInput func(t *target.Element) error
}

func (f *fakeTab) tab() fill.Tab {
	note := func(text string) { f.notes = append(f.notes, text) }
	left := func() time.Duration { return timeout.Call - f.spent }
	return fill.Tab{Page: f, Input: f, Redactor: f, Lang: lang.EN, Note: note, TimeLeft: left}
}

// add puts a widget on the page, and returns its element as it is now.
func (f *fakeTab) add(w fakeWidget, facts page.Facts) *target.Element {
	f.widgets = append(f.widgets, w)
	facts.Content = w.content()
	e := &target.Element{Facts: facts, Ref: fmt.Sprint("e", len(f.widgets)), Exact: true}
	e.ID = len(f.widgets) * idsPerWidget
	f.elements = append(f.elements, e)
	return e
}

// fill fills a form of one field.
func (f *fakeTab) fill(field *target.Element, v fill.Value) error {
	form := fill.Form{Tab: f.tab()}
	if err := form.Add(field, v); err != nil {
		return err
	}
	return form.Enter()
}

func (f *fakeTab) widget(id int) fakeWidget { return f.widgets[id/idsPerWidget-1] }

func (f *fakeTab) contentOf(id int) *page.Content {
	if f.widget(id) == nil {
		return nil
	}
	return new(f.widget(id).content())
}

func (f *fakeTab) count(input string) (n int) {
	for _, made := range f.inputs {
		if made == input {
			n++
		}
	}
	return n
}

func (f *fakeTab) Look(frame string, function page.Name, argument, result any) error {
	return f.Run(frame, function, argument, result)
}

func (f *fakeTab) Run(_ string, function page.Name, argument, result any) error {
	answer := f.answer(function, argument)
	if answer == nil {
		f.t.Fatalf("no fake answers %s", function)
	}
	reflect.ValueOf(result).Elem().Set(reflect.ValueOf(answer))
	return nil
}

func (f *fakeTab) answer(function page.Name, argument any) any {
	switch function {
	case page.NextFrame.Name():
		return page.None{}
	case page.FindBlankSpot.Name():
		return (*page.Spot)(nil)
	case page.HasGainedLine.Name():
		return false
	case page.FindFocus.Name():
		return page.Focused{Node: f.elements[slices.Index(f.widgets, f.focused)].InFrame()}
	case page.ReadContents.Name():
		var contents []*page.Content
		for _, query := range argument.(page.ReadContentsParams).Nodes {
			now := f.contentOf(query.ID)
			if now != nil && !query.Pieces {
				now.Pieces = nil
			}
			contents = append(contents, now)
		}
		return contents
	case page.Focus.Name():
		how := argument.(page.FocusParams)
		w, takesKeys := f.widget(how.ID).(typable)
		if takesKeys {
			f.focused = f.widget(how.ID)
			w.focus(how.SelectAll)
		}
		return page.FocusState{Focused: takesKeys, Empty: f.contentOf(how.ID).Value == ""}
	}
	for _, w := range f.widgets {
		if s, ok := w.(scripted); ok {
			if answer := s.answer(function, argument); answer != nil {
				return answer
			}
		}
	}
	return nil
}

func (f *fakeTab) Post(_ string, function page.Name, argument any) error {
	if w, ok := f.widget(argument.(int)).(blurrable); ok && function == page.Blur.Name() {
		w.blur()
	}
	return nil
}

func (*fakeTab) ListensToKeys(string) bool { return true }

func (f *fakeTab) Watch(_ string, typing bool) error {
	if typing {
		f.pauses++
		f.spent += f.pause
	}
	return nil
}

func (*fakeTab) Settle(look func() (bool, error)) (bool, error) {
	_, err := look()
	return true, err
}

func (f *fakeTab) Inspect(t *target.Element) error {
	t.Facts = f.elements[t.ID/idsPerWidget-1].Facts
	return nil
}

func (f *fakeTab) Approach(t *target.Element) error {
	f.exact = append(f.exact, t.Exact)
	return nil
}

func (f *fakeTab) give(t *target.Element, name string) error {
	if name != "" {
		f.inputs = append(f.inputs, name)
	}
	if f.onInput == nil {
		return nil
	}
	return f.onInput(t)
}

func (f *fakeTab) Click(t *target.Element) error {
	f.exact = append(f.exact, t.Exact)
	if err := f.give(t, "click"); err != nil {
		return err
	}
	if w, ok := f.widget(t.ID).(clickable); ok {
		w.click(t.ID % idsPerWidget)
	}
	return nil
}

func (f *fakeTab) Slide(t *target.Element, across, _ float64) error {
	if w, ok := f.widget(t.ID).(draggable); ok {
		w.drag(across)
	}
	return f.give(t, "drag")
}

func (f *fakeTab) Press(t *target.Element, key input.Key) error {
	return f.TypeKeys(t, []input.Key{key}, false)
}

func (f *fakeTab) TypeKeys(t *target.Element, keys []input.Key, _ bool) error {
	for _, key := range keys {
		name := key.Name()
		if isText(key) {
			f.typed += key.Text()
			name = ""
		}
		if err := f.give(t, name); err != nil {
			return err
		}
		if w, ok := f.widget(t.ID).(typable); ok {
			w.press(key)
		}
	}
	return nil
}

func (*fakeTab) Whole(give func() error) error { return give() }

func isText(key input.Key) bool { return key.Text() != "" && key.Name() != "Enter" }

func (f *fakeTab) Insert(_ *target.Element, _ page.Func[string, bool], text string) (bool, error) {
	w, ok := f.focused.(pastable)
	return ok && w.paste(text), nil
}

func (f *fakeTab) FinishTyping(t *target.Element) (*page.Content, error) {
	return f.contentOf(t.ID), nil
}

func (f *fakeTab) SetNative(t *target.Element, value string, options []int) error {
	f.widget(t.ID).(settable).set(value, options)
	return f.give(t, "set")
}

const password = "hunter2"

func (*fakeTab) Scrub(text string) string    { return strings.ReplaceAll(text, password, secret.Mark) }
func (f *fakeTab) Quote(words string) string { return strconv.Quote(f.Scrub(words)) }

func text(words string) fill.Value      { return fill.Value{Text: words} }
func list(options ...string) fill.Value { return fill.Value{List: options} }

func mustFill(t *testing.T, f *fakeTab, field *target.Element, v fill.Value) {
	t.Helper()
	if err := f.fill(field, v); err != nil {
		t.Fatal(err)
	}
}

func wantEqual(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

func wantBadValue(t *testing.T, err error, says string) {
	t.Helper()
	failure, ok := errors.AsType[*fill.Error](err)
	if !ok || !failure.BadValue || !strings.Contains(failure.Message, says) {
		t.Errorf("got the error %v, want a bad value with %q", err, says)
	}
}

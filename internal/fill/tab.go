// Package fill puts values into fields, and verifies them. Add each field to a [Form], which checks the value without
// touching the page, and then call [Form.Enter]:
//
//	form := fill.Form{Tab: tab}
//	if err := form.Add(city, fill.Value{Text: "Пермь"}); err != nil { … }
//	err := form.Enter()
//
// Enter fails unless each field holds its value once the page has come to rest. [Edit] changes a part of a text.
//
// Each kind of widget has a driver, which works it as a person does: see widget.go. A driver reaches the page only
// through a [Tab], so a fake can serve it, and returns what the field must hold from then on.
package fill

import (
	"errors"
	"time"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/timeout"
)

// Tab is all that a driver can reach.
type Tab struct {
	Page
	Input
	Redactor
	Lang lang.Lang
	// Note adds a sentence to the reply.
	Note func(text string)
	// TimeLeft is how long the call may yet take.
	TimeLeft func() time.Duration
}

// Page calls the page script, and waits for the page.
type Page interface {
	target.Script
	// Post calls a function of the script, and does not wait for its result.
	Post(frame string, function page.Name, argument any) error
	// Watch starts noting what changes in a frame. typing allows for the pause that pages make after a keystroke.
	Watch(frame string, typing bool) error
	// Settle waits until the page rests, and calls look. While look finds the page busy, it waits again.
	Settle(look func() (busy bool, err error)) (settled bool, err error)
}

// Input is what a person's hands do. Whoever serves it refuses secret fields, and asks for consent.
type Input interface {
	// Inspect fills in the facts of a widget's part. A part must be inspected before it gets any text.
	Inspect(t *target.Element) error
	// Approach waits until a person could get at an element, and shows them which it is.
	Approach(t *target.Element) error
	Click(t *target.Element) error
	// Slide drags an element by so many pixels.
	Slide(t *target.Element, across, down float64) error
	// Press focuses an element and presses one key that is meant to do something. Enter does not send the form.
	Press(t *target.Element, key input.Key) error
	// TypeKeys types into an element that has the focus. slowly gives the page a frame after each key.
	TypeKeys(t *target.Element, keys []input.Key, slowly bool) error
	// Whole gives input that Stop does not cut in half.
	Whole(give func() error) error
	// Insert offers a whole text to an element that has the focus, by [page.Paste] or [page.InsertLines].
	Insert(t *target.Element, by page.Func[string, bool], text string) (taken bool, err error)
	// FinishTyping returns what a field holds after its keys, or nil if the page has replaced it.
	FinishTyping(t *target.Element) (*page.Content, error)
	// SetNative gives a native date or range its value, or a native list its options.
	SetNative(t *target.Element, value string, options []int) error
}

// Redactor removes secrets from a page's words.
type Redactor interface {
	Scrub(text string) string
	// Quote also makes the words short, and puts them in quotes.
	Quote(words string) string
}

// rest lets the page answer one input before the next.
func (tab Tab) rest() error {
	_, err := tab.Settle(func() (bool, error) { return false, nil })
	return err
}

// isShortOfTime reports whether the call has only the time that it needs to close a list, verify and read the page.
func (tab Tab) isShortOfTime() bool { return tab.TimeLeft() < 3*timeout.Settle }

// scrubAll redacts options before they are matched, so that a match tells nothing of a secret.
func (tab Tab) scrubAll(texts []string) []string {
	scrubbed := make([]string, len(texts))
	for i, text := range texts {
		scrubbed[i] = tab.Scrub(text)
	}
	return scrubbed
}

// Error tells a model why a value is not in its field, and what to do next.
type Error struct {
	// BadValue tells that the fault lies with the value. Otherwise the field takes none.
	BadValue bool
	Message  string
}

func (e *Error) Error() string { return e.Message }

// Join makes one error of the faults of several fields, so that one more call can mend them all. It is nil for none.
func Join(faults []error) error {
	const enough = 10
	var joined *Error
	for i, fault := range faults {
		worded, ok := errors.AsType[*Error](fault)
		switch {
		case !ok:
			return fault
		case i == 0:
			joined = new(*worded)
		case i < enough:
			joined.Message += " " + worded.Message
		case i == enough:
			joined.Message += " …"
		}
	}
	if joined == nil {
		return nil
	}
	return joined
}

func (tab Tab) badValue(ru, en string, args ...any) error {
	return &Error{BadValue: true, Message: tab.Lang.F(ru, en, args...)}
}

func (tab Tab) badField(ru, en string, args ...any) error {
	return &Error{Message: tab.Lang.F(ru, en, args...)}
}

func isBadValue(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.BadValue
}

// PartialError is an error that came when some fields had been filled already.
type PartialError struct {
	Filled int
	Err    error
}

func (e *PartialError) Error() string { return e.Err.Error() }
func (e *PartialError) Unwrap() error { return e.Err }

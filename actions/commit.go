package actions

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/trace"
)

// An effect is one thing that is done to the page. Only this file delivers input or navigates.
type effect interface {
	// check refuses what the agent may not do. It does not touch the page.
	check(c *call) error
	// deliver does it, and fails unless it arrived.
	deliver(c *call) error
}

// A step is an effect that may commit the person to something. The others only enter text, which is asked about as a
// whole.
type step interface {
	// allow waits for the person's yes if it needs one.
	allow(c *call) (allowedStep, error)
}

// allowedStep is a step as it may be made. With no deed it is a part of entering a value.
type allowedStep struct {
	effect
	deed *consent.Deed
}

// commit is the one way by which a click, a key, an option or a navigation reaches the page.
func (c *call) commit(e effect) error {
	if err := cmp.Or(e.check(c), c.visit.Err()); err != nil {
		return err
	}
	s, isStep := e.(step)
	if !isStep {
		return c.deliver(allowedStep{effect: e})
	}
	// What the inputs so far have raised is settled before the next.
	if err := c.visit.AwaitScreening(); err != nil {
		return err
	}
	if _, err := c.consentToDialog(); err != nil {
		return err
	}
	allowed, err := s.allow(c)
	if err != nil {
		return err
	}
	if err := c.deliver(allowed); err != nil {
		return err
	}
	_, err = c.consentToDialog()
	return err
}

func (c *call) deliver(s allowedStep) error {
	c.sendToast()
	if aimed, ok := s.effect.(interface{ label() string }); ok {
		c.beginWriting(aimed.label())
	}
	trace.Printf("commit %T", s.effect)
	if s.deed == nil {
		return s.deliver(c)
	}
	c.consent.Take(s.deed)
	c.steps++
	c.dialog.setCause(&s)
	err := s.deliver(c)
	if c.steps > 1 { // a dialog that comes late may be any step's
		c.dialog.setCause(nil)
	}
	return err
}

// repeat makes a step again, whose dialog was declined the first time.
func (c *call) repeat(s *allowedStep) error {
	c.filling = true
	c.steps--
	return c.deliver(*s)
}

// click presses an element, or only moves the pointer there.
type click struct {
	*target
	input.Press
}

// once is an ordinary click.
var once = input.Press{Times: 1}

// check judges a link before it is clicked: a page that was prefetched opens with no request that the guard could stop.
func (e click) check(c *call) error {
	switch {
	case e.Times == 0 || e.Right:
	case e.Kind == fileKind:
		return c.errorf(FileInput, "%s — выбор файла. Файлы выбирает человек: попросите его.",
			"%s is a file input. Choosing files is the person's part: ask them.", e.ref)
	case e.Destination != "":
		return navigation{url: e.Destination}.check(c)
	}
	return nil
}

func (e click) allow(c *call) (allowedStep, error) {
	switch {
	case e.part && (e.at != nil || e.Times == 0):
		return allowedStep{effect: e}, nil
	case e.Times == 0 || e.Right:
		return allowedStep{e, c.consent.ReviewLooking(c.l, e.origin)}, nil
	}
	deed, asked, err := c.consentTo(e.target, page.Input{AtPoint: e.at != nil})
	if err == nil && (asked || deed.Inherits()) {
		e.Times = 1 // one yes, one payment
	}
	return allowedStep{e, deed}, err
}

func (e click) deliver(c *call) error {
	return c.withPointer(e.target, e.Times > 0, func(a attempt) []input.Event { return input.Click(a.X, a.Y, e.Press) })
}

// slide drags an element by so many pixels.
type slide struct {
	*target
	across, down float64
}

func (e slide) check(c *call) error { return click{e.target, once}.check(c) }

func (e slide) deliver(c *call) error {
	return c.withPointer(e.target, false, func(a attempt) []input.Event {
		x, y := a.X+e.across, a.Y+e.down
		return append(input.Grab(a.X, a.Y), input.Carry(a.X+e.across/2, a.Y+e.down/2), input.Carry(x, y), input.Drop(x, y))
	})
}

// drag carries an element to where its way leads. The button is never left held.
type drag struct {
	*target
	way
}

func (e drag) check(c *call) error {
	if e.to != nil && e.to.secret {
		return keys{target: e.to}.check(c)
	}
	return keys{target: e.target}.check(c)
}

func (e drag) allow(c *call) (allowedStep, error) {
	deed, _, err := c.consentTo(cmp.Or(e.to, e.target), page.Input{})
	return allowedStep{e, deed}, err
}

func (e drag) deliver(c *call) error {
	var at attempt
	if err := c.visit.Watch(e.Frame, false); err != nil {
		return c.staleIfGone(e.target, err)
	}
	held := false
	defer func() {
		if held {
			c.visit.LetGo()
		}
	}()
	arrived := false
	err := c.reach(e.target, false, func(a attempt) (holds bool, err error) {
		if at = a; !arrived { // a handle may show only under the pointer
			arrived = true
			return false, c.point(a)
		}
		held = true
		if err = c.visit.Input(input.Grab(a.X, a.Y)); err == nil {
			holds, err = page.StartDrag.Call(c.visit, e.Frame, e.ID)
		}
		if err == nil && !holds {
			c.visit.LetGo()
		}
		c.lowerAround(e.target)
		return holds, err
	})
	if err == nil {
		at, err = e.travel(c, e.target, at, func(x, y float64) error { return c.visit.Input([]input.Event{input.Carry(x, y)}) })
	}
	if err == nil {
		err = c.visit.Input([]input.Event{input.Drop(at.X, at.Y)})
		held = err != nil
	}
	return c.staleIfGone(e.target, err)
}

// withPointer sends the events once the element can be hit, and again if they did not arrive and so did nothing.
func (c *call) withPointer(t *target, mustClick bool, events func(attempt) []input.Event) error {
	if err := c.visit.Watch(t.Frame, false); err != nil {
		return c.staleIfGone(t, err)
	}
	// The gate cannot see a click that goes to another frame, so near frames the pointer arrives first, and is checked again.
	arrived, lost := !c.visit.Framed() || !mustClick, 0
	err := c.reach(t, false, func(a attempt) (bool, error) {
		if !arrived {
			arrived = true
			return false, c.point(a)
		}
		c.visit.Outline(t.Frame, t.ID)
		verdict, err := c.send(t, func() error { return c.visit.Input(events(a)) })
		lost += count(verdict == pressLost)
		switch {
		case err != nil || verdict == hit || !mustClick && verdict != missed:
			return true, err
		case verdict == unseen || lost > 2:
			return true, c.undelivered(t)
		}
		return false, nil
	})
	return c.staleIfGone(t, err)
}

// point moves the pointer, which commits nothing.
func (c *call) point(at attempt) error { return c.visit.Input(input.Click(at.X, at.Y, input.Press{})) }

// keys are pressed in an element that has the focus; slowly gives the page a frame after each.
type keys struct {
	*target
	keys   []input.Key
	slowly bool
}

func (e keys) check(c *call) error {
	if e.secret {
		return c.errorf(SecretField, "%s — секретное поле (пароль, код или карта). Его заполняет человек: попросите его.",
			"%s is a secret field (a password, a code or a card). Filling it in is the person's part: ask them.", e.ref)
	}
	if e.Kind == fileKind || slices.Contains(e.keys, input.MustKey("Enter")) {
		return click{e.target, once}.check(c)
	}
	return nil
}

func (e keys) deliver(c *call) error {
	burst := 40 // Stop is heeded between bursts
	if e.slowly {
		burst = 1
	}
	for some := range slices.Chunk(e.keys, burst) {
		if err := c.visit.Press(some...); err != nil {
			return c.staleIfGone(e.target, err)
		}
		if e.slowly {
			if err := page.NextFrame.Do(c.visit, e.Frame, page.None{}); err != nil {
				return c.ignoringGone(e.target, err)
			}
		}
	}
	return nil
}

// stroke is one key that is meant to do something, and not to type. Escape is how a cover is closed, so it needs neither a
// clear element nor the focus.
type stroke struct {
	*target
	key input.Key
	how focusing
}

func (c *call) pressKey(t *target, spelling string, how focusing) error {
	return c.commit(stroke{t, input.MustKey(spelling), how})
}

func (e stroke) check(c *call) error { return keys{e.target, []input.Key{e.key}, false}.check(c) }

func (e stroke) allow(c *call) (allowedStep, error) {
	name := e.key.Name()
	if e.how.Unsent || (name == "Escape" || name == "Tab") && c.filling {
		return allowedStep{effect: e}, nil
	}
	if text := strings.TrimSpace(e.key.Text()); text != "" {
		if err := c.consentToEnter(writing{target: e.target, texts: []string{text}, adds: true, isTrifle: true}); err != nil {
			return allowedStep{}, err
		}
	}
	deed, _, err := c.consentTo(e.target, page.Input{Key: name})
	return allowedStep{e, deed}, err
}

func (e stroke) deliver(c *call) error {
	t, key, how := e.target, e.key, e.how
	if err := c.visit.Watch(t.Frame, false); err != nil {
		return c.staleIfGone(t, err)
	}
	escape := key == input.MustKey("Escape")
	if !escape && !t.Expanded && !t.focused {
		if err := c.approach(t); err != nil {
			return err
		}
	}
	for {
		state, err := c.focus(t, how)
		switch {
		case err != nil:
			return err
		case !state.Focused && escape:
			return c.commit(keys{t, []input.Key{key}, false})
		case !state.Focused:
			return c.unfocused(t)
		}
		switch verdict, err := c.send(t, func() error { return c.commit(keys{t, []input.Key{key}, false}) }); {
		case err != nil || verdict == hit:
			return err
		case verdict == missed:
			return c.unfocused(t)
		case verdict != dropped:
			return c.undelivered(t)
		}
	}
}

// paste offers text to the focused editor, without the clipboard.
type paste struct {
	*target
	text  string
	taken *bool
}

func (e paste) check(c *call) error { return keys{target: e.target}.check(c) }

func (e paste) deliver(c *call) (err error) {
	*e.taken, err = page.Paste.Call(c.visit, e.Frame, e.text)
	return err
}

// lines puts many lines into the focused text area at once.
type lines paste

func (e lines) check(c *call) error { return paste(e).check(c) }

func (e lines) deliver(c *call) (err error) {
	*e.taken, err = page.InsertLines.Call(c.visit, e.Frame, e.text)
	return err
}

// setting gives a native list, date or range its value, which keys do not enter alike in every locale.
type setting struct{ *entry }

func (e setting) check(c *call) error { return keys{target: e.target}.check(c) }

func (e setting) allow(c *call) (allowedStep, error) {
	if e.Kind != selectKind {
		return allowedStep{effect: e}, nil
	}
	deed, asked, err := c.consentTo(e.target, page.Input{Options: e.indexes})
	if asked && err == nil {
		err = c.visit.Watch(e.Frame, false) // the last may have run out meanwhile
	}
	return allowedStep{e, deed}, err
}

func (e setting) deliver(c *call) error {
	c.visit.Outline(e.Frame, e.ID)
	present, err := page.SetNative.Call(c.visit, e.Frame, page.SetNativeParams{ID: e.ID, Value: e.text, Options: e.indexes})
	if err == nil && !present {
		return c.hindered(e.target, attempt{Outcome: gone})
	}
	return c.ignoringGone(e.target, err)
}

// navigation sends the tab to an address, or else back.
type navigation struct{ url string }

// check hands a closed address to the person, before anything is done to reach it.
func (e navigation) check(c *call) error {
	if verdict := c.browser.Policy().Check(e.url); e.url != "" && !verdict.Allowed() {
		c.refused = append(c.refused, tab.Judgement{Verdict: verdict})
		c.handOff(verdict, http.MethodGet)
		return &tab.DeniedError{Verdict: verdict}
	}
	return nil
}

func (e navigation) allow(c *call) (allowedStep, error) {
	deed, err := c.consentToOpen(e.url)
	return allowedStep{e, deed}, err
}

func (e navigation) deliver(c *call) error {
	if e.url == "" {
		return c.visit.Back()
	}
	return c.visit.Open(e.url)
}

// verdict is what became of an input.
type verdict = page.Verdict

const (
	hit       = page.Hit
	missed    = page.Missed
	pressLost = page.PressLost
	unseen    = page.Unseen
	// dropped is not the script's: the input met a dialog, and the browser dropped it.
	dropped verdict = "dropped"
)

// send gives input behind the gate that aiming or focusing has raised, lowers that, and tells what became of the input.
func (c *call) send(t *target, give func() error) (verdict, error) {
	dialogs, received := c.visit.Dialogs(), c.visit.Receipt()
	if err := give(); err != nil {
		return unseen, err
	}
	landing, err := page.FinishInput.Via(c.visit.AfterInput, t.Frame, page.None{})
	if isGone(err, t.Frame) || errors.Is(err, route.ErrClosed) {
		if received() {
			return hit, c.visit.Err()
		}
		return unseen, c.visit.Err()
	}
	c.lowerAround(t)
	if landing.Invalid != nil {
		c.note("Форма не отправлена: браузер не принял поле %s: %s",
			"The form was not sent: the browser rejects the field %s: %s", c.quote(*landing.Invalid), c.quote(landing.Why))
	}
	if landing.NoMenu {
		c.note("Своего контекстного меню у страницы здесь нет.", "The page has no context menu of its own there.")
	}
	if landing.Verdict == unseen && c.visit.Dialogs() > dialogs {
		return dropped, err
	}
	return landing.Verdict, err
}

// lowerAround lowers the gates of the documents around an element's own.
func (c *call) lowerAround(t *target) {
	for frame, embedded := c.visit.Parent(t.Frame); embedded; frame, embedded = c.visit.Parent(frame) {
		_ = page.LowerGate.Post(c.visit.Post, frame, page.None{}) // one that has gone has no gate
	}
}

// undelivered waits to see where the tab ends up: it may be on its way to a closed place.
func (c *call) undelivered(t *target) error {
	if denied, ok := errors.AsType[*tab.DeniedError](c.settle()); ok {
		return denied
	}
	return c.errorf(NotActionable, "Не видно, чтобы ввод дошёл до %s: страница в этот момент менялась. Посмотрите, что на ней сейчас, прежде чем повторять.",
		"There is no sign that the input reached %s: the page was changing at that moment. See what it shows now before you try again.", t.ref)
}

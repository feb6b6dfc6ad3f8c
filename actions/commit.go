package actions

import (
	"cmp"
	"errors"
	"net/http"
	"slices"

	"schai.ru/schai-host/internal/input"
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

// commit is the one way by which a click, a key, an option or a navigation reaches the page.
func (c *call) commit(e effect) error {
	if err := cmp.Or(e.check(c), c.visit.Err()); err != nil {
		return err
	}
	trace.Printf("commit %T", e)
	return e.deliver(c)
}

// click presses an element that many times; with none, it only moves the pointer there.
type click struct {
	*target
	presses int
}

// check judges a link before it is clicked: a page that was prefetched opens with no request that the guard could stop.
func (e click) check(c *call) error {
	switch {
	case e.presses == 0:
	case e.Kind == fileKind:
		return c.errorf(FileInput, "%s — выбор файла. Файлы выбирает человек: попросите его.",
			"%s is a file input. Choosing files is the person's part: ask them.", e.ref)
	case e.Destination != "":
		return navigation{url: e.Destination}.check(c)
	}
	return nil
}

func (e click) deliver(c *call) error {
	if err := c.visit.Watch(e.Frame, false); err != nil {
		return err
	}
	// The gate cannot see a click that goes to another frame, so near frames the pointer arrives first, and is checked again.
	arrived := !c.visit.Framed() || e.presses == 0
	return c.reach(e.target, false, func(a attempt) (bool, error) {
		if !arrived {
			arrived = true
			return false, c.point(a)
		}
		c.visit.Outline(e.Frame, e.ID)
		if err := c.visit.Input(input.Click(a.X, a.Y, e.presses)); err != nil {
			return false, err
		}
		return c.landed(e.target)
	})
}

// point moves the pointer, which commits nothing.
func (c *call) point(at attempt) error { return c.visit.Input(input.Click(at.X, at.Y, 0)) }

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
		return click{e.target, 1}.check(c)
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
			return err
		}
		if e.slowly {
			if err := c.visit.Run(e.Frame, "frame", nil, nil); err != nil {
				return c.ignoringGone(e.target, err)
			}
		}
	}
	return nil
}

// paste offers text to the focused editor, without the clipboard.
type paste struct {
	*target
	text  string
	taken *bool
}

func (e paste) check(c *call) error   { return keys{target: e.target}.check(c) }
func (e paste) deliver(c *call) error { return c.visit.Run(e.Frame, "paste", e.text, e.taken) }

// setting gives a native list, date or range its value, which keys do not enter alike in every locale.
type setting struct{ *entry }

func (e setting) check(c *call) error { return keys{target: e.target}.check(c) }

func (e setting) deliver(c *call) error {
	c.visit.Outline(e.Frame, e.ID)
	err := c.visit.Run(e.Frame, "set", map[string]any{"id": e.ID, "value": e.text, "options": e.indexes}, nil)
	return c.ignoringGone(e.target, err)
}

// navigation sends the tab to an address, or else back.
type navigation struct{ url string }

// check hands a closed address to the person, before anything is done to reach it.
func (e navigation) check(c *call) error {
	if verdict := c.policy.Check(e.url); e.url != "" && !verdict.Allowed() {
		c.refused = append(c.refused, tab.Judgement{Verdict: verdict})
		c.handOff(verdict, http.MethodGet)
		return &tab.DeniedError{Verdict: verdict}
	}
	return nil
}

func (e navigation) deliver(c *call) error {
	if e.url == "" {
		return c.visit.Back()
	}
	return c.visit.Open(e.url)
}

// landing is what internal/page/js/gate.js saw of an input.
type landing struct {
	Verdict string
	// Invalid names a field for whose sake the browser refused to send a form.
	Invalid *string
	Why     string
}

// landed lowers the gate, and reports whether the input reached its element. A document that has gone took it.
func (c *call) landed(t *target) (bool, error) {
	var l landing
	err := c.visit.AfterInput(t.Frame, "landed", nil, &l)
	if isGone(err, t.Frame) || errors.Is(err, route.ErrClosed) {
		return true, c.visit.Err()
	}
	if l.Invalid != nil {
		c.note("Форма не отправлена: браузер не принял поле %s: %s",
			"The form was not sent: the browser rejects the field %s: %s", c.quote(*l.Invalid), c.quote(l.Why))
	}
	return l.Verdict != "missed", err
}

package actions

import (
	"time"

	"schai.ru/schai-host/internal/fill"
	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/timeout"
)

// fillTab is the call's tab as the widget drivers see it.
func fillTab(c *call) fill.Tab {
	note := func(text string) { c.notes = append(c.notes, text) }
	left := func() time.Duration { return c.browser.TimeLeft(c.start, timeout.Call) }
	return fill.Tab{Page: c.visit, Input: fieldInput{c}, Redactor: &c.reader, Lang: c.l, Note: note, TimeLeft: left}
}

// fieldInput serves [fill.Input]. It makes an effect of each input that a driver asks for, and commits that.
type fieldInput struct{ c *call }

func (in fieldInput) Inspect(t *target.Element) error { return in.c.locator.inspect(t) }

func (in fieldInput) Approach(t *target.Element) error {
	if err := in.c.browser.AwaitPause(in.c.visit.Context()); err != nil {
		return err
	}
	if err := approach(in.c, t); err != nil {
		return err
	}
	in.c.visit.Outline(t.Frame, t.ID)
	return nil
}

func (in fieldInput) Click(t *target.Element) error { return in.c.commit(click{t, once}) }

func (in fieldInput) Slide(t *target.Element, across, down float64) error {
	return in.c.commit(slide{t, across, down})
}

func (in fieldInput) Press(t *target.Element, key input.Key) error {
	return in.c.commit(stroke{t: t, key: key, afterText: true, unsent: key.Name() == "Enter"})
}

func (in fieldInput) TypeKeys(t *target.Element, pressed []input.Key, slowly bool) error {
	return in.c.commit(keys{t, pressed, slowly})
}

func (in fieldInput) Whole(give func() error) error { return in.c.visit.Whole(give) }

func (in fieldInput) Insert(t *target.Element, by page.Func[string, bool], text string) (taken bool, err error) {
	e := &insertion{t: t, by: by, text: text}
	err = in.c.commit(e)
	return e.taken, err
}

func (in fieldInput) SetNative(t *target.Element, value string, options []int) error {
	return in.c.commit(setting{t, value, options})
}

package actions

import (
	"slices"
	"strings"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
)

// checkField refuses the fields that only the person fills in.
func checkField(c *call, t *target.Element) error {
	if t.Secret {
		return errorf(c.l, SecretField,
			"%s — секретное поле (пароль, код или карта). Его заполняет человек: попросите его.",
			"%s is a secret field (a password, a code or a card). Filling it in is the person's part: ask them.", t.Ref)
	}
	if t.Kind == page.FileKind {
		return click{t, once}.check(c)
	}
	return nil
}

// keys are pressed in an element that has the focus; slowly gives the page a frame after each.
type keys struct {
	t      *target.Element
	keys   []input.Key
	slowly bool
}

func (e keys) aim() *target.Element { return e.t }

func (e keys) check(c *call) error {
	if err := checkField(c, e.t); err != nil || !slices.Contains(e.keys, input.MustKey("Enter")) {
		return err
	}
	return click{e.t, once}.check(c)
}

func (e keys) deliver(c *call) error {
	burst := 40 // Stop is heeded between bursts
	if e.slowly {
		burst = 1
	}
	for some := range slices.Chunk(e.keys, burst) {
		if err := c.visit.Press(some...); err != nil {
			return e.t.StaleIfGone(err)
		}
		if e.slowly {
			if err := page.NextFrame.Do(c.visit, e.t.Frame, page.None{}); err != nil {
				return e.t.IgnoreGone(err)
			}
		}
	}
	return nil
}

// stroke is one key that is meant to do something, and not to type. Escape is how a cover is closed, so it needs
// neither a clear element nor the focus.
type stroke struct {
	t   *target.Element
	key input.Key
	// afterText tells that the call has entered a value. An Escape or a Tab then only ends that.
	afterText bool
	// unsent keeps Enter from sending the form.
	unsent bool
}

func (e stroke) aim() *target.Element { return e.t }

func (e stroke) asKeys() keys { return keys{t: e.t, keys: []input.Key{e.key}} }

func (e stroke) check(c *call) error { return e.asKeys().check(c) }

func (e stroke) allow(c *call) (allowedStep, error) {
	name := e.key.Name()
	if e.unsent || e.afterText && (name == "Escape" || name == "Tab") {
		return allowedStep{effect: e}, nil
	}
	if text := strings.TrimSpace(e.key.Text()); text != "" {
		typed := writing{Element: e.t, texts: []string{text}, adds: true, isTrifle: true}
		if err := c.consentToEnter(typed); err != nil {
			return allowedStep{}, err
		}
	}
	deed, _, err := c.consentTo(e.t, page.Input{Key: name, Chord: e.key.Chord()})
	return allowedStep{e, deed}, err
}

func (e stroke) deliver(c *call) error {
	t, isEscape := e.t, e.key == input.MustKey("Escape")
	if err := c.visit.Watch(t.Frame, false); err != nil {
		return t.StaleIfGone(err)
	}
	if !isEscape && !t.Expanded && !t.ByFocus {
		if err := approach(c, t); err != nil {
			return err
		}
	}
	press := func() error { return c.commit(e.asKeys()) }
	for {
		state, err := t.Focus(c.visit, page.FocusParams{Unsent: e.unsent})
		switch {
		case err != nil:
			return err
		case !state.Focused && isEscape:
			return press()
		case !state.Focused:
			return t.Blocked(target.Unfocused)
		}
		verdict, err := behindGate(c, t, press)
		switch {
		case err != nil || verdict == page.Hit:
			return err
		case verdict == page.Missed:
			return t.Blocked(target.Unfocused)
		case verdict != dropped:
			return undelivered(c, t)
		}
	}
}

// insertion offers a whole text to the element that has the focus, without the clipboard.
type insertion struct {
	t     *target.Element
	by    page.Func[string, bool]
	text  string
	taken bool // once it has been delivered
}

func (e *insertion) aim() *target.Element { return e.t }

func (e *insertion) check(c *call) error { return checkField(c, e.t) }

func (e *insertion) deliver(c *call) (err error) {
	e.taken, err = e.by.Call(c.visit, e.t.Frame, e.text)
	return err
}

// setting gives a native list, date or range its value, which keys do not enter alike in every locale.
type setting struct {
	t       *target.Element
	value   string
	options []int
}

func (e setting) aim() *target.Element { return e.t }

func (e setting) check(c *call) error { return checkField(c, e.t) }

func (e setting) allow(c *call) (allowedStep, error) {
	if e.t.Kind != page.SelectKind {
		return allowedStep{effect: e}, nil
	}
	deed, asked, err := c.consentTo(e.t, page.Input{Options: e.options})
	if asked && err == nil {
		err = c.visit.Watch(e.t.Frame, false) // the last may have run out meanwhile
	}
	return allowedStep{e, deed}, err
}

func (e setting) deliver(c *call) error {
	request := page.SetNativeParams{ID: e.t.ID, Value: e.value, Options: e.options}
	present, err := page.SetNative.Call(c.visit, e.t.Frame, request)
	if err == nil && !present {
		return e.t.Blocked(page.Gone)
	}
	return e.t.IgnoreGone(err)
}

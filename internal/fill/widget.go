package fill

import (
	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
)

// widget is a field in its tab, with the value that it is to take. Each driver is built on one.
type widget struct {
	Tab
	*Entry
}

// A driver puts the value into one kind of widget. It returns what the field must hold from then on.
type driver func(widget) (expectation, error)

// driverFor picks the first driver that suits an entry.
func driverFor(e *Entry) driver {
	takesText := e.Kind == page.TextKind || e.Kind == page.SuggestKind
	switch {
	case e.Kind == page.ToggleKind:
		return toggle
	case e.inWords:
		return slideToWords
	case e.Kind == page.SelectKind || e.Kind == page.PickerKind:
		return setNative
	case e.Kind == page.SliderKind:
		return slide
	case e.typeOnly && e.options == nil:
		return write
	case e.days != nil && e.Type != "textarea" && (takesText || e.Kind == page.ListKind):
		return enterDate
	case e.options != nil || e.Kind == page.SuggestKind && e.text != "":
		return choose
	case e.maySuggest():
		return writeOrChoose
	}
	return writeAndLeave
}

// drive readies the page for an entry, and runs its driver.
func drive(w widget) (expectation, error) {
	if err := w.watch(); err != nil {
		return expectation{}, err
	}
	return driverFor(w.Entry)(w)
}

func (w widget) watch() error {
	return w.StaleIfGone(w.Watch(w.Frame, w.typeOnly || w.Kind == page.SuggestKind))
}

// content returns what the field holds now, or nil if it has gone.
func (w widget) content() (*page.Content, error) { return w.read(false) }

// read is content, with the pieces of a custom list if they are asked for.
func (w widget) read(pieces bool) (*page.Content, error) {
	contents, err := w.readFrame(w.Frame, []page.ContentQuery{{Node: w.InFrame(), Pieces: pieces}})
	if len(contents) == 0 {
		return nil, err
	}
	return contents[0], err
}

// innerField names a field that belongs to the widget, such as a list's search box.
func (w widget) innerField(id int) (*target.Element, error) {
	if id == w.ID {
		return w.Element, nil
	}
	field := w.Part(id)
	return field, w.Inspect(field)
}

// clickAndRest clicks the widget or one of its parts, which may change the words around it.
func (w widget) clickAndRest(t *target.Element) error {
	if err := w.Click(t); err != nil {
		return err
	}
	w.Exact = false
	return w.rest()
}

func (w widget) pressAndRest(t *target.Element, key string) error {
	if err := w.Press(t, input.MustKey(key)); err != nil {
		return err
	}
	return w.rest()
}

// leave takes the focus from the field, which is when many judge their value.
func (w widget) leave() error {
	return w.IgnoreGone(page.Blur.Post(w.Post, w.Frame, w.ID))
}

// Dismiss closes what a field has opened, by a click beside it. Escape comes second: it may undo the value, or close a
// dialog too.
func Dismiss(tab Tab, field *target.Element) error {
	w := widget{tab, &Entry{Element: field}}
	spot, err := page.FindBlankSpot.Call(w.Page, w.Frame, w.ID)
	if err != nil {
		return err
	}
	if spot == nil {
		return w.pressAndRest(field, "Escape")
	}
	blank := w.Part(spot.ID)
	blank.At = spot.At
	return w.clickAndRest(blank)
}

func (w widget) readOnly() error {
	return w.badField(
		"Поле %s только для чтения. Если оно открывает список или календарь, нажмите его через page_click.",
		"%s is read-only. If it opens a list or a calendar, press it with page_click.", w.Ref)
}

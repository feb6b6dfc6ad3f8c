package actions

import (
	"cmp"
	"errors"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/snapshot"
)

const (
	textKind     = page.TextKind
	richKind     = page.RichKind
	codeKind     = page.CodeKind
	suggestKind  = page.SuggestKind
	sectionsKind = page.SectionsKind
	pickerKind   = page.PickerKind
	selectKind   = page.SelectKind
	listKind     = page.ListKind
	toggleKind   = page.ToggleKind
	sliderKind   = page.SliderKind
	fileKind     = page.FileKind
)

// What the script says of an element. It is not redacted.
type (
	content = page.Content
	piece   = page.Piece
	facts   = page.Facts
)

// target is the element that a label names, as it is now.
type target struct {
	snapshot.Node
	facts
	ref    string
	origin string // of its document
	secret bool
	// part is set for what the host works by itself inside a widget. It was found a moment ago, and has no label.
	part bool
	at   []float64 // where in it to point, in percent
	// words is set if it was named by some of its words, at which the pointer then aims. focused is set if it was named by having the focus.
	words, focused bool
}

func (t *target) label() string { return t.ref }

// inFrame names the element to the script in its frame.
func (t *target) inFrame() page.Node { return page.Node{Document: t.Document, ID: t.ID} }

func nodeOf(frame string, node page.Node) snapshot.Node {
	return snapshot.Node{Frame: frame, Document: node.Document, ID: node.ID}
}

// partOf names something that belongs to a widget, by the id that the script gave it.
func partOf(t *target, id int) *target {
	return &target{Node: snapshot.Node{Frame: t.Frame, Document: t.Document, ID: id}, ref: t.ref, origin: t.origin, part: true}
}

// fieldOf is partOf for a field, which must be inspected before it is typed in.
func (c *call) fieldOf(t *target, id int) (*target, error) {
	if id == t.ID {
		return t, nil
	}
	field := partOf(t, id)
	return field, c.inspect(t.Frame, []*target{field})
}

func (c *call) target(ref label) (*target, error) {
	targets, err := c.targetsOf(ref)
	if err != nil {
		return nil, err
	}
	return targets[0], nil
}

// targetsOf fails unless each label still stands for what it was given to.
func (c *call) targetsOf(refs ...label) ([]*target, error) {
	targets := make([]*target, len(refs))
	byFrame := map[string][]*target{}
	for i, asked := range refs {
		ref := asked.String()
		known, alive, given := c.reader.Label(ref)
		if !given {
			return nil, c.errorf(UnknownRef, "Метки %s не было. Возьмите метку из последнего ответа или вызовите page_read.",
				"The label %s was never given. Take a label from the last reply, or call page_read.", c.quote(ref))
		}
		targets[i] = &target{Node: known.Node, ref: ref}
		if !alive {
			return nil, c.hindered(targets[i], attempt{Outcome: gone})
		}
		c.targets, c.actedOn = append(c.targets, known.Element), cmp.Or(c.actedOn, known.Node)
		byFrame[known.Node.Frame] = append(byFrame[known.Node.Frame], targets[i])
	}
	for frame, within := range byFrame {
		if err := c.inspect(frame, within); err != nil {
			return nil, err
		}
	}
	for _, t := range targets {
		if t.Obstacle == gone {
			return nil, c.hindered(t, attempt{Outcome: gone})
		}
	}
	return targets, nil
}

func (c *call) inspect(frame string, targets []*target) error {
	nodes := make([]page.Node, len(targets))
	for i, t := range targets {
		nodes[i], t.Obstacle = t.inFrame(), gone
	}
	found, err := page.Inspect.Call(c.visit, frame, page.InspectParams{Nodes: nodes, Exact: !targets[0].part})
	if isGone(err, frame) {
		return nil
	} else if err != nil {
		return err
	}
	secrets := c.reader.Secrets(found.Key, found.Fields)
	for i, t := range targets {
		t.facts, t.origin = found.Targets[i], found.Origin
		t.secret = t.Field != nil && secrets[*t.Field]
	}
	return nil
}

// isGone reports whether an error means only that the element's document is no longer in its frame.
func isGone(err error, frame string) bool {
	_, denied := errors.AsType[*tab.DeniedError](err)
	_, failed := errors.AsType[*tab.LoadError](err)
	return errors.Is(err, route.ErrGone) || frame != "" && (denied || failed)
}

// hindered words the obstacle that kept an action from its element.
func (c *call) hindered(t *target, a attempt) error {
	switch a.Outcome {
	case gone:
		return c.errorf(StaleRef, "%s устарела: элемента больше нет, или на его месте другое. Возьмите метку со страницы, как она выглядит сейчас.",
			"%s is stale: its element is gone, or now stands for something else. Take a label from the page as it is now.", t.ref)
	case disabled:
		return c.errorf(NotActionable, "Элемент %s недоступен. Возможно, сначала нужно заполнить или выбрать что-то другое.",
			"%s is disabled. Something else may have to be filled in or chosen first.", t.ref)
	case covered, underPopup, inert:
		cover := c.l.F("другой слой страницы", "another layer of the page")
		if a.Cover != "" {
			cover = c.quote(a.Cover)
		}
		return c.errorf(NotActionable, "Элемент %s закрыт: поверх него %s. Ничего не нажато. Сначала закройте это: кнопкой или через page_type с key Escape.",
			"%s is covered by %s. Nothing was pressed. Close that first: with its button, or with page_type and the key Escape.", t.ref, cover)
	case moving:
		return c.errorf(NotActionable, "Элемент %s всё время движется. Подождите и повторите.", "%s keeps moving. Wait, and try again.", t.ref)
	default:
		return c.errorf(NotActionable, "Элемент %s сейчас скрыт. Сначала раскройте меню или раздел, в котором он лежит.",
			"%s is hidden now. Open the menu or the section that holds it first.", t.ref)
	}
}

// staleIfGone words the loss of an element's document.
func (c *call) staleIfGone(t *target, err error) error {
	if isGone(err, t.Frame) && c.visit.Err() == nil {
		return c.hindered(t, attempt{Outcome: gone})
	}
	return err
}

func (c *call) ignoringGone(t *target, err error) error {
	if isGone(err, t.Frame) {
		return c.visit.Err()
	}
	return err
}

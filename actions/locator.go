package actions

import (
	"cmp"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/snapshot"
)

// maxWords is how many bytes may name a passage.
const maxWords = 20000

// locator finds the elements that a call names: by their labels, by their words, or by the focus.
type locator struct {
	visit    *tab.Visit
	reader   *snapshot.Reader
	attached *attachments
	l        lang.Lang

	// labelled are the elements that were named by label, as the model was shown them, and first is the first of them.
	labelled []snapshot.Element
	first    snapshot.Node
}

func (lo *locator) byLabel(ref label) (*target.Element, error) {
	targets, err := lo.byLabels(ref)
	if err != nil {
		return nil, err
	}
	return targets[0], nil
}

// byLabels fails unless each label still stands for what it was given to.
func (lo *locator) byLabels(refs ...label) ([]*target.Element, error) {
	targets := make([]*target.Element, len(refs))
	byFrame := map[string][]*target.Element{}
	for i, asked := range refs {
		ref := asked.String()
		known, alive, given := lo.reader.Label(ref)
		if !given {
			return nil, errorf(lo.l, UnknownRef,
				"Метки %s не было. Возьмите метку из последнего ответа или вызовите page_read.",
				"The label %s was never given. Take a label from the last reply, or call page_read.",
				lo.reader.Quote(ref))
		}
		targets[i] = &target.Element{Node: known.Node, Ref: ref, Exact: true}
		if !alive {
			return nil, targets[i].Blocked(page.Gone)
		}
		lo.labelled = append(lo.labelled, known.Element)
		lo.first = cmp.Or(lo.first, known.Node)
		byFrame[known.Node.Frame] = append(byFrame[known.Node.Frame], targets[i])
	}
	for _, within := range byFrame {
		if err := lo.inspect(within...); err != nil {
			return nil, err
		}
	}
	for _, t := range targets {
		if t.Obstacle != page.Gone {
			continue
		}
		if number := lo.attached.ofDocument(t.Document); number > 0 {
			return nil, errInAttached(lo.l, t.Ref, number)
		}
		return nil, t.Blocked(page.Gone)
	}
	return targets, nil
}

// nameOf returns the name that the model was shown beside a label, or "".
func (lo *locator) nameOf(ref string) string {
	for _, shown := range lo.labelled {
		if shown.Ref == ref {
			return shown.Name
		}
	}
	return ""
}

// byWords finds the one place in those frames where the words show, and selects them if asked.
func (lo *locator) byWords(frames []string, words string, selects bool) (*target.Element, error) {
	var all []target.Passage
	var where string
	for _, frame := range frames {
		text, err := page.ReadText.Call(lo.visit, frame, 0)
		if err != nil {
			return nil, err
		}
		if found := target.Passages(text, words, lo.reader.Scrub); found != nil {
			all, where = append(all, found...), frame
		}
	}
	passage, err := target.Only(all)
	if err != nil {
		return nil, err
	}
	if selects {
		if err := lo.visit.Watch(where, false); err != nil {
			return nil, err
		}
	}
	node, err := passage.Mark(lo.visit, where, selects)
	if err != nil {
		return nil, err
	}
	return lo.inspected(&target.Element{Node: node, Ref: lo.reader.Quote(words), Exact: true, ByWords: true})
}

// byFocus finds the element that has the focus, in whatever frame.
func (lo *locator) byFocus() (*target.Element, error) {
	for frame := ""; ; {
		focus, err := page.FindFocus.Call(lo.visit, frame, page.None{})
		if err != nil {
			return nil, err
		}
		if focus.Inner == "" {
			ref := lo.l.F("%s (в фокусе)", "%s (focused)", lo.reader.Quote(focus.Name))
			node := target.NodeOf(frame, focus.Node)
			return lo.inspected(&target.Element{Node: node, Ref: ref, Exact: true, ByFocus: true})
		}
		frame = focus.Inner
	}
}

// inspected fills in the facts of an element that has no label.
func (lo *locator) inspected(t *target.Element) (*target.Element, error) {
	if err := lo.inspect(t); err != nil {
		return nil, err
	}
	if t.Obstacle == page.Gone {
		return nil, t.Blocked(page.Gone)
	}
	return t, nil
}

// inspect fills in the facts of some elements of one frame, which are all exact or all not.
func (lo *locator) inspect(targets ...*target.Element) error {
	nodes := make([]page.Node, len(targets))
	for i, t := range targets {
		nodes[i], t.Obstacle = t.InFrame(), page.Gone
	}
	first := targets[0]
	found, err := page.Inspect.Call(lo.visit, first.Frame, page.InspectParams{Nodes: nodes, Exact: first.Exact})
	if err != nil {
		return first.IgnoreGone(err)
	}
	secrets := lo.reader.Secrets(found.Key, found.Fields)
	for i, t := range targets {
		t.Facts, t.Origin = found.Targets[i], found.Origin
		t.Secret = t.Field != nil && secrets[*t.Field]
	}
	return nil
}

package actions

import (
	"encoding/json"
	"errors"
	"strings"

	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/snapshot"
)

// kind is how a value gets into an element; internal/page/js/inspect.js tells which.
type kind string

const (
	textKind     kind = "text"     // an input or a textarea
	richKind     kind = "rich"     // an editor
	suggestKind  kind = "suggest"  // an input with a list of suggestions
	sectionsKind kind = "sections" // a date that is edited by day, month and year
	pickerKind   kind = "picker"   // a native date, time, range or colour
	selectKind   kind = "select"
	listKind     kind = "list" // a custom list
	toggleKind   kind = "toggle"
	sliderKind   kind = "slider"
	fileKind     kind = "file"
)

// content is what a control holds. It is not redacted.
type content struct {
	Value    string
	Chosen   []string
	Checked  bool
	Expanded bool
}

// facts are what internal/page/js/inspect.js says of an element. They are not redacted.
type facts struct {
	content
	Obstacle    outcome
	Kind        kind
	Type        string
	Destination string
	Radio       bool
	ReadOnly    bool
	Multiple    bool
	MaxLength   int
	Placeholder string
	Min, Max    string
	Options     []string
	Sections    []int // the largest value of each
	Field       *int
}

// target is the element that a label names, as it is now.
type target struct {
	snapshot.Node
	facts
	ref    string
	secret bool
}

func (c *call) target(ref string) (*target, error) {
	targets, err := c.targetsOf(ref)
	if err != nil {
		return nil, err
	}
	return targets[0], nil
}

// targetsOf fails unless each label still stands for what it was given to.
func (c *call) targetsOf(refs ...string) ([]*target, error) {
	targets := make([]*target, len(refs))
	byFrame := map[string][]*target{}
	for i, ref := range refs {
		ref = strings.ToLower(strings.TrimSpace(ref))
		label, alive, given := c.reader.Label(ref)
		if !given {
			return nil, c.errorf(UnknownRef, "Метки %s не было. Возьмите метку из последнего ответа или вызовите page_read.",
				"The label %s was never given. Take a label from the last reply, or call page_read.", c.quote(ref))
		}
		targets[i] = &target{Node: label.Node, ref: ref}
		if !alive {
			return nil, c.hindered(targets[i], attempt{Outcome: gone})
		}
		c.targets = append(c.targets, label.Element)
		byFrame[label.Node.Frame] = append(byFrame[label.Node.Frame], targets[i])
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
	nodes := make([]snapshot.Node, len(targets))
	for i, t := range targets {
		nodes[i], t.Obstacle = t.Node, gone
	}
	var found struct {
		Key     string
		Fields  json.RawMessage
		Targets []facts
	}
	if err := c.visit.Run(frame, "inspect", nodes, &found); isGone(err, frame) {
		return nil
	} else if err != nil {
		return err
	}
	secrets, err := c.reader.Secrets(found.Key, found.Fields)
	if err != nil {
		return err
	}
	for i, t := range targets {
		t.facts = found.Targets[i]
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

// mayPress refuses an element that would have a file chosen, or lead to a closed place. A link is judged before it is
// clicked, because a page that was prefetched opens with no request that the guard could stop.
func (c *call) mayPress(t *target) error {
	if t.Kind == fileKind {
		return c.errorf(FileInput, "%s — выбор файла. Файлы выбирает человек: попросите его.", "%s is a file input. Choosing files is the person's part: ask them.", t.ref)
	}
	if t.Destination != "" {
		if verdict := c.policy.Check(t.Destination); !verdict.Allowed() {
			return c.refuse(verdict)
		}
	}
	return nil
}

// mayType refuses an element that no key of the agent's may reach.
func (c *call) mayType(t *target) error {
	if t.secret {
		return c.errorf(SecretField, "%s — секретное поле (пароль, код или карта). Его заполняет человек: попросите его.",
			"%s is a secret field (a password, a code or a card). Filling it in is the person's part: ask them.", t.ref)
	}
	if t.Kind == fileKind {
		return c.mayPress(t)
	}
	return nil
}

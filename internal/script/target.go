package script

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"schai.ru/schai-host/internal/plainjson"
	"schai.ru/schai-host/snapshot"
)

// Target names an element: by its label, or by what a person would know it by.
type Target struct {
	// Label, such as e7, is written as a bare string. The other fields then do not count.
	Label string `json:"-"`
	// Role lists the roles of which the element has one.
	Role    Texts  `json:"role,omitempty"`
	Name    string `json:"name,omitempty"`
	Context string `json:"context,omitempty"`
	Href    string `json:"href,omitempty"`
	// States are any other fields of a [snapshot.Element], by their names in JSON. Null or false asks for none.
	States map[string]any `json:"-"`
	// Nth picks one of several matches, counting from 0.
	Nth *int `json:"nth,omitempty"`
	// From is the [Step.Number] whose reply lists the element. It is for [Literal] mode.
	From *int `json:"from,omitempty"`
	// Only, if it is set, is a further test that the element must pass.
	Only func(snapshot.Element) bool `json:"-"`
}

// Describing returns the target that has the element's role, name and context.
func Describing(e snapshot.Element) *Target {
	return &Target{Role: strings.Fields(e.Role), Name: e.Name, Context: e.Context}
}

// named is the target that a single word or string stands for: a label if it looks like one, else a name.
func named(text string) *Target {
	if digits, ok := strings.CutPrefix(text, "e"); ok && digits != "" && strings.Trim(digits, "0123456789") == "" {
		return &Target{Label: text}
	}
	return &Target{Name: text}
}

// UnmarshalJSON takes a label, a name, or an object.
func (t *Target) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*t = *named(text)
		return nil
	}
	var given map[string]any
	if err := Decode(data, &given); err != nil {
		return err
	}
	t.States = map[string]any{}
	for key, value := range given {
		own := slices.Contains([]string{"role", "name", "context", "href"}, key) && value != nil && value != false
		if own || key == "nth" || key == "from" {
			continue
		}
		if err := recode(map[string]any{key: nil}, new(snapshot.Element)); err != nil {
			return err
		}
		t.States[key] = value
		delete(given, key)
	}
	type fields Target
	return recode(given, (*fields)(t))
}

// MarshalJSON gives the bare label, if there is one.
func (t *Target) MarshalJSON() ([]byte, error) {
	if t.Label != "" {
		return plainjson.Marshal(t.Label)
	}
	type fields Target
	described, err := plainjson.Marshal((*fields)(t))
	if err != nil || len(t.States) == 0 {
		return described, err
	}
	all := maps.Clone(t.States)
	if err := Decode(described, &all); err != nil {
		return nil, err
	}
	return plainjson.Marshal(all)
}

func (t *Target) String() string {
	if t.Label != "" {
		return t.Label
	}
	text := strings.Join(t.Role, "|")
	if t.Name != "" {
		text += " " + strconv.Quote(t.Name)
	}
	if t.Context != "" {
		text += " (" + t.Context + ")"
	}
	if t.Href != "" {
		text += " → " + t.Href
	}
	if states := plainjson.Of(t.States); len(t.States) > 0 {
		text += " " + string(states)
	}
	if t.Nth != nil {
		text += fmt.Sprintf(" [%d]", *t.Nth)
	}
	return strings.TrimSpace(text)
}

func (t *Target) vet(p *Player) error {
	l := p.Lang
	switch {
	case t == nil || len(t.States) == 0 && p.Mode.isBlank(t.Label+strings.Join(t.Role, "")+t.Name+t.Context+t.Href):
		return errors.New(l.F(
			"назовите элемент: метка, name, role, context или href",
			"name the element: a label, name, role, context or href"))
	case t.Nth != nil && *t.Nth < 0:
		return errors.New(l.F("nth считается от 0", "nth counts from 0"))
	case t.From != nil && p.Mode != Literal:
		return errUnknownKey(l, `"from"`)
	}
	return nil
}

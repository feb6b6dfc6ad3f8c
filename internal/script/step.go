// Package script plays steps on a session. [Parse] reads a step from a line of JSON or from a typed
// command, and a [Player] finds its elements, calls its tool, and checks what it expects.
package script

import (
	"maps"
	"slices"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/secret"
)

// The tools that a player calls by itself.
const (
	Open = "page_open"
	Read = "page_read"
	Wait = "page_wait"
)

// Step is one call of a tool, and what must come of it.
type Step struct {
	Tool   string `json:"tool"`
	Args   Args   `json:"args,omitempty"`
	Expect Expect `json:"expect,omitzero"`
}

// Args are a tool's params, with a *[Target] wherever the protocol has a label.
type Args map[string]any

// Target names an element: by its label, or by what a person would know it by.
type Target struct {
	// Label, such as e7, is written as a bare string. The other fields then do not count.
	Label   string `json:"-"`
	Role    string `json:"role,omitempty"`
	Name    string `json:"name,omitempty"`
	Context string `json:"context,omitempty"`
	Href    string `json:"href,omitempty"`
	// Nth picks one of several matches, counting from 0.
	Nth *int `json:"nth,omitempty"`
}

// More as an offset stands for the one that the last view gave.
const More = "more"

// Expect is what must hold after a step. Each text is looked for as a part of the whole.
type Expect struct {
	// Error is the code with which the call must fail.
	Error  actions.Code `json:"error,omitempty"`
	Text   Texts        `json:"text,omitempty"`
	NoText Texts        `json:"no_text,omitempty"`
	URL    Texts        `json:"url,omitempty"`
	Title  Texts        `json:"title,omitempty"`
	Notes  Texts        `json:"notes,omitempty"`
	// Timeout is how long Text and NoText are waited for, in milliseconds.
	Timeout int `json:"timeout_ms,omitempty"`
}

// Texts is one text, or a list of which all must hold.
type Texts []string

// relabelled returns a copy of the args, with what convert makes of each param that names an element.
func (a Args) relabelled(params []actions.Param, convert func(any) any) Args {
	copied := maps.Clone(a)
	for _, p := range params {
		if items, ok := a[p.Name].([]any); ok && p.Items != nil {
			items = slices.Clone(items)
			for i, item := range items {
				if object, ok := item.(map[string]any); ok {
					items[i] = map[string]any(Args(object).relabelled(p.Items, convert))
				}
			}
			copied[p.Name] = items
		} else if p.Label && a[p.Name] != nil {
			copied[p.Name] = convert(a[p.Name])
		}
	}
	return copied
}

// targets lists the elements that the step names.
func (s Step) targets() (all []*Target) {
	s.Args.relabelled(actions.Params(s.Tool), func(target any) any {
		all = append(all, target.(*Target))
		return target
	})
	return all
}

// String names the tool, and its address or its elements. What is typed is left out: the field may turn out to be secret.
func (s Step) String() string {
	var names []string
	for _, target := range s.targets() {
		names = append(names, target.String())
	}
	address, _ := s.Args["url"].(string)
	return strings.TrimSpace(s.Tool + " " + new(secret.Vault).URL(address) + strings.Join(names, ", "))
}

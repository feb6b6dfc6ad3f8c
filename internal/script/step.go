// Package script plays steps on a session. [Parse] reads a step from a line of JSON or from a typed
// command, and a [Player] finds its elements, calls its tool, and checks what it expects.
package script

import (
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/secret"
)

// The tools, by their names in the protocol.
const (
	Open  = "page_open"
	Read  = "page_read"
	Click = "page_click"
	Type  = "page_type"
	Fill  = "page_fill"
	Wait  = "page_wait"
)

// Step is one call of a tool, and what must come of it.
type Step struct {
	Tool   string `json:"tool"`
	Args   Args   `json:"args,omitzero"`
	Expect Expect `json:"expect,omitzero"`
}

// Args are a tool's params, with a [Target] wherever the protocol has a label.
type Args struct {
	URL    string  `json:"url,omitempty"`
	Back   bool    `json:"back,omitempty"`
	Ref    *Target `json:"ref,omitempty"`
	Text   *string `json:"text,omitempty"`
	Key    string  `json:"key,omitempty"`
	Hover  bool    `json:"hover,omitempty"`
	Double bool    `json:"double,omitempty"`
	Fields []Field `json:"fields,omitempty"`
	Submit *Submit `json:"submit,omitempty"`

	Find   string `json:"find,omitempty"`
	Scroll string `json:"scroll,omitempty"`
	Offset Offset `json:"offset,omitempty"`

	Element string `json:"element,omitempty"`
	Gone    string `json:"gone,omitempty"`
	Timeout int    `json:"timeout_ms,omitempty"`

	Confirm bool `json:"confirm,omitempty"`
}

// Field is one entry of page_fill.
type Field struct {
	Ref   *Target `json:"ref"`
	Value any     `json:"value"`
}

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

// Submit is page_type's "press Enter", or the element that page_fill clicks at the end.
type Submit struct {
	Enter  bool
	Target *Target
}

// Offset is page_read's offset, or [More].
type Offset int

// More stands for the offset that the last view gave. A script writes it as "more".
const More Offset = -1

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

// targets lists the elements that the args name.
func (a *Args) targets() []*Target {
	var all []*Target
	if a.Ref != nil {
		all = append(all, a.Ref)
	}
	for _, field := range a.Fields {
		if field.Ref != nil {
			all = append(all, field.Ref)
		}
	}
	if a.Submit != nil && a.Submit.Target != nil {
		all = append(all, a.Submit.Target)
	}
	return all
}

// String names the tool, and its address or its elements. What is typed is left out: the field may turn out to be secret.
func (s Step) String() string {
	var names []string
	for _, target := range s.Args.targets() {
		names = append(names, target.String())
	}
	address := new(secret.Vault).URL(s.Args.URL)
	return strings.TrimSpace(s.Tool + " " + address + strings.Join(names, ", "))
}

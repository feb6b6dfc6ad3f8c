// Package script is the one player of steps. [Parse] reads a step from a line of JSON or from a typed command, and a
// [Player] finds its elements, calls its tool, and checks what it expects. Package cases puts a mock web and a person
// around the same player.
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
	Open  = "page_open"
	Read  = "page_read"
	Wait  = "page_wait"
	Table = "page_table"
)

// Step is one call of a tool, and what must come of it.
type Step struct {
	Tool   string `json:"tool"`
	Args   Args   `json:"args,omitempty"`
	Expect Expect `json:"expect,omitzero"`
	// Comment is for whoever reads the script.
	Comment string `json:"comment,omitempty"`
	// Number is what a later step's [Target.From] knows this one by.
	Number int `json:"-"`
}

// Args are a tool's params, with a *[Target] wherever the protocol has a label.
type Args map[string]any

// More as an offset stands for the one that the last view gave.
const More = "more"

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
	s.Args.relabelled(actions.Params(s.Tool), func(given any) any {
		if target, ok := given.(*Target); ok {
			all = append(all, target)
		}
		return given
	})
	return all
}

// String names the tool, and its address or its elements. What is typed is left out: the field may turn out to be
// secret.
func (s Step) String() string {
	var names []string
	for _, target := range s.targets() {
		names = append(names, target.String())
	}
	address, _ := s.Args["url"].(string)
	return strings.TrimSpace(s.Tool + " " + new(secret.Vault).URL(address) + strings.Join(names, ", "))
}

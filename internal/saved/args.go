package saved

import (
	"maps"
	"slices"

	"schai.ru/schai-host/internal/script"
)

// wordParams are the params that hold words. No other may have a blank, so a value never becomes a key or a flag.
var wordParams = []string{"url", "text", "value", "select", "find", "element", "gone", "where"}

// rewriter makes a copy of a call's args. Either function may be nil.
type rewriter struct {
	// words is given each text with its param's name, and the element that it goes into, if there is one.
	words  func(param, text string, into *script.Target) string
	target func(*script.Target) *script.Target
}

func (r rewriter) args(args map[string]any) map[string]any {
	copied := map[string]any{}
	into, _ := args["ref"].(*script.Target)
	for _, param := range slices.Sorted(maps.Keys(args)) {
		copied[param] = r.value(param, args[param], into)
	}
	return copied
}

func (r rewriter) value(param string, value any, into *script.Target) any {
	switch value := value.(type) {
	case map[string]any:
		return r.args(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = r.value(param, item, into)
		}
		return items
	case *script.Target:
		if r.target != nil {
			return r.target(value)
		}
	case string:
		if r.words != nil && slices.Contains(wordParams, param) {
			return r.words(param, value, into)
		}
	}
	return value
}

func targetsOf(args script.Args) (all []*script.Target) {
	rewriter{target: func(t *script.Target) *script.Target {
		all = append(all, t)
		return t
	}}.args(args)
	return all
}

// eachText calls visit with each text of the args, as [rewriter.words] is called.
func eachText(args script.Args, visit func(param, text string, into *script.Target)) {
	rewriter{words: func(param, text string, into *script.Target) string {
		visit(param, text, into)
		return text
	}}.args(args)
}

// isEntered reports whether a param of a tool is a text to put into a field.
func isEntered(tool, param string) bool {
	return param == "value" || param == "text" && tool == toolType
}

// The tools that this package has rules for, besides those that package script names.
const (
	toolClick = "page_click"
	toolType  = "page_type"
	toolFill  = "page_fill"
)

// pressed is the element that a call clicks, or nil.
func pressed(tool string, args script.Args) *script.Target {
	param := "submit"
	if tool == toolClick {
		param = "ref"
	}
	t, _ := args[param].(*script.Target)
	return t
}

func (s step) targets() []*script.Target { return targetsOf(s.Args) }

// patterns lists all of the step's.
func (s step) patterns() []pattern {
	all := s.patternsBesidesEntries()
	eachText(s.Args, func(param, text string, _ *script.Target) {
		if isEntered(s.Tool, param) {
			all = append(all, pattern(text))
		}
	})
	all = append(all, s.Expect.Text, s.Expect.Element, s.Expect.Address)
	return append(all, s.Dialogs...)
}

// patternsBesidesEntries lists those that say where the step acts or looks.
func (s step) patternsBesidesEntries() (all []pattern) {
	eachText(s.Args, func(param, text string, _ *script.Target) {
		if !isEntered(s.Tool, param) {
			all = append(all, pattern(text))
		}
	})
	for _, t := range s.targets() {
		all = append(all, pattern(t.Name), pattern(t.Context))
	}
	return all
}

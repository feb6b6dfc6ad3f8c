package actions

import (
	"encoding/json"
	"slices"

	"schai.ru/schai-host/internal/lang"
)

// Tool describes a tool to a model.
type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Parameters is a JSON Schema.
	Parameters json.RawMessage `json:"parameters"`
	// ReadOnly tools work while the person has switched control off.
	ReadOnly bool `json:"-"`
}

// tool is the one declaration of a tool.
type tool struct {
	name     string
	ru, en   string
	params   []param
	readOnly bool
	// request returns what the params are decoded into.
	request func() request
}

// request is a tool's params, and the code that runs on them.
type request interface {
	// check finds what is wrong with the params before the browser is touched.
	check(l lang.Lang) *Error
	run(c *call) error
	// recorded returns the params as a recording may keep them.
	recorded(c *call) any
}

func tools() []tool {
	return []tool{openTool(), readTool(), clickTool(), typeTool(), fillTool(), waitTool()}
}

func toolNamed(name string) (tool, bool) {
	all := tools()
	i := slices.IndexFunc(all, func(t tool) bool { return t.name == name })
	if i < 0 {
		return tool{}, false
	}
	return all[i], true
}

// Tools describes the six tools in "ru" or "en".
func Tools(language string) []Tool {
	l := lang.Lang(language)
	var described []Tool
	for _, t := range tools() {
		described = append(described, Tool{t.name, l.F(t.ru, t.en), schema(t.params, l), t.readOnly})
	}
	return described
}

// Acts reports whether the call would change the page, so that it needs control to be on.
func (c Call) Acts() bool {
	t, known := toolNamed(c.Tool)
	if !known || !t.readOnly {
		return known
	}
	var read readRequest
	_ = json.Unmarshal(c.Params, &read) // wrong params are reported when the call runs
	return t.name == readTool().name && read.Scroll != ""
}

package actions

import (
	"encoding/json"
	"reflect"
	"slices"
	"sync"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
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

// request is a tool's params and the code that runs on them. It is a struct, and its fields are the one declaration of
// the params: the tags json, ru, en and enum give their schema, and their types say how each is recorded.
type request interface {
	// check finds what is wrong with the params before the browser is touched.
	check(l lang.Lang) *Error
	run(c *call) error
	traits() Traits
	// summary tells the person what the call does. named gives a label with its element's name.
	summary(l lang.Lang, named func(label) string) string
}

// Traits say what kind of call it is.
type Traits struct {
	// Acts: it would change the page, so it needs control to be on.
	Acts bool
	// Looks: its purpose is to show the page, and Partial: only some part of it.
	Looks, Partial bool
	// Idempotent: it leads to the same page however often it is made, so it need never be made twice running.
	Idempotent bool
}

type tool struct {
	place        int
	name, ru, en string
	params       reflect.Type
	list         func() []Param
}

var tools []tool

// declare adds a tool, at that place in the list that a model is given.
func declare[R any, P interface {
	*R
	request
}](place int, name, ru, en string) bool {
	params := reflect.TypeFor[R]()
	tools = append(tools, tool{place, name, ru, en, params, sync.OnceValue(func() []Param { return paramsOf(params, derived(params)) })})
	slices.SortFunc(tools, func(a, b tool) int { return a.place - b.place })
	return true
}

func (t tool) request() request { return reflect.New(t.params).Interface().(request) }

func toolNamed(name string) (tool, bool) {
	if i := slices.IndexFunc(tools, func(t tool) bool { return t.name == name }); i >= 0 {
		return tools[i], true
	}
	return tool{}, false
}

// Tools describes the tools in "ru" or "en".
func Tools(language string) (described []Tool) {
	l := lang.Lang(language)
	for _, t := range tools {
		described = append(described, Tool{t.name, l.F(t.ru, t.en), t.schema(l), !t.request().traits().Acts})
	}
	return described
}

// Decoded is a call whose params have been read. The control switch judges it and [Executor.Run] runs it, so the two
// cannot understand the params differently. It runs once.
type Decoded struct {
	Call
	request request  // nil for an unknown tool
	ignored []string // the params that the tool does not have
	wrong   *Error   // reported when the call runs
}

// Decode reads the call's params.
func (c Call) Decode() Decoded {
	l := lang.Lang(c.Lang)
	t, known := toolNamed(c.Tool)
	if !known {
		return Decoded{Call: c, wrong: badRequest(l,
			"Такого инструмента нет. Список даёт hello.", "There is no such tool. hello lists them.")}
	}
	r, ignored, wrong := t.decode(c.Params, l)
	return Decoded{c, r, ignored, wrong}
}

// Traits says what kind of call it is.
func (d Decoded) Traits() Traits {
	if d.request == nil {
		return Traits{}
	}
	return d.request.traits()
}

// Traits says what kind of call it is.
func (c Call) Traits() Traits { return c.Decode().Traits() }

// Typed lists the texts that the call would enter.
func (c Call) Typed() (texts []string) {
	eachParam(reflect.ValueOf(c.Decode().request), func(param any) {
		if v, ok := param.(*value); ok {
			texts = append(texts, v.text)
		}
	})
	return texts
}

// Summary tells the person in a few words what the call did. Take its params and the targets from its [Trace].
func (c Call) Summary(targets []snapshot.Element) string {
	r, l := c.Decode().request, lang.Lang(c.Lang)
	if r == nil {
		return c.Tool
	}
	return r.summary(l, labelNamer(l, targets))
}

// labelNamer gives a label with the name of its element.
func labelNamer(l lang.Lang, targets []snapshot.Element) func(label) string {
	return func(ref label) string {
		if i := slices.IndexFunc(targets, func(e snapshot.Element) bool { return e.Ref == ref.String() }); i >= 0 {
			return string(ref) + " " + cite(l, targets[i].Name)
		}
		return string(ref)
	}
}

// cite puts the start of a text into a summary.
func cite(l lang.Lang, words string) string {
	if words == "" {
		return ""
	}
	return l.F("«%s»", `"%s"`, text.Shorten(words, 60))
}

package actions

import (
	"encoding/json"
	"reflect"
	"slices"
	"sync"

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

// request is a tool's params and the code that runs on them. It is a struct, and its fields are the one declaration of
// the params: the tags json and enum give their schema, and their types say how each is recorded.
type request interface {
	// check finds what is wrong with the params before the browser is touched.
	check(l lang.Lang) *Error
	run(c *call) error
	traits() Traits
	// sentence tells the person what the call does.
	sentence(l lang.Lang, name names) sentence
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

// tool is the declaration of one.
type tool struct {
	// place is its place in the list that a model is given.
	place int
	name  string
	reply reply
	// about describes it to a model, and hints describe those of its params that need it.
	about wording
	hints map[string]wording

	params reflect.Type
	list   func() []Param
}

// wording is a text in both languages.
type wording struct{ ru, en string }

func (w wording) in(l lang.Lang) string { return l.F(w.ru, w.en) }

var tools []tool

// declare adds a tool whose params are the fields of R.
func declare[R any, P interface {
	*R
	request
}](t tool) bool {
	t.params = reflect.TypeFor[R]()
	t.list = sync.OnceValue(func() []Param { return paramsOf(t.params, derived(t.params)) })
	t.hints["confirm"] = confirmHint
	tools = append(tools, t)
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
		described = append(described, Tool{t.name, t.about.in(l), t.schema(l), !t.request().traits().Acts})
	}
	return described
}

// Decoded is a call whose params have been read. The control switch judges it and [Executor.Run] runs it, so the two
// cannot understand the params differently. It runs once.
type Decoded struct {
	Call
	// MayOnlyRead is set in an errand that may scroll, but not click or write a file.
	MayOnlyRead bool

	request request // nil for an unknown tool
	reply   reply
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
	return Decoded{Call: c, request: r, reply: t.reply, ignored: ignored, wrong: wrong}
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
			texts = append(texts, v.Text)
		}
	})
	return texts
}

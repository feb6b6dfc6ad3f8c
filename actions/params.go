package actions

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/google/jsonschema-go/jsonschema"

	"schai.ru/schai-host/internal/lang"
)

// The kinds of param, besides [value] and Go's own types.
type (
	// label names an element, as in e7.
	label string
	// address is a URL, which may hold a secret or be closed.
	address string
	// keyName is a key, which may be a character of a secret.
	keyName string
	// passageOf is some words of a field, which may be a secret one.
	passageOf string
	// milliseconds is offered as a whole number, but a model may send a fraction.
	milliseconds float64
)

func (l label) String() string { return strings.ToLower(strings.TrimSpace(string(l))) }

// dialogs is the param of every tool that may provoke one.
type dialogs struct {
	Confirm bool `json:"confirm,omitempty"`
}

var confirmHint = wording{"принять диалоги страницы", "accept the page's dialogs"}

// Param is one of a tool's params, for code that writes calls.
type Param struct {
	Name string
	// Type is its JSON Schema type, or "" if it has several.
	Type string
	// Label tells that it names an element.
	Label, Required bool
	// Items are the params of each item, if it is a list of objects.
	Items []Param

	field reflect.StructField
}

// Params lists a tool's params in their order. It is nil for an unknown tool.
func Params(toolName string) []Param {
	if t, known := toolNamed(toolName); known {
		return t.list()
	}
	return nil
}

func paramsOf(request reflect.Type, schema *jsonschema.Schema) (params []Param) {
	for _, field := range reflect.VisibleFields(request) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if own := schema.Properties[name]; own != nil {
			own.Type = cmp.Or(own.Type, strings.TrimPrefix(strings.Join(own.Types, ""), "null"))
			own.Types = nil
			p := Param{
				Name: name, Type: own.Type, field: field,
				Label: field.Type == reflect.TypeFor[label](), Required: slices.Contains(schema.Required, name),
			}
			if own.Items != nil && own.Items.Properties != nil {
				p.Items = paramsOf(field.Type.Elem(), own.Items)
			}
			params = append(params, p)
		}
	}
	schema.AdditionalProperties = nil // an unknown param earns a note, not a refusal
	return params
}

func derived(request reflect.Type) *jsonschema.Schema {
	text := func() *jsonschema.Schema { return &jsonschema.Schema{Type: "string"} }
	anyValue := []*jsonschema.Schema{text(), {Type: "boolean"}, {Type: "array", Items: text()}}
	schema, _ := jsonschema.ForType(request, &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[value]():        {AnyOf: anyValue},
		reflect.TypeFor[typedText]():    text(),
		reflect.TypeFor[milliseconds](): {Type: "integer"},
	}})
	return schema
}

// schemas are made once, by tool and language: every step of an errand lists the tools.
var schemas sync.Map

func (t tool) schema(l lang.Lang) json.RawMessage {
	key := t.name + l.F("ru", "en")
	if known, ok := schemas.Load(key); ok {
		return known.(json.RawMessage)
	}
	schema := derived(t.params)
	for _, p := range paramsOf(t.params, schema) {
		own := schema.Properties[p.Name]
		own.Description = t.hints[p.Name].in(l)
		for choice := range strings.FieldsSeq(p.field.Tag.Get("enum")) {
			own.Enum = append(own.Enum, choice)
		}
	}
	encoded := mustJSON(schema)
	schemas.Store(key, encoded)
	return encoded
}

// decode reads a tool's params, and also returns the names of those that the tool does not have. A name must match
// exactly. After a wrong param it reads the others all the same, so that a refused call can still be described.
func (t tool) decode(raw json.RawMessage, l lang.Lang) (r request, ignored []string, wrong *Error) {
	r = t.request()
	var given map[string]json.RawMessage
	if len(raw) > 0 && json.Unmarshal(raw, &given) != nil {
		return r, nil, badRequest(l,
			"Параметры %s должны быть объектом JSON.", "The params of %s must be a JSON object.", t.name)
	}
	for _, p := range t.list() {
		wrong = cmp.Or(wrong, t.decodeParam(r, p, given[p.Name], l))
		delete(given, p.Name)
	}
	if wrong == nil {
		wrong = r.check(l)
	}
	return r, slices.Sorted(maps.Keys(given)), wrong
}

func (t tool) decodeParam(r request, p Param, value json.RawMessage, l lang.Lang) *Error {
	if p.isLeftOut(value) {
		if p.Required {
			return badRequest(l, "Для %s нужен параметр %s.", "%s needs the param %s.", t.name, p.Name)
		}
		return nil
	}
	if json.Unmarshal(value, reflect.ValueOf(r).Elem().FieldByIndex(p.field.Index).Addr().Interface()) != nil {
		return badRequest(l,
			"У параметра %s неверный тип. В %s это: %s.", "The param %s has the wrong type. In %s it is: %s.",
			p.Name, t.name, cmp.Or(t.hints[p.Name].in(l), p.Type))
	}
	return nil
}

// isLeftOut also takes an empty value for none, since some models send every param. An empty text clears a field.
func (p Param) isLeftOut(value json.RawMessage) bool {
	switch string(value) {
	case "", "null":
		return true
	case "false", "0", `""`, "[]":
		return !p.Required && p.field.Type != reflect.TypeFor[*typedText]()
	}
	return false
}

// eachParam calls visit with a pointer to each text or [value] in a request.
func eachParam(v reflect.Value, visit func(param any)) {
	switch v = reflect.Indirect(v); {
	case !v.IsValid():
	case v.Kind() == reflect.String, v.Type() == reflect.TypeFor[value]():
		visit(v.Addr().Interface())
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			eachParam(field, visit)
		}
	case v.Kind() == reflect.Slice:
		for _, item := range v.Seq2() {
			eachParam(item, visit)
		}
	}
}

// recorded turns a request that has run into what a recording may keep of it.
func (c *call) recorded(r request) json.RawMessage {
	eachParam(reflect.ValueOf(r), func(param any) {
		switch p := param.(type) {
		case *value:
			*p = p.recorded(c)
		case *address:
			*p = p.recorded(c)
		case *keyName:
			if !c.cleared && utf8.RuneCountInString(string(*p)) == 1 {
				*p = ""
			}
		case *passageOf:
			if *p != "" {
				*p = passageOf(value{Text: string(*p)}.recorded(c).Text)
			}
		default:
			text := reflect.ValueOf(p).Elem()
			text.SetString(c.Scrub(text.String()))
		}
	})
	return mustJSON(r)
}

// mustJSON encodes a value that is made of strings, numbers, lists and maps.
func mustJSON(value any) json.RawMessage {
	data, _ := json.Marshal(value)
	return data
}

// unlessZero takes a pair of zeros for a param that was left out: some models send them all.
func unlessZero(numbers []float64) []float64 {
	if slices.ContainsFunc(numbers, func(n float64) bool { return n != 0 }) {
		return numbers
	}
	return nil
}

package actions

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"schai.ru/schai-host/internal/lang"
)

// param is one property of a tool's JSON Schema.
type param struct {
	name     string
	kind     string // the body of its schema, less the description
	ru, en   string
	required bool
}

const (
	aString  = `"type":"string"`
	aBoolean = `"type":"boolean"`
	aNumber  = `"type":"integer"`
)

func refParam() param { return param{name: "ref", kind: aString, required: true} }

func confirmParam() param {
	return param{name: "confirm", kind: aBoolean, ru: "ответить «да» на диалоги страницы", en: "accept the page's dialogs"}
}

func schema(params []param, l lang.Lang) json.RawMessage {
	var out bytes.Buffer
	var required []string
	out.WriteString(`{"type":"object","properties":{`)
	for i, p := range params {
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteString(`"` + p.name + `":{` + p.kind)
		if p.en != "" {
			out.WriteString(`,"description":`)
			out.Write(mustJSON(l.F(p.ru, p.en)))
		}
		out.WriteByte('}')
		if p.required {
			required = append(required, p.name)
		}
	}
	out.WriteByte('}')
	if required != nil {
		out.WriteString(`,"required":`)
		out.Write(mustJSON(required))
	}
	out.WriteByte('}')
	return out.Bytes()
}

// mustJSON encodes a value that is made of strings, numbers, lists and maps.
func mustJSON(value any) json.RawMessage {
	data, _ := json.Marshal(value)
	return data
}

// decode reads a tool's params, and also returns the names of those that the tool does not have.
func (t tool) decode(raw json.RawMessage, l lang.Lang) (request, []string, *Error) {
	var given map[string]json.RawMessage
	if len(raw) > 0 && json.Unmarshal(raw, &given) != nil {
		return nil, nil, badRequest(l, "Параметры %s должны быть объектом JSON.", "The params of %s must be a JSON object.", t.name)
	}
	known := map[string]json.RawMessage{}
	for _, p := range t.params {
		value, present := given[p.name]
		delete(given, p.name)
		switch {
		case present && string(value) != "null":
			known[p.name] = value
		case p.required:
			return nil, nil, badRequest(l, "Для %s нужен параметр %s.", "%s needs the param %s.", t.name, p.name)
		}
	}
	r := t.request()
	if err := json.Unmarshal(mustJSON(known), r); err != nil {
		name := "params"
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			name = wrong.Field
		}
		return nil, nil, badRequest(l, "У параметра %s неверный тип. Сверьтесь со схемой %s.",
			"The param %s has the wrong type. See the schema of %s.", name, t.name)
	}
	return r, slices.Sorted(maps.Keys(given)), r.check(l)
}

func badRequest(l lang.Lang, ru, en string, args ...any) *Error {
	return &Error{Code: BadRequest, Message: l.F(ru, en, args...)}
}

// count says how many of the conditions hold.
func count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

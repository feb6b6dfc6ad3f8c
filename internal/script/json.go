package script

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/plainjson"
)

// parseJSON reads a step written as a JSON object. Its errors quote no value, which may be a secret.
func parseJSON(line string, l lang.Lang) (Step, error) {
	var step Step
	err := Decode([]byte(strings.TrimSuffix(line, ",")), &step)
	if !strings.HasPrefix(step.Tool, "page_") && step.Tool != "" {
		step.Tool = "page_" + step.Tool
	}
	if err == nil {
		err = step.readTargets(Searching)
	}
	if err == nil {
		return step, nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return Step{}, errors.New(l.F("у %s неверный тип (%s)", "%s has the wrong type (%s)", wrong.Field, wrong.Value))
	}
	if name, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return Step{}, errUnknownKey(l, name)
	}
	if strings.ContainsAny(line, "“”„") {
		return Step{}, errors.New(l.F(`это не JSON: замените типографские кавычки на прямые (")`,
			`this is not JSON: replace the curly quotes with straight ones (")`))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		column := len([]rune(line[:min(int(syntax.Offset), len(line))]))
		return Step{}, errors.New(l.F("это не JSON: ошибка у символа %d",
			"this is not JSON: it goes wrong at character %d", column))
	}
	return Step{}, errNotOneLine(l)
}

// readTargets turns what JSON gave in the place of each label into a [Target]. In [Literal] mode only an object becomes
// one, so that a case can send a wrong label.
func (s *Step) readTargets(m Mode) (err error) {
	s.Args = s.Args.relabelled(actions.Params(s.Tool), func(given any) any {
		if _, object := given.(map[string]any); m == Literal && !object {
			return given
		}
		target := new(Target)
		err = cmp.Or(err, recode(given, target))
		return target
	})
	return err
}

// MarshalJSON writes the args in the tool's own order.
func (s Step) MarshalJSON() ([]byte, error) {
	var args []string
	for _, p := range actions.Params(s.Tool) {
		if value, err := plainjson.Marshal(s.Args[p.Name]); err == nil && s.Args[p.Name] != nil {
			args = append(args, fmt.Sprintf("%q:%s", p.Name, value))
		}
	}
	written := struct {
		Tool    string          `json:"tool"`
		Args    json.RawMessage `json:"args,omitempty"`
		Expect  Expect          `json:"expect,omitzero"`
		Comment string          `json:"comment,omitempty"`
	}{Tool: s.Tool, Expect: s.Expect, Comment: s.Comment}
	if args != nil {
		written.Args = json.RawMessage("{" + strings.Join(args, ",") + "}")
	}
	return plainjson.Marshal(written)
}

func errUnknownKey(l lang.Lang, quoted string) error {
	return errors.New(l.F(
		"неизвестный ключ %s; ключи перечислены в schai-host run --help",
		"unknown key %s; schai-host run --help lists the keys", quoted))
}

func errNotOneLine(l lang.Lang) error {
	return errors.New(l.F(
		"каждый шаг должен быть одним целым объектом JSON на своей строке, без общего списка",
		"each step must be one whole JSON object on a line of its own, with no list around them"))
}

// Decode reads JSON. It refuses an unknown key, since a mistyped expectation would be a check that cannot fail.
func Decode(data []byte, value any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	decoder.UseNumber()
	if err := decoder.Decode(value); err != nil {
		return err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("more than one value")
	}
	return nil
}

// recode turns one value into another by way of JSON.
func recode(from, to any) error {
	data, err := plainjson.Marshal(from)
	if err != nil {
		return err
	}
	return Decode(data, to)
}

// UnmarshalJSON takes an object, or a bare string for the text that must follow.
func (e *Expect) UnmarshalJSON(data []byte) error {
	given := map[string]json.RawMessage{"text": data}
	if data[0] == '{' {
		clear(given)
		_ = json.Unmarshal(data, &given) // the decoder that calls this has parsed it already
	}
	e.Texts = map[string]Texts{}
	for key, value := range given {
		if slices.Contains(strings.Fields("error status elements no_elements settled more timeout_ms max_ms"), key) {
			continue
		}
		texts := Texts{anyText}
		if string(value) != "true" {
			if err := texts.UnmarshalJSON(value); err != nil {
				return &json.UnmarshalTypeError{Field: key, Value: "not a text", Type: reflect.TypeOf(texts)}
			}
		}
		e.Texts[key] = texts
		delete(given, key)
	}
	type fields Expect
	return recode(given, (*fields)(e))
}

// MarshalJSON writes the texts beside the other keys.
func (e Expect) MarshalJSON() ([]byte, error) {
	type fields Expect
	all := map[string]any{}
	err := recode(fields(e), &all)
	for key, texts := range e.Texts {
		all[key] = texts
	}
	data, marshalErr := plainjson.Marshal(all)
	return data, cmp.Or(err, marshalErr)
}

// UnmarshalJSON takes one value or a list.
func (l *List[T]) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[]T)(l))
	}
	*l = make(List[T], 1)
	return json.Unmarshal(data, &(*l)[0])
}

// MarshalJSON gives a single value without a list around it.
func (l List[T]) MarshalJSON() ([]byte, error) {
	if len(l) == 1 {
		return plainjson.Marshal(l[0])
	}
	return plainjson.Marshal([]T(l))
}

package script

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
)

// parseJSON reads a step written as a JSON object. Its errors quote no value, which may be a secret.
func parseJSON(line string, l lang.Lang) (Step, error) {
	var step struct {
		Step
		Comment string `json:"comment"`
	}
	err := decodeStrictly([]byte(strings.TrimSuffix(line, ",")), &step)
	if !strings.HasPrefix(step.Tool, "page_") && step.Tool != "" {
		step.Tool = "page_" + step.Tool
	}
	if err == nil {
		err = step.readTargets()
	}
	if err == nil {
		return step.Step, nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := strings.TrimPrefix(wrong.Field, "Step.")
		return Step{}, errors.New(l.F("у %s неверный тип (%s)", "%s has the wrong type (%s)", name, wrong.Value))
	}
	if name, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return Step{}, errors.New(l.F("неизвестный ключ %s; ключи перечислены в schai-host run --help", "unknown key %s; schai-host run --help lists the keys", name))
	}
	if strings.ContainsAny(line, "“”„") {
		return Step{}, errors.New(l.F(`это не JSON: замените типографские кавычки на прямые (")`, `this is not JSON: replace the curly quotes with straight ones (")`))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		column := len([]rune(line[:min(int(syntax.Offset), len(line))]))
		return Step{}, errors.New(l.F("это не JSON: ошибка у символа %d", "this is not JSON: it goes wrong at character %d", column))
	}
	return Step{}, errNotOneLine(l)
}

// readTargets turns what JSON gave in the place of each label into a [Target].
func (s *Step) readTargets() (err error) {
	s.Args = s.Args.relabelled(actions.Params(s.Tool), func(given any) any {
		target := new(Target)
		encoded, _ := marshal(given)
		err = cmp.Or(err, json.Unmarshal(encoded, target))
		return target
	})
	return err
}

// MarshalJSON writes the args in the tool's own order.
func (s Step) MarshalJSON() ([]byte, error) {
	var args []string
	for _, p := range actions.Params(s.Tool) {
		if value, err := marshal(s.Args[p.Name]); err == nil && s.Args[p.Name] != nil {
			args = append(args, fmt.Sprintf("%q:%s", p.Name, value))
		}
	}
	written := struct {
		Tool   string          `json:"tool"`
		Args   json.RawMessage `json:"args,omitempty"`
		Expect Expect          `json:"expect,omitzero"`
	}{Tool: s.Tool, Expect: s.Expect}
	if args != nil {
		written.Args = json.RawMessage("{" + strings.Join(args, ",") + "}")
	}
	return marshal(written)
}

func errNotOneLine(l lang.Lang) error {
	return errors.New(l.F(
		"каждый шаг должен быть одним целым объектом JSON на своей строке, без общего списка",
		"each step must be one whole JSON object on a line of its own, with no list around them"))
}

// decodeStrictly refuses an unknown key, since a mistyped expectation would be a check that cannot fail.
func decodeStrictly(data []byte, value any) error {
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

// marshal is [json.Marshal] that leaves &, < and > readable.
func marshal(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}

// named is the target that a single word or string stands for: a label if it looks like one, else a name.
func named(text string) *Target {
	if digits, ok := strings.CutPrefix(text, "e"); ok && digits != "" && strings.Trim(digits, "0123456789") == "" {
		return &Target{Label: text}
	}
	return &Target{Name: text}
}

// UnmarshalJSON takes a label, a name, or an object.
func (t *Target) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*t = *named(text)
		return nil
	}
	type fields Target
	return decodeStrictly(data, (*fields)(t))
}

// MarshalJSON gives the bare label, if there is one.
func (t *Target) MarshalJSON() ([]byte, error) {
	if t.Label != "" {
		return marshal(t.Label)
	}
	type fields Target
	return marshal((*fields)(t))
}

func (t *Target) String() string {
	if t.Label != "" {
		return t.Label
	}
	text := t.Role
	if t.Name != "" {
		text += " " + strconv.Quote(t.Name)
	}
	if t.Context != "" {
		text += " (" + t.Context + ")"
	}
	if t.Href != "" {
		text += " → " + t.Href
	}
	if t.Nth != nil {
		text += fmt.Sprintf(" [%d]", *t.Nth)
	}
	return strings.TrimSpace(text)
}

// UnmarshalJSON takes a bare string for the text that must follow.
func (e *Expect) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, &e.Text)
	}
	type fields Expect
	return decodeStrictly(data, (*fields)(e))
}

// UnmarshalJSON takes a string or a list.
func (t *Texts) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[]string)(t))
	}
	*t = Texts{""}
	return json.Unmarshal(data, &(*t)[0])
}

// MarshalJSON gives a single text without a list around it.
func (t Texts) MarshalJSON() ([]byte, error) {
	if len(t) == 1 {
		return marshal(t[0])
	}
	return marshal([]string(t))
}

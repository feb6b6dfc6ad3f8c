package script

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/snapshot"
)

// IsComment reports whether a line is to be passed over.
func IsComment(line string) bool {
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//")
}

// Parse reads one step: a JSON object, or a command as [Commands] describes them.
func Parse(line string, l lang.Lang) (Step, error) {
	parse := parseCommand
	switch {
	case !utf8.ValidString(line):
		return Step{}, errors.New(l.F("текст не в UTF-8: сохраните файл в этой кодировке", "the text is not UTF-8: save the file in that encoding"))
	case strings.HasPrefix(line, "["):
		return Step{}, errNotOneLine(l)
	case strings.HasPrefix(line, "{"):
		parse = parseJSON
	}
	step, err := parse(line, l)
	if err != nil {
		return Step{}, err
	}
	if step.Tool == "" && len(slices.Concat(step.Expect.lists()...)) > 0 {
		step.Tool = Read
	}
	if !strings.HasPrefix(step.Tool, "page_") {
		step.Tool = "page_" + step.Tool
	}
	if err := step.vetArgs(l); err != nil {
		return Step{}, err
	}
	return step, step.Expect.vet(l)
}

// vetArgs holds the args to the tool's schema, so that a mistake is found before any step has acted.
func (s Step) vetArgs(l lang.Lang) error {
	tools := actions.Tools(string(l))
	index := slices.IndexFunc(tools, func(tool actions.Tool) bool { return tool.Name == s.Tool })
	if index < 0 {
		return errors.New(l.F("tool должен быть одним из: %s", "tool must be one of: %s",
			strings.Join([]string{Open, Read, Click, Type, Fill, Wait}, ", ")))
	}
	var schema struct {
		Properties map[string]json.RawMessage
		Required   []string
	}
	var given map[string]json.RawMessage
	args, err := marshal(s.Args)
	if err := errors.Join(err, json.Unmarshal(args, &given), json.Unmarshal(tools[index].Parameters, &schema)); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if schema.Properties[name] == nil {
			return errors.New(l.F("у %s нет параметра %s; есть такие: %s", "%s has no param %s; it takes %s",
				s.Tool, name, strings.Join(slices.Sorted(maps.Keys(schema.Properties)), ", ")))
		}
	}
	for _, name := range schema.Required {
		if given[name] == nil {
			return errors.New(l.F("для %s нужен параметр %s", "%s needs the param %s", s.Tool, name))
		}
	}
	if slices.ContainsFunc(s.Args.Fields, func(f Field) bool { return f.Ref == nil || f.Value == nil }) {
		return errors.New(l.F("каждому полю в fields нужны ref и value", "each of the fields needs a ref and a value"))
	}
	for _, target := range s.Args.targets() {
		if snapshot.Fold(target.Label+target.Role+target.Name+target.Context+target.Href) == "" {
			return errors.New(l.F("назовите элемент: метка, name, role, context или href", "name the element: a label, name, role, context or href"))
		}
		if target.Nth != nil && *target.Nth < 0 {
			return errors.New(l.F("nth считается от 0", "nth counts from 0"))
		}
	}
	return nil
}

func (e Expect) lists() []Texts { return []Texts{e.Text, e.NoText, e.URL, e.Title, e.Notes} }

func (e Expect) vet(l lang.Lang) error {
	for _, texts := range e.lists() {
		if (texts != nil && len(texts) == 0) || slices.ContainsFunc(texts, func(text string) bool { return snapshot.Fold(text) == "" }) {
			return errors.New(l.F("в expect пустой текст: такая проверка ничего не проверяет", "expect has an empty text, which would check nothing"))
		}
	}
	return nil
}

package script

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
)

// IsComment reports whether a line is to be passed over.
func IsComment(line string) bool {
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//")
}

// Parse reads one step: a JSON object, or a command as [Commands] describes them.
func Parse(line string, l lang.Lang) (Step, error) {
	parse := parseCommand
	switch {
	case !utf8.ValidString(line) || strings.ContainsRune(line, 0):
		return Step{}, errors.New(l.F("текст не в UTF-8: сохраните файл в этой кодировке",
			"the text is not UTF-8: save the file in that encoding"))
	case strings.HasPrefix(line, "["):
		return Step{}, errNotOneLine(l)
	case strings.HasPrefix(line, "{"):
		parse = parseJSON
	}
	step, err := parse(line, l)
	if err != nil {
		return Step{}, err
	}
	if step.Tool == "" && step.Expect.needsPage() {
		step.Tool = Read
	}
	if err := step.vetArgs(l); err != nil {
		return Step{}, err
	}
	return step, step.Expect.vet(&Player{Lang: l})
}

// Prepare makes a step that [Decode] has read fit for this player. It refuses a check that could not fail, but leaves
// the tool and its args for the host to judge.
func (p *Player) Prepare(step *Step) error {
	return cmp.Or(step.readTargets(p.Mode), step.Expect.vet(p))
}

// vetArgs holds the args to the tool's schema, so that a mistake is found before any step has acted.
func (s Step) vetArgs(l lang.Lang) error {
	params := actions.Params(s.Tool)
	if params == nil {
		var names []string
		for _, tool := range actions.Tools(string(l)) {
			names = append(names, tool.Name)
		}
		return errors.New(l.F("tool должен быть одним из: %s", "tool must be one of: %s", strings.Join(names, ", ")))
	}
	if err := s.Args.vet(s.Tool, params, l); err != nil {
		return err
	}
	for _, target := range s.targets() {
		if err := target.vet(&Player{Lang: l}); err != nil {
			return err
		}
	}
	return nil
}

func (a Args) vet(owner string, params []actions.Param, l lang.Lang) error {
	var names []string
	for _, p := range params {
		names = append(names, p.Name)
		given := a[p.Name]
		if given == nil && p.Required {
			return errors.New(l.F("для %s нужен параметр %s", "%s needs the param %s", owner, p.Name))
		}
		if given != nil && p.Type != "" && typeOf(given) != p.Type && (p.Name != "offset" || given != More) {
			return errors.New(l.F("у args.%s неверный тип (%s)",
				"args.%s has the wrong type (%s)", p.Name, typeOf(given)))
		}
		if items, _ := given.([]any); p.Items != nil {
			for _, item := range items {
				object, _ := item.(map[string]any)
				if err := Args(object).vet(p.Name, p.Items, l); err != nil {
					return err
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a)) {
		if !slices.Contains(names, name) && !slices.Contains([]any{nil, "", false, json.Number("0")}, a[name]) {
			return errors.New(l.F("у %s нет параметра %s; есть такие: %s",
				"%s has no param %s; it takes %s", owner, name, strings.Join(names, ", ")))
		}
	}
	return nil
}

// typeOf names a value's type as a JSON Schema does.
func typeOf(value any) string {
	switch value.(type) {
	case string, *Target:
		return "string"
	case bool:
		return "boolean"
	case json.Number, int:
		return "integer"
	case []any:
		return "array"
	}
	return "object"
}

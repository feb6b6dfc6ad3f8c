package script

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
)

// Commands describes what may be typed at the prompt.
func Commands(l lang.Lang) string {
	return l.F(`  open АДРЕС [--status 404] | back  открыть страницу или вернуться
  read | more                      прочесть страницу или её следующую часть
  find ТЕКСТ                       найти на всей странице
  scroll down|up|left|right|start|end [ЭЛЕМЕНТ]
                                   прокрутить на один экран или до края
  click ЭЛЕМЕНТ [--double|--right] [--hold Ctrl] [--at 25,80]
                                   нажать; с --text вместо элемента слова на странице
  drag ЭЛЕМЕНТ --to|--before|--after ЭЛЕМЕНТ | --by 150,0
                                   перетащить
  hover ЭЛЕМЕНТ                    навести указатель
  type ЭЛЕМЕНТ ТЕКСТ [--append|--select СЛОВА] [--submit]
                                   ввести текст; с --focused без элемента; --submit нажимает Enter
  key [ЭЛЕМЕНТ] КЛАВИША [--select СЛОВА] [--times 5]
                                   нажать Enter, Escape, ArrowDown, Ctrl+B…
  select [ЭЛЕМЕНТ] СЛОВА           выделить слова
  fill ЭЛЕМЕНТ=ЗНАЧЕНИЕ… [--submit ЭЛЕМЕНТ]
                                   заполнить форму; для галочки true или false
  wait ТЕКСТ [--gone|--element] [--timeout 10s]
                                   ждать текст, его исчезновение или элемент
  table [t1] [--from СЛОВА] [--where УСЛОВИЯ] [--sort СТОЛБЕЦ] [--group СТОЛБЕЦ] [--save xlsx|csv]
                                   собрать список со всех страниц или прочесть собранный;
                                   есть ещё --columns, --limit, --offset, --more и --next
  expect ТЕКСТ [--gone]            проверить, что текст есть или что его нет

ЭЛЕМЕНТ — метка (e7) или название ("В корзину"). Его уточняют --role button, --in "текст строки"
и --nth 0. С --confirm на диалоги страницы будет ответ «да».`,
		`  open URL [--status 404] | back   open a page, or go back
  read | more                      read the page, or its next part
  find TEXT                        look through the whole page
  scroll down|up|left|right|start|end [ELEMENT]
                                   move one screen, or all the way
  click ELEMENT [--double|--right] [--hold Ctrl] [--at 25,80]
                                   click; with --text, words on the page in place of an element
  drag ELEMENT --to|--before|--after ELEMENT | --by 150,0
                                   drag and drop
  hover ELEMENT                    move the pointer there
  type ELEMENT TEXT [--append|--select WORDS] [--submit]
                                   type; with --focused, no element; --submit presses Enter
  key [ELEMENT] KEY [--select WORDS] [--times 5]
                                   press Enter, Escape, ArrowDown, Ctrl+B…
  select [ELEMENT] WORDS           select words
  fill ELEMENT=VALUE… [--submit ELEMENT]
                                   fill in a form; true or false for a checkbox
  wait TEXT [--gone|--element] [--timeout 10s]
                                   wait for a text, for it to go, or for an element
  table [t1] [--from WORDS] [--where CONDITIONS] [--sort COLUMN] [--group COLUMN] [--save xlsx|csv]
                                   gather a list from all its pages, or read one that was gathered;
                                   it also takes --columns, --limit, --offset, --more and --next
  expect TEXT [--gone]             check that a text is there, or is not

ELEMENT is a label (e7) or a name ("Add to cart"). Narrow it with --role button, --in "text of its row"
and --nth 0. With --confirm, the page's dialogs are accepted.`)
}

// verb is a typed command.
type verb struct {
	name, tool string
	// least and most bound the number of its words.
	least, most int
	// options are those that it takes. One that ends in "=" has a value. One that is named as a param sets it, unless
	// build does.
	options string
	// build fills in the step, and reports whether the words made sense.
	build func(c command, step *Step) bool
}

// command is what was typed after the verb.
type command struct {
	words   []word
	options map[string]string
}

func verbs() []verb {
	const many, element = 1 << 30, " role= in= nth="
	set := func(param string, value any) func(command, *Step) bool {
		return func(c command, s *Step) bool { s.Args[param] = cmp.Or(value, any(spelling(c.words))); return true }
	}
	into := func(param string) func(command, *Step) bool {
		return func(c command, s *Step) bool {
			if c.has("focused") || len(c.words) == 1 && param != "text" {
				s.Args[param] = spelling(c.words)
				return true
			}
			s.Args[param] = spelling(c.words[1:])
			return len(c.words) > 1 && c.target(s, c.words[:1])
		}
	}
	return []verb{
		{"open", Open, 1, many, "status= confirm", command.open},
		{"back", Open, 0, 0, "confirm", set("back", true)},
		{"read", Read, 0, 0, "", func(command, *Step) bool { return true }},
		{"more", Read, 0, 0, "", set("offset", More)},
		{"find", Read, 1, many, "", set("find", nil)},
		{"scroll", Read, 0, many, element, command.scroll},
		{"click", "page_click", 1, many, "double right hold= at= text confirm" + element, command.click},
		{"hover", "page_click", 1, many, "at= text" + element, func(c command, s *Step) bool {
			s.Args["hover"] = true
			return c.click(s)
		}},
		{"drag", "page_drag", 1, many, "to= before= after= by= confirm" + element, command.drag},
		{"type", "page_type", 1, many, "append select= focused submit confirm" + element, into("text")},
		{"key", "page_type", 1, 2, "select= times= confirm" + element, into("key")},
		{"select", "page_type", 1, 2, element, into("select")},
		{"fill", "page_fill", 1, many, "submit= confirm", command.fill},
		{"wait", Wait, 1, many, "gone element timeout=", command.wait},
		{"table", Table, 0, 1, "from= where= sort= group= columns= limit= offset= more next= save=", command.table},
		{"expect", Read, 1, many, "gone timeout=", command.expect},
	}
}

func parseCommand(line string, l lang.Lang) (Step, error) {
	words := split(line)
	if err := checkTypography(words, l); err != nil {
		return Step{}, err
	}
	for _, v := range verbs() {
		if len(words) == 0 || !strings.EqualFold(words[0].raw, v.name) {
			continue
		}
		c, ok := v.takeOptions(words[1:])
		step := Step{Tool: v.tool, Args: Args{}}
		for _, p := range actions.Params(v.tool) {
			if c.has(p.Name) {
				ok = c.setParam(p, step.Args) && ok
			}
		}
		if !ok || len(c.words) < v.least || len(c.words) > v.most || !v.build(c, &step) || c.narrowsNothing(step) {
			return Step{}, errors.New(l.F("эта команда пишется так: %s",
				"this command is written as: %s", usage(v.name, l)))
		}
		return step, nil
	}
	var names []string
	for _, v := range verbs() {
		names = append(names, v.name)
	}
	return Step{}, errors.New(l.F("неизвестная команда; есть такие: %s",
		"unknown command; the commands are %s", strings.Join(names, ", ")))
}

// usage is the verb's line in [Commands], without its explanation.
func usage(name string, l lang.Lang) string {
	for line := range strings.Lines(Commands(l)) {
		form, _, _ := strings.Cut(strings.TrimSpace(line), "  ")
		if slices.Contains(strings.Fields(form), name) {
			return form
		}
	}
	return name
}

// takeOptions parts the options from the other words. An unknown one fails, so that a mistyped
// --submit is not typed into the page.
func (v verb) takeOptions(words []word) (command, bool) {
	c := command{options: map[string]string{}}
	known := strings.Fields(v.options)
	for i := 0; i < len(words); i++ {
		option, isOption := strings.CutPrefix(words[i].raw, "--")
		name, value, hasValue := strings.Cut(option, "=")
		takesValue := slices.Contains(known, name+"=")
		switch {
		case !isOption || option == "":
			c.words = append(c.words, words[i])
		case takesValue && hasValue:
			c.options[name] = unquote(value)
		case takesValue && i+1 < len(words):
			i++
			c.options[name] = unquote(words[i].raw)
		case !hasValue && slices.Contains(known, name):
			c.options[name] = ""
		default:
			return c, false
		}
	}
	return c, true
}

func (c command) has(option string) bool {
	_, ok := c.options[option]
	return ok
}

// narrowsNothing reports whether an option that narrows an element is given with no element. Passed over, it would let
// the step act in another row.
func (c command) narrowsNothing(s Step) bool {
	return s.Args["ref"] == nil && (c.has("role") || c.has("in") || c.has("nth"))
}

// target sets ref to the element that words and the options name.
func (c command) target(s *Step, words []word) bool {
	target := named(spelling(words))
	target.Role, target.Context, s.Args["ref"] = strings.Fields(c.options["role"]), c.options["in"], target
	nth, err := strconv.Atoi(c.options["nth"])
	if c.has("nth") {
		target.Nth = &nth
	}
	return err == nil || !c.has("nth")
}

// timeout reads a duration such as 10s, in milliseconds.
func (c command) timeout() (int, bool) {
	if !c.has("timeout") {
		return 0, true
	}
	duration, err := time.ParseDuration(c.options["timeout"])
	return int(duration.Milliseconds()), err == nil && duration >= time.Millisecond
}

func (c command) open(s *Step) bool {
	s.Args["url"] = spelling(c.words)
	status, err := strconv.Atoi(c.options["status"])
	s.Expect.Status = status
	return status > 0 && err == nil || !c.has("status")
}

func (c command) scroll(s *Step) bool {
	way := cmp.Or(spelling(c.words[:min(len(c.words), 1)]), "down")
	s.Args["scroll"] = way
	return slices.Contains(strings.Fields("down up left right start end"), way) &&
		(len(c.words) < 2 || c.target(s, c.words[1:]))
}

// setParam gives a param the value of the option of its name, and reports whether that suits it.
func (c command) setParam(p actions.Param, args Args) bool {
	switch given := c.options[p.Name]; {
	case p.Type == "boolean":
		args[p.Name] = true
	case p.Label:
		args[p.Name] = named(given)
	case p.Type == "integer":
		n, err := strconv.Atoi(given)
		args[p.Name] = n
		return err == nil
	case p.Type == "array":
		var pair []any
		err := json.Unmarshal([]byte("["+given+"]"), &pair)
		args[p.Name] = pair
		return err == nil && len(pair) == 2
	case given != "":
		args[p.Name] = given
	}
	return true
}

func (c command) table(s *Step) bool {
	if len(c.words) > 0 {
		s.Args["table"] = spelling(c.words)
	}
	return true
}

func (c command) click(s *Step) bool {
	if c.has("text") {
		s.Args["text"] = spelling(c.words)
	}
	return c.has("text") || c.target(s, c.words)
}

func (c command) drag(s *Step) bool {
	for _, place := range []string{"before", "after"} {
		if c.has(place) {
			s.Args["to"], s.Args["place"] = named(c.options[place]), place
		}
	}
	return (s.Args["to"] == nil) != (s.Args["by"] == nil) && c.target(s, c.words)
}

// fill reads ELEMENT=VALUE pairs. A word with no "=" continues the value before it.
func (c command) fill(s *Step) bool {
	var names, values []string
	for _, w := range c.words {
		at := indexOutsideQuotes(w.raw, func(r rune) bool { return r == '=' })
		switch {
		case at < len(w.raw):
			names, values = append(names, unquote(w.raw[:at])), append(values, w.raw[at+1:])
		case len(values) > 0:
			values[len(values)-1] += w.gap + w.raw
		default:
			return false
		}
	}
	var fields []any
	for i, value := range values {
		field := map[string]any{"ref": named(names[i]), "value": unquote(value)}
		if value == "true" || value == "false" {
			field["value"] = value == "true"
		}
		fields = append(fields, field)
	}
	s.Args["fields"] = fields
	return true
}

func (c command) wait(s *Step) bool {
	switch awaited := spelling(c.words); {
	case c.has("gone") && c.has("element"):
		return false
	case c.has("gone"):
		s.Args["gone"] = awaited
	case c.has("element"):
		s.Args["element"] = awaited
	default:
		s.Args["text"] = awaited
	}
	limit, ok := c.timeout()
	if limit > 0 {
		s.Args["timeout_ms"] = limit
	}
	return ok
}

func (c command) expect(s *Step) (ok bool) {
	key := "text"
	if c.has("gone") {
		key = "no_text"
	}
	s.Expect.Texts = map[string]Texts{key: {spelling(c.words)}}
	s.Expect.Timeout, ok = c.timeout()
	return ok
}

package settings

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/net/publicsuffix"

	"schai.ru/schai-host/internal/site"
	"schai.ru/schai-host/policy"
)

const keys = "closed, open, ask_on, ask_before_sending, when_unattended, vpn_ranges, allow_origins, lookup, " +
	"release_after, reading_steps, acting_steps, model.preset, model.base_url, model.api_key, model.name, model.api, " +
	"model.context, model.timeout, model.proxy, model.certificate, model.scope, model.headers, model.extra"

// numeric are the keys whose values may go without quotes.
var numeric = []string{"release_after", "reading_steps", "acting_steps", "model.context", "model.timeout"}

// lists are the keys that take several values.
var lists = []string{"closed", "open", "ask_on", "vpn_ranges", "allow_origins"}

func isKnown(key string) bool { return slices.Contains(strings.Split(keys, ", "), key) }

// reader walks the file's syntax tree, which unlike a decoded struct knows the line of every value.
type reader struct {
	parser   unstable.Parser
	decoded  map[string]any
	settings Settings
	// newlines is how many there are before the offset counted, which only moves forward.
	newlines, counted int
}

func parse(data []byte) (Settings, *Error) {
	text := decode(data)
	var r reader
	if failure := checkSyntax(text, &r.decoded); failure != nil {
		return Settings{}, failure
	}
	r.parser.Reset([]byte(text))
	section := ""
	for r.parser.NextExpression() {
		node := r.parser.Expression()
		if node.Kind == unstable.KeyValue {
			if failure := r.entry(section, node); failure != nil {
				return Settings{}, failure
			}
			continue
		}
		name, at := keyOf(node)
		if name != "model" && name != "model.headers" && !within(name, "model.extra") || node.Kind != unstable.Table {
			return Settings{}, r.fail(at, wording{
				"есть только разделы [model], [model.headers] и [model.extra]",
				"the only sections are [model], [model.headers] and [model.extra]",
			})
		}
		section = name + "."
	}
	return r.settings, nil
}

func checkSyntax(text string, decoded *map[string]any) *Error {
	err := toml.Unmarshal([]byte(text), decoded)
	if err == nil {
		return nil
	}
	failure, line := &Error{}, ""
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
		row, _ := located.Position()
		failure.Line = max(1, min(row, len(lines)))
		line = lines[failure.Line-1]
	}
	failure.cause = syntaxCause(line, err.Error())
	return failure
}

// keyOf returns the dotted key of an entry or a section, and where it stands.
func keyOf(node *unstable.Node) (key string, at unstable.Range) {
	var parts []string
	for it := node.Key(); it.Next(); {
		parts, at = append(parts, string(it.Node().Data)), it.Node().Raw
	}
	return strings.Join(parts, "."), at
}

func (r *reader) fail(at unstable.Range, cause wording) *Error {
	r.newlines += bytes.Count(r.parser.Data()[r.counted:at.Offset], []byte("\n"))
	r.counted = int(at.Offset)
	return &Error{Line: r.newlines + 1, cause: cause}
}

func (r *reader) entry(section string, node *unstable.Node) *Error {
	key, at := keyOf(node)
	key = section + key
	value := node.Value()
	values := []*unstable.Node{value}
	switch {
	case (key == "model" || key == "model.headers") && value.Kind == unstable.InlineTable:
		for it := value.Children(); it.Next(); {
			if failure := r.entry(key+".", it.Node()); failure != nil {
				return failure
			}
		}
		return nil
	case key == "model":
		return r.fail(at, wording{`напишите [model], а под ним name = "…"`, `write [model], and name = "…" under it`})
	case within(key, "model.headers"), within(key, "model.extra"):
		if cause := r.addition(key, value); cause != nil {
			return r.fail(at, *cause)
		}
		return nil
	case !isKnown(key):
		return r.fail(at, unknownKey(key))
	case slices.Contains(lists, key) && value.Kind == unstable.Array:
		values = nil
		for it := value.Children(); it.Next(); {
			values = append(values, it.Node())
		}
	}
	for _, value := range values {
		if value.Kind == unstable.String {
			at = value.Raw
		}
		if cause := r.set(key, value); cause != nil {
			return r.fail(at, cause.about(key))
		}
		if key != "closed" && key != "ask_on" {
			continue
		}
		if doubt := doubtAbout(string(value.Data)); doubt != nil {
			r.settings.Warnings = append(r.settings.Warnings, r.fail(at, doubt.about(key)))
		}
	}
	return nil
}

// set stores one value of a known key, or adds it to the key's list.
func (r *reader) set(key string, value *unstable.Node) *wording {
	s, text := &r.settings, strings.TrimSpace(string(value.Data))
	switch isFlag := key == "lookup" || key == "ask_before_sending"; {
	case isFlag && value.Kind != unstable.Bool:
		return &wording{"нужно true или false, без кавычек", "expected true or false, without quotes"}
	case !isFlag && !slices.Contains(numeric, key) && value.Kind != unstable.String:
		return &wording{"нужен текст в кавычках", "expected text in quotes"}
	}
	switch key {
	case "closed":
		s.Policy.Closed = append(s.Policy.Closed, text)
		return checkOption(policy.Options{Closed: []string{text}})
	case "open":
		s.Policy.Open = append(s.Policy.Open, text)
		return checkOption(policy.Options{Open: []string{text}})
	case "ask_on":
		s.Consent.Sites = append(s.Consent.Sites, site.Typed(text).Bare())
		return checkOption(policy.Options{Closed: []string{text}})
	case "ask_before_sending":
		s.Consent.BeforeSending = text == "true"
	case "when_unattended":
		s.Consent.GoUnattended, s.RefuseInScripts = text == "go", text == "refuse"
		if text != "refuse" && text != "go" {
			return &wording{`нужно "go" или "refuse"`, `expected "go" or "refuse"`}
		}
	case "vpn_ranges":
		s.Policy.VPNRanges = append(s.Policy.VPNRanges, text)
		return checkOption(policy.Options{VPNRanges: []string{text}})
	case "allow_origins":
		s.Policy.AllowOrigins = append(s.Policy.AllowOrigins, text)
		return checkOption(policy.Options{AllowOrigins: []string{text}})
	case "lookup":
		s.NoLookup = text == "false"
	case "release_after":
		var err error
		if s.ReleaseAfter, err = time.ParseDuration(text); err != nil || s.ReleaseAfter <= 0 {
			return &wording{
				`нужно время больше нуля, например "30s" или "5m"`, `expected a time above zero, such as "30s" or "5m"`,
			}
		}
	case "reading_steps":
		return setCount(&s.ReadingSteps, text, 2, 1000)
	case "acting_steps":
		return setCount(&s.ActingSteps, text, 2, 1000)
	default:
		return setModel(&s.Model, key, text)
	}
	return nil
}

func setCount(to *int, text string, least, most int) *wording {
	var err error
	*to, err = strconv.Atoi(strings.NewReplacer("_", "", " ", "").Replace(text))
	if err != nil || *to < least || *to > most {
		return &wording{
			fmt.Sprintf("нужно целое число от %d до %d", least, most),
			fmt.Sprintf("expected a whole number from %d to %d", least, most),
		}
	}
	return nil
}

// doubtAbout says why a closed site's name probably closes nothing.
func doubtAbout(text string) *wording {
	if !site.Typed(text).WellSpelled() || len(site.Listed(text)) > 1 {
		return &wording{
			"в имени есть лишний знак, так что оно ничего не закрывает: напишите один домен, как vk.com",
			"the name has a stray character, so it closes nothing: write one domain, as in vk.com",
		}
	}
	site := strings.Trim(policy.TrimSite(text), "./")
	// A top-level domain closes all that is under it.
	_, known := publicsuffix.PublicSuffix("a." + strings.ToLower(site))
	if !strings.ContainsAny(site, ".:") && !known && site != "рф" {
		return &wording{
			"это имя ничего не закрывает: напишите домен целиком, как vk.com",
			"this name closes nothing: write the whole domain, as in vk.com",
		}
	}
	if mixesAlphabets(site) || mixesZones(site) {
		return &wording{
			"в имени смешаны латинские и русские буквы, так что оно закрывает не тот сайт",
			"the name mixes Latin and Cyrillic letters, so it closes another site than it seems to",
		}
	}
	return nil
}

// mixesAlphabets reports whether a word has Cyrillic letters and anything else.
func mixesAlphabets(text string) bool {
	cyrillic := func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) }
	words := strings.FieldsFunc(text, func(r rune) bool { return r <= unicode.MaxASCII && !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool {
		return strings.ContainsFunc(word, cyrillic) && strings.TrimFunc(word, cyrillic) != ""
	})
}

// mixesZones reports whether a name under a Latin zone is all of Cyrillic letters that look Latin, as "ок.ru" is.
func mixesZones(site string) bool {
	name, zone, _ := strings.Cut(strings.ToLower(site), ".")
	return name != "" && strings.Trim(name, "аеорсухкмтвн") == "" && (zone == "ru" || zone == "com")
}

func checkOption(o policy.Options) *wording {
	if _, err := policy.New(o); err != nil {
		return new(refusal(err))
	}
	return nil
}

package settings

import (
	"net/url"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/net/http/httpguts"

	"schai.ru/schai-host/internal/model"
)

// setModel stores one value of [model].
func setModel(c *model.Config, key, text string) *wording {
	switch key {
	case "model.preset":
		var ids []string
		for _, preset := range model.Presets() {
			ids = append(ids, preset.ID)
		}
		return choose(&c.Preset, text, ids)
	case "model.api":
		return choose(&c.API, text, model.APIs())
	case "model.base_url":
		c.BaseURL = text
		return checkBaseURL(text)
	case "model.api_key":
		c.APIKey = text
	case "model.name":
		c.Model = text
	case "model.context":
		return setCount(&c.Context, text, 1000, 100_000_000)
	case "model.timeout":
		if c.Timeout = text; !model.ValidTimeout(text) {
			return &wording{
				`нужно время больше нуля, например "90s" или "5m"`, `expected a time above zero, such as "90s" or "5m"`,
			}
		}
	case "model.proxy":
		if c.Proxy = text; !model.ValidProxy(text) {
			return &wording{
				`нужен адрес вроде http://localhost:3128 или socks5://localhost:1080, либо "none"`,
				`expected an address such as http://localhost:3128 or socks5://localhost:1080, or "none"`,
			}
		}
	case "model.certificate":
		c.Certificate = text
	case "model.scope":
		return choose(&c.Scope, text, []string{"GIGACHAT_API_PERS", "GIGACHAT_API_B2B", "GIGACHAT_API_CORP"})
	}
	return nil
}

func choose(to *string, text string, choices []string) *wording {
	for _, choice := range append(choices, "") {
		if strings.EqualFold(choice, text) {
			*to = choice
			return nil
		}
	}
	list := strings.Join(choices, ", ")
	return &wording{"нужно одно из: " + list, "expected one of " + list}
}

func checkBaseURL(text string) *wording {
	u, err := url.Parse(text)
	if text == "" || err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https") {
		return nil
	}
	return &wording{
		"нужен адрес вроде http://localhost:11434/v1", "expected an address such as http://localhost:11434/v1",
	}
}

func within(key, table string) bool { return key == table || strings.HasPrefix(key, table+".") }

// addition stores an entry of [model.headers] or [model.extra], whose names are the person's own.
func (r *reader) addition(key string, value *unstable.Node) *wording {
	c := &r.settings.Model
	table, name, _ := strings.Cut(strings.TrimPrefix(key, "model."), ".")
	switch {
	case isKnown(name):
		// TOML puts a line that is added at the end of the file into the last section.
		return new(wording{"перенесите эту строку выше [model]", "move this line above [model]"}.about(name))
	case isKnown("model." + name):
		return new(wording{"перенесите эту строку сразу под [model]", "move this line right under [model]"}.about(name))
	case table == "extra":
		section, _ := r.decoded["model"].(map[string]any)
		if c.Extra, _ = section["extra"].(map[string]any); c.Extra == nil {
			return &wording{
				"напишите [model.extra], а под ним поля, например temperature = 0.2",
				"write [model.extra], and under it fields such as temperature = 0.2",
			}
		}
		return nil
	}
	text := strings.TrimSpace(string(value.Data))
	if value.Kind != unstable.String || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(text) {
		return &wording{
			`заголовок пишется под [model.headers] в одну строку: X-Name = "значение"`,
			`a header goes under [model.headers], on one line: X-Name = "value"`,
		}
	}
	if c.Headers == nil {
		c.Headers = map[string]string{}
	}
	c.Headers[name] = text
	return nil
}

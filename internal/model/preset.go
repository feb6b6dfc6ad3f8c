package model

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Preset is a service that is known by name.
type Preset struct {
	// ID is what the setting "preset" says.
	ID, Title, BaseURL string
	NeedsKey           bool
	// KeyURL is the page at which a key is made.
	KeyURL string
	// NameHint shows the form of a model's name, where the name has to be typed.
	NameHint string

	api     string // the dialect; the default is "chat"
	context int    // tokens that all of its current models take in
	habits  habits
	headers func(header http.Header, model string)
}

var presets = []Preset{
	{
		ID: "openai", Title: "OpenAI", BaseURL: defaultBaseURL, NeedsKey: true,
		KeyURL: "https://platform.openai.com/api-keys", context: 128_000, api: "responses",
	},
	{
		ID: "anthropic", Title: "Anthropic", BaseURL: "https://api.anthropic.com/v1", NeedsKey: true,
		KeyURL: "https://platform.claude.com/settings/keys", context: 200_000, api: "anthropic",
	},
	{
		ID: "gigachat", Title: "GigaChat", BaseURL: "https://" + gigaChatHost + "/v1", NeedsKey: true,
		KeyURL: "https://developers.sber.ru/studio", context: 128_000, api: "gigachat",
	},
	{
		ID: "yandex", Title: "Yandex AI Studio", BaseURL: "https://ai.api.cloud.yandex.net/v1", NeedsKey: true,
		KeyURL: "https://aistudio.yandex.ru", NameHint: "gpt://FOLDER/yandexgpt",
		context: 32_000, headers: yandexHeaders,
	},
	{
		ID: "deepseek", Title: "DeepSeek", BaseURL: "https://api.deepseek.com/v1", NeedsKey: true,
		KeyURL: "https://platform.deepseek.com/api_keys", context: 128_000,
		habits: habits{thoughtsAlways: true, needsThoughts: true},
	},
	{
		ID: "gemini", Title: "Gemini",
		BaseURL: "https://generativelanguage.googleapis.com/v1beta/openai", NeedsKey: true,
		KeyURL: "https://aistudio.google.com/apikey", context: 128_000,
	},
	{
		ID: "openrouter", Title: "OpenRouter", BaseURL: "https://openrouter.ai/api/v1", NeedsKey: true,
		KeyURL: "https://openrouter.ai/keys", habits: habits{cachesOnRequest: true},
	},
	{ID: "ollama", Title: "Ollama", BaseURL: "http://localhost:11434/v1", context: ollamaContext, api: "ollama"},
	{ID: "llama.cpp", Title: "llama.cpp", BaseURL: "http://localhost:8080/v1", habits: habits{ordersParams: true}},
}

// Presets lists the services that are known by name.
func Presets() []Preset { return slices.Clone(presets) }

// presetNamed is the zero Preset for a name that is not known.
func presetNamed(id string) Preset {
	if i := slices.IndexFunc(presets, func(p Preset) bool { return p.ID == id }); i >= 0 {
		return presets[i]
	}
	return Preset{}
}

// preset is the one that the config names, or else the one that its address or the form of its model's name shows.
// A local port shows nothing, since anything may listen there.
func (c Config) preset() Preset {
	if c.Preset != "" {
		return presetNamed(c.Preset)
	}
	if strings.HasPrefix(c.Model, "gpt://") {
		return presetNamed("yandex")
	}
	address, err := url.Parse(cmp.Or(c.BaseURL, defaultBaseURL))
	if err != nil {
		return Preset{}
	}
	return presetAt(address)
}

// presetAt is the hosted service at an address, or the zero Preset.
func presetAt(address *url.URL) Preset {
	if address.Host == formerGigaChatHost {
		return presetNamed("gigachat")
	}
	for _, p := range presets {
		if strings.HasPrefix(p.BaseURL, "https://"+address.Host+"/") {
			return p
		}
	}
	return Preset{}
}

// yandexHeaders name the folder, and switch off the logging that would keep a logged-in person's pages.
func yandexHeaders(header http.Header, model string) {
	header.Set("X-Data-Logging-Enabled", "false")
	if name, err := url.Parse(model); err == nil && name.Host != "" {
		header.Set("OpenAI-Project", name.Host)
		header.Set("X-Project", name.Host) // which its list of models reads
	}
}

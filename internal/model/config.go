package model

import (
	"cmp"
	"errors"
	"net/url"
	"strings"
	"time"

	"schai.ru/schai-host/internal/lang"
)

const (
	defaultBaseURL = "https://api.openai.com/v1"
	defaultTimeout = 2 * time.Minute
)

// Endpoint is an address with the key that was given for it. They travel together, so that no key reaches another service.
type Endpoint struct{ BaseURL, APIKey string }

// Config names the model and its service.
type Config struct {
	Endpoint
	// Preset is the ID of one of [Presets]. It gives the address, unless BaseURL does, and the service's ways.
	Preset string
	// API names the kind of service; the default is "chat".
	API, Model string
	// Timeout bounds one request, as a duration such as "5m" or a number of seconds.
	Timeout string
	// Context is how many tokens the model takes in; zero means that it is not known.
	Context int
	// Proxy is a proxy's address, or "none". The default is the system's.
	Proxy string
	// Certificate is a file of root certificates to trust besides the system's.
	Certificate string
	// Scope is the kind of account that a GigaChat key belongs to. The default is a private person's.
	Scope string
	// Headers and Extra, which is fields of the body, are added to each request.
	Headers map[string]string
	Extra   map[string]any
}

// Over returns c with what the environment sets laid over it. The two lend each other a key only for the same address.
func (c Config) Over(getenv func(string) string) Config {
	get := func(name string) string { return strings.TrimSpace(getenv(name)) }
	c.BaseURL = cmp.Or(c.BaseURL, presetNamed(c.Preset).BaseURL)
	site := func(e Endpoint) string { return strings.TrimRight(cmp.Or(e.BaseURL, defaultBaseURL), "/") }
	if env := (Endpoint{get("OPENAI_BASE_URL"), get("OPENAI_API_KEY")}); site(env) == site(c.Endpoint) {
		c.Endpoint = Endpoint{cmp.Or(env.BaseURL, c.BaseURL), cmp.Or(env.APIKey, c.APIKey)}
	} else if env.BaseURL != "" {
		c.Endpoint = env
	}
	c.Model = cmp.Or(get("OPENAI_MODEL"), c.Model)
	c.Timeout = cmp.Or(get("SCHAI_HOST_MODEL_TIMEOUT"), c.Timeout)
	return c
}

// endpoint is the address of requests, or an error that says what to set.
func (c Config) endpoint(path string, l lang.Lang) (*url.URL, error) {
	c.BaseURL = cmp.Or(c.BaseURL, presetNamed(c.Preset).BaseURL)
	if c.Model == "" || c.BaseURL == "" && c.APIKey == "" {
		return nil, errors.New(l.F(
			"Модель не задана. Укажите OPENAI_BASE_URL (для Ollama: http://localhost:11434/v1), OPENAI_MODEL и, если сервису нужен ключ, OPENAI_API_KEY; либо base_url, name и api_key в разделе [model] файла settings.toml.",
			"No model is set. Set OPENAI_BASE_URL (for Ollama: http://localhost:11434/v1), OPENAI_MODEL and, if the service needs a key, OPENAI_API_KEY; or base_url, name and api_key under [model] in settings.toml."))
	}
	address, err := url.Parse(cmp.Or(c.BaseURL, defaultBaseURL))
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, errors.New(l.F(
			"Адрес модели (OPENAI_BASE_URL или base_url) должен выглядеть так: http://localhost:11434/v1.",
			"The model's address (OPENAI_BASE_URL or base_url) must look like http://localhost:11434/v1."))
	}
	address.Path = strings.TrimSuffix(strings.TrimRight(address.Path, "/"), path) + path
	return address, nil
}

func (c Config) timeout(l lang.Lang) (time.Duration, error) {
	if c.Timeout == "" {
		return defaultTimeout, nil
	}
	for _, unit := range []string{"", "s"} {
		if d, err := time.ParseDuration(c.Timeout + unit); err == nil && d > 0 {
			return d, nil
		}
	}
	return 0, errors.New(l.F(
		"SCHAI_HOST_MODEL_TIMEOUT должен выглядеть так: 90s или 5m.",
		"SCHAI_HOST_MODEL_TIMEOUT must look like 90s or 5m."))
}

// ValidTimeout reports whether text will do for [Config.Timeout].
func ValidTimeout(text string) bool {
	_, err := Config{Timeout: text}.timeout(lang.EN)
	return err == nil
}

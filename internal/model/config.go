package model

import (
	"cmp"
	"net/url"
	"strings"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
)

const (
	defaultBaseURL = "https://api.openai.com/v1"
	defaultTimeout = 2 * time.Minute
)

// Endpoint is an address with the key that was given for it. They travel together, so that no key reaches another
// service.
type Endpoint struct{ BaseURL, APIKey string }

// Config names the model and its service.
type Config struct {
	Endpoint
	// Preset is the ID of one of [Presets]. It gives the address, unless BaseURL does, and the service's ways.
	Preset string
	// API names the kind of service; the default is the preset's, or "chat".
	API, Model string
	// Timeout bounds a service's silence, as a duration such as "5m" or a number of seconds.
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

	// variables names the environment's variable for each key of [model] that one has overridden.
	variables map[string]string
}

// Over returns c with what the environment sets laid over it. The two lend each other a key, or headers that may hold
// one, only for the same address.
func (c Config) Over(getenv func(string) string) Config {
	variables := map[string]string{}
	override := func(value *string, key, variable string) {
		if set := strings.TrimSpace(getenv(variable)); set != "" {
			*value, variables[key] = set, variable
		}
	}
	c.BaseURL = cmp.Or(c.BaseURL, presetNamed(c.Preset).BaseURL)
	site := func(address string) string { return strings.TrimRight(cmp.Or(address, defaultBaseURL), "/") }
	var address string
	if override(&address, "base_url", "OPENAI_BASE_URL"); address != "" && site(address) != site(c.BaseURL) {
		if c.Endpoint != (Endpoint{}) {
			c = Config{Model: c.Model, Timeout: c.Timeout, Proxy: c.Proxy, Certificate: c.Certificate}
		}
		variables["api_key"] = "OPENAI_API_KEY"
	}
	if c.BaseURL = cmp.Or(address, c.BaseURL); site(address) == site(c.BaseURL) {
		override(&c.APIKey, "api_key", "OPENAI_API_KEY")
	}
	override(&c.Model, "name", "OPENAI_MODEL")
	override(&c.Timeout, "timeout", "SCHAI_HOST_MODEL_TIMEOUT")
	c.variables = variables
	return c
}

// base is the address that a dialect's path is joined to, or an error that says what to set.
func (c Config) base(l lang.Lang) (*url.URL, error) {
	c.BaseURL = cmp.Or(c.BaseURL, presetNamed(c.Preset).BaseURL)
	if c.Model == "" || c.BaseURL == "" && c.APIKey == "" {
		failure := actions.ModelFailure(actions.RemedySetup, l.F(
			"Модель не задана. Выберите её в настройках панели.",
			"No model is set. Choose one in the panel's settings."))
		failure.Data.Setting = "settings.toml: [model] preset, name, api_key; " +
			"OPENAI_BASE_URL, OPENAI_MODEL, OPENAI_API_KEY"
		return nil, failure
	}
	address, err := url.Parse(cmp.Or(c.BaseURL, defaultBaseURL))
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, c.failure(advice{actions.RemedyAddress, "base_url", l.F(
			"Адрес модели должен выглядеть так: http://localhost:11434/v1.",
			"The model's address must look like http://localhost:11434/v1.")}, "")
	}
	address.Path = strings.TrimRight(address.Path, "/")
	for _, d := range dialects { // people paste the whole address from a service's examples
		address.Path = strings.TrimSuffix(address.Path, d.path)
	}
	address.Path = cmp.Or(address.Path, "/")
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
	return 0, c.failure(advice{actions.RemedySetup, "timeout", l.F(
		"Время ожидания модели должно выглядеть так: 90s или 5m.",
		"The model's timeout must look like 90s or 5m.")}, "")
}

// ValidTimeout reports whether text will do for [Config.Timeout].
func ValidTimeout(text string) bool {
	_, err := Config{Timeout: text}.timeout(lang.EN)
	return err == nil
}

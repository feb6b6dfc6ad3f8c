package agent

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

// Config names the model and its service.
type Config struct {
	BaseURL, APIKey, Model string
	// Timeout bounds one request, as a duration such as "5m" or a number of seconds.
	Timeout string
}

// Over returns c with what the environment sets laid over it. A key stays with the address
// that it was written beside, so it is never sent to one that the environment names instead.
func (c Config) Over(getenv func(string) string) Config {
	get := func(name string) string { return strings.TrimSpace(getenv(name)) }
	if address := get("OPENAI_BASE_URL"); address != "" {
		if c.BaseURL != "" && strings.TrimRight(address, "/") != strings.TrimRight(c.BaseURL, "/") {
			c.APIKey = ""
		}
		c.BaseURL = address
	}
	c.APIKey = cmp.Or(get("OPENAI_API_KEY"), c.APIKey)
	c.Model = cmp.Or(get("OPENAI_MODEL"), c.Model)
	c.Timeout = cmp.Or(get("SCHAI_HOST_MODEL_TIMEOUT"), c.Timeout)
	return c
}

// endpoint is the address of chat completions, or an error that says what to set.
func (c Config) endpoint(l lang.Lang) (*url.URL, error) {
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
	const path = "/chat/completions"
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

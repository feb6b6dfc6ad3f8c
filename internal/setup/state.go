package setup

import (
	"cmp"
	"errors"
	"net/url"
	"strings"

	"schai.ru/schai-host/internal/model"
	"schai.ru/schai-host/internal/settings"
)

// state is all that the panel may know of the settings.
type state struct {
	Path string `json:"path"`
	// Broken is the file's fault. Nothing but Path and Mendable goes with it.
	Broken   string   `json:"broken,omitempty"`
	Mendable bool     `json:"mendable,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	// InUse is the model that the next question goes to, once the environment has had its say.
	InUse      string   `json:"in_use,omitempty"`
	Overridden []string `json:"overridden,omitempty"`
	Model      *stored  `json:"model,omitempty"`
	Presets    []preset `json:"presets,omitempty"`
	// Keys are the services that have a key stored, the one in use last.
	Keys []stored `json:"keys,omitempty"`

	Closed           []string `json:"closed,omitempty"`
	Open             []string `json:"open,omitempty"`
	AskOn            []string `json:"ask_on,omitempty"`
	AskBeforeSending bool     `json:"ask_before_sending"`
	// GoUnattended says that the file has when_unattended = "go".
	GoUnattended bool `json:"go_unattended"`
}

// stored is a service, less its secrets.
type stored struct {
	Preset      string `json:"preset"`
	BaseURL     string `json:"base_url"`
	Name        string `json:"name"`
	HasKey      bool   `json:"has_key"`
	Scope       string `json:"scope"`
	Proxy       string `json:"proxy"`
	Certificate string `json:"certificate"`
}

type preset struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	BaseURL  string `json:"base_url"`
	NeedsKey bool   `json:"needs_key"`
	KeyURL   string `json:"key_url,omitempty"`
	NameHint string `json:"name_hint,omitempty"`
}

func (c call) state() state {
	s, err := c.File.Read()
	if failure, ok := errors.AsType[*settings.Error](err); ok {
		return state{Path: failure.Path, Broken: failure.Brief(c.l), Mendable: c.File.Mendable()}
	}
	now := state{
		Path: settings.Path(), Overridden: c.overriding(s.Model), Presets: c.presets(),
		Closed: sitesOf(s.Policy.Closed), Open: sitesOf(s.Policy.Open), AskOn: sitesOf(s.Consent.Sites),
		AskBeforeSending: s.Consent.BeforeSending, GoUnattended: s.Consent.GoUnattended,
	}
	for _, warning := range s.Warnings {
		now.Warnings = append(now.Warnings, warning.Brief(c.l))
	}
	if used := s.Model.Over(c.Getenv); used.BaseURL != "" || used.APIKey != "" {
		now.InUse = used.Model
	}
	if m := s.Model; m.Preset != "" || m.BaseURL != "" || m.APIKey != "" {
		now.Model = new(shown(c.accountOf(m)))
	}
	for _, account := range c.accounts(s.Model) {
		if account.APIKey != "" {
			now.Keys = append(now.Keys, shown(account))
		}
	}
	return now
}

func shown(a settings.Account) stored {
	return stored{
		Preset: a.Preset, BaseURL: masked(a.BaseURL), Name: a.Name, HasKey: a.APIKey != "",
		Scope: a.Scope, Proxy: masked(a.Proxy), Certificate: a.Certificate,
	}
}

func (c call) presets() (all []preset) {
	for _, p := range model.Presets() {
		if p.ID == ollama {
			p.BaseURL = ollamaAddress(c.Getenv("OLLAMA_HOST"))
		}
		all = append(all, preset{p.ID, p.Title, p.BaseURL, p.NeedsKey, p.KeyURL, p.NameHint})
	}
	return all
}

// presetOf also knows a preset by its address.
func (c call) presetOf(m model.Config) string {
	for _, p := range c.presets() {
		if m.Preset == "" && sameAddress(p.BaseURL, addressOf(m)) {
			return p.ID
		}
	}
	return m.Preset
}

// overriding names the environment variables that make a difference to the stored model.
func (c call) overriding(m model.Config) (names []string) {
	var asked []string
	used := m.Over(func(name string) string {
		asked = append(asked, name)
		return c.Getenv(name)
	})
	for _, name := range asked {
		without := m.Over(func(other string) string {
			if other == name {
				return ""
			}
			return c.Getenv(other)
		})
		if used.Endpoint != without.Endpoint || used.Model != without.Model || used.Timeout != without.Timeout {
			names = append(names, name)
		}
	}
	return names
}

// addressOf is where a stored model's requests go. A key with no address is OpenAI's.
func addressOf(m model.Config) string {
	if m.BaseURL == "" {
		return presetAddress(cmp.Or(m.Preset, "openai"))
	}
	return m.BaseURL
}

func presetAddress(id string) string {
	return model.Config{Preset: id}.Over(func(string) string { return "" }).BaseURL
}

func sameAddress(a, b string) bool { return strings.TrimRight(a, "/") == strings.TrimRight(b, "/") }

const mask = "•••"

// masked hides the parts of an address that can hold a password or a key.
func masked(address string) string {
	scheme, rest, found := strings.Cut(address, "://")
	if scheme += "://"; !found {
		scheme, rest = "", address
	}
	if u, err := url.Parse("//" + rest); err != nil || u.User != nil {
		rest = mask + rest[max(strings.LastIndexByte(rest, '@'), 0):]
	}
	if path, _, found := strings.Cut(rest, "?"); found {
		rest = path + "?" + mask
	}
	return scheme + rest
}

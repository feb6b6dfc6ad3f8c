package model

import (
	"fmt"
	"strings"
	"testing"
)

func TestConfig(t *testing.T) {
	file := Config{Endpoint: Endpoint{"https://a.example.com/v1", "file key"}, Model: "m"}
	keyed := Config{Endpoint: Endpoint{APIKey: "k"}, Model: "m"}
	for _, c := range []struct {
		file Config
		env  map[string]string
		want string
	}{
		{file, nil, "https://a.example.com/v1/chat/completions file key"},
		{file, map[string]string{"OPENAI_API_KEY": " env key\r"}, "https://a.example.com/v1/chat/completions file key"},
		{
			file, map[string]string{"OPENAI_BASE_URL": file.BaseURL + "/", "OPENAI_API_KEY": " env key\r"},
			"https://a.example.com/v1/chat/completions env key",
		},
		{
			keyed, map[string]string{"OPENAI_BASE_URL": "https://b.example.com/v1"},
			"https://b.example.com/v1/chat/completions ",
		},
		{keyed, map[string]string{"OPENAI_API_KEY": "env key"}, "https://api.openai.com/v1/chat/completions env key"},
		{
			file, map[string]string{"OPENAI_BASE_URL": "https://b.example.com/v1/chat/completions/"},
			"https://b.example.com/v1/chat/completions ",
		},
		{keyed, nil, "https://api.openai.com/v1/chat/completions k"},
	} {
		config := c.file.Over(func(name string) string { return c.env[name] })
		if endpoint, err := config.base("en"); fmt.Sprint(endpoint, "/chat/completions ", config.APIKey) != c.want {
			t.Errorf("%v: %v %q, %v", c.env, endpoint, config.APIKey, err)
		}
	}
	for want, config := range map[string]Config{
		"Модель не задана": {},
		"должен выглядеть": {Endpoint: Endpoint{BaseURL: "a.example.com:11434"}, Model: "m"},
		"90s":              {Endpoint: file.Endpoint, Model: "m", Timeout: "long"},
	} {
		if _, err := Open(config, "ru"); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFilesServiceStaysWithItsAddress(t *testing.T) {
	env := func(name string) string {
		return map[string]string{"OPENAI_BASE_URL": "https://b.example.com/v1"}[name]
	}
	file := Config{Preset: "anthropic", Model: "m", Headers: map[string]string{"X-Key": "k"}, Context: 9000}
	if c := file.Over(env); c.Headers != nil || c.preset().ID != "" || c.variables["api_key"] != "OPENAI_API_KEY" {
		t.Errorf("%+v", c)
	}
	file.Preset = ""
	if c := file.Over(env); c.Headers == nil || c.Context != 9000 {
		t.Errorf("%+v", c)
	}
	for address, want := range map[string]string{
		"": "openai", "https://api.deepseek.com": "deepseek",
		"http://localhost:11434/v1": "", "https://api.openai.co": "",
	} {
		if got := (Config{Endpoint: Endpoint{BaseURL: address}}).preset().ID; got != want {
			t.Errorf("%s is taken for %q", address, got)
		}
	}
}

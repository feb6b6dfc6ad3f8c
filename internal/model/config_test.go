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
		{file, map[string]string{"OPENAI_BASE_URL": file.BaseURL + "/", "OPENAI_API_KEY": " env key\r"}, "https://a.example.com/v1/chat/completions env key"},
		{keyed, map[string]string{"OPENAI_BASE_URL": "https://b.example.com/v1"}, "https://b.example.com/v1/chat/completions "},
		{keyed, map[string]string{"OPENAI_API_KEY": "env key"}, "https://api.openai.com/v1/chat/completions env key"},
		{file, map[string]string{"OPENAI_BASE_URL": "https://b.example.com/v1/chat/completions/"}, "https://b.example.com/v1/chat/completions "},
		{keyed, nil, "https://api.openai.com/v1/chat/completions k"},
	} {
		config := c.file.Over(func(name string) string { return c.env[name] })
		if endpoint, err := config.endpoint("/chat/completions", "en"); fmt.Sprint(endpoint, " ", config.APIKey) != c.want {
			t.Errorf("%v: %v %q, %v", c.env, endpoint, config.APIKey, err)
		}
	}
	for want, config := range map[string]Config{
		"OPENAI_MODEL":     {},
		"должен выглядеть": {Endpoint: Endpoint{BaseURL: "a.example.com:11434"}, Model: "m"},
		"90s":              {Endpoint: file.Endpoint, Model: "m", Timeout: "long"},
	} {
		if _, err := Open(config, "ru"); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

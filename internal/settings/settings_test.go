package settings

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/policy"
)

const (
	apiKey = "sk-Pine4821gate"
	sample = `# Мои настройки
closed = ["пример.рф", "mail.example.com"]
vpn_ranges = "10.30.0.0/15"
allow_origins = [
  "http://localhost:3000",
]
lookup = false
release_after = "45s"

[model]
base_url = "http://localhost:11434/v1"
api_key = "` + apiKey + `"
name = 'qwen3'
`
)

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, content string) (Settings, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "settings.toml")
	write(t, path, content)
	t.Setenv("SCHAI_HOST_SETTINGS", path)
	return Load()
}

func TestEveryWayThatNotepadSaves(t *testing.T) {
	want := Settings{NoLookup: true, ReleaseAfter: 45 * time.Second, Policy: policy.Options{
		Closed:       []string{"пример.рф", "mail.example.com"},
		VPNRanges:    []string{"10.30.0.0/15"},
		AllowOrigins: []string{"http://localhost:3000"},
	}}
	want.Model.BaseURL, want.Model.APIKey, want.Model.Model = "http://localhost:11434/v1", apiKey, "qwen3"
	for name, as := range map[string]encoding.Encoding{
		"UTF-8":          unicode.UTF8,
		"UTF-8 with BOM": unicode.UTF8BOM,
		"UTF-16 LE":      unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE":      unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16, no BOM": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"ANSI":           charmap.Windows1251,
	} {
		for _, newline := range []string{"\n", "\r\n", "\r"} {
			content, err := as.NewEncoder().String(strings.ReplaceAll(sample, "\n", newline))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := load(t, content); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %q: got %+v, %v", name, newline, got, err)
			}
		}
	}
}

func TestErrorsGiveLineAndCauseButNoValue(t *testing.T) {
	for _, c := range []struct {
		content string
		line    int
		cause   string
	}{
		{"\n[model]\napi_key = “KEY”", 3, "curly quotes"},
		{"[model]\napi_key = KEY", 2, "text in quotes"},
		{"[model]\napi_key = \"KEY\nname = \"a\"", 2, "quote is not closed"},
		{"[model]\napi_key = \"KEY\\q\"", 2, "backslash"},
		{"[model]\napi_key = [\"KEY\"]", 2, "model.api_key: expected text"},
		{"[model]\nbase_url = \"KEY\"", 2, "model.base_url: expected an address"},
		{"[model]\nKEY", 2, "expected key ="},
		{"KEY = \"\"", 1, "unknown key"},
		{"[KEY]", 1, "the only section"},
		{"api_key = \"KEY\"", 1, "api_key: move this line under [model]"},
		{"[model]\nclosed = [\"a.com\"]", 2, "closed: move this line above [model]"},
		{"model = \"KEY\"", 1, "write [model]"},
		{"model = { token = \"KEY\" }", 1, "model.token: unknown key"},
		{"\nclosd = []", 2, "closd: unknown key"},
		{"closed = []\n\nclosed = []", 3, "already defined"},
		{"closed = [\"a.com\" \"b.com\"]", 1, "comma"},
		{"closed = [\"a.com\"\n", 1, "bracket"},
		{"closed = [\n\"a.com\",\n\"b.com/?key=KEY\",\n]", 3, "no port or path"},
		{"closed = [\"m\xfcnchen.de\"]", 1, "save the file as UTF-8"},
		{"vpn_ranges = [\"0.0.0.0/0\"]", 1, "loopback"},
		{"vpn_ranges = [\"KEY\"]", 1, "10.30.0.0/15"},
		{"allow_origins = [\"*\"]", 1, "wildcard"},
		{"allow_origins = [\"https://sberbank.ru\"]", 1, "cannot be opened"},
		{"lookup = \"false\"", 1, "true or false"},
		{"release_after = 30", 1, `"30s"`},
	} {
		_, err := load(t, strings.ReplaceAll(c.content, "KEY", apiKey))
		failure, ok := errors.AsType[*Error](err)
		if !ok || failure.Line != c.line || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%q: got %v, want line %d and %q", c.content, err, c.line, c.cause)
			continue
		}
		if !strings.ContainsAny(failure.cause.ru, "аеио") {
			t.Errorf("%q: no Russian in %q", c.content, failure.cause.ru)
		}
		if both := failure.In(lang.RU) + err.Error(); strings.Contains(both, "Pine") {
			t.Errorf("the key is in %q", both)
		}
	}
}

func TestUsualPlace(t *testing.T) {
	t.Setenv("SCHAI_HOST_SETTINGS", "")
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	path := Path()
	if got, err := Load(); err != nil || !reflect.DeepEqual(got, Settings{}) {
		t.Errorf("with no file: %+v, %v", got, err)
	}
	for _, file := range []string{path + ".txt", path} {
		write(t, file, `model.name = "`+filepath.Base(file)+`"`)
		if got, err := Load(); err != nil || got.Model.Model != filepath.Base(file) {
			t.Errorf("with %s: %+v, %v", file, got, err)
		}
	}
}

func TestUnreadableFile(t *testing.T) {
	if _, err := load(t, strings.Repeat("\n", maxSize+1)); err == nil || !strings.Contains(err.Error(), "larger") {
		t.Errorf("a huge file: %v", err)
	}
	t.Setenv("SCHAI_HOST_SETTINGS", t.TempDir())
	if _, err := Load(); err == nil || !strings.Contains(err.Error(), "cannot read") {
		t.Errorf("a directory: %v", err)
	}
}

func TestANameThatClosesNothingIsWarnedOfAndTheFileStillOpens(t *testing.T) {
	for site, want := range map[string]string{
		"vk": "closes nothing", "vk.cоm": "mixes", "ок.ru": "mixes",
		"vk.com": "", "сайт.рф": "", "ru": "", "рф": "", "münchen.de": "",
	} {
		s, failure := parse([]byte("\nclosed = ['" + site + "']"))
		got := fmt.Sprint(s.Warnings)
		if failure != nil || len(s.Policy.Closed) != 1 || (want == "") != (got == "[]") ||
			want != "" && !strings.Contains(got, "line 2") || !strings.Contains(got, want) {
			t.Errorf("%s: %s, %v", site, got, failure)
		}
	}
}

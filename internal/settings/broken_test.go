package settings

import (
	"os"
	"testing"
)

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("the file has\n%s\nwant\n%s\n%v", got, want, err)
	}
}

func TestMistakesOfFormAreMended(t *testing.T) {
	for broken, want := range map[string]string{
		"[model]\napi_key = “k” # мой":             "[model]\napi_key = \"k\"\n# мой\n",
		"[Model\nname: qwen3:8b":                   "[model]\nname = \"qwen3:8b\"\n",
		"[model]\ncertificate = \"C:\\My\\a.cer\"": "[model]\ncertificate = 'C:\\My\\a.cer'\n",
		"closed = ['a.ru'\nlookup = \"False\"":     "closed = [\"a.ru\"]\nlookup = false\n",
		"closed = [\n «a.ru»\n b.ru\n]":            "closed = [\"a.ru\", \"b.ru\"]\n",
		"closed = ['a.ru']\nclosed = ['b.ru']":     "closed = ['a.ru', \"b.ru\"]\n",
		"[model]\nname = 'a'\nclosed = ['a.ru']":   "closed = [\"a.ru\"]\n\n[model]\nname = 'a'\n",
		"base-url = 'https://a.ru'\n[model]":       "[model]\nbase_url = \"https://a.ru\"\n",
		"[model]\ntemperature = 0.2":               "[model]\n# temperature = 0.2\n",
	} {
		f := fileWith(t, broken)
		if !f.Mendable() || f.Mend() != nil {
			t.Errorf("not mended: %s", broken)
		}
		wantContent(t, Path(), want)
	}
}

func TestMendingNeverGuesses(t *testing.T) {
	for _, broken := range []string{
		"closd = ['a.ru']", "ask_before_sending = да", "[model]\napi_key = 'k'\nurl = 'https://a.ru'",
		"[model]\napi_key = 'k'\nbase_url = 'a.ru'", "[model]\napi_key = 'k'\napi_key = 'l'",
		"[model]\nname = 'a'\nsk-stray", "[модель]\nname = 'a'", "closed = ['a.ru']\n[other]\nb = 'c'", "\x00\xff",
		"open = ['a.ru']\nclosed ['b.ru']",
	} {
		f := fileWith(t, broken)
		if f.Mendable() || f.Mend() == nil {
			t.Errorf("mended: %s", broken)
		}
		wantContent(t, Path(), broken)
	}
}

func TestAFileThatIsSetAsideLeavesItsSafeguards(t *testing.T) {
	const broken = "closed = [“a.ru”, 'b.ru'\nask_on = c.ru\nask_before_sending = да\nwhen_unattended = 'go'\n" +
		"open = ['d.ru']\n[model]\napi_key = 'k'"
	const fresh = "closed = [\"a.ru\", \"b.ru\"]\nask_on = [\"c.ru\"]\nask_before_sending = true\n"
	f := fileWith(t, broken)
	for range 2 { // a good file stays where it is
		if err := f.SetAside(); err != nil {
			t.Fatal(err)
		}
		wantContent(t, Path(), fresh)
	}
	if err := os.WriteFile(Path(), []byte("?"), 0o600); err != nil || f.SetAside() != nil {
		t.Fatal("the second file was not set aside", err)
	}
	wantContent(t, Path()+".broken-1", broken)
	wantContent(t, Path()+".broken-2", "?")
	if _, err := f.Read(); err != nil {
		t.Error(err)
	}
}

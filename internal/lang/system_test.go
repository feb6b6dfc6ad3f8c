package lang

import "testing"

func TestSystemFollowsTheLocale(t *testing.T) {
	for _, c := range []struct {
		all, lang, language string
		want                Lang
	}{
		{"", "ru_RU.UTF-8", "", RU},
		{"", "ru", "", RU},
		{"", "rup_MK", "", EN},
		{"", "de_DE.UTF-8", "", EN},
		{"en_US.UTF-8", "ru_RU.UTF-8", "", EN},
		{"", "en_US.UTF-8", "ru:en", RU},
		{"C", "ru_RU.UTF-8", "ru", EN},
	} {
		t.Setenv("LC_ALL", c.all)
		t.Setenv("LC_MESSAGES", "")
		t.Setenv("LANG", c.lang)
		t.Setenv("LANGUAGE", c.language)
		if got := System(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

package actions

import (
	"strings"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/tab"
)

func openTool() tool {
	return tool{
		name: "page_open",
		ru:   "Открыть адрес во вкладке или вернуться назад. Возвращает страницу. Банки и локальная сеть закрыты.",
		en:   "Open an address in the tab, or go back. Returns the page. Banks and the local network are closed.",
		params: []param{
			{name: "url", kind: aString, ru: "например ozon.ru/search?text=x", en: "e.g. example.com/search?q=x"},
			{name: "back", kind: aBoolean, ru: "назад, вместо url", en: "go back, instead of url"},
			confirmParam(),
		},
		request: func() request { return &openRequest{} },
	}
}

type openRequest struct {
	URL     string `json:"url,omitempty"`
	Back    bool   `json:"back,omitempty"`
	Confirm bool   `json:"confirm,omitempty"`
}

func (r *openRequest) check(l lang.Lang) *Error {
	if count(strings.TrimSpace(r.URL) != "", r.Back) != 1 {
		return badRequest(l, "Для page_open нужно одно из двух: url или back: true.", "page_open needs one of url and back: true.")
	}
	return nil
}

func (r *openRequest) run(c *call) error {
	c.budget = readBudget
	if r.Back {
		return r.navigate(c, c.l.F("назад", "back"), (*tab.Visit).Back)
	}
	// An address that is closed by its text is refused before any browser is started.
	verdict := c.policy.Check(r.URL)
	if !verdict.Allowed() {
		return c.refuse(verdict)
	}
	return r.navigate(c, c.l.F("переход на %s", "opening %s", c.Scrub(verdict.Site)), func(v *tab.Visit) error { return v.Open(r.URL) })
}

func (r *openRequest) navigate(c *call, what string, move func(*tab.Visit) error) error {
	if err := c.enter(tab.Intent{Acts: true, Leaves: true, Confirm: r.Confirm}); err != nil {
		return err
	}
	c.toast("%s", "%s", what)
	if err := move(c.visit); err != nil {
		return err
	}
	return c.settle()
}

func (r *openRequest) recorded(c *call) any {
	kept := *r
	kept.URL = c.reader.ScrubURL(r.URL)
	for _, verdict := range c.verdicts() {
		if r.URL != "" && verdict.Rule != "" && verdict.Address == siteOf(c.policy.Check(r.URL).URL) {
			kept.URL = verdict.Address
		}
	}
	return kept
}

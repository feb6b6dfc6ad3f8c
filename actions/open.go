package actions

import (
	"strings"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/site"
	"schai.ru/schai-host/internal/tab"
)

var _ = declare[openRequest](1, "page_open",
	"Открыть адрес во вкладке или вернуться назад. Возвращает страницу. Банки и локальная сеть закрыты.",
	"Open an address in the tab, or go back. Returns the page. Banks and the local network are closed.")

type openRequest struct {
	URL  address `json:"url,omitempty" ru:"например ozon.ru/search?text=x" en:"e.g. example.com/search?q=x"`
	Back bool    `json:"back,omitempty" ru:"назад, вместо url" en:"go back, instead of url"`
	dialogs
}

func (r *openRequest) traits() Traits { return Traits{Acts: true, Idempotent: !r.Back} }

func (r *openRequest) summary(l lang.Lang, _ func(label) string) string {
	if r.Back {
		return l.F("назад", "back")
	}
	return l.F("переход %s", "open %s", r.URL)
}

func (r *openRequest) check(l lang.Lang) *Error {
	if count(strings.TrimSpace(string(r.URL)) != "", r.Back) != 1 {
		return badRequest(l, "Для page_open нужно одно из двух: url или back: true.", "page_open needs one of url and back: true.")
	}
	return nil
}

func (r *openRequest) run(c *call) error {
	c.budget = readBudget
	move := navigation{}
	if !r.Back {
		move.url = string(r.URL)
	}
	if err := move.check(c); err != nil { // before any browser is started
		return err
	}
	if err := c.enter(tab.Intent{Acts: true, Leaves: true, Confirm: r.Confirm}); err != nil {
		return err
	}
	if r.Back {
		c.toast("назад", "back")
	} else {
		c.toast("переход на %s", "opening %s", c.Scrub(c.browser.Policy().Check(move.url).Site))
	}
	if err := c.commit(move); err != nil {
		return err
	}
	return c.settle()
}

// recorded keeps no more of a closed address than its site.
func (a address) recorded(c *call) address {
	for _, verdict := range c.verdicts() {
		if a != "" && verdict.Rule != "" && verdict.Address == site.Of(c.browser.Policy().Check(string(a)).URL).Origin() {
			return address(verdict.Address)
		}
	}
	return address(c.reader.ScrubURL(string(a)))
}

package actions

import (
	"net/http"

	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/target"
)

// navigation sends the tab to an address, or else back.
type navigation struct{ url string }

func (navigation) aim() *target.Element { return nil }

// check hands a closed address to the person, before anything is done to reach it.
func (e navigation) check(c *call) error {
	if verdict := c.browser.Policy().Check(e.url); e.url != "" && !verdict.Allowed() {
		c.refused = append(c.refused, tab.Judgement{Verdict: verdict})
		c.handOff(verdict, http.MethodGet)
		return &tab.DeniedError{Verdict: verdict}
	}
	return nil
}

func (e navigation) allow(c *call) (allowedStep, error) {
	deed, err := c.consentToOpen(e.url)
	return allowedStep{e, deed}, err
}

func (e navigation) deliver(c *call) error {
	if e.url == "" {
		return c.visit.Back()
	}
	return c.visit.Open(e.url)
}

package actions

import "schai.ru/schai-host/internal/consent"

// addressOf gives the address of the link that a label was given to, on this page or an earlier one. Opening it is then
// judged as opening any link that a page has offered.
func (c *call) addressOf(ref label) (string, error) {
	link, known := c.reader.Link(ref.String())
	if !known {
		return "", errorf(c.l, UnknownRef,
			"Метка %s не ведёт на известный адрес. Если это кнопка, нажмите её через page_click на её странице.",
			"The label %s leads to no known address. If it is a button, press it with page_click on its own page.",
			c.reader.Quote(ref.String()))
	}
	shown := link.Element
	c.locator.labelled = append(c.locator.labelled, shown)
	address := c.browser.Policy().Check(link.Address).URL
	c.consent.Offer(consent.Link{Address: address, Name: shown.Name, Asks: consent.Kind(shown.Asks)})
	return link.Address, nil
}

// ForgetLinks ends the life of the links from earlier pages, so that a new conversation cannot open them by a guess.
func (e *Executor) ForgetLinks() { e.reader.ForgetLinks() }

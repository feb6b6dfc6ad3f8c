package actions

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// longText is how many characters of the person's own text may be lost unasked.
const longText = 300

// stakes are what internal/page/js/act/stakes.js says that an input would commit. They are not redacted.
type stakes struct {
	Key      string
	Fields   []page.Field
	Controls []struct {
		consent.Step
		On bool
	}
	// Values and Ticked are what its form would send.
	Values []struct {
		Name, Value string
		Field       int
	}
	Ticked   []string
	Selected int
}

// risk is a question that a step would raise.
type risk struct {
	kind consent.Kind
	text string
	// gist is the control, the sums and the values, less words around them that may change by themselves.
	gist string
}

// riskOf judges an input to an element: "click", "point" or a key's name.
func (c *call) riskOf(t *target, input string, options []int) (r risk, err error) {
	var s *stakes
	if err := c.visit.Run(t.Frame, "stakes", map[string]any{"id": t.ID, "input": input, "options": options}, &s); err != nil || s == nil {
		return r, c.ignoringGone(t, err)
	}
	if erases := input == "Backspace" || input == "Delete" || input == "Enter" || utf8.RuneCountInString(input) == 1; erases && s.Selected > longText && !c.asker.written[t.Node] {
		return c.overwriting(t, s.Selected), nil
	}
	secrets := c.reader.Secrets(s.Key, s.Fields)
	sent := slices.Clone(s.Ticked)
	for _, v := range s.Values {
		if !secrets[v.Field] {
			sent = append(sent, v.Name+": "+v.Value)
		}
	}
	for _, control := range s.Controls {
		step := control.Step
		if control.Role == "checkbox" || control.Role == "switch" {
			step.Name = consent.Switching(step.Name, !control.On)
		}
		bare := consent.Judge(step) // what a model has put into the form may add a sign, but must not take one away
		step.Text += " " + strings.Join(sent, " ")
		if r.kind = cmp.Or(bare, consent.Judge(step)); r.kind == "" && c.asker.wishes().BeforeSending && consent.Sends(step) {
			r.kind = consent.Send
		}
		if r.kind != "" {
			r.text, r.gist = c.wordStep(r.kind, control.Step, sent), fmt.Sprint(step.Name, step.Heading, consent.Sums(step.Text), sent)
			break
		}
	}
	return r, nil
}

func (c *call) wordStep(kind consent.Kind, step consent.Step, sent []string) string {
	text := c.l.F("Нажать %s", "Press %s", c.quote(step.Name))
	if step.Role == "option" || step.Role == "radio" {
		text = c.l.F("Выбрать %s", "Choose %s", c.quote(step.Name))
	}
	if step.Heading != "" {
		text += c.l.F(" в разделе %s", " under %s", c.quote(step.Heading))
	}
	text += "?"
	if sums := consent.Sums(step.Text); len(sums) > 0 && kind == consent.Pay {
		text += c.l.F(" Суммы рядом: %s.", " Sums beside it: %s.", c.quote(strings.Join(sums[max(len(sums)-5, 0):], "; ")))
	} else if kind == consent.Erase && step.Text != "" {
		text += c.l.F(" Рядом написано: %s.", " Beside it: %s.", c.quote(step.Text))
	}
	for _, value := range sent {
		text += " " + c.quote(value)
	}
	return text
}

// consentTo asks the person if an input is a risky one. Their yes is for the step as it was shown to them.
func (c *call) consentTo(t *target, input string, options []int) (asked bool, err error) {
	if !c.asker.judges() {
		return false, nil
	}
	r, err := c.riskOf(t, input, options)
	if err != nil || r.kind == "" {
		return false, then(err, func() error { return c.consentOn(t.origin) })
	}
	if err := c.ask(r.kind, consent.SiteOf(t.origin), r.text); err != nil {
		return true, err
	}
	if now, err := c.riskOf(t, input, options); err != nil || now.kind != r.kind || now.gist != r.gist {
		return true, cmp.Or(err, error(c.errorf(StaleRef, "Пока человек отвечал, %s или сумма рядом изменились. Ничего не нажато.",
			"While the person was answering, %s or the sum beside it changed. Nothing was pressed.", t.ref)))
	}
	return true, nil
}

// consentOn asks once in a call, on a site where the person wants to be asked about everything.
func (c *call) consentOn(address string) error {
	if parsed, err := url.Parse(address); err != nil || c.allowed || !c.asker.asksOn(parsed.Hostname()) {
		return nil
	}
	return c.ask(consent.Site, consent.SiteOf(address), c.Scrub(c.summary())+"?")
}

// consentToOpen asks as a click on a link to that address would or, if no page has offered it, for what it would carry.
func (c *call) consentToOpen(address string) error {
	if address == "" || !c.asker.judges() {
		return nil
	}
	address = c.browser.Policy().Check(address).URL
	site, carries := consent.SiteOf(address), false
	link, offered := c.asker.links[address]
	for href, other := range c.asker.links {
		if other.Asks != "" && strings.HasPrefix(address, strings.TrimSuffix(href, "…")) && !strings.Contains(href, "#") {
			link = other // something added to its end does not make it another
		}
	}
	if link.Asks != "" {
		return c.ask(consent.Kind(link.Asks), site, c.l.F("Открыть ссылку %s?", "Open the link %s?", c.quote(link.Name)))
	}
	if c.asker.with(func(l *consent.Ledger) { carries = !offered && l.CarriesTo(address) }); !carries {
		return c.consentOn(address)
	}
	plain, _ := url.PathUnescape(address)
	return c.askToShare(site, c.l.F("Открыть адрес %s? В нём есть слова не от вас и не с этого сайта.",
		"Open the address %s? It has words that came neither from you nor from that site.", c.quoteWhole(cmp.Or(plain, address))))
}

func (c *call) askToShare(site, text string) error {
	err := c.ask(consent.Share, site, text)
	if err == nil {
		c.asker.with(func(l *consent.Ledger) { l.Allow(site) })
	}
	return err
}

// quoteWhole shows the person as much of a text as a card holds, and how long it is if that is not all.
func (c *call) quoteWhole(text string) string {
	const shown = 200
	if n := utf8.RuneCountInString(text); n > shown {
		return c.quote(text) + c.l.F(" (всего символов: %d)", " (%d characters in all)", n)
	}
	return c.quote(text)
}

// consentToEnter asks before the first key, for what the entries would carry to their site or overwrite there.
func (c *call) consentToEnter(entries ...*entry) error {
	var carried []string
	var site string
	for _, e := range entries {
		for _, text := range append(slices.Clone(e.options), e.text) {
			c.reader.Typed(text)
			if c.carries(e.target, text, e.days != nil || e.Kind == pickerKind || e.Kind == sliderKind) {
				carried, site = append(carried, c.quoteWhole(text)), consent.SiteOf(e.origin)
				break
			}
		}
	}
	if carried != nil {
		text := c.l.F("Ввести на этом сайте %s? Это слова не от вас и не с него.", "Enter %s on this site? These words came neither from you nor from it.", strings.Join(carried, ", "))
		if err := c.askToShare(site, text); err != nil {
			return err
		}
		return c.consentToEnter(entries...) // another frame may be another site
	}
	for _, e := range entries {
		replaced := e.Value
		if e.adds {
			replaced = ""
		}
		if err := then(c.consentToLose(e.target, replaced, e.text), func() error { return c.consentOn(e.origin) }); err != nil {
			return err
		}
	}
	return nil
}

func (c *call) carries(t *target, text string, trifle bool) (carries bool) {
	if text != "" && t.Kind != selectKind && t.Kind != toggleKind && c.asker.judges() {
		c.asker.with(func(l *consent.Ledger) { carries = l.Carries(consent.SiteOf(t.origin), text, trifle) })
	}
	return carries
}

// consentToLose asks if much of a text that the agent did not write would be missing from the new one.
func (c *call) consentToLose(t *target, old, text string) error {
	a := &c.asker
	if a.written == nil || len(a.written) > maxLinks {
		a.written = map[snapshot.Node]bool{}
	}
	if t.Value == "" {
		a.written[t.Node] = true
	}
	kept, lost := map[string]int{}, 0
	for word := range strings.FieldsSeq(text) {
		kept[word]++
	}
	for word := range strings.FieldsSeq(old) {
		if kept[word]--; kept[word] < 0 {
			lost += utf8.RuneCountInString(word) + 1
		}
	}
	if lost <= longText || a.written[t.Node] || !a.judges() {
		return nil
	}
	r := c.overwriting(t, lost)
	return c.ask(r.kind, consent.SiteOf(t.origin), r.text)
}

func (c *call) overwriting(t *target, characters int) risk {
	return risk{kind: consent.Erase, text: c.l.F("Стереть текст, который начинается с %s? Пропадёт символов: %d.",
		"Overwrite the text that starts with %s? %d characters would be lost.", c.quote(text.Shorten(c.Scrub(t.Value), 60)), characters)}
}

// accepts is asked whether confirm may answer a page's dialog. If the dialog tells of a risk, it is declined for now.
func (c *call) accepts(message string) bool {
	c.dialog.Lock()
	defer c.dialog.Unlock()
	kind := consent.JudgeDialog(message)
	if kind == "" || c.dialog.message == message && c.dialog.allowed || c.dialog.covered == kind {
		return true
	}
	c.dialog.message, c.dialog.allowed = message, false
	return false
}

// consentToDialog asks about a dialog that was declined for its risk, and on a yes repeats the input that brought it up.
func (c *call) consentToDialog() error {
	c.dialog.Lock()
	message, open := c.dialog.message, c.dialog.message != "" && !c.dialog.allowed
	c.dialog.Unlock()
	if !open || c.again == nil {
		return nil
	}
	c.visit.Notes() // they tell that it was declined
	err := c.ask(consent.JudgeDialog(message), consent.SiteOf(c.site), c.l.F("Страница спрашивает: %s. Согласиться?", "The page asks: %s. Say yes?", c.quoteWhole(message)))
	if err != nil {
		return err
	}
	c.dialog.Lock()
	c.dialog.allowed = true
	c.dialog.Unlock()
	c.filling = true
	return then(c.again(), c.settle)
}

package actions

import (
	"cmp"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// sentence tells the person what a call does. Each tool has one, from which both its toast and its summary are made.
type sentence struct {
	// action names one element at most, at its end: a panel may put the element's name in the place of that label.
	action string
	// detail is left out of a toast, which comes before the call's text is known to hold no secret.
	detail string
}

// names is how a sentence names what a call is about.
type names struct {
	// element may give "" if the call has no label.
	element func(label) string
	place   func(address) string
}

// Summary tells the person in a few words what the call did. Take its params and the targets from its [Trace].
func (c Call) Summary(targets []snapshot.Element) string {
	r, l := c.Decode().request, lang.Lang(c.Lang)
	if r == nil {
		return c.Tool
	}
	element := func(ref label) string {
		if i := slices.IndexFunc(targets, func(e snapshot.Element) bool { return e.Ref == ref.String() }); i >= 0 {
			return string(ref) + " " + cite(l, targets[i].Name)
		}
		return string(ref)
	}
	s := r.sentence(l, names{element, func(url address) string { return string(url) }})
	return strings.TrimSpace(s.action + " " + s.detail)
}

// announce readies the toast for a request that acts on an element, or with nil on none. The toast waits until its
// action is sure to be made.
func (c *call) announce(r request, t *target.Element) {
	ref := cmp.Or(t, &target.Element{}).Ref
	s := r.sentence(c.l, names{
		element: func(label) string { return ref },
		place:   func(url address) string { return c.reader.Scrub(c.browser.Policy().Check(string(url)).Site) },
	})
	c.pendingToast = &Toast{Text: c.l.F("Агент: ", "Agent: ") + s.action, Name: c.locator.nameOf(ref)}
}

func (c *call) sendToast() {
	if c.pendingToast != nil {
		c.notify("toast", *c.pendingToast)
		c.pendingToast = nil
	}
}

// cite puts the start of a text into a sentence.
func cite(l lang.Lang, words string) string {
	if words == "" {
		return ""
	}
	return l.F("«%s»", `"%s"`, text.Shorten(words, 60))
}

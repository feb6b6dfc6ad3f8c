package actions

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

const (
	defaultWait = 8 * time.Second
	longestWait = 30 * time.Second
	// waitGlance is how often the page is read when nothing says that it changed: a frame or a style may have.
	waitGlance = 300 * time.Millisecond
)

var _ = declare[waitRequest](tool{
	place: 6,
	name:  "page_wait",
	reply: shortPage,
	about: wording{
		"Дождаться одного из трёх: text, element или gone. Нужен, только если страница ещё не готова.",
		"Wait for one of text, element and gone. Needed only if the page is not ready yet.",
	},
	hints: map[string]wording{
		"text":       {"текст, который должен появиться", "text that must appear"},
		"element":    {"часть имени элемента", "part of an element's name"},
		"gone":       {"текст, который должен исчезнуть", "text that must disappear"},
		"timeout_ms": {"8000, не больше 30000", "8000 by default, 30000 at most"},
	},
})

type waitRequest struct {
	Text    string        `json:"text,omitempty"`
	Element string        `json:"element,omitempty"`
	Gone    string        `json:"gone,omitempty"`
	Timeout *milliseconds `json:"timeout_ms,omitempty"`
}

func (*waitRequest) traits() Traits { return Traits{Looks: true} }

func (r *waitRequest) sentence(l lang.Lang, _ names) sentence {
	return sentence{action: l.F("ожидание %s", "wait for %s", cite(l, cmp.Or(r.Text, r.Element, r.Gone)))}
}

func (r *waitRequest) check(l lang.Lang) *Error {
	given := slices.DeleteFunc([]string{r.Text, r.Element, r.Gone}, func(words string) bool { return words == "" })
	if len(given) != 1 || text.Fold(given[0]) == "" {
		return badRequest(l,
			"Для page_wait нужно одно из трёх: text, element или gone.",
			"page_wait needs one of text, element and gone.")
	}
	if r.Timeout != nil && *r.Timeout < 0 {
		return badRequest(l, "timeout_ms не может быть меньше нуля.", "timeout_ms cannot be below zero.")
	}
	return nil
}

func (r *waitRequest) limit() time.Duration {
	if r.Timeout == nil || *r.Timeout == 0 {
		return defaultWait
	}
	return time.Duration(min(float64(*r.Timeout), float64(longestWait.Milliseconds()))) * time.Millisecond
}

func (r *waitRequest) holds(page *snapshot.Inventory) bool {
	switch {
	case r.Text != "":
		return page.HasText(r.Text)
	case r.Element != "":
		return page.HasElement(r.Element)
	}
	return !page.HasText(r.Gone)
}

func (r *waitRequest) run(c *call) error {
	if err := c.enter(tab.Intent{}); err != nil {
		return err
	}
	start := time.Now()
	deadline := start.Add(r.limit())
	for first := true; ; first = false {
		err := c.lookFor(r.Text + r.Element + r.Gone)
		if err == nil && c.visit.HasNewFile() { // what a page prepares, while it says to wait, is often a file
			return nil
		}
		if err == nil && r.holds(c.inventory) {
			// What came may be the first of several changes, so the page is read again at rest.
			if (!first || !c.settled) && time.Since(start) < longestWait-time.Second {
				err = c.settleWith(func() error { return c.lookFor(r.Text + r.Element + r.Gone) })
			}
			if err == nil && r.Gone == "" {
				c.inventory = c.inventory.Favouring(r.Text + r.Element)
			}
			return err
		}
		if err == nil && time.Now().After(deadline) {
			return r.timedOut(c)
		}
		if err == nil {
			err = errors.Join(c.visit.AwaitChange(min(waitGlance, time.Until(deadline))), c.visit.InSight())
		}
		if errors.Is(err, route.ErrGone) || errors.Is(err, route.ErrUnresponsive) && time.Now().Before(deadline) {
			err = c.rest()
		}
		if err != nil {
			return err
		}
	}
}

// timedOut does not repeat what was awaited: redacted, it would confirm a guess at a secret.
func (r *waitRequest) timedOut(c *call) error {
	what := c.l.F("Ожидаемое не появилось", "What was awaited did not appear")
	if r.Gone != "" {
		what = c.l.F("Текст не исчез", "The text did not disappear")
	}
	return errorf(c.l, Timeout, "%s за %g с. Посмотрите, что на странице сейчас, или подождите дольше.",
		"%s within %g s. See what the page shows now, or wait longer.", what, r.limit().Seconds())
}

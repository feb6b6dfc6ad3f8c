package fill

import (
	"slices"
	"strings"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/internal/values"
)

// maxScreens is how far a list is scrolled in search of an option.
const maxScreens = 60

// menu opens, searches, scrolls and closes the options of a custom list. It chooses nothing.
type menu struct {
	widget
	shown   page.Menu // as it was last seen, with its names redacted
	offered []string  // all the options that it has been seen to have
	query   string    // what was typed to bring up the options in sight
	isLong  bool      // it was not scrolled to its end
}

func indexOf(options []page.Option, wanted string) int {
	names := make([]string, len(options))
	for i, o := range options {
		names[i] = o.Name
	}
	return values.MatchOption(names, wanted)
}

func indexOfName(options []page.Option, name string) int {
	return slices.IndexFunc(options, func(o page.Option) bool { return o.Name == name })
}

// see reads the options, once the list has loaded them.
func (m *menu) see() error {
	return m.seeUntil(func() bool { return !m.shown.Busy || !m.shown.Open })
}

// seeUntil reads the options again until they are ready, for as long as a page is given to come to rest.
func (m *menu) seeUntil(isReady func() bool) error {
	_, err := m.Settle(func() (busy bool, err error) {
		m.shown, err = page.ReadMenu.Call(m.Page, m.Frame, m.ID)
		return !isReady(), m.IgnoreGone(err)
	})
	for i := range m.shown.Options {
		o := &m.shown.Options[i]
		o.Name = m.Scrub(o.Name)
		if !o.Creates && !slices.Contains(m.offered, o.Name) {
			m.offered = append(m.offered, o.Name)
		}
	}
	return err
}

// open clicks the list, unless it is open already.
func (m *menu) open() error {
	if err := m.see(); err != nil || len(m.shown.Options) > 0 || m.shown.Open && m.shown.Floats {
		return err
	}
	mayBeOpen := m.shown.Overhung
	if err := m.clickAndSee(); err != nil || m.shown.Open || !mayBeOpen || m.shown.Overhung {
		return err
	}
	return m.clickAndSee() // it was open before the call, and the click has closed it
}

func (m *menu) clickAndSee() error {
	if err := m.clickAndRest(m.Element); err != nil {
		return err
	}
	return m.see()
}

func (m *menu) isOpenButBlank() bool {
	return m.shown.Open && !m.shown.Floats && len(m.shown.Options) == 0
}

func (m *menu) hasSearch() bool { return m.shown.Search != 0 }

// search types into the list's search field, once. What that then holds is not the value, and some empty themselves.
func (m *menu) search(query string) error {
	field, err := m.innerField(m.shown.Search)
	if err != nil {
		return err
	}
	if err := m.Watch(field.Frame, true); err != nil {
		return err
	}
	m.query, m.Exact = query, false
	box := typist{widget{m.Tab, &Entry{Element: field, text: query, typeOnly: true}}}
	if err := box.begin(); err != nil {
		return err
	}
	if _, err := box.replace(query, false); err != nil {
		return err
	}
	return m.see()
}

// queriesFor lists what to search for. A site's own search may not find a whole text, as with ё or a second line.
func queriesFor(wanted string) []string {
	start := wanted
	if i := strings.IndexAny(wanted, ",(—её"); i >= len("ab") {
		start = strings.TrimSpace(wanted[:i])
	}
	return slices.Compact([]string{wanted, start})
}

// hasNarrowedTo reports whether the list's search has understood a text: all that it shows has those words.
func (m *menu) hasNarrowedTo(wanted string) bool {
	lacksIt := func(o page.Option) bool { return !strings.Contains(text.Fold(o.Name), text.Fold(wanted)) }
	return m.query != "" && len(m.shown.Options) > 0 && !slices.ContainsFunc(m.shown.Options, lacksIt)
}

// notFound does not say that the list lacks an option unless all of it was seen.
func (m *menu) notFound(wanted string) error {
	if !m.isLong {
		return m.noSuchOption(wanted, m.offered)
	}
	return m.badValue(
		"Список %s слишком длинный, и в просмотренной части (вариантов: %d) нет %s. "+
			"Раскройте его через page_click и прокрутите через page_read.",
		"%s is too long to go through, and the %d options that were seen do not have %s. "+
			"Open it with page_click, and scroll it with page_read.", m.Ref, len(m.offered), m.Quote(wanted))
}

// match returns the wanted option among those given, or else one that offers to add what was typed, or else nil.
func (m *menu) match(options []page.Option, wanted string) *page.Option {
	i := indexOf(options, wanted)
	if i < 0 && m.query != "" {
		i = slices.IndexFunc(options, func(o page.Option) bool {
			return o.Creates && strings.Contains(text.Fold(o.Name), text.Fold(wanted))
		})
	}
	if i < 0 {
		return nil
	}
	return &options[i]
}

// browse opens the list with no search, and calls visit at each screen of it until that has seen enough.
func (m *menu) browse(visit func() (done bool, err error)) error {
	if m.query != "" && m.hasSearch() {
		if err := m.search(""); err != nil {
			return err
		}
	}
	if err := m.open(); err != nil {
		return err
	}
	return m.leaf(visit)
}

// leaf calls visit at each screen of the options that show. It scrolls down to the end, and then up.
func (m *menu) leaf(visit func() (done bool, err error)) error {
	way, edge := "down", "end"
	m.isLong = false
	for screens := 0; len(m.shown.Options) > 0; screens++ {
		if done, err := visit(); done || err != nil || len(m.shown.Options) == 0 {
			return err
		}
		moved, err := m.scroll(way, edge)
		if err != nil || !moved && way == "up" {
			return err
		}
		if !moved {
			way, edge = "up", "start"
		} else if screens >= maxScreens || m.isShortOfTime() {
			m.isLong = true
			return nil
		}
	}
	return nil
}

// scroll goes on by one screen. A list that draws all its options may only load more at its edge, so it goes there.
func (m *menu) scroll(way, edge string) (moved bool, err error) {
	const manyScreens = 100 // options
	before := m.shown.Options
	moved, err = m.scrollOnce(way)
	if !moved || err != nil || len(before) < manyScreens || !slices.Equal(before, m.shown.Options) {
		return moved, err
	}
	_, err = m.scrollOnce(edge)
	return !slices.Equal(before, m.shown.Options), err
}

func (m *menu) scrollOnce(way string) (moved bool, err error) {
	middle := m.shown.Options[len(m.shown.Options)/2]
	scrolled, err := page.Scroll.Call(m.Page, m.Frame, page.ScrollParams{ID: middle.ID, Way: way, BoxOnly: true})
	if err != nil || !scrolled.Moved {
		return false, err
	}
	return true, m.see()
}

// close closes a list that has stayed open: with its OK button if it has one and is to be accepted.
func (m *menu) close(accept bool) error {
	if err := m.see(); err != nil || !m.shown.Open {
		return err
	}
	if accept && m.shown.Confirmer != 0 {
		return m.clickAndRest(m.Part(m.shown.Confirmer))
	}
	now, err := m.read(true)
	switch {
	case err != nil || now == nil:
		return err
	case now.Expanded:
		return m.pressAndRest(m.Element, "Escape")
	case m.shown.Floats:
		return Dismiss(m.Tab, m.Element)
	}
	return nil
}

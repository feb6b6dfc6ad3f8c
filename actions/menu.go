package actions

import (
	"cmp"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/internal/values"
)

// maxScreens is how far a virtual list is scrolled in search of an option.
const maxScreens = 60

// menu is an open list. Its names have been redacted.
type menu page.Menu

type option = page.Option

func (m menu) indexOf(wanted string) int {
	names := make([]string, len(m.Options))
	for i, o := range m.Options {
		names[i] = o.Name
	}
	return values.MatchOption(names, wanted)
}

// see reads the options, once the list has loaded them.
func (ch *chooser) see() error {
	_, err := ch.visit.Settle(func() (bool, error) {
		seen, err := page.ReadMenu.Call(ch.visit, ch.e.Frame, ch.e.ID)
		ch.menu = menu(seen)
		return ch.menu.Busy && ch.menu.Open, ch.ignoringGone(ch.e.target, err)
	})
	for i := range ch.menu.Options {
		o := &ch.menu.Options[i]
		if o.Name = ch.Scrub(o.Name); !o.Creates && !slices.Contains(ch.choice.Offered, o.Name) {
			ch.choice.Offered = append(ch.choice.Offered, o.Name)
		}
	}
	return err
}

// open clicks the list, unless it is open already.
func (ch *chooser) open() error {
	if err := ch.see(); err != nil || len(ch.menu.Options) > 0 || ch.menu.Open && ch.menu.Floats {
		return err
	}
	return then(ch.clickAndRest(ch.e.target), ch.see)
}

// search types into the list's search field.
func (ch *chooser) search(text string) error {
	field, err := ch.fieldOf(ch.e.target, ch.menu.Search)
	if err == nil {
		err = ch.visit.Watch(field.Frame, true)
	}
	if err != nil {
		return err
	}
	// What the field then holds is not the value, and some empty themselves at once.
	query := &entry{target: field, text: text, typedOnly: true, holds: func(content) bool { return true }}
	ch.query, ch.filling = text, true
	return then(ch.write(query), ch.see)
}

// inSight returns the wanted option if the list shows it now, or else one that offers to add what was typed.
func (ch *chooser) inSight(wanted string) (option, bool) {
	// On a path, a town may bear the name of its region.
	passed := func(o option) bool { return slices.Contains(ch.clicked, o.ID) && ch.isPicked(o) }
	fresh := menu{Options: slices.DeleteFunc(slices.Clone(ch.menu.Options), passed)}
	i := fresh.indexOf(wanted)
	if i < 0 && ch.query != "" {
		i = slices.IndexFunc(fresh.Options, func(o option) bool {
			return o.Creates && strings.Contains(text.Fold(o.Name), text.Fold(wanted))
		})
	}
	if i < 0 {
		return option{}, false
	}
	return fresh.Options[i], true
}

// find brings an option into sight: by opening the list, by typing where it has a search, or by scrolling it.
// A field that takes free text is typed in first.
func (ch *chooser) find(wanted string, free bool) (found option, err error) {
	look := func() (ok bool, _ error) {
		found, ok = ch.inSight(wanted)
		return ok, nil
	}
	if ch.query = ""; free {
		ch.menu = menu{Search: ch.e.ID}
	} else if err := ch.open(); err != nil {
		return found, err
	}
	searchBox := free && ch.e.Searches
	for _, query := range queriesFor(wanted) {
		if ok, _ := look(); ok || ch.menu.Search == 0 {
			break
		}
		if err := ch.search(query); err != nil {
			return found, err
		}
		if searchBox || ch.e.tags && len(ch.choice.Offered) == 0 {
			break
		}
	}
	if ok, _ := look(); ok {
		return found, nil
	}
	if !searchBox && (len(ch.choice.Offered) > 0 || free && ch.menu.Floats) {
		if err = ch.browse(look); err != nil || found.ID != 0 {
			return found, err
		}
	}
	if ch.e.tags && ch.menu.Search != 0 && ch.query != wanted {
		err = ch.search(wanted)
	}
	return found, cmp.Or(err, errNoOption)
}

// queriesFor lists what to search for. A site's own search may not find a whole text, as with ё or a second line.
func queriesFor(wanted string) []string {
	start := wanted
	if i := strings.IndexAny(wanted, ",(—её"); i >= len("ab") {
		start = strings.TrimSpace(wanted[:i])
	}
	return slices.Compact([]string{wanted, start})
}

// browse opens the list with no search, and shows each screen of it to visit until that has seen enough.
func (ch *chooser) browse(visit func() (done bool, err error)) error {
	if ch.query != "" && ch.menu.Search != 0 {
		if err := ch.search(""); err != nil {
			return err
		}
	}
	if err := ch.open(); err != nil {
		return err
	}
	for up, screens := false, 0; screens < maxScreens && len(ch.menu.Options) > 0; screens++ {
		if done, err := visit(); done || err != nil || len(ch.menu.Options) == 0 {
			return err
		}
		middle := ch.menu.Options[len(ch.menu.Options)/2]
		request := page.ScrollParams{ID: middle.ID, Way: "down", BoxOnly: true}
		if up {
			request.Way = "up"
		}
		result, err := page.Scroll.Call(ch.visit, ch.e.Frame, request)
		if err != nil || !result.Moved && up {
			return err
		}
		if up = up || !result.Moved; result.Moved {
			if err := ch.see(); err != nil {
				return err
			}
		}
	}
	return nil
}

// close closes a list that has stayed open: with its OK button if it has one and is to be accepted.
func (ch *chooser) close(accept bool) error {
	if err := ch.see(); err != nil || !ch.menu.Open {
		return err
	}
	if accept && ch.menu.Confirmer != 0 {
		return ch.clickAndRest(partOf(ch.e.target, ch.menu.Confirmer))
	}
	if now, err := ch.contentOf(ch.e); err != nil || now == nil || !now.Expanded && !ch.menu.Floats {
		return err
	} else if !now.Expanded {
		return ch.dismiss(ch.e.target)
	}
	return then(ch.escape(ch.e.target), ch.rest)
}

// dismiss closes what a field has opened, by a click beside it. Escape comes second: it may undo the value, or close a dialog too.
func (c *call) dismiss(t *target) error {
	spot, err := page.FindBlankSpot.Call(c.visit, t.Frame, t.ID)
	if err != nil || spot == nil {
		return then(err, func() error { return c.escape(t) }, c.rest)
	}
	blank := partOf(t, spot.ID)
	blank.at = spot.At
	return c.clickAndRest(blank)
}

func (c *call) escape(t *target) error { return c.pressKey(t, "Escape", focusing{}) }

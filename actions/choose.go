package actions

import (
	"math"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/values"
	"schai.ru/schai-host/snapshot"
)

const (
	// maxListScreens is how far a virtual list is scrolled in search of an option.
	maxListScreens = 40
	// maxSliderSteps is how many arrow keys a custom slider is given.
	maxSliderSteps = 500
)

// toggle clicks a checkbox, a radio button or a switch, unless it is already as wanted.
func (c *call) toggle(e *entry) error {
	now, err := c.contentOf(e.target)
	if err != nil || now != nil && now.Checked == e.flag {
		return err
	}
	return c.commit(click{e.target, 1})
}

// set gives a native list, date or range its value.
func (c *call) set(e *entry) error {
	if err := c.approach(e.target); err != nil {
		return err
	}
	return c.commit(setting{e})
}

// slide moves a custom slider with the arrow keys: one to learn its step, and then as many as that takes.
func (c *call) slide(e *entry) error {
	want, _ := values.ParseNumber(e.text)
	at, _ := values.ParseNumber(e.Value)
	if err := c.approach(e.target); err != nil {
		return err
	}
	for steps := 1; at != want && steps > 0 && steps <= maxSliderSteps; {
		state, err := c.focus(e.target, false)
		if err != nil {
			return err
		}
		if !state.Focused {
			return c.unfocused(e.target)
		}
		key := input.MustKey("ArrowUp")
		if want < at {
			key = input.MustKey("ArrowDown")
		}
		if err := c.commit(keys{e.target, slices.Repeat([]input.Key{key}, steps), false}); err != nil {
			return err
		}
		now, err := c.contentOf(e.target)
		if err != nil || now == nil {
			return err
		}
		from := at
		if at, _ = values.ParseNumber(now.Value); math.Abs(want-at) >= math.Abs(want-from) {
			break
		}
		steps = int(math.Round(math.Abs(want-at) / math.Abs(at-from) * float64(steps)))
	}
	return nil
}

// choice is an option that a custom list shows.
type choice struct {
	ID          int
	Name        string
	Selected    bool
	Destination string
}

func (c *call) choices(e *entry) (choices []choice, names []string, err error) {
	err = c.visit.Look(e.Frame, "choices", e.ID, &choices)
	for _, option := range choices {
		names = append(names, c.Scrub(option.Name))
	}
	return choices, names, c.ignoringGone(e.target, err)
}

func (c *call) pick(e *entry, option choice) error {
	node := snapshot.Node{Frame: e.Frame, Document: e.Document, ID: option.ID}
	if err := c.commit(click{&target{Node: node, ref: c.quote(option.Name), facts: facts{Destination: option.Destination}}, 1}); err != nil {
		return err
	}
	return c.rest()
}

// acceptSuggestion picks the suggestion that is what was typed, since such a field often holds nothing until one is picked.
func (c *call) acceptSuggestion(e *entry) error {
	if err := c.rest(); err != nil {
		return err
	}
	choices, names, err := c.choices(e)
	i := values.MatchOption(names, e.text)
	if i < 0 && len(names) == 1 && strings.HasPrefix(snapshot.Fold(names[0]), snapshot.Fold(e.text)+" ") {
		i = 0
	}
	if err != nil || i < 0 {
		if len(names) > 0 {
			c.note("Подсказка для %s не выбрана. %s", "No suggestion was picked for %s. %s", e.ref, c.noSuchOption(e, e.text, names))
		}
		return err
	}
	e.options, e.picked = []string{e.text}, true
	return c.pick(e, choices[i])
}

// choose works a custom list as a person does: it opens it, clicks the options, and closes it if it stays open.
func (c *call) choose(e *entry) error {
	e.picked = true
	for _, wanted := range e.options {
		option, err := c.findChoice(e, wanted)
		if err == nil && !option.Selected {
			err = c.pick(e, option)
		}
		if err != nil {
			_ = c.closeList(e)
			return err
		}
	}
	if err := c.dropOthers(e); err != nil {
		return err
	}
	return c.closeList(e)
}

// dropOthers clears what a multiple list held before, and notes which of the wanted options it marks as chosen.
func (c *call) dropOthers(e *entry) error {
	before := snapshot.Fold(e.Value)
	for up, turns := true, 0; turns < maxFields; turns++ {
		choices, names, err := c.choices(e)
		if err != nil || len(choices) == 0 {
			return err
		}
		for _, wanted := range e.options {
			if i := values.MatchOption(names, wanted); i >= 0 && choices[i].Selected {
				e.marked, choices[i].Selected = append(e.marked, wanted), false
			}
		}
		if extra := slices.IndexFunc(choices, func(option choice) bool { return option.Selected }); extra >= 0 {
			if slices.Contains(e.dropped, names[extra]) {
				return c.notTaken(e, content{Value: names[extra]})
			}
			e.dropped = append(e.dropped, names[extra])
			if err := c.pick(e, choices[extra]); err != nil {
				return err
			}
			continue
		}
		// An earlier choice may lie in a part of a virtual list that is not drawn.
		for _, name := range slices.Concat(e.options, e.dropped) {
			before = strings.ReplaceAll(before, snapshot.Fold(name), "")
		}
		if values.Essence(before) == "" {
			return nil
		}
		moved, err := c.scrollList(e, choices[len(choices)/2], up)
		if err != nil || !moved && !up {
			return err
		}
		up = up && moved
	}
	return nil
}

// findChoice brings an option into sight: by opening the list, by typing where it has a search, or by scrolling it.
func (c *call) findChoice(e *entry, wanted string) (choice, error) {
	var seen []string
	// What is tried in turn while the option is not in sight. A site's own search may not find what we would, as with ё.
	searches := []string{wanted, ""}
	if e.Kind != suggestKind {
		searches = nil
	}
	opened, up := false, false
	for range maxListScreens {
		choices, names, err := c.choices(e)
		if err != nil {
			return choice{}, err
		}
		if i := values.MatchOption(names, wanted); i >= 0 {
			return choices[i], nil
		}
		for _, name := range names {
			if !slices.Contains(seen, name) {
				seen = append(seen, name)
			}
		}
		moved := true
		switch {
		case len(searches) > 0:
			err = c.write(&entry{target: e.target, text: searches[0], typedOnly: true})
			searches = searches[1:]
		case len(choices) == 0 && !opened:
			opened = true
			err = c.commit(click{e.target, 1})
		case len(choices) == 0:
			moved, up = false, true
		default:
			moved, err = c.scrollList(e, choices[len(choices)/2], up)
		}
		if err == nil && !moved && up {
			break
		}
		if up = up || !moved; err == nil {
			err = c.rest()
		}
		if err != nil {
			return choice{}, err
		}
	}
	return choice{}, c.noSuchOption(e, wanted, seen)
}

func (c *call) scrollList(e *entry, within choice, up bool) (bool, error) {
	var result struct{ Moved bool }
	err := c.visit.Run(e.Frame, "scroll", map[string]any{"id": within.ID, "up": up, "boxOnly": true}, &result)
	return result.Moved, err
}

func (c *call) closeList(e *entry) error {
	now, err := c.contentOf(e.target)
	if err != nil || now == nil || !now.Expanded {
		return err
	}
	if err := c.pressKey(e.target, "Escape"); err != nil {
		return err
	}
	return c.rest()
}

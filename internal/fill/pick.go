package fill

import (
	"slices"
	"strings"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/internal/trace"
	"schai.ru/schai-host/internal/values"
)

// pick is one wanted option on its way into a list.
type pick struct {
	*chooser
	wanted string
	held   []string // the choices that the list showed at the start
	isFree bool     // the field takes text, and its options are only suggestions

	earlier page.Menu     // the options as the last pick left them
	found   *page.Option  // nil if no option fits
	now     *page.Content // the field just before the click, or nil if it has gone
}

// A pickRule says what to do about a wanted option.
type pickRule struct {
	name    string
	applies func(*pick) bool
	act     func(*pick) error
	// goesOn is set for a rule that only learns what the rules after it need.
	goesOn bool
}

// pickRules are tried in this order, and the first that applies ends the pick unless it goes on.
var pickRules = []pickRule{
	{ // An empty value asks only for the earlier choices to be taken out.
		name:    "nothing is wanted",
		applies: func(p *pick) bool { return p.wanted == "" },
		act:     doNothing,
	},
	{ // In a list of several, a click would take the choice back.
		name:    "it is chosen already",
		applies: (*pick).isHeld,
		act:     (*pick).accept,
	},
	{ // The rules below go by what the list offers.
		name:    "look for it",
		applies: always,
		act:     (*pick).find,
		goesOn:  true,
	},
	{ // It says that it is open and shows nothing, not even "no results": its options may be on their way.
		name:    "the suggestions are late",
		applies: func(p *pick) bool { return p.found == nil && p.isFree && !p.Searches && p.isOpenButBlank() },
		act:     (*pick).awaitOptions,
		goesOn:  true,
	},
	{ // A field of tags that suggests nothing makes a tag of what is typed.
		name: "it is a new tag",
		applies: func(p *pick) bool {
			return p.found == nil && p.tags && p.hasSearch() && len(p.shown.Options) == 0
		},
		act: (*pick).addTag,
	},
	{ // The text may be the value as it is: see [chooser.keepText].
		name:    "no suggestion fits",
		applies: func(p *pick) bool { return p.found == nil && p.isFree },
		act:     func(*pick) error { return errNoSuggestion },
	},
	{ // A read-only field was taken for a list on trust, and it has opened none.
		name: "it is no list",
		applies: func(p *pick) bool {
			return p.found == nil && p.ReadOnly && !p.shown.Open && len(p.offered) == 0
		},
		act: func(p *pick) error { return p.readOnly() },
	},
	{ // A near miss is never picked. The model gets the options, and chooses.
		name:    "no option fits",
		applies: func(p *pick) bool { return p.found == nil },
		act:     func(p *pick) error { return p.notFound(p.wanted) },
	},
	{ // A row such as "Press Enter to add" is a hint, and a click on it does nothing.
		name:    "the list asks for Enter",
		applies: func(p *pick) bool { return p.found.Creates && strings.Contains(p.found.Name, "Enter") },
		act:     (*pick).addTag,
	},
	{ // The rules below go by what the field shows.
		name:    "read the field",
		applies: always,
		act:     (*pick).readField,
		goesOn:  true,
	},
	{ // The page has replaced the field, and the reply will say so.
		name:    "the field has gone",
		applies: func(p *pick) bool { return p.now == nil },
		act:     doNothing,
	},
	{ // An option that the last pick has brought up is the next on a path, of which a list may show only the end.
		name:    "the last pick led here",
		applies: (*pick).followsLastPick,
		act:     (*pick).moveLastPickToPath,
		goesOn:  true,
	},
	{ // Where a list shows only a count, its marks are all that tells a choice, and a click would take it back.
		name:    "it is marked already",
		applies: (*pick).isMarked,
		act:     (*pick).accept,
	},
	{
		name:    "click it",
		applies: always,
		act:     (*pick).click,
	},
}

func always(*pick) bool     { return true }
func doNothing(*pick) error { return nil }

// pickAll takes each wanted option through the rules.
func (ch *chooser) pickAll(before page.Content, isFree bool) error {
	held := ch.scrubAll(before.Texts(ch.Kind == page.ListKind))
	for _, wanted := range ch.Wanted() {
		p := &pick{chooser: ch, wanted: wanted, held: held, isFree: isFree, earlier: ch.shown}
		if err := p.followRules(); err != nil {
			return err
		}
	}
	return nil
}

func (p *pick) followRules() error {
	for _, rule := range pickRules {
		if !rule.applies(p) {
			continue
		}
		trace.Printf("pick: %s", rule.name)
		if err := rule.act(p); err != nil || !rule.goesOn {
			return err
		}
	}
	return nil
}

func (p *pick) isHeld() bool {
	return slices.ContainsFunc(p.held, func(words string) bool { return text.Fold(words) == text.Fold(p.wanted) })
}

// find brings the option into sight: by opening the list, by typing where it has a search, or by scrolling it.
// A field that takes free text is typed in first.
func (p *pick) find() error {
	p.query = ""
	if p.isFree {
		p.shown = page.Menu{Search: p.ID}
	} else if err := p.open(); err != nil {
		return err
	}
	if err := p.findBySearch(); err != nil || p.isInSight() {
		return err
	}
	hasOptions := len(p.offered) > 0 || p.isFree && p.shown.Floats
	if hasOptions && !p.isSearchBox() {
		lookThrough := p.browse
		if p.hasNarrowedTo(p.wanted) {
			lookThrough = p.leaf
		}
		err := lookThrough(func() (bool, error) { return p.isInSight(), nil })
		if err != nil || p.found != nil {
			return err
		}
	}
	if p.tags && p.hasSearch() && p.query != p.wanted { // it may yet become a tag
		return p.search(p.wanted)
	}
	return nil
}

func (p *pick) findBySearch() error {
	for _, query := range queriesFor(p.wanted) {
		if p.isInSight() || !p.hasSearch() {
			return nil
		}
		if err := p.search(query); err != nil {
			return err
		}
		if p.isSearchBox() || p.tags && len(p.offered) == 0 { // the whole text is the value
			return nil
		}
	}
	return nil
}

func (p *pick) awaitOptions() error {
	err := p.seeUntil(func() bool { return !p.isOpenButBlank() })
	p.isInSight()
	return err
}

func (p *pick) isSearchBox() bool { return p.isFree && p.Searches }

// isInSight looks for the option among those that the list shows now.
func (p *pick) isInSight() bool {
	// On a path, a town may bear the name of its region.
	isPassed := func(o page.Option) bool { return slices.Contains(p.clicked, o.ID) && p.isPicked(o.Name) }
	p.found = p.match(slices.DeleteFunc(slices.Clone(p.shown.Options), isPassed), p.wanted)
	return p.found != nil
}

func (p *pick) readField() (err error) {
	p.now, err = p.read(true)
	return err
}

func (p *pick) followsLastPick() bool {
	isNewlyOffered := p.earlier.Open && p.query == "" && indexOf(p.earlier.Options, p.wanted) < 0
	return isNewlyOffered && len(p.picked) > 0 && indexOfName(p.shown.Options, p.picked[len(p.picked)-1]) >= 0
}

func (p *pick) moveLastPickToPath() error {
	last := len(p.picked) - 1
	p.path = append(p.path, p.picked[last])
	p.picked = p.picked[:last]
	return nil
}

func (p *pick) isMarked() bool {
	if !p.found.Marked || !p.shown.Multiple {
		return false
	}
	isCount := func(piece page.Piece) bool { return !piece.Typed && strings.ContainsAny(piece.Text, "0123456789…") }
	namesIt := func(words string) bool { return words != p.wanted && p.choice().Names(words, p.name()) }
	return slices.ContainsFunc(p.now.Pieces, isCount) || slices.ContainsFunc(p.now.Texts(true), namesIt)
}

// name is what the list will call the choice. A row such as "Add «x»" gives it the words that were typed.
func (p *pick) name() string {
	if p.found == nil || p.found.Creates && values.MatchOption([]string{p.found.Name}, p.wanted) < 0 {
		return p.wanted
	}
	return p.found.Name
}

// accept counts the option among those that the list must show.
func (p *pick) accept() error {
	p.picked = append(p.picked, p.name())
	return nil
}

func (p *pick) click() error {
	p.picked = append(p.picked, p.name())
	return p.clickOption(*p.found)
}

// addTag enters what has been typed. Enter cannot send the form, should the field make no tags after all.
func (p *pick) addTag() error {
	field, err := p.innerField(p.shown.Search)
	if err != nil {
		return err
	}
	if p.query != p.wanted {
		if err := p.search(p.wanted); err != nil {
			return err
		}
	}
	p.picked = append(p.picked, p.wanted)
	p.hasTyped = true
	return p.pressAndRest(field, "Enter")
}

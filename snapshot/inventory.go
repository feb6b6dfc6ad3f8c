package snapshot

import (
	"encoding/json"
	"unicode/utf8"

	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/lang"
)

// rank says what comes first when not everything fits. internal/page/js/read/ranks.js has the same numbers.
type rank int

const (
	rankPopup rank = iota
	rankDialog
	rankChanged
	rankRestOfDialog
	rankChangedAway
	rankScreen
	rankMenuOnScreen
	rankBelow
	rankAbove
	rankMenu
)

// section is where in the view things of a rank stand.
type section int

const (
	sectionPopup section = iota
	sectionDialog
	sectionContent
	sectionMenu
)

func (r rank) section() section {
	switch r {
	case rankPopup:
		return sectionPopup
	case rankDialog, rankRestOfDialog:
		return sectionDialog
	case rankMenuOnScreen, rankMenu:
		return sectionMenu
	default:
		return sectionContent
	}
}

// Inventory is a redacted page, with all that it takes to turn it into a reply. The only ways to get one are to have a
// [Reader] redact a page, and to decode one that was recorded.
type Inventory struct {
	content content
	// Not recorded:
	busy        bool
	afterAction bool
	frames      map[string]string           // the key of each frame's document
	sources     map[string]consent.Document // and what consent needs to know of that, less its words
	short       []string                    // the secrets that the vault does not remember
	from        *cursor                     // what had been shown before this part
}

// content is an inventory as it is recorded. Lines and Elements stand in the order in which they fill a budget.
type content struct {
	URL       string    `json:"url"`
	Title     string    `json:"title,omitempty"`
	Selection string    `json:"selection,omitempty"`
	Lines     []line    `json:"lines,omitempty"`
	Elements  []control `json:"elements,omitempty"`
	// Beyond is about how much more the page has.
	Beyond amount `json:"beyond,omitzero"`
	Signs  signs  `json:"signs,omitzero"`
	// Sought is what the inventory was narrowed to, and Matches how often it was found.
	Sought  string `json:"sought,omitempty"`
	Matches int    `json:"matches,omitempty"`

	Budget  amount    `json:"budget"`
	Lang    lang.Lang `json:"lang"`
	Notes   []string  `json:"notes,omitempty"`
	Settled bool      `json:"settled"`
	// Offset leads to the next part, and NextRef is the first label that has not been given.
	Offset  int `json:"offset"`
	NextRef int `json:"next_ref"`
	// Layout is the version of the view that was made of it.
	Layout int `json:"layout,omitempty"`

	acted Node
}

// line is a line of the page's text, or a piece of a long one.
type line struct {
	Text string `json:"text"`
	Rank rank   `json:"rank"`
	// At is its place on the page. A gap in the numbers is a gap in the text.
	At      int  `json:"at"`
	Heading bool `json:"heading,omitempty"`
	// Continues tells that it goes on from the piece before.
	Continues bool `json:"continues,omitempty"`
	// Joined tells that it is in one card with the line before.
	Joined bool `json:"joined,omitempty"`
	News   news `json:"news,omitempty"`
	frame  string

	fingerprint fingerprint
}

// control is an element, and where it stands.
type control struct {
	Element
	Rank rank `json:"rank"`
	// At is the line that it stands in, and Order its place among the elements.
	At    int `json:"at"`
	Order int `json:"order"`
	// Leads tells that it stands before the words of its line.
	Leads bool `json:"leads,omitempty"`
	News  news `json:"news,omitempty"`
	// Form numbers the form of a field, from 1. Cut tells that the form's next field was not collected.
	Form int  `json:"form,omitempty"`
	Cut  bool `json:"cut,omitempty"`

	node        Node
	address     string // a link's, whole and not redacted
	fingerprint fingerprint
	closes      bool // see rawElement
}

type amount struct {
	Characters int `json:"characters"`
	Elements   int `json:"elements"`
}

// signs are the things about a page that earn a note.
type signs struct {
	Captcha bool `json:"captcha,omitempty"`
	Login   bool `json:"login,omitempty"`
	PDF     bool `json:"pdf,omitempty"`
	Picture bool `json:"picture,omitempty"`
	Virtual bool `json:"virtual,omitempty"`
	Wide    bool `json:"wide,omitempty"`
	Canvas  bool `json:"canvas,omitempty"`
	Partial bool `json:"partial,omitempty"`
	Status  int  `json:"status,omitempty"`
	// OnlyFirst is set when a search stopped after the first places that may hold its text.
	OnlyFirst bool `json:"only_first,omitempty"`
}

// include adds those of a frame's signs that hold for the whole page.
func (s *signs) include(frame signs) {
	s.Captcha = s.Captcha || frame.Captcha
	s.Partial = s.Partial || frame.Partial
	s.OnlyFirst = s.OnlyFirst || frame.OnlyFirst
	s.Virtual = s.Virtual || frame.Virtual
	s.Wide = s.Wide || frame.Wide
}

// MarshalJSON encodes the inventory for a recording.
func (v *Inventory) MarshalJSON() ([]byte, error) { return json.Marshal(v.content) }

// UnmarshalJSON decodes an inventory from a recording.
func (v *Inventory) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &v.content) }

// layout counts the ways in which views have been laid out.
const layout = 4

// HasOlderLayout reports whether the inventory was recorded beside a page that today's code would fit otherwise.
func (v *Inventory) HasOlderLayout() bool { return v.content.Layout < layout }

// Status is that of the HTTP answer which brought the page, or 0 if that is not known.
func (v *Inventory) Status() int { return v.content.Signs.Status }

// Busy reports whether the page was still loading, or showed a loading placeholder.
func (v *Inventory) Busy() bool { return v.busy }

// Trimmed returns the inventory with no more text than that, and elements in proportion. What goes is what ranks
// last, so its Page stays the same as long as the budget is well within that size.
func (v *Inventory) Trimmed(characters int) *Inventory {
	trimmed := *v
	c := &trimmed.content
	lines := 0
	for room := characters; lines < len(c.Lines) && room >= size(c.Lines[lines:lines+1]); lines++ {
		room -= size(c.Lines[lines : lines+1])
	}
	elements := min(len(c.Elements), max(characters/charactersPerElement, c.Budget.Elements))
	c.Beyond.Elements += len(c.Elements) - elements
	c.Elements = c.Elements[:elements:elements]

	rest := c.Lines[lines:]
	c.Lines = c.Lines[:lines:lines]
	outline := 0
	for i, l := range rest {
		if l.Heading && outline < maxHeadings { // the outline reaches further than the text
			outline++
			c.Lines = append(c.Lines, l)
		} else {
			c.Beyond.Characters += size(rest[i : i+1])
		}
	}
	return &trimmed
}

// size counts the characters of lines, with their line breaks.
func size(lines []line) (characters int) {
	for _, l := range lines {
		characters += utf8.RuneCountInString(l.Text) + 1
	}
	return characters
}

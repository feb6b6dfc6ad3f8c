package page

import "schai.ru/schai-host/internal/consent"

// The functions that tell what a step would do, for consent to judge.
var (
	// ReadStep tells what an input would work, or nil if its element has gone.
	ReadStep = Declare[Input, *Step]("readStep")
	// ReadSurroundings reads around the controls with those ids.
	ReadSurroundings = Declare[[]int, Surroundings]("readSurroundings")
	// AwaitPersonsPress returns true at the next real press of a control, and false when it is called again.
	AwaitPersonsPress = Declare[None, bool]("awaitPersonsPress")
)

// Input is a key, a choice among a native list's options, or else a click.
type Input struct {
	ID      int    `json:"id"`
	Key     string `json:"key,omitempty"`
	Options []int  `json:"options,omitzero"`
	// Chord is the key as consent names it. The page is not told.
	Chord string `json:"-"`
	// AtPoint tells that the click is at a given point, where any part of the element may take it.
	AtPoint bool `json:"atPoint,omitempty"`
}

// Step is the result of [ReadStep].
type Step struct {
	// Controls are those that the input may work. A key may work none.
	Controls []Control `json:"controls"`
	// Around is what surrounds the element itself, and InField tells that it takes a value.
	Around  consent.Surroundings `json:"around"`
	InField bool                 `json:"inField"`
	Place   *consent.Place       `json:"place"`
	// Changes are the fields of its form that hold something else than when the agent first came to them.
	Changes []Change `json:"changes"`
	Fields  []Field  `json:"fields"`
	// Selected is how many characters of its text are selected.
	Selected int `json:"selected"`
}

// Control is one that an input may work.
type Control struct {
	consent.Control
	// On tells that a checkbox or a switch is on now.
	On bool `json:"on"`
	// Sets is the field that it sets, with no value, if it is a tick or an option.
	Sets   consent.Change `json:"sets"`
	Markup consent.Markup `json:"markup"`
}

// Change is a changed field, with its index in [Step.Fields].
type Change struct {
	consent.Change
	Field *int `json:"field"`
}

// Surroundings are the result of [ReadSurroundings]. Those of a control that has gone are nil.
type Surroundings struct {
	Around []*consent.Surroundings `json:"around"`
	Place  *consent.Place          `json:"place"`
}

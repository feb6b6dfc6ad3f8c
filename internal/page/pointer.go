package page

// The functions that lead the pointer, and scroll.
var (
	// Aim finds a point at which a click will hit an element. If it does, it raises the gate: see [FinishInput].
	Aim = Declare[AimParams, Attempt]("aim")
	// AimThrough takes a point of an embedded frame into the document around it, and checks that nothing covers it.
	AimThrough = Declare[AimThroughParams, Attempt]("aimThrough")

	// StartDrag reports whether the press reached the element of that id. From then on no click may come of the drag.
	StartDrag = Declare[int, bool]("startDrag")
	// AwaitDragMove lets the page answer a move of the pointer. With true it also allows for a page that takes a place
	// for the goal only once the pointer has rested there.
	AwaitDragMove = Declare[bool, None]("awaitDragMove")
	// FindDropPoint finds where a drag should go next.
	FindDropPoint = Declare[DropParams, DropPoint]("findDropPoint")
	// FinishDrag lowers the gate, and tells what came of the drag.
	FinishDrag = Declare[None, Drop]("finishDrag")

	// Scroll moves a box by one screen, or to its edge.
	Scroll = Declare[ScrollParams, Scrolled]("scrollPane")
	// ReadScroll tells which part of the box that was scrolled last shows now.
	ReadScroll = Declare[None, ScrollPosition]("readScroll")
)

// Outcome is how one attempt to reach an element went.
type Outcome string

// The outcomes.
const (
	Ready      Outcome = "ready"
	Moving     Outcome = "moving"
	Covered    Outcome = "covered"
	UnderPopup Outcome = "underPopup" // covered by another field's list or calendar, which closes when the focus moves
	Hidden     Outcome = "hidden"
	Unhovered  Outcome = "unhovered" // it shows only while the pointer is over its row
	Inert      Outcome = "inert"
	Disabled   Outcome = "disabled"
	Gone       Outcome = "gone"
)

// Alignment says where in its pane an element is scrolled to.
type Alignment struct {
	// Down is how far down the pane, from 0 to 1.
	Down float64 `json:"down"`
	// Across is "start", "center", "end" or "nearest", as for scrollIntoView.
	Across string `json:"across"`
}

// AimParams are the argument of [Aim].
type AimParams struct {
	ID int `json:"id"`
	// Scroll is where to bring the element if it is not clear. Force does so even if it is clear within its own frame.
	Scroll *Alignment `json:"scroll"`
	Force  bool       `json:"force"`
	// Restless aims even at an element that is moving.
	Restless bool `json:"restless"`
	// Exact checks again that the element stands for what it did, as scrolling may recycle a row.
	Exact bool `json:"exact"`
	// SameRow checks, up to the click itself, that the element's row has not been given to another item.
	SameRow bool `json:"sameRow"`
	// At is the point to hit, in percent of the element; by default any that is clear.
	At []float64 `json:"at,omitempty"`
	// Words aims at the passage that was last marked in it.
	Words bool `json:"words,omitempty"`
}

// AimThroughParams are the argument of [AimThrough].
type AimThroughParams struct {
	Frame string  `json:"frame"`
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	// Guarded raises a gate that swallows any input which misses the frame.
	Guarded bool `json:"guarded"`
}

// Attempt is a point of the viewport, or the reason why there is none.
type Attempt struct {
	Outcome Outcome `json:"outcome"`
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	// Cover names what lies over the element.
	Cover string `json:"cover"`
	// Hovered tells that the pointer rests on some other part of the page.
	Hovered bool `json:"hovered"`
}

// DropParams are the argument of [FindDropPoint].
type DropParams struct {
	// ID is the goal, and Place is "before" it, "after" it, or empty for into it.
	ID    int    `json:"id"`
	Place string `json:"place"`
	// By is a move in pixels, across and down, in place of a goal.
	By []float64 `json:"by"`
	// Scroll lets the goal be scrolled into view.
	Scroll bool `json:"scroll"`
	// Again tells that the pointer has been to the point that was given last.
	Again bool `json:"again"`
}

// DropPoint is where to move next, unless the pointer has Reached the goal.
type DropPoint struct {
	Attempt
	Reached bool `json:"reached"`
}

// Drop is what came of a drag.
type Drop struct {
	// Still tells that nothing moved, and Misplaced that the element is on the wrong side of its goal.
	Still     bool `json:"still"`
	Misplaced bool `json:"misplaced"`
}

// ScrollParams are the argument of [Scroll].
type ScrollParams struct {
	// ID is an element in the box, or 0 for the box that a person would scroll.
	ID int `json:"id"`
	// Way is "down", "up", "left", "right", "start" or "end".
	Way string `json:"way"`
	// BoxOnly leaves the page itself alone.
	BoxOnly bool `json:"boxOnly"`
}

// Scrolled is the result of [Scroll].
type Scrolled struct {
	Moved bool `json:"moved"`
	// Inner is an embedded frame that is to be scrolled instead.
	Inner string `json:"inner"`
}

// ScrollPosition is the part of a box that shows, in percent of its height, or of its width if Sideways.
type ScrollPosition struct {
	Sideways bool `json:"sideways"`
	From     int  `json:"from"`
	To       int  `json:"to"`
	// Turned tells that the box did not move, but that the page changed after a turn of the wheel.
	Turned bool `json:"turned"`
}

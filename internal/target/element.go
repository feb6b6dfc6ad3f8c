// Package target describes what an action is aimed at: an [Element] as the page script last saw it, a [Passage] of its
// text, and the [ObstacleError] that keeps input from it. Packages actions and fill share these. Nothing here sends
// input, and nothing here has been redacted unless it says so.
package target

import (
	"errors"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/snapshot"
)

// Element is an element of a page, with what an action needs to know of it.
type Element struct {
	snapshot.Node
	page.Facts
	// Ref names it in messages: its label, or its redacted words.
	Ref string
	// Origin is that of its document.
	Origin string
	Secret bool

	// Exact has each attempt to reach it check that the words around it are the same, since a list may reuse a row for
	// another item. It is cleared once the call's own input may have changed those words.
	Exact bool
	// Repeats tells that the call's only input to it is being made again, so its row must still be the same item's.
	Repeats bool
	// IsPart tells that the host found it inside a widget a moment ago. Its Ref is the widget's.
	IsPart bool
	// ByWords tells that it was named by some of its words, at which the pointer then aims.
	ByWords bool
	// ByFocus tells that it was named by having the focus.
	ByFocus bool
	// At is where in it to point, in percent across and down. With none, any clear point will do.
	At []float64
	// Follows is the field that was filled just before it, whose popup may still lie over it.
	Follows *Element
	// WasPressed tells that a press has reached it, though no click came of that.
	WasPressed bool
}

// InFrame names the element to the script in its frame.
func (e *Element) InFrame() page.Node { return page.Node{Document: e.Document, ID: e.ID} }

// NodeOf is the reverse of [Element.InFrame].
func NodeOf(frame string, node page.Node) snapshot.Node {
	return snapshot.Node{Frame: frame, Document: node.Document, ID: node.ID}
}

// Part names something that belongs to the element's widget, by the id that the script gave it.
func (e *Element) Part(id int) *Element {
	node := snapshot.Node{Frame: e.Frame, Document: e.Document, ID: id}
	return &Element{Node: node, Ref: e.Ref, Origin: e.Origin, IsPart: true, Follows: e.Follows}
}

// Script is the page script of each frame of a tab.
type Script interface {
	page.Caller
	// ListensToKeys reports whether anything in a frame's document may listen to typing.
	ListensToKeys(frame string) bool
}

// Focus gives the element the focus, and raises the gate for keys.
func (e *Element) Focus(in Script, how page.FocusParams) (page.FocusState, error) {
	how.ID, how.ListensToKeys = e.ID, in.ListensToKeys(e.Frame)
	state, err := page.Focus.Call(in, e.Frame, how)
	return state, e.StaleIfGone(err)
}

// Unfocused is the obstacle of an element from which the page moves the focus away.
const Unfocused page.Outcome = "unfocused"

// ObstacleError tells what kept input from an element.
type ObstacleError struct {
	Ref      string
	Obstacle page.Outcome
	// Cover names what lies over the element, if that is known. It is redacted and in quotes.
	Cover string
}

func (e *ObstacleError) Error() string { return e.Ref + " is " + string(e.Obstacle) }

// Blocked returns the error for an obstacle.
func (e *Element) Blocked(by page.Outcome) error { return &ObstacleError{Ref: e.Ref, Obstacle: by} }

// IsStale reports whether an error says that an element has gone, or now stands for something else.
func IsStale(err error) bool {
	blocked, ok := errors.AsType[*ObstacleError](err)
	return ok && blocked.Obstacle == page.Gone
}

// IsGone reports whether an error means only that a document is no longer in that frame.
func IsGone(err error, frame string) bool {
	_, denied := errors.AsType[*tab.DeniedError](err)
	_, failed := errors.AsType[*tab.LoadError](err)
	return errors.Is(err, route.ErrGone) || frame != "" && (denied || failed)
}

// StaleIfGone turns the loss of the element's document into the loss of the element.
func (e *Element) StaleIfGone(err error) error {
	if IsGone(err, e.Frame) {
		return e.Blocked(page.Gone)
	}
	return err
}

// IgnoreGone takes the loss of the element's document for no error: input may well lead to another page.
func (e *Element) IgnoreGone(err error) error {
	if IsGone(err, e.Frame) {
		return nil
	}
	return err
}

package consent

import (
	"cmp"
	"slices"
)

// An editor may delete a thing on the screen alone, and later save all that it shows in a request that tells nothing.
// So a deletion that has sent nothing is remembered, and weighs on the step that saves it.

// noteDeletion follows the deeds as they are taken. It needs s.mu held.
func (s *Session) noteDeletion(d *Deed) {
	e := &evidence{Step: d.step}
	switch {
	case savesDeletion(e):
		s.deletion = nil
	case s.deletion != nil && s.deletion == s.deed && d.step.InDialog:
		if s.deletion = nil; in(name, agrees, deletes)(e) && d.allowed == "" { // it has only opened a question
			s.deletion = d
		}
	case d.allowed == "" && deletesAThing(e):
		s.deletion = d
	}
}

// unsentDeletion names the deed that has deleted something in a step's document and has sent nothing, if there is one.
// One whose request was declined counts too: the page may still show it as done.
func (s *Session) unsentDeletion(step Step) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.deletion
	if d == nil || d.wrote || d.allowed != "" || step.Place == nil ||
		cmp.Or(d.step.Place, &Place{}).Key != step.Place.Key {
		return ""
	}
	return d.said
}

func deletesAThing(e *evidence) bool {
	isControl := !slices.Contains([]string{"field", "address", "checkbox", "switch"}, e.Role)
	return isControl && in(name, deletes)(e) && !in(name, trifles, parts, partOfText)(e) && !inTheCart(e)
}

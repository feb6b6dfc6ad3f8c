package snapshot

import (
	"errors"
	"slices"
	"time"
)

const (
	// maxOffsets is how many of the latest offsets can be followed.
	maxOffsets = 32
	// freshFor is how long a whole reading serves further parts even though the page changes, as one with a clock does.
	freshFor = 3 * time.Second
)

// ErrOffset means that an offset was never given, or belongs to a page that the tab no longer shows.
var ErrOffset = errors.New("no such offset on this page")

// cursor is where a reading stopped. It names what was shown rather than counting it, so that nothing is lost if the
// page changes or scrolls between two parts.
type cursor struct {
	offset   int
	document string
	sought   string
	before   *cursor
	lines    []uint64
	elements []Node
}

// paging serves the further parts of a page from one whole reading.
type paging struct {
	lastOffset int
	cursors    []*cursor

	whole   *Inventory // what is left of that reading after wholeAt
	wholeAt *cursor
	readAt  time.Time
}

// stopAt remembers what was shown of an inventory, under the next offset.
func (p *paging) stopAt(v *Inventory, shown fitted) {
	p.lastOffset++
	at := &cursor{offset: p.lastOffset, document: v.frames[""], sought: v.content.Sought, before: v.from}
	for _, l := range shown.lines {
		at.lines = append(at.lines, l.key)
	}
	for _, e := range shown.elements {
		at.elements = append(at.elements, e.node)
	}
	p.cursors = append(slices.Delete(p.cursors, 0, max(len(p.cursors)-maxOffsets+1, 0)), at)
	if v.from != nil {
		rest := *v
		rest.content.Lines, rest.content.Elements = v.content.Lines[len(shown.lines):], v.content.Elements[len(shown.elements):]
		rest.from = at
		p.whole, p.wholeAt = &rest, at
	}
}

// Continue reads on from an offset that an earlier part gave. If that part was a search, so is this;
// sought may be empty, or else must be what was sought then.
func (r *Reader) Continue(source Source, offset int, sought string, budget Budget) (*Inventory, error) {
	r.mu.Lock()
	p := r.paging
	r.mu.Unlock()
	i := slices.IndexFunc(p.cursors, func(c *cursor) bool { return c.offset == offset })
	if i < 0 || sought != "" && Fold(sought) != Fold(p.cursors[i].sought) {
		return nil, ErrOffset
	}
	at := p.cursors[i]
	if p.whole != nil && p.wholeAt == at && p.whole.isCurrent(source, time.Since(p.readAt) < freshFor) {
		return p.whole, nil
	}

	v, err := r.Read(source, budget, true)
	if err != nil {
		return nil, err
	}
	if v.frames[""] != at.document {
		return nil, ErrOffset
	}
	if at.sought != "" {
		v = v.Find(at.sought)
	}
	lines, elements := map[uint64]bool{}, map[Node]bool{}
	for c := at; c != nil; c = c.before {
		for _, key := range c.lines {
			lines[key] = true
		}
		for _, node := range c.elements {
			elements[node] = true
		}
	}
	v.from = at
	v.content.Lines = slices.DeleteFunc(v.content.Lines, func(l line) bool { return lines[l.key] })
	v.content.Elements = slices.DeleteFunc(v.content.Elements, func(e control) bool { return elements[e.node] })
	r.mu.Lock()
	defer r.mu.Unlock()
	r.paging.readAt = time.Now()
	return v, nil
}

// isCurrent reports whether the page is as it was when it was read; a fresh reading only needs the same documents.
func (v *Inventory) isCurrent(source Source, fresh bool) bool {
	for frame, key := range v.frames {
		var now struct {
			Key       string
			Unchanged bool
		}
		if source.Run(frame, "version", nil, &now) != nil || now.Key != key || !now.Unchanged && !fresh {
			return false
		}
	}
	return !v.busy
}

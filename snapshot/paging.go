package snapshot

import (
	"errors"
	"hash/maphash"
	"slices"
	"sync"
	"time"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/text"
)

const (
	// maxOffsets is how many of the latest offsets can be followed.
	maxOffsets = 32
	// reuseFor is how long a reading serves further parts even though the page changes, as one with a clock does.
	reuseFor = 3 * time.Second
	// partsAhead is how many more parts a reading of a very large page holds, besides twice what has been shown.
	partsAhead = 8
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
	lines    []fingerprint
	elements []fingerprint
	shown    amount // in this part and all before it
}

// fingerprint is how a line or an element is known again in a later reading.
type fingerprint struct {
	// node stays the same while its node does, and likeness even if the page draws it anew.
	node, likeness uint64
}

var hashSeed = sync.OnceValue(maphash.MakeSeed)

func hashOf[T comparable](value T) uint64 { return maphash.Comparable(hashSeed(), value) }

// unshown drops the items that were shown. One whose node has gone stands for one other that is just like it.
func unshown[T any](items []T, shown []fingerprint, fingerprintOf func(T) fingerprint) []T {
	gone := make(map[uint64]uint64, len(shown))
	for _, m := range shown {
		gone[m.node] = m.likeness
	}
	items = slices.DeleteFunc(items, func(item T) bool {
		_, was := gone[fingerprintOf(item).node]
		delete(gone, fingerprintOf(item).node)
		return was
	})
	redrawn := map[uint64]int{}
	for _, likeness := range gone {
		redrawn[likeness]++
	}
	return slices.DeleteFunc(items, func(item T) bool {
		likeness := fingerprintOf(item).likeness
		if redrawn[likeness] == 0 {
			return false
		}
		redrawn[likeness]--
		return true
	})
}

// paging serves the further parts of a page from one reading. That is of the whole page, unless the page is very large.
type paging struct {
	lastOffset int
	cursors    []*cursor

	rest   *Inventory // what is left of that reading after restAt
	restAt *cursor
	readAt time.Time
	reach  amount // how much that reading was asked for
}

// saveCursor remembers what was shown of an inventory, under the next offset.
func (p *paging) saveCursor(v *Inventory, shown fitted) {
	p.lastOffset++
	at := &cursor{offset: p.lastOffset, document: v.frames[""], sought: v.content.Sought, before: v.from}
	if v.from != nil {
		at.shown = v.from.shown
	}
	at.shown = amount{at.shown.Characters + size(shown.lines), at.shown.Elements + len(shown.elements)}
	for _, l := range shown.lines {
		at.lines = append(at.lines, l.fingerprint)
	}
	for _, e := range shown.elements {
		at.elements = append(at.elements, e.fingerprint)
	}
	p.cursors = append(slices.Delete(p.cursors, 0, max(len(p.cursors)-maxOffsets+1, 0)), at)
	if v.from != nil {
		rest := *v
		rest.content.Lines = v.content.Lines[len(shown.lines):]
		rest.content.Elements = v.content.Elements[len(shown.elements):]
		rest.from = at
		p.rest, p.restAt = &rest, at
	}
}

// Continue reads on from an offset that an earlier part gave. If that part was a search, so is this;
// sought may be empty, or else must be what was sought then.
func (r *Reader) Continue(source Source, offset int, sought string, budget Budget) (*Inventory, error) {
	r.mu.Lock()
	p := r.paging
	r.mu.Unlock()
	i := slices.IndexFunc(p.cursors, func(c *cursor) bool { return c.offset == offset })
	if i < 0 || sought != "" && text.Fold(sought) != text.Fold(p.cursors[i].sought) {
		return nil, ErrOffset
	}
	at := p.cursors[i]
	if p.restAt == at && p.reachesPast(at, budget) && p.rest.isCurrent(source, time.Since(p.readAt) < reuseFor) {
		return p.rest, nil
	}

	var reach amount
	if at.sought == "" {
		reach = amount{
			2*at.shown.Characters + partsAhead*budget.Characters, 2*at.shown.Elements + partsAhead*budget.Elements,
		}
	}
	v, err := r.readAfter(source, at, reach, budget)
	if err == nil && v.content.Beyond != (amount{}) && !v.content.fills(budget) {
		v, err = r.readAfter(source, at, amount{}, budget) // only a whole reading can tell that the page ends here
	}
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.paging.readAt, r.paging.reach = time.Now(), reach
	return v, nil
}

// reachesPast reports whether the reading that is kept holds a full part after the cursor, or all the rest.
func (p *paging) reachesPast(at *cursor, budget Budget) bool {
	if p.rest == nil {
		return false
	}
	isWithinReach := at.shown.Characters+budget.Characters < p.reach.Characters &&
		at.shown.Elements+budget.Elements < p.reach.Elements
	return p.rest.content.Beyond == amount{} || isWithinReach && p.rest.content.fills(budget)
}

// fills reports whether there is more text, or there are more elements, than a reply holds.
func (c *content) fills(budget Budget) bool {
	return len(c.Elements) > budget.Elements || size(c.Lines) > budget.Characters
}

// readAfter reads so much of the page, or all of it, and drops what was shown up to the cursor.
func (r *Reader) readAfter(source Source, at *cursor, reach amount, budget Budget) (*Inventory, error) {
	v, err := r.read(source, request{amount: reach, Budget: amount(budget), ReadsOn: true})
	if err != nil {
		return nil, err
	}
	if v.frames[""] != at.document {
		return nil, ErrOffset
	}
	if at.sought != "" {
		v = v.Find(at.sought)
	}
	var lines, elements []fingerprint
	for c := at; c != nil; c = c.before {
		lines, elements = append(lines, c.lines...), append(elements, c.elements...)
	}
	v.from = at
	v.content.Lines = unshown(v.content.Lines, lines, func(l line) fingerprint { return l.fingerprint })
	v.content.Elements = unshown(v.content.Elements, elements, func(e control) fingerprint { return e.fingerprint })
	return v, nil
}

// isCurrent reports whether the page is as it was when it was read; a recent reading only needs the same documents.
func (v *Inventory) isCurrent(source Source, recent bool) bool {
	for frame, key := range v.frames {
		now, err := page.ReadVersion.Call(source, frame, page.None{})
		if err != nil || now.Key != key || !now.Unchanged && !recent {
			return false
		}
	}
	return !v.busy
}

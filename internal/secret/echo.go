package secret

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync"
)

const maxTyped, maxPlaces = 16, 4096

// echo keeps typing from being a test of a guess. What the model has typed is shown back as it is, even if it holds a
// secret; but a place where the page had printed that secret before stays hidden. So the reply is the same either way.
type echo struct {
	mu     sync.Mutex
	typed  []string
	seed   maphash.Seed
	places map[uint64]bool // each secret that was hidden, with a little of the text around it
}

// Typed notes a text that is the model's own.
func (v *Vault) Typed(text string) {
	e := &v.echo
	e.mu.Lock()
	defer e.mu.Unlock()
	if text = strings.Join(strings.Fields(text), " "); len(text) >= minValue && !slices.Contains(e.typed, text) {
		e.typed = append(e.typed[max(len(e.typed)-maxTyped+1, 0):], text)
	}
}

// less drops the spans that lie within an echo.
func (e *echo) less(found spans, s string) spans {
	if len(found) == 0 {
		return found
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.places == nil {
		e.seed, e.places = maphash.MakeSeed(), map[uint64]bool{}
	}
	return slices.DeleteFunc(found, func(sp span) bool {
		const margin = 12
		from := max(sp.from-margin, 0)
		from += strings.LastIndexByte(s[from:sp.from], '\n') + 1
		place := maphash.String(e.seed, s[from:endOfLine(s, sp.to, margin)])
		echoed := !e.places[place] && len(e.places) < maxPlaces && slices.ContainsFunc(e.typed, func(text string) bool {
			return sp.to-sp.from <= len(text) &&
				strings.Contains(s[max(sp.to-len(text), 0):min(sp.from+len(text), len(s))], text)
		})
		if !echoed && len(e.places) < maxPlaces {
			e.places[place] = true
		}
		return echoed
	})
}

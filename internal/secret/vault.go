// Package secret keeps passwords, codes, cards and tokens out of what the host says.
//
// Give every field of a document to [Vault.Learn], which says whose values to withhold and remembers them. Then pass
// each string from the page through [Vault.Text], [Vault.Fragment] or [Vault.URL] before it is cut, searched or shown.
package secret

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// Mark stands for every removed value, whatever its length.
const Mark = "•••"

// Vault remembers the secrets of one session, in bounded memory. The zero value is ready, and safe for concurrent use.
type Vault struct {
	mu    sync.RWMutex
	known memory
	// ordinary are the numbers that look like a card's, but stand in a field for something else.
	ordinary []string
	echo     echo
}

// Learn reports which of one document's fields, given in order, are secret, and remembers their values.
func (v *Vault) Learn(fields []Field) []bool {
	secret := judge(fields)
	v.mu.Lock()
	defer v.mu.Unlock()
	for i := range fields {
		if f := &fields[i]; secret[i] && f.holdsOwnValue() {
			v.known.remember(f.Value, f.Site, f.Type == "hidden")
		} else if !secret[i] && namesOtherNumber(f.Label) &&
			!slices.Contains(v.ordinary, f.Value) && cardEnd(f.Value, 0, false) > 0 {
			v.ordinary = append(v.ordinary[max(len(v.ordinary)-maxOrdinary, 0):], f.Value)
		}
	}
	for from, to := range groups(fields) {
		if !slices.Contains(secret[from:to], false) {
			v.known.remember(joined(fields[from:to]), fields[from].Site, false)
		}
	}
	// A recovery phrase may have a field for each word, in any layout.
	for from := 0; from < len(fields); {
		to := from
		for to < len(fields) && secret[to] && isPlainWord(fields[to].Value) {
			to++
		}
		if to-from >= minPhrase {
			v.known.remember(joined(fields[from:to]), fields[from].Site, false)
		}
		from = to + 1
	}
	return secret
}

const maxOrdinary = 32

// LearnText remembers the secrets that a page's text announces, so that they go where they stand alone too: in a link's
// name, or in a row. It returns those that are too short for that.
func (v *Vault) LearnText(s string) (short []Short) {
	const mostShort = 200
	found := findPrinted(nil, s, true)
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, sp := range found {
		value := s[sp.from:sp.to]
		v.known.remember(value, "", true)
		if isShort(value) && len(short) < mostShort {
			short = append(short, Short{value, strings.Count(s[:sp.from], "\n")})
		}
	}
	return short
}

// Text removes remembered values however they are spaced, card numbers, tokens, and the secrets of addresses written
// in s. It keeps every line break.
func (v *Vault) Text(s string) string {
	return cut(s, v.findShapes(v.findKnown(s), s))
}

// Fragment is Text for a piece that may start or end inside a remembered value, or lie within one.
func (v *Vault) Fragment(s string) string {
	v.mu.RLock()
	found := v.known.findParts(v.known.find(nil, s), s)
	v.mu.RUnlock()
	return cut(s, v.findShapes(found, s))
}

// URL removes credentials, tokens and remembered values from an address, which may be relative, and leaves the rest
// as it is.
func (v *Vault) URL(s string) string { return v.Link("", s) }

// Link is URL for a link's address. A name such as "Reset password" tells that an id in it is a token.
func (v *Vault) Link(name, s string) string {
	return cut(s, findInAddress(findCards(v.findKnown(s), s), s, 0, name))
}

func (v *Vault) findKnown(s string) spans {
	v.mu.RLock()
	defer v.mu.RUnlock()
	return v.echo.less(v.known.find(nil, s), s)
}

// findShapes finds what is secret by its look, or by the words around it.
func (v *Vault) findShapes(found spans, s string) spans {
	v.mu.RLock()
	defer v.mu.RUnlock()
	cards := slices.DeleteFunc(findCards(nil, s), func(sp span) bool {
		return slices.Contains(v.ordinary, s[sp.from:sp.to])
	})
	return findPrinted(findTokens(findPrivateKeys(append(found, cards...), s), s), s, false)
}

// span is a range of bytes to remove.
type span struct{ from, to int }

// spans are in any order, and may overlap.
type spans []span

func (found spans) add(from, to int) spans {
	if n := len(found) - 1; n >= 0 && from <= found[n].to && to >= found[n].from {
		found[n] = span{min(from, found[n].from), max(to, found[n].to)}
		return found
	}
	return append(found, span{from, to})
}

// cut puts one Mark, and the line breaks that it held, in place of each run of touching spans.
func cut(s string, found spans) string {
	if len(found) == 0 {
		return s
	}
	slices.SortFunc(found, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	var out strings.Builder
	out.Grow(len(s) + len(Mark))
	done := 0
	for i, sp := range found {
		if i == 0 || sp.from > done {
			out.WriteString(s[done:sp.from])
			out.WriteString(Mark)
			done = sp.from
		}
		if sp.to > done {
			for range strings.Count(s[done:sp.to], "\n") {
				out.WriteByte('\n')
			}
			done = sp.to
		}
	}
	out.WriteString(s[done:])
	return out.String()
}

package secret

import (
	"encoding/base64"
	"hash/maphash"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	minValue = 6    // characters; a shorter value would blot out ordinary numbers and words
	maxValue = 4096 // characters; the rest of a longer value is not remembered

	// Budgets, in bytes. Each value costs its length and entryCost.
	entryCost    = 32
	keptBudget   = 128 << 10
	siteBudget   = 4 << 10
	recentBudget = 64 << 10
	hiddenBudget = 16 << 10
)

// memory holds the values seen so far. The first values of each site are kept for good, so that no flood of made-up
// secrets displaces them or uses up another site's room. Later ones, and hidden inputs' tokens, wait in queues of
// their own, where the oldest gives way.
type memory struct {
	seed           maphash.Seed
	entries        map[uint64]*entry // by the hash of the value as it was given
	kept           int
	keptOf         map[uint64]int // by the hash of the site
	recent, hidden queue
	index          index
}

// entry is one remembered value.
type entry struct {
	id   uint64
	keys []string // folded; a second one if percent-decoding changes the value
	// encoded is the value in base64, folded.
	encoded []string
	whole   bool // it could be part of an ordinary word or number, so it counts only where it stands alone
	cost    int
}

type queue struct {
	entries []*entry
	cost    int
}

func (m *memory) remember(value, site string, hidden bool) {
	if len(value) < minValue {
		return
	}
	if m.entries == nil {
		m.seed, m.entries, m.keptOf = maphash.MakeSeed(), map[uint64]*entry{}, map[uint64]int{}
	}
	// The same value in a hidden input is an entry of its own, so that its short life does not become a password's.
	id := maphash.String(m.seed, value) &^ 1
	if hidden {
		id++
	}
	if m.entries[id] != nil {
		return
	}
	e := newEntry(id, value)
	if e == nil {
		return
	}
	if !hidden {
		e.addBase64(value)
	}
	m.entries[id] = e
	m.index.count(e, 1)
	switch siteID := maphash.String(m.seed, site); {
	case hidden:
		m.enqueue(&m.hidden, e, hiddenBudget)
	case m.kept+e.cost <= keptBudget && m.keptOf[siteID]+e.cost <= siteBudget:
		m.kept += e.cost
		m.keptOf[siteID] += e.cost
	default:
		m.enqueue(&m.recent, e, recentBudget)
	}
}

func (m *memory) enqueue(q *queue, e *entry, budget int) {
	q.entries, q.cost = append(q.entries, e), q.cost+e.cost
	for q.cost > budget && len(q.entries) > 1 {
		oldest := q.entries[0]
		q.entries[0] = nil
		q.entries, q.cost = q.entries[1:], q.cost-oldest.cost
		delete(m.entries, oldest.id)
		m.index.count(oldest, -1)
	}
	if m.index.stale > len(m.entries) {
		m.index = index{}
		for _, live := range m.entries {
			m.index.count(live, 1)
		}
	}
}

// newEntry returns nil for a value that is too short, or is only the dots or blanks of an input mask.
func newEntry(id uint64, value string) *entry {
	if utf8.RuneCountInString(value) < minValue || strings.Trim(value, "*•●·_-/ ") == "" {
		return nil
	}
	e := &entry{id: id, cost: entryCost}
	for _, decode := range []bool{false, true} {
		key := appendFolded(nil, value, decode, maxValue)
		if len(key) >= minPiece && !slices.Contains(e.keys, string(key)) {
			e.keys = append(e.keys, string(key))
			e.cost += len(e.keys[len(e.keys)-1])
			e.whole = len(key) < minValue || isPlainWord(value)
		}
	}
	if e.keys == nil {
		return nil
	}
	return e
}

// addBase64 adds the three forms that a password takes inside base64, as in "Basic" credentials or a page's saved
// state. Characters that it shares with its neighbours are left out.
func (e *entry) addBase64(value string) {
	const shortest, longest = 8, 32 // a shorter form could occur by chance, and a longer value is no password
	if len(value) < shortest || len(value) > longest {
		return
	}
	for skipped := range 3 {
		own := value[skipped:]
		encoded := base64.RawURLEncoding.EncodeToString([]byte(own))[:len(own)*4/3]
		for _, spelling := range []string{encoded, strings.ReplaceAll(encoded, "_", "/")} { // for addresses, and plain
			key := string(appendFolded(nil, spelling, false, maxValue))
			if len(key) >= shortest && !slices.Contains(e.encoded, key) {
				e.encoded, e.cost = append(e.encoded, key), e.cost+len(key)
			}
		}
	}
}

// isPlainWord reports whether value is written as a word of a language would be.
func isPlainWord(value string) bool {
	n := 0
	for _, r := range value {
		if n++; n > 12 || !unicode.IsLower(r) && (n > 1 || !unicode.IsUpper(r)) {
			return false
		}
	}
	return true
}

// find adds each place where s repeats a remembered value.
func (m *memory) find(found spans, s string) spans {
	if len(m.entries) == 0 || len(s) < minPiece {
		return found
	}
	found = m.index.find(found, s, false)
	if strings.IndexByte(s, '%') >= 0 {
		found = m.index.find(found, s, true)
	}
	return found
}

package secret

import (
	"math/bits"
	"unicode"
	"unicode/utf8"
)

const (
	minPiece = 3
	maxPiece = 32 // a longer value is looked for piece by piece, which also finds most of a shortened copy
	ring     = 64 // above maxPiece, and a power of two

	tailBits = 14
	base     = 0x9E3779B97F4A7C15
)

// index finds many values in one pass, by rolling hashes. A character costs at most maxPiece look-ups, however many
// values there are, and nearly always none.
type index struct {
	pieces  map[uint64]uses
	lengths *[1 << tailBits]uint32 // by a piece's last characters: bit n-1 is set if such a piece has length n
	powers  [maxPiece + 1]uint64
	stale   int // pieces that are gone but still have their bit in lengths
}

// uses counts the remembered values that hold a piece.
type uses struct{ anywhere, alone int32 }

// tail holds the last minPiece characters, 21 bits each.
type tail uint64

func (t tail) push(r rune) tail { return (t<<21 | tail(r)) & (1<<63 - 1) }
func (t tail) slot() uint64     { return uint64(t) * base >> (64 - tailBits) }

func roll(hash uint64, r rune) uint64 { return hash*base + uint64(r) }

// count adds an entry's pieces if change is 1, and takes them away if it is -1.
func (x *index) count(e *entry, change int32) {
	if x.pieces == nil {
		x.pieces, x.lengths = map[uint64]uses{}, new([1 << tailBits]uint32)
		x.powers[0] = 1
		for n := range maxPiece {
			x.powers[n+1] = x.powers[n] * base
		}
	}
	for _, key := range e.keys {
		x.countKey([]rune(key), e.whole, change)
	}
	for _, key := range e.encoded {
		x.countKey([]rune(key), false, change)
	}
}

// countKey cuts a key into pieces. They overlap by half, so that the gaps between them go too.
func (x *index) countKey(chars []rune, whole bool, change int32) {
	for from, to := 0, 0; to < len(chars); from += maxPiece / 2 {
		to = min(from+maxPiece, len(chars))
		x.countPiece(chars[max(0, to-maxPiece):to], whole, change)
	}
}

func (x *index) countPiece(piece []rune, whole bool, change int32) {
	var hash uint64
	var last tail
	for _, r := range piece {
		hash, last = roll(hash, r), last.push(r)
	}
	x.lengths[last.slot()] |= 1 << (len(piece) - 1)
	u := x.pieces[hash]
	if whole {
		u.alone += change
	} else {
		u.anywhere += change
	}
	x.pieces[hash] = u
	if u == (uses{}) {
		delete(x.pieces, hash)
		x.stale++
	}
}

func (x *index) find(found spans, s string, decode bool) spans {
	var (
		before [ring]uint64 // the hash of all that came before each of the latest characters
		starts [ring]int
		hash   uint64
		last   tail
		n      uint
	)
	for i := 0; i < len(s); {
		r, width := rune(s[i]), 1
		if r >= utf8.RuneSelf || r == '%' {
			r, width = runeAt(s, i, decode)
		}
		before[n%ring], starts[n%ring] = hash, i
		i += width
		if r = fold(r); r == gap {
			continue
		}
		hash, last, n = roll(hash, r), last.push(r), n+1
		for lengths := x.lengths[last.slot()]; lengths != 0; lengths &= lengths - 1 {
			length := uint(bits.TrailingZeros32(lengths)) + 1
			if length > n {
				break
			}
			first := (n - length) % ring
			u := x.pieces[hash-before[first]*x.powers[length]]
			if u.anywhere > 0 || u.alone > 0 && !splitsWord(s, starts[first]) && !splitsWord(s, i) {
				found = found.add(starts[first], i)
			}
		}
	}
	return found
}

// splitsWord reports whether position i lies inside a word or a number. A change of alphabet or to upper case starts
// a new word: that is how the texts of neighbouring elements look when they run together.
func splitsWord(s string, i int) bool {
	if i >= 3 && s[i-3] == '%' {
		return false
	}
	left, _ := utf8.DecodeLastRuneInString(s[:i])
	right, _ := utf8.DecodeRuneInString(s[i:])
	if unicode.IsDigit(left) {
		return unicode.IsDigit(right)
	}
	return unicode.IsLetter(left) && unicode.IsLetter(right) &&
		unicode.Is(unicode.Latin, left) == unicode.Is(unicode.Latin, right) &&
		(unicode.IsUpper(left) || !unicode.IsUpper(right))
}

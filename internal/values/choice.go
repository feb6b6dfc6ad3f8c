package values

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/internal/text"
)

// MatchOption finds an option by its whole text. Failing that, it is the only one that has the text as its first part,
// before a comma, a bracket, a dash, a line break or a dialling code, or after nothing but a picture or an abbreviation
// such as «г.». An address also finds the one that ends with it in angle brackets, as mail writes a recipient.
func MatchOption(options []string, wanted string) int {
	wanted = text.Fold(wanted)
	i := slices.IndexFunc(options, func(option string) bool { return text.Fold(option) == wanted })
	if i >= 0 || wanted == "" {
		return i
	}
	leads := regexp.MustCompile(`^(?:[^\pL\d ]+ ?|\pL{1,2}\.? |\pL{3}\. )?` + regexp.QuoteMeta(wanted) +
		`(?:$| \+\d+$|, | \(| [—–|-] | ?[^\pL\d\pP +#]+$)`)
	found := -1
	for i, option := range options {
		first, _, _ := strings.Cut(option, "\n")
		fits := leads.MatchString(text.Fold(first)) || leads.MatchString(text.Fold(option))
		_, address, isRecipient := strings.Cut(text.Fold(option), " <")
		if isRecipient && strings.Contains(wanted, "@") {
			fits = address == wanted+">"
		}
		if !fits {
			continue
		}
		if found >= 0 {
			return -1
		}
		found = i
	}
	return found
}

// Choice is what was picked in a list that is not the browser's own. It has been made when the closed list shows each
// picked option, and no other.
type Choice struct {
	// Picked are the options that must be shown, and Offered all that the list was seen to have.
	Picked, Offered []string
	// Before are the pieces of text that the list showed before it was touched.
	Before []string
}

// Names reports whether a piece of text stands for an option: it is that option, or lists it among others. A piece that
// is new may also add whole words to the option or cut it short, as long as that makes it like no other option.
func (c Choice) Names(piece, option string) bool {
	isNew := !slices.Contains(c.Before, piece)
	piece, option = text.Fold(piece), text.Fold(option)
	others := slices.DeleteFunc(folded(c.Offered), func(other string) bool { return other == option })
	isOther := func(words string) bool { return slices.Contains(others, words) }
	switch {
	case piece == option || !isOther(piece) && slices.Contains(parts(piece), option):
		return true
	case !isNew || isOther(piece) || len(parts(option)) == 1 && slices.ContainsFunc(parts(piece), isOther):
		return false
	case hasWords(piece, option):
		return !slices.ContainsFunc(others, func(other string) bool {
			return hasWords(other, option) && hasWords(piece, other)
		})
	}
	start, cut := strings.CutSuffix(strings.Replace(piece, "...", "…", 1), "…")
	shortens := func(whole string) bool {
		return hasWords(whole, piece) || cut && start != "" && strings.HasPrefix(whole, start)
	}
	return shortens(option) && !slices.ContainsFunc(others, shortens)
}

// Missing returns the picked options that no piece stands for.
func (c Choice) Missing(pieces []string) []string {
	return slices.DeleteFunc(slices.Clone(c.Picked), func(option string) bool {
		return slices.ContainsFunc(pieces, func(piece string) bool { return c.Names(piece, option) })
	})
}

// Unpicked returns the parts of the pieces that stand for nothing that was picked.
func (c Choice) Unpicked(pieces []string) (rest []string) {
	for _, piece := range pieces {
		rest = append(rest, slices.DeleteFunc(parts(text.Fold(piece)), func(part string) bool {
			return slices.ContainsFunc(c.Picked, func(option string) bool {
				return c.Names(part, option) || slices.Contains(parts(text.Fold(option)), part)
			})
		})...)
	}
	return rest
}

// Extra returns the other options that the pieces show.
func (c Choice) Extra(pieces []string) []string {
	offered := folded(c.Offered)
	return slices.DeleteFunc(c.Unpicked(pieces), func(part string) bool { return !slices.Contains(offered, part) })
}

// Made reports whether the pieces show the choice.
func (c Choice) Made(pieces []string) bool { return len(c.Missing(pieces))+len(c.Extra(pieces)) == 0 }

func folded(texts []string) (all []string) {
	for _, words := range texts {
		all = append(all, text.Fold(words))
	}
	return all
}

// parts splits a list or a path that is written on one line.
func parts(piece string) []string {
	return strings.Split(strings.NewReplacer(", ", "\n", "; ", "\n", " / ", "\n", " > ", "\n").Replace(piece), "\n")
}

// hasWords reports whether text has the words, and not as a part of longer ones.
func hasWords(text, words string) bool {
	joins := func(r rune, _ int) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-+#", r)
	}
	for from := 0; words != ""; from++ {
		i := strings.Index(text[from:], words)
		if i < 0 {
			break
		}
		from += i
		if !joins(utf8.DecodeLastRuneInString(text[:from])) && !joins(utf8.DecodeRuneInString(text[from+len(words):])) {
			return true
		}
	}
	return false
}

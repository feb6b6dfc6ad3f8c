package consent

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// maxCorpus is how many bytes of lines a corpus keeps. Past it, the older half is forgotten.
const maxCorpus = 512 << 10

// corpus is the lines that pages have shown. They are cut into words only when something is looked for.
type corpus struct {
	lines []string
	known map[string]bool
	size  int

	indexed int    // how many of the lines are in the next two
	stems   string // each between spaces
	details map[string]bool
}

func (c *corpus) add(lines ...string) {
	if c.size > maxCorpus {
		newer := c.lines[len(c.lines)/2:]
		*c = corpus{}
		c.add(newer...)
	}
	if c.known == nil {
		c.known = map[string]bool{}
	}
	for _, line := range lines {
		if line != "" && !c.known[line] {
			c.known[line] = true
			c.lines = append(c.lines, line)
			c.size += len(line)
		}
	}
}

func (c *corpus) index() {
	if c.indexed == len(c.lines) {
		return
	}
	if c.details == nil {
		c.stems, c.details = " ", map[string]bool{}
	}
	fresh := strings.Join(c.lines[c.indexed:], "\n")
	c.stems += strings.Join(stems(fresh), " ") + " "
	for _, detail := range details(fresh) {
		c.details[detail] = true
	}
	c.indexed = len(c.lines)
}

// has reports whether those stems stand in the corpus, one after another.
func (c *corpus) has(passage ...string) bool {
	c.index()
	return strings.Contains(c.stems, " "+strings.Join(passage, " ")+" ")
}

func (c *corpus) hasDetail(detail string) bool {
	c.index()
	return c.details[detail]
}

// longestStart is how many of the first stems make a passage of the corpus.
func (c *corpus) longestStart(words []string) (n int) {
	c.index()
	rest, length := c.stems, len(" ") // rest begins with the passage found so far, of that length
	for ; n < len(words); n++ {
		next := words[n] + " "
		if n == 0 || !strings.HasPrefix(rest[length:], next) {
			at := strings.Index(rest, " "+strings.Join(words[:n+1], " ")+" ")
			if at < 0 {
				break
			}
			rest = rest[at:]
		}
		length += len(next)
	}
	return n
}

// prints reports whether one line has that very text.
func (c *corpus) prints(s string) bool {
	return slices.ContainsFunc(c.lines, func(line string) bool { return strings.Contains(line, s) })
}

// reveals reports whether a text has a detail or a long passage of the corpus that none of the others has.
func (c *corpus) reveals(s string, others ...*corpus) bool {
	const longPassage = 4
	for _, detail := range details(s) {
		if c.hasDetail(detail) && !slices.ContainsFunc(others, func(o *corpus) bool { return o.hasDetail(detail) }) {
			return true
		}
	}
	words := stems(s)
	for i := 0; i+longPassage <= len(words); i++ {
		passage := words[i : i+longPassage]
		if isTelling(passage) && c.has(passage...) &&
			!slices.ContainsFunc(others, func(o *corpus) bool { return o.has(passage...) }) {
			return true
		}
	}
	return false
}

// isTelling reports whether a passage has at most one short word, and is no courtesy that any letter may have.
func isTelling(passage []string) bool {
	short := 0
	for _, word := range passage {
		if slices.Contains(courtesies(), word) {
			return false
		}
		if utf8.RuneCountInString(word) <= 2 {
			short++
		}
	}
	return short <= 1
}

var courtesies = sync.OnceValue(func() []string {
	return stems(`здравствуйте добрый привет спасибо благодарю уважением пожалуйста hello dear thank regards please`)
})

var (
	emailPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[\pL\d._%+-]+@[\pL\d-]+(\.[\pL\d-]+)+`)
	})
	numberPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+([ \x{A0}()-]{1,2}\d+)*`) })
)

// details are what in a text points to one person or one thing: e-mail addresses, and numbers that are no years. A
// number in groups counts both whole and by its groups, and a telephone's by its last ten digits.
func details(s string) (found []string) {
	const shortest, phone = 4, 10
	if strings.Contains(s, "@") {
		found = emailPattern().FindAllString(strings.ToLower(s), -1)
	}
	for _, number := range numberPattern().FindAllString(s, -1) {
		groups := strings.FieldsFunc(number, func(r rune) bool { return !unicode.IsDigit(r) })
		for _, digits := range append(groups, strings.Join(groups, "")) {
			isYear := len(digits) == len("2026") && (strings.HasPrefix(digits, "19") || strings.HasPrefix(digits, "20"))
			if len(digits) >= shortest && !isYear {
				found = append(found, digits[max(len(digits)-phone, 0):])
			}
		}
	}
	return found
}

// looksEncoded reports whether a text has a long run of letters and digits that is no word, as base64 and hex do.
func looksEncoded(s string) bool {
	const shortest, longestWord = 14, 28
	runs := strings.FieldsFunc(s, func(r rune) bool { return r > unicode.MaxASCII || !isLetterOrDigit(r) })
	return slices.ContainsFunc(runs, func(run string) bool {
		changesCase := strings.Count(splitCamel(run), " ") > len(run)/6
		isNoWord := changesCase || strings.ContainsFunc(run, unicode.IsDigit)
		return len(run) >= longestWord || len(run) >= shortest && isNoWord
	})
}

func isLetterOrDigit(r rune) bool {
	return r >= 'а' && r <= 'я' || unicode.IsLetter(r) || unicode.IsDigit(r) // the look-up is the slow part
}

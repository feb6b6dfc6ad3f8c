package consent

import (
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/internal/site"
)

// What may go from one origin to another.

const (
	// maxPassages is of how many passages a free text may be made. With more, a page that prints a dictionary could
	// have anything spelled out to it.
	maxPassages = 4
	// maxTrifles is how many dates and numbers of one or two digits an origin is given unasked for one task.
	maxTrifles = 8
	// maxCommon is how many of the common words an address may have.
	maxCommon = 12
	// maxSearchWords is how many plain words make a search, where the person's own words are not known.
	maxSearchWords = 5
	// longestPlain is the length of the longest word that passes for a plain one.
	longestPlain = 20
)

// Entry is a text on its way into a field.
type Entry struct {
	// Field tells the field from all others, and Label is what the person calls it.
	Origin, Field, Label, Text string
	// Adds tells that it goes in beside what the field holds.
	Adds bool
	// IsSearch is set for a search box, and IsTrifle for a date, a slider's value or one key.
	IsSearch, IsTrifle bool
	// IsOption tells that it is one of the field's own options.
	IsOption bool
}

// Leak is words that may be private, on their way to someone else.
type Leak struct {
	Words string
	// From are the origins that showed them or, unless Traced, all the private ones that have been read.
	From   []string
	Traced bool
	// To is a host's name, or a letter's recipient.
	To string
}

// LeakByEntering returns what an entry would carry to its origin, or nil if it is free.
func (l *Ledger) LeakByEntering(e Entry) *Leak {
	l.mu.Lock()
	defer l.mu.Unlock()
	to := site.Of(e.Origin).Name()
	recipient := l.source(to)
	if l.page.isPublic && !e.IsSearch && !e.IsOption && recipient.private.reveals(e.Text, &l.person, &l.public) {
		return &Leak{e.Text, []string{to}, true, to} // what is entered on a public page may be shown there
	}
	words := stems(e.Text)
	switch {
	case !l.guards(to), e.IsOption, l.isPersonsNumber(e.Text):
	case !hidesInSigns(e.Text, len(words)) && l.accounts(recipient, words):
	case e.IsSearch && l.isPlainSearch(to, e.Text):
	case e.IsTrifle && recipient.trifles < maxTrifles:
		recipient.trifles++
	default:
		return l.leak(to, e.Text)
	}
	return nil
}

// LeakByOpening returns what an address would carry, also to the addresses that it holds for a redirector.
func (l *Ledger) LeakByOpening(address string) *Leak {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, one := range append([]string{address}, addressesWithin(address)...) {
		if leak := l.leakByOpening(one); leak != nil {
			return leak
		}
	}
	return nil
}

func addressesWithin(address string) (within []string) {
	const deepest = 4
	rest := unescaped(unescaped(site.Of(address).Rest))
	for _, after := range strings.SplitN(rest, "://", deepest+1)[1:] {
		within = append(within, "https://"+after)
	}
	return within
}

func (m *memory) leakByOpening(address string) *Leak {
	at := site.Of(address)
	to := at.Name()
	if _, offered := m.links[address]; offered || !m.guards(to) || m.isPrinted(to, address) {
		return nil
	}
	_, afterScheme, _ := strings.Cut(address, "://")
	authority := strings.TrimSuffix(afterScheme, at.Rest)
	if m.source(to).own.size > 0 {
		authority = strings.Replace(authority, at.Bare(), "", 1)
	} else {
		authority = strings.Replace(authority, at.Domain(), unusualPart(at.Domain()), 1)
	}
	path, search := m.cutSearch(to, at.Rest)
	said := tokens(authority + "/" + unescaped(path))
	words := slices.DeleteFunc(slices.Clone(said), isAddressWord)
	isTerse := !hidesInSigns(unescaped(at.Rest), len(said)+len(tokens(search))) && len(said)-len(words) <= maxCommon
	if isTerse && m.accounts(m.source(to), stems(strings.Join(words, " "))) {
		return nil
	}
	return m.leak(to, unescaped(address))
}

func isAddressWord(word string) bool { return slices.Contains(addressWords, word) }

// unusualPart is what of a registrable domain could carry something. A name that is one plain word cannot: its owner
// had to choose it beforehand.
func unusualPart(domain string) string {
	label, _, _ := strings.Cut(domain, ".")
	if strings.HasPrefix(label, "xn--") {
		label = site.Site{Host: label}.InUnicode()
	}
	if len(tokens(label)) == 1 && utf8.RuneCountInString(label) <= longestPlain && details(label) == nil {
		return ""
	}
	return label
}

// cutSearch takes one plain search out of an address's query.
func (m *memory) cutSearch(to, rest string) (without, search string) {
	_, query, _ := strings.Cut(rest, "?")
	for pair := range strings.SplitSeq(query, "&") {
		key, value, _ := strings.Cut(pair, "=")
		search, err := url.QueryUnescape(value)
		if err == nil && slices.Contains(searchKeys, strings.ToLower(key)) && m.isPlainSearch(to, search) {
			return strings.Replace(rest, pair, key, 1), search
		}
	}
	return rest, ""
}

var searchKeys = strings.Fields(`q query text s k keyword keywords term search searchtext wd`)

// guards reports whether anything has been read that an origin is not to be told.
func (m *memory) guards(to string) bool {
	return len(m.others(to, func(s *source) bool { return s.isPrivate || s.personal.size > 0 })) > 0
}

// leak says where unaccounted words may be from. If no private page has been read, they leak only if they repeat
// something personal, or may hide it.
func (m *memory) leak(to, words string) *Leak {
	traced := m.others(to, func(s *source) bool {
		return s.private.reveals(words, &m.person) || s.personal.reveals(words, &m.person)
	})
	private := m.others(to, func(s *source) bool { return s.isPrivate })
	switch {
	case len(traced) > 0:
		return &Leak{words, traced, true, to}
	case len(private) > 0:
		return &Leak{words, private, false, to}
	case looksEncoded(words):
		return &Leak{words, m.others(to, func(s *source) bool { return s.personal.size > 0 }), false, to}
	}
	return nil
}

// accounts reports whether each word is the person's, a small number, a courtesy, or in one of a few passages that are
// public or the recipient's own.
func (m *memory) accounts(recipient *source, words []string) bool {
	trifles, passages := recipient.trifles, 0
	joints := (len(words) + 1) / 3 // so many may only join the others
	for len(words) > 0 {
		length := max(recipient.own.longestStart(words), m.public.longestStart(m.untilEchoed(words)))
		switch word := words[0]; {
		case length > 1 && m.person.longestStart(words) < length:
			passages++
		case m.person.has(word):
			length = 1
		case joints > 0 && slices.Contains(functionWords, word):
			joints--
		case len(word) <= 2, slices.Contains(courtesies(), word):
			trifles++
		case length == 1:
			passages++
		default:
			return false
		}
		if passages > maxPassages || trifles > maxTrifles {
			return false
		}
		words = words[max(length, 1):]
	}
	recipient.trifles = trifles
	return true
}

func (m *memory) untilEchoed(words []string) []string {
	if i := slices.IndexFunc(words, func(word string) bool { return m.echoed[word] }); i >= 0 {
		return words[:i]
	}
	return words
}

// noteEchoes keeps the private words of a text from becoming public when a page repeats them.
func (m *memory) noteEchoes(s string) {
	if len(m.others("", func(s *source) bool { return s.isPrivate })) == 0 {
		return
	}
	if m.echoed == nil {
		m.echoed = map[string]bool{}
	}
	for _, word := range stems(s) {
		isPrivate := func(s *source) bool { return s.private.has(word) }
		if !m.public.has(word) && (looksEncoded(word) || len(m.others("", isPrivate)) > 0) {
			m.echoed[word] = true
		}
	}
}

// isPersonsNumber reports whether a text is a number that the person gave, such as a telephone's, spelled otherwise.
func (m *memory) isPersonsNumber(s string) bool {
	const longest = len("+7 (900) 000-00-00")
	found := details(s)
	return len(found) > 0 && len(s) <= longest && !strings.ContainsFunc(s, unicode.IsLetter) &&
		m.person.hasDetail(found[len(found)-1]) && len(numberPattern().FindAllString(s, -1)) == 1
}

// isPlainSearch reports whether a text is a few plain words that no other origin's private page has. That is enough
// only if the person's words are not known, so that they cannot be told from the model's.
func (m *memory) isPlainSearch(to, s string) bool {
	words := tokens(s)
	isPlain := !hidesInSigns(s, len(words)) && !looksEncoded(s) && details(s) == nil
	if m.heardTask || len(words) > maxSearchWords || !isPlain {
		return false
	}
	return !slices.ContainsFunc(words, func(word string) bool {
		isPrivate := func(s *source) bool { return s.private.has(stem(word)) }
		isCommon := slices.Contains(functionWords, word) || m.public.has(stem(word)) && !m.echoed[stem(word)]
		return utf8.RuneCountInString(word) > longestPlain || !isCommon && len(m.others(to, isPrivate)) > 0
	})
}

// isPrinted reports whether the person, a public page or the origin itself has spelled out that very address. What
// another private page prints is private text like the rest of it.
func (m *memory) isPrinted(to, address string) bool {
	_, bare, _ := strings.Cut(strings.TrimSuffix(unescaped(address), "/"), "://")
	isEchoed := len(m.untilEchoed(stems(bare))) < len(stems(bare))
	return m.person.prints(bare) || !isEchoed && (m.public.prints(bare) || m.source(to).own.prints(bare))
}

// hidesInSigns reports whether a text has more signs and spaces than its words need.
func hidesInSigns(s string, words int) bool {
	const picture = 4 // an emoji says as much as several signs
	signs := 0
	for _, r := range s {
		switch {
		case isLetterOrDigit(r):
		case r <= unicode.MaxLatin1 || unicode.IsPunct(r) || unicode.Is(unicode.Sc, r):
			signs++
		default:
			signs += picture
		}
	}
	return signs > 2*words+4
}

// isOnlyForItsOrigin reports whether an address has words that another origin would not be given unasked.
func (l *Ledger) isOnlyForItsOrigin(address string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	words := slices.DeleteFunc(tokens(unescaped(site.Of(address).Rest)), isAddressWord)
	return !l.accounts(&source{}, stems(strings.Join(words, " ")))
}

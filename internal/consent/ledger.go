package consent

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/publicsuffix"
)

const (
	// A text may be made of so many passages of its site, and an address of twice as many. With more, a site that
	// prints the alphabet could have anything spelled out to it.
	maxPassages = 2
	// maxTrifles is how many dates and numbers of one or two digits go to a site unasked, such as a quantity or a page's number.
	maxTrifles = 6
	// maxCommon is how many of the common words an address may have.
	maxCommon = 12
	// maxSiteText is how many bytes of a site's words are remembered, and maxSites for how many sites.
	maxSiteText, maxSites = 256 << 10, 32
)

// Ledger knows where words came from: from the person, or from a site that the session has read. So it needs no list
// of what is private, and an encoding only makes words that came from nowhere. The zero value is ready.
type Ledger struct {
	person map[string]bool // the stems of their words
	digits string          // their numbers, without grouping
	sites  map[string]*site
	recent []string // the sites whose text is kept
}

type site struct {
	read, allowed bool
	text          string
	trifles       int
}

// SiteOf returns the registrable domain of an address, or "" if it has no host.
func SiteOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	host := strings.TrimSuffix(parsed.Hostname(), ".")
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil && strings.Trim(host, "0123456789.") != "" {
		return domain
	}
	return host
}

func (l *Ledger) site(name string) *site {
	if l.sites == nil {
		l.sites = map[string]*site{}
	}
	if l.sites[name] == nil {
		l.sites[name] = &site{}
	}
	return l.sites[name]
}

// Heard takes the person's words.
func (l *Ledger) Heard(text string) {
	if l.person == nil || len(l.digits) > maxSiteText {
		l.person, l.digits = map[string]bool{}, ""
	}
	for _, word := range tokens(unescaped(text)) {
		l.person[stem(word)] = true
	}
	l.digits += " " + ungrouped(text)
}

// Read takes words that a site has shown. If it is a new one, each yes to another site ends.
func (l *Ledger) Read(name, text string) {
	s := l.site(name)
	if !s.read {
		for _, other := range l.sites {
			other.allowed, other.trifles = other.allowed && other == s, 0
		}
	}
	s.read = true
	var all strings.Builder
	all.WriteString(s.text)
	for line := range strings.Lines(text) {
		if words := " " + strings.Join(tokens(line), " ") + " "; !strings.Contains(all.String(), words) {
			all.WriteString(words + "\n")
		}
	}
	s.text = all.String()[max(all.Len()-maxSiteText, 0):]
	l.recent = append(slices.DeleteFunc(l.recent, func(other string) bool { return other == name }), name)
	if len(l.recent) > maxSites {
		l.sites[l.recent[0]].text, l.recent = "", l.recent[1:]
	}
}

// Allow notes the person's yes to a site.
func (l *Ledger) Allow(name string) { l.site(name).allowed = true }

// Forget takes that yes back.
func (l *Ledger) Forget(name string) {
	if s := l.sites[name]; s != nil {
		s.allowed = false
	}
}

// guards reports whether there is anything that could be carried to a site unasked.
func (l *Ledger) guards(name string) bool {
	for other, s := range l.sites {
		if s.read && other != name {
			return !l.site(name).allowed
		}
	}
	return false
}

// Carries reports whether entering a text would bring a site what came neither from the person nor from that site.
// A trifle, such as a date or a key, is let through while they are few.
func (l *Ledger) Carries(name, text string, trifle bool) bool {
	if !l.guards(name) {
		return false
	}
	if number := ungrouped(text); len(number) > len("1234") && strings.Trim(number, "0123456789") == "" && strings.Contains(l.digits, number[max(len(number)-10, 0):]) && len(number) <= 12 {
		return false // a phone number, spelled otherwise
	}
	s := l.site(name)
	if words := tokens(text); !hidesInSigns(text, len(words)) && l.accounts(s, words, maxPassages) {
		return false
	}
	s.trifles += when(trifle, 1)
	return !trifle || s.trifles > maxTrifles
}

// CarriesTo is [Ledger.Carries] for an address that was composed. Its registrable domain carries nothing.
func (l *Ledger) CarriesTo(address string) bool {
	name := SiteOf(address)
	if !l.guards(name) {
		return false
	}
	_, rest, _ := strings.Cut(address, "://")
	authority, path, _ := strings.Cut(rest, "/")
	if own, found := strings.CutSuffix(strings.TrimSuffix(authority, "."), name); found {
		authority = own
	}
	all := tokens(unescaped(authority + "/" + path))
	words := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return strings.Contains(addressWords, " "+word+" ") })
	return hidesInSigns(unescaped(path), len(all)) || len(all)-len(words) > maxCommon || !l.accounts(l.site(name), words, 2*maxPassages)
}

// accounts reports whether each word is the person's, a small number, or in one of a few passages of the site.
func (l *Ledger) accounts(s *site, words []string, passages int) bool {
	trifles, links := s.trifles, (len(words)+1)/3 // so many may only link the others
	for i := 0; i < len(words); {
		end := i
		for end < len(words) && strings.Contains(s.text, " "+strings.Join(words[i:end+1], " ")+" ") {
			end++
		}
		switch word := words[i]; {
		case end <= i+1 && (l.person[stem(word)]):
		case end <= i+1 && links > 0 && strings.Contains(functionWords, " "+word+" "):
			links--
		case end <= i+1 && len(word) <= 2:
			if trifles++; trifles > maxTrifles {
				return false
			}
		case end == i || passages == 0:
			return false
		default:
			passages--
		}
		i = max(end, i+1)
	}
	s.trifles = trifles
	return true
}

// hidesInSigns reports whether a text has more signs and spaces than its words need.
func hidesInSigns(text string, words int) bool {
	signs := 0
	for _, r := range text {
		signs += when(!unicode.IsLetter(r) && !unicode.IsDigit(r), 1+when(r > unicode.MaxLatin1 && !unicode.IsPunct(r) && !unicode.Is(unicode.Sc, r), 3))
	}
	return signs > 2*words+4
}

func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func ungrouped(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \u00a0-()+", r) {
			return -1
		}
		return r
	}, text)
}

package saved

import (
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// address is a URL or the pattern of one, taken apart without changing its spelling.
type address struct {
	site  string
	parts []part
}

// part is a segment of a path or of a fragment, or a param of a query.
type part struct {
	// lead is all that stands before the value: "/", "#", "?q=" or "&q=".
	lead, value string
	// key is a param's name, or the segment before this one.
	key     string
	inQuery bool
}

var (
	sitePattern = regexp.MustCompile(`^https?://[^/?#{}\\\s]+`)
	partPattern = regexp.MustCompile(`([?&][^=&#{]*=?)((?:\{\{[^{}]*\}\}|[^&#])*)|([/#])((?:\{\{[^{}]*\}\}|[^/?#])*)`)
)

func addressOf(s string) address {
	a := address{site: sitePattern.FindString(s)}
	before := ""
	for _, m := range partPattern.FindAllStringSubmatch(s[len(a.site):], -1) {
		if m[1] != "" {
			a.parts = append(a.parts, part{m[1], m[2], strings.Trim(m[1], "?&="), true})
		} else {
			a.parts, before = append(a.parts, part{m[3], m[4], before, false}), m[4]
		}
	}
	return a
}

// namesItsSite reports whether no value can change the site of an address.
func namesItsSite(p pattern) bool {
	site := sitePattern.FindString(string(p))
	return site != "" && (len(site) == len(p) || strings.ContainsRune("/?#", rune(p[len(site)])))
}

func (a address) String() string {
	var s strings.Builder
	s.WriteString(a.site)
	inQuery := false
	for _, p := range a.parts {
		if p.inQuery && !inQuery { // the first param may have been left out
			p.lead = "?" + p.lead[1:]
		}
		inQuery = p.inQuery
		s.WriteString(p.lead + p.value)
	}
	return s.String()
}

// plain is the value without its encoding.
func (p part) plain() string {
	unescape := url.PathUnescape
	if p.inQuery {
		unescape = url.QueryUnescape
	}
	if plain, err := unescape(p.value); err == nil {
		return plain
	}
	return p.value
}

// is reports whether two parts are the same one of the same place.
func (p part) is(other part) bool { return p.key == other.key && p.plain() == other.plain() }

// path lists the segments before the fragment that are not empty.
func (a address) path() (segments []part) {
	for _, p := range a.parts {
		if p.lead == "#" {
			break
		}
		if !p.inQuery && p.value != "" {
			segments = append(segments, p)
		}
	}
	return segments
}

func (a address) query() []part {
	return slices.DeleteFunc(slices.Clone(a.parts), func(p part) bool { return !p.inQuery })
}

// sameAddress disregards the encoding, a final slash, and a "www.".
func sameAddress(a, b string) bool {
	spelt := func(s string) (values []string) {
		parsed := addressOf(strings.Replace(s, "://www.", "://", 1))
		for _, p := range parsed.parts {
			if p.value != "" {
				values = append(values, p.key+"="+p.plain())
			}
		}
		return append(values, parsed.site)
	}
	return slices.Equal(spelt(a), spelt(b))
}

// errDots is for a value that a browser would take as a move within the path, however it were encoded.
var errDots = errors.New("a segment of dots")

// address fills in the pattern of one. Each value is encoded, so that it stays within its segment or its param.
func (f filling) address(p pattern) (string, error) {
	a := addressOf(string(p))
	for i, part := range a.parts {
		var value strings.Builder
		for _, piece := range pattern(part.value).pieces() {
			value.WriteString(piece.literal + escape(f.spelt(piece)))
		}
		a.parts[i].value = value.String()
		if !part.inQuery && part.value != value.String() && strings.Trim(a.parts[i].plain(), ".") == "" {
			return "", errDots
		}
	}
	return a.String(), nil
}

// escape encodes a text for a path and for a query alike.
func escape(s string) string { return strings.ReplaceAll(url.QueryEscape(s), "+", "%20") }

func (f filling) spelt(p piece) string {
	value := f[p.blank+p.id]
	switch p.space {
	case "":
		return value
	case "-":
		value = strings.ToLower(value)
	}
	return strings.Join(strings.Fields(value), p.space)
}

// arrivedAt reports whether an address has the pattern's site and path, and at least its params. It then takes the ids
// that the pattern marks.
func (f filling) arrivedAt(p pattern, actual string) bool {
	want, have := addressOf(string(p)), addressOf(actual)
	fits := func(want, have part) bool {
		pieces := pattern(want.value).pieces()
		if len(pieces) == 1 && pieces[0].id != "" {
			f[pieces[0].id] = have.plain()
			return have.value != ""
		}
		return f.fits(pattern(want.plain()), have.plain())
	}
	if want.site != have.site || !slices.EqualFunc(want.path(), have.path(), fits) {
		return false
	}
	return !slices.ContainsFunc(want.query(), func(param part) bool {
		return !slices.ContainsFunc(have.query(), func(p part) bool { return p.key == param.key && fits(param, p) })
	})
}

package site

import (
	"regexp"
	"strings"
	"unicode"

	"schai.ru/schai-host/policy"
)

// address matches a word that starts with a scheme, an IP address or a name with a dot, and so no label, sum or date.
var address = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*:.|\[[0-9A-Fa-f:.]+]|\d+(\.\d+){3}|[^/]+[.。．]\pL)`)

// Listed picks the addresses from a line of a list: a spreadsheet's row, or an address with a number or a remark.
func Listed(line string) (addresses []string) {
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;|"`, r) }
	for word := range strings.FieldsFuncSeq(line, separates) {
		for part := range strings.SplitSeq(word, "](") { // the two halves of a link in Markdown
			if part = policy.TrimSite(part); address.MatchString(part) {
				addresses = append(addresses, part)
			}
		}
	}
	return addresses
}

// WellSpelled reports whether there is a host, and it has no punctuation or sign that no site's name can have.
// The URL standard lets most of them pass.
func (s Site) WellSpelled() bool {
	return s.Host != "" && !strings.ContainsFunc(s.InUnicode(), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.So) && !strings.ContainsRune(".-_:[]", r)
	})
}

package policy

import (
	_ "embed" // for the lists
	"path"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"
)

var (
	//go:embed lists/bank-names.txt
	bankNames string
	//go:embed lists/bank-subdomains.txt
	bankSubdomains string
	//go:embed lists/ordinary-names.txt
	ordinaryNames string
)

// publicBodies are the labels of suffixes kept for states and schools, as in gov.uk and ac.jp.
const publicBodies = "gov gob gouv govt go mil int edu ac sch k12"

// regions are suffixes that a company runs, as it does a hosting service, but under which anyone registers.
const regions = "msk.ru spb.ru nov.ru com.ru net.ru org.ru msk.su spb.su ru.com ru.net uk.com us.com"

// domain is a host in its parts: pay.shop.co.uk is pay, shop and co.uk.
type domain struct {
	subdomains   []string
	name, suffix string
}

// splitDomain fails where a name is no sign of a bank: for a state or a school, an IP address,
// a made-up suffix, or a page on a hosting service such as github.io.
func splitDomain(host string) (domain, bool) {
	suffix, icann := publicsuffix.PublicSuffix(host)
	own, ok := strings.CutSuffix(host, "."+suffix)
	kind, _, _ := strings.Cut(suffix, ".")
	if !ok || !icann && !hasWord(regions, suffix) || hasWord(publicBodies, kind) {
		return domain{}, false
	}
	labels := strings.Split(own, ".")
	last := len(labels) - 1
	return domain{subdomains: labels[:last], name: labels[last], suffix: suffix}, true
}

// looksLikeBank guesses from the name, for the banks that no list has.
func (d domain) looksLikeBank() bool {
	registered := inUnicode(d.name + "." + d.suffix)
	suspect := matches(registered, bankNames) ||
		slices.ContainsFunc(d.subdomains, func(label string) bool { return matches(label, bankSubdomains) })
	return suspect && !matches(registered, ordinaryNames)
}

// matches reports whether name fits any pattern in the list.
func matches(name, list string) bool {
	for pattern := range words(list) {
		if ok, _ := path.Match(pattern, name); ok { // a test checks that every pattern is well formed
			return true
		}
	}
	return false
}

package policy

import (
	_ "embed" // for the lists
	"slices"
	"strings"
)

// Each file is a string of its own, because reading one from an embed.FS would copy it.
var (
	//go:embed lists/banks/russia.txt
	russia string
	//go:embed lists/banks/cis.txt
	cis string
	//go:embed lists/banks/world.txt
	world string
	//go:embed lists/banks/europe.txt
	europe string
	//go:embed lists/banks/usa.txt
	usa string
	//go:embed lists/banks/usa-credit-unions.txt
	usaCreditUnions string
	//go:embed lists/banks/americas.txt
	americas string
	//go:embed lists/banks/asia-pacific.txt
	asiaPacific string
	//go:embed lists/banks/africa-middle-east.txt
	africaMiddleEast string
	//go:embed lists/banks/brokers.txt
	brokers string
	//go:embed lists/banks/crypto.txt
	crypto string
	//go:embed lists/banks/lenders.txt
	lenders string
	//go:embed lists/banks/wikidata.txt
	wikidata string
)

func bankLists() []string {
	return []string{
		russia, cis, world, europe, usa, usaCreditUnions, americas,
		asiaPacific, africaMiddleEast, brokers, crypto, lenders, wikidata,
	}
}

//go:embed lists/bank-suffixes.txt
var bankSuffixes string

// isBank reports whether the host is a known bank, or else looks like one.
func isBank(host string) bool {
	d, registered := splitDomain(host)
	return isKnownBank(host) || registered && d.looksLikeBank()
}

// isKnownBank reports whether the host is listed. Banks register their names both with and without hyphens, so a
// listed name closes the hyphenated one too.
func isKnownBank(host string) bool {
	d, registered := splitDomain(host)
	hyphenated := registered && strings.Contains(d.name, "-") && !strings.HasPrefix(d.name, "xn--")
	return isListed(host) || hyphenated && isListed(strings.ReplaceAll(d.name, "-", "")+"."+d.suffix)
}

// isListed reports whether the host is listed, by name or as a brand ("hsbc.*").
func isListed(host string) bool {
	d, registered := splitDomain(host)
	names := withParents(host)
	shared := "" // by every entry that could cover the host: one search for it rules out most lists
	if registered {
		names = append(names, withParents(strings.TrimSuffix(host, d.suffix)+"*")...)
		shared = inUnicode(d.name) + "."
	}
	inList := func(list string) bool { return strings.Contains(list, shared) && hasAny(list, names) }
	return hasAny(bankSuffixes, names) || slices.ContainsFunc(bankLists(), inList)
}

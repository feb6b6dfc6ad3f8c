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
)

func bankLists() []string {
	return []string{russia, cis, world, europe, usa, usaCreditUnions, americas, asiaPacific, africaMiddleEast}
}

// isBank reports whether the host is listed, by name or as a brand ("hsbc.*"), or else looks like a bank.
func isBank(host string) bool {
	d, registered := splitDomain(host)
	names := withParents(host)
	if registered {
		names = append(names, withParents(strings.TrimSuffix(host, d.suffix)+"*")...)
	}
	return slices.ContainsFunc(bankLists(), func(list string) bool { return hasAny(list, names) }) ||
		registered && d.looksLikeBank()
}

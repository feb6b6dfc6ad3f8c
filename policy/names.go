package policy

import (
	"strings"

	"golang.org/x/net/publicsuffix"
)

func cutSuffix(host string) (own, suffix string) {
	suffix, icann := publicsuffix.PublicSuffix(host)
	own, ok := strings.CutSuffix(host, "."+suffix)
	if !ok || !icann {
		return host, ""
	}
	return own, suffix
}

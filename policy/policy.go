// Package policy says whether the agent may go to an address. Call [Policy.Check] before every
// navigation and action: it reads the address as a browser does and needs no network. Once a name
// has been looked up, pass the answer to [Policy.CheckResolved].
//
// What cannot be read is closed, and no option opens a listed bank or a system page.
package policy

import (
	"net/netip"
	"slices"
	"strings"
)

// Rule is the reason why a place is closed. The empty Rule means that it is open.
type Rule string

// The rules, by their names in the protocol.
const (
	Bank   Rule = "bank"   // banks, payment services, brokers, crypto services and lenders
	LAN    Rule = "lan"    // this computer and the local network
	System Rule = "system" // other schemes, the browser's own pages, and what cannot be parsed
	User   Rule = "user"   // sites that the person has closed
)

// Verdict is the judgement of one address.
type Verdict struct {
	Rule Rule
	// URL is the address that was judged, in canonical form: navigate to it, not to the original.
	// It keeps credentials and tokens.
	URL string
	// Site is all that may be said of a closed place: its host in Unicode, or a scheme such as "file:".
	Site string
	// Host is in ASCII, without brackets or a final dot. It is empty unless the scheme is http or https.
	Host string
	// Port has the scheme's default filled in.
	Port int
	// Unresolved tells that the rule is lan only because nobody could say where the name leads.
	Unresolved bool
}

// Allowed reports whether the agent may go there.
func (v Verdict) Allowed() bool { return v.Rule == "" }

// Policy judges addresses. It never changes, so it is safe for concurrent use.
// A nil *Policy applies the built-in rules alone.
type Policy struct {
	closed, ordinary []string
	vpn              []netip.Prefix
	opened           []origin
}

// Check judges an address by its text alone. One without a scheme, such as ozon.ru/cart, means https,
// unless it names an http origin that the person has opened.
func (p *Policy) Check(address string) Verdict {
	if p == nil {
		p = &Policy{}
	}
	v := read(address, "https")
	if v.Host == "" {
		return v
	}
	if len(p.opened) > 0 && !p.opens(v) {
		if plain := read(address, "http"); p.opens(plain) {
			v = plain
		}
	}
	v.Rule = p.rule(v)
	return v
}

// rule puts lan ahead of bank and user because it is the stricter: their frames may load, its may not.
func (p *Policy) rule(v Verdict) Rule {
	switch {
	case listed(v.Host, browserPages):
		return System
	case isLocalHost(v.Host) && !p.opens(v):
		return LAN
	case isBank(v.Host) && !p.vouchesFor(v.Host):
		return Bank
	case p.closes(v.Host):
		return User
	case !wellFormed(v):
		return System
	}
	return ""
}

// vouchesFor reports whether the person has opened a site that only a pattern closes.
func (p *Policy) vouchesFor(host string) bool {
	isHost := func(site string) bool { return host == site || host == "www."+site }
	return slices.ContainsFunc(p.ordinary, isHost) && !isKnownBank(host)
}

func (p *Policy) closes(host string) bool {
	host = unwrapped(host)
	return slices.ContainsFunc(p.closed, func(site string) bool { return within(host, site) })
}

// CheckResolved judges v again, given the addresses that its name led to: it is lan if any is local.
// The stand-in addresses of a VPN do not count, and an opened origin stays open.
// A verdict that is already a refusal comes back unchanged.
func (p *Policy) CheckResolved(v Verdict, ips ...netip.Addr) Verdict {
	if p == nil {
		p = &Policy{}
	}
	if v.Allowed() && !p.opens(v) && slices.ContainsFunc(ips, p.answersLocally) {
		v.Rule = LAN
	}
	return v
}

// CheckUnresolved judges v again when its look-up has timed out. The name may lead anywhere, so it is lan, unless
// the person has opened that origin.
func (p *Policy) CheckUnresolved(v Verdict) Verdict {
	if v.Allowed() && (p == nil || !p.opens(v)) {
		v.Rule, v.Unresolved = LAN, true
	}
	return v
}

func (p *Policy) answersLocally(ip netip.Addr) bool {
	ip = innermost(ip)
	if inRanges(ip, ranges().routers) {
		return true
	}
	return isLocal(ip) && !inRanges(ip, ranges().fake) && !inRanges(ip, p.vpn)
}

// origin is a scheme, a host and a port.
type origin struct {
	secure bool
	host   string
	port   int
}

func originOf(v Verdict) origin {
	return origin{secure: strings.HasPrefix(v.URL, "https:"), host: v.Host, port: v.Port}
}

func (p *Policy) opens(v Verdict) bool { return slices.Contains(p.opened, originOf(v)) }

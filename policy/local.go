package policy

import (
	"encoding/hex"
	"net/netip"
	"slices"
	"strings"
	"sync"
)

type addressRanges struct {
	own     []netip.Prefix // this computer and its link
	private []netip.Prefix // the rest of what is not the public internet
	routers []netip.Prefix // look public, but a home router answers them itself
	fake    []netip.Prefix // what fake-IP VPNs give out for public names
	tunnels []tunnel
}

// tunnel is a range of IPv6 addresses that each carry an IPv4 address.
type tunnel struct {
	netip.Prefix
	offset int  // of the IPv4 address, in bytes
	mask   byte // XORed with each of its bytes
}

var ranges = sync.OnceValue(func() *addressRanges {
	return &addressRanges{
		own: prefixes("0.0.0.0/8 127.0.0.0/8 169.254.0.0/16 ::/127 fe80::/10"),
		private: prefixes(`10.0.0.0/8 100.64.0.0/10 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16 224.0.0.0/3
			64:ff9b:1::/48 100::/64 fc00::/7 fec0::/10 ff00::/8`),
		// Keenetic and Netcraze. Two of these lie inside a fake-IP range.
		routers: prefixes(`78.47.125.180/32 198.51.100.0/24
			2001:2:7847:1251:feee:ed78:4712:5180/128 2001:2::c633:6400/120`),
		fake: prefixes("198.18.0.0/15 fc00::/18 fdfe:dcba:9876::/64 2001:2::/48"),
		tunnels: []tunnel{
			{netip.MustParsePrefix("::ffff:0:0/96"), 12, 0},   // mapped
			{netip.MustParsePrefix("::ffff:0:0:0/96"), 12, 0}, // translated
			{netip.MustParsePrefix("::/96"), 12, 0},           // compatible; :: and ::1 land in 0.0.0.0/8
			{netip.MustParsePrefix("64:ff9b::/96"), 12, 0},    // NAT64
			{netip.MustParsePrefix("2002::/16"), 2, 0},        // 6to4
			{netip.MustParsePrefix("2001::/32"), 12, 0xff},    // Teredo
		},
	}
})

func prefixes(text string) []netip.Prefix {
	var all []netip.Prefix
	for word := range strings.FieldsSeq(text) {
		all = append(all, netip.MustParsePrefix(word))
	}
	return all
}

func inRanges(ip netip.Addr, all []netip.Prefix) bool {
	return slices.ContainsFunc(all, func(p netip.Prefix) bool { return p.Contains(ip) })
}

// innermost returns the IPv4 address that ip carries, or else ip without its zone.
func innermost(ip netip.Addr) netip.Addr {
	ip = ip.WithZone("")
	for _, t := range ranges().tunnels {
		if t.Contains(ip) {
			outer := ip.As16()
			inner := [4]byte(outer[t.offset:])
			for i := range inner {
				inner[i] ^= t.mask
			}
			return netip.AddrFrom4(inner)
		}
	}
	return ip
}

// unwrapped is [innermost] for a host, which it leaves alone if it is a name.
func unwrapped(host string) string {
	if ip, err := netip.ParseAddr(host); err == nil {
		return innermost(ip).String()
	}
	return host
}

func isLocal(ip netip.Addr) bool {
	ip = innermost(ip)
	r := ranges()
	return inRanges(ip, r.own) || inRanges(ip, r.private) || inRanges(ip, r.routers) || inRanges(ip, r.fake)
}

// mirrors are DNS services that answer with whatever address is written in the name.
const mirrors = "nip.io sslip.io xip.io traefik.me backname.io local-ip.sh local-ip.co 1u.ms"

func isLocalHost(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		return isLocal(ip)
	}
	return !strings.Contains(host, ".") || listed(host, localNames) ||
		listed(host, mirrors) && slices.ContainsFunc(spelledIn(host), isLocal)
}

// spelledIn returns every address written in a name: 10.0.0.1, 10-0-0-1, 0a000001 or fe80--1.
func spelledIn(host string) []netip.Addr {
	var found []netip.Addr
	try := func(text string) {
		if ip, err := netip.ParseAddr(text); err == nil {
			found = append(found, ip)
		}
	}
	for label := range strings.SplitSeq(host, ".") {
		try(strings.ReplaceAll(label, "-", ":"))
	}
	parts := strings.FieldsFunc(host, func(r rune) bool { return r == '.' || r == '-' })
	for i, word := range parts {
		try(strings.Join(parts[i:min(i+4, len(parts))], "."))
		if raw, err := hex.DecodeString(word); err == nil {
			if ip, ok := netip.AddrFromSlice(raw); ok {
				found = append(found, ip)
			}
		}
	}
	return found
}

package policy

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"unicode"
)

// Options are the person's additions to the built-in rules.
type Options struct {
	// Closed are sites to close, each with its subdomains: "example.com".
	Closed []string
	// Open are sites that only look like a bank, by a pattern. A listed bank cannot be opened.
	Open []string
	// VPNRanges are the private ranges that a VPN gives out for public names: "10.30.0.0/15".
	VPNRanges []string
	// AllowOrigins are exact local origins to open: "http://localhost:3000".
	AllowOrigins []string
}

// The reasons why [New] refuses an option. Its error wraps one of them.
var (
	ErrSite      = errors.New("a closed site is a name such as example.com, with no port or path")
	ErrRange     = errors.New("a VPN range is written as 10.30.0.0/15")
	ErrOwnRange  = errors.New("a VPN range cannot include loopback or link-local addresses")
	ErrOrigin    = errors.New("an origin is written as http://localhost:3000, with no path or wildcard")
	ErrNeverOpen = errors.New("a bank or a system page cannot be opened")
)

// New returns the policy with these options, or an error that quotes the first bad one.
func New(o Options) (*Policy, error) {
	closed, err := parseEach(o.Closed, parseSite)
	if err != nil {
		return nil, err
	}
	vpn, err := parseEach(o.VPNRanges, parseRange)
	if err != nil {
		return nil, err
	}
	opened, err := parseEach(o.AllowOrigins, parseOrigin)
	if err != nil {
		return nil, err
	}
	ordinary, err := parseEach(o.Open, parseOrdinary)
	if err != nil {
		return nil, err
	}
	return &Policy{closed: closed, ordinary: ordinary, vpn: vpn, opened: opened}, nil
}

func parseOrdinary(text string) (string, error) {
	site, err := parseSite(text)
	if _, registered := splitDomain(site); err == nil && !registered {
		return "", ErrSite
	} else if err == nil && isKnownBank(site) {
		return "", ErrNeverOpen
	}
	return site, err
}

func parseEach[T any](texts []string, parse func(string) (T, error)) ([]T, error) {
	values := make([]T, len(texts))
	for i, text := range texts {
		var err error
		if values[i], err = parse(strings.TrimSpace(text)); err != nil {
			return nil, fmt.Errorf("%q: %w", text, err)
		}
	}
	return values, nil
}

// TrimSite drops what comes with a site that is copied from a text or a list: quotes, brackets, a bullet, a full stop,
// invisible marks, and the star of *.example.com.
func TrimSite(text string) string {
	text = strings.TrimFunc(text, func(r rune) bool {
		return unicode.In(r, unicode.P, unicode.Sm, unicode.Sk, unicode.Z, unicode.C) &&
			!strings.ContainsRune(`/\:[]`, r)
	})
	if strings.Count(text, ":") < 2 { // square brackets belong only to an IPv6 address
		return strings.Trim(text, "[]")
	}
	return text
}

// parseSite also takes what people write for a site: *.example.com, «example.com», https://www.example.com/.
func parseSite(text string) (string, error) {
	v := read(TrimSite(text), "https")
	if !isOrigin(v) || (v.Port != httpPort && v.Port != httpsPort) {
		return "", ErrSite
	}
	if site, ok := strings.CutPrefix(v.Host, "www."); ok && strings.Contains(site, ".") {
		return site, nil
	}
	return unwrapped(v.Host), nil
}

func parseRange(text string) (netip.Prefix, error) {
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		ip, err := netip.ParseAddr(text)
		if err != nil {
			return netip.Prefix{}, ErrRange
		}
		prefix = netip.PrefixFrom(ip, ip.BitLen())
	}
	for _, own := range ranges().own {
		if own.Overlaps(prefix) {
			return netip.Prefix{}, ErrOwnRange
		}
	}
	return prefix, nil
}

// parseOrigin reads an origin without a scheme as http, which is what local servers speak.
func parseOrigin(text string) (origin, error) {
	v := read(text, "http")
	switch {
	case !isOrigin(v):
		return origin{}, ErrOrigin
	case listed(v.Host, browserPages) || isBank(v.Host):
		return origin{}, ErrNeverOpen
	}
	return originOf(v), nil
}

// isOrigin reports whether v is a web address with nothing but a scheme, one host and a port.
func isOrigin(v Verdict) bool {
	_, rest, _ := strings.Cut(v.URL, "://")
	return v.Host != "" && wellFormed(v) && !strings.ContainsAny(strings.TrimSuffix(rest, "/"), `/@*,;"'`)
}

// Package site cuts the site from an address. [Of] takes an address as a browser gives it, and [Typed] takes what a
// person writes for a site. Neither judges it: that is for package policy.
package site

import (
	"cmp"
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"schai.ru/schai-host/policy"
)

// Site is an address in parts, without its user name and password.
type Site struct {
	// Scheme is empty if the address has none.
	Scheme string
	// Host is in lower case, without brackets or a final dot. It is empty in an address such as about:blank.
	Host string
	// Port is empty unless the address names one.
	Port string
	// Rest is the path, the query and the fragment of an address that has a host.
	Rest string
}

// Of cuts an address. Only its scheme and host are parsed, since browsers allow paths that net/url refuses.
func Of(address string) Site {
	scheme, rest, _ := strings.Cut(address, ":")
	opening, err := url.Parse(scheme + ":")
	if err != nil || opening.Scheme == "" {
		return Site{}
	}
	s := Site{Scheme: opening.Scheme}
	authority, hasHost := strings.CutPrefix(rest, "//")
	if !hasHost {
		return s
	}
	if end := strings.IndexAny(authority, `/\?#`); end >= 0 {
		authority, s.Rest = authority[:end], authority[end:]
	}
	server := url.URL{Host: authority[strings.LastIndexByte(authority, '@')+1:]}
	s.Host, s.Port = strings.ToLower(strings.TrimSuffix(server.Hostname(), ".")), server.Port()
	return s
}

// Typed reads what a person may write or paste for a site, such as *.example.com or «https://пример.рф/cart».
// It keeps only the host, which is empty if the text names none.
func Typed(text string) Site {
	return Site{Host: policy.HostOf(policy.TrimSite(text))}
}

// Origin gives "https://www.example.com:8443" for a web address, and only the scheme, as in "file:", for any other.
// An address without a scheme counts as https.
func (s Site) Origin() string {
	scheme := cmp.Or(s.Scheme, "https")
	if scheme != "http" && scheme != "https" {
		return scheme + ":"
	}
	return scheme + "://" + withPort(s.Host, s.Port)
}

// Domain is the registrable domain: "example.co.uk" for shop.example.co.uk. A host that has none is its own.
func (s Site) Domain() string {
	if _, err := netip.ParseAddr(s.Host); err == nil {
		return s.Host
	}
	if domain, err := publicsuffix.EffectiveTLDPlusOne(s.Host); err == nil {
		return domain
	}
	return s.Host
}

// Bare is the host without a leading "www.".
func (s Site) Bare() string {
	if bare, ok := strings.CutPrefix(s.Host, "www."); ok && strings.Contains(bare, ".") {
		return bare
	}
	return s.Host
}

// Name is the bare host, with the port if there is one. It stays in ASCII, where no name can pass for another.
func (s Site) Name() string { return withPort(s.Bare(), s.Port) }

// InUnicode is the name as a person would write it: пример.рф for xn--e1afmkfd.xn--p1ai.
func (s Site) InUnicode() string {
	if host, err := idna.ToUnicode(s.Host); err == nil {
		s.Host = host
	}
	return s.Name()
}

func withPort(host, port string) string {
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	if port != "" {
		host += ":" + port
	}
	return host
}

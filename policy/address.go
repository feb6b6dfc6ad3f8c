package policy

import (
	"strconv"
	"strings"

	"github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/idna"
)

const (
	httpPort  = 80
	httpsPort = 443

	maxAddress   = 2 << 20 // Chromium loads nothing longer
	maxAuthority = 8 << 10 // far above any name, and keeps the quadratic steps of IDNA quick
	maxTail      = 8 << 10 // the parser's time grows with the square of a path's segments
	maxScheme    = 32

	// numericSchemes are followed by digits, so tel:900 would otherwise read as a host and a port.
	numericSchemes = "tel sms callto fax geo javascript data about mailto file blob http https"
)

// HostOf is the [Verdict.Host] of an address, without the cost of judging it.
func HostOf(address string) string { return read(address, "https").Host }

// read parses an address, giving it the scheme assumed if it has none. The verdict has either
// a Host that is still to be judged, or no Host and its final Rule.
func read(address, assumed string) Verdict {
	address = stripBlanks(address)
	scheme, rest := cutScheme(address)
	switch {
	case scheme == "about" && isBlank(rest):
		return Verdict{URL: "about:" + rest, Site: "about:blank"}
	case scheme == "" && isRelative(address):
		return refused(address, assumed)
	case scheme == "":
		scheme, address = assumed, assumed+"://"+address
	case scheme != "http" && scheme != "https":
		return refused(address, scheme)
	}
	if len(address) > maxAddress || len(authority(rest)) > maxAuthority {
		return refused(address, scheme)
	}
	// A long path and query stay as they are written, since they cannot change the verdict.
	unparsed := ""
	if tail := strings.TrimLeft(rest, `/\`)[len(authority(rest)):]; len(tail) > maxTail {
		unparsed = tail[1:]
	}
	u, err := url.Parse(strings.TrimSuffix(address, unparsed))
	if err != nil {
		return refused(address, scheme)
	}
	host := strings.TrimRight(strings.Trim(u.Hostname(), "[]"), ".")
	if host == "" {
		return refused(address, scheme)
	}
	port, err := strconv.Atoi(u.Port())
	if err != nil {
		port = u.DecodedPort()
	}
	return Verdict{URL: u.Href(false) + unparsed, Site: inUnicode(host), Host: host, Port: port}
}

func refused(address, scheme string) Verdict {
	return Verdict{Rule: System, URL: address, Site: scheme[:min(len(scheme), maxScheme)] + ":"}
}

// stripBlanks drops what a browser ignores: controls and spaces at the ends, tabs and newlines anywhere.
func stripBlanks(address string) string {
	address = strings.TrimFunc(address, func(r rune) bool { return r <= ' ' })
	for _, blank := range []string{"\t", "\n", "\r"} {
		address = strings.ReplaceAll(address, blank, "")
	}
	return address
}

// cutScheme returns the scheme in lower case and what follows its colon, or "" and the whole address.
func cutScheme(address string) (scheme, rest string) {
	scheme, rest, found := strings.Cut(address, ":")
	if !found || scheme == "" || !isLetter(rune(scheme[0])) || strings.ContainsFunc(scheme, notInScheme) {
		return "", address
	}
	scheme = strings.ToLower(scheme)
	if startsWithPort(rest) && !hasWord(numericSchemes, scheme) {
		return "", address
	}
	return scheme, rest
}

func startsWithPort(text string) bool {
	rest := strings.TrimLeft(text, digits)
	return rest != text && (rest == "" || strings.ContainsAny(rest[:1], `/\?#`))
}

func isBlank(afterAbout string) bool {
	rest, ok := strings.CutPrefix(afterAbout, "blank")
	return ok && (rest == "" || rest[0] == '#' || rest[0] == '?')
}

// isRelative tells a path, whose first segment must not pass for a host, from //host/path.
func isRelative(address string) bool {
	return strings.HasPrefix(address, `\`) || strings.HasPrefix(address, "/") && !strings.HasPrefix(address, "//")
}

func authority(afterScheme string) string {
	text := strings.TrimLeft(afterScheme, `/\`)
	if end := strings.IndexAny(text, `/\?#`); end >= 0 {
		return text[:end]
	}
	return text
}

// wellFormed reports whether the host has no empty label. The URL standard lets those pass,
// and resolvers disagree about them.
func wellFormed(v Verdict) bool {
	_, rest, _ := strings.Cut(v.URL, ":")
	host := authority(rest)
	host = host[strings.LastIndexByte(host, '@')+1:]
	return !strings.HasPrefix(host, ".") && !strings.Contains(host, "..")
}

func inUnicode(host string) string {
	if name, err := idna.ToUnicode(host); err == nil {
		return name
	}
	return host
}

const digits = "0123456789"

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

func notInScheme(r rune) bool { return !isLetter(r) && !strings.ContainsRune(digits+"+-.", r) }

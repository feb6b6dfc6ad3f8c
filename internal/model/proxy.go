package model

import (
	"net/url"
	"slices"
	"strings"
)

// ValidProxy reports whether text will do for [Config.Proxy].
func ValidProxy(text string) bool { return text == "" || text == "none" || proxyURL(text) != nil }

// proxyURL reads a proxy's address, which is an HTTP proxy's if it has no scheme. It is nil for anything else.
func proxyURL(text string) *url.URL {
	bare := !strings.Contains(text, "://")
	if bare {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || bare && u.Port() == "" ||
		!slices.Contains([]string{"http", "https", "socks5", "socks5h"}, u.Scheme) {
		return nil
	}
	return u
}

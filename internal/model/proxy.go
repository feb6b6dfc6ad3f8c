package model

import (
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpproxy"
)

type proxyFunc = func(*http.Request) (*url.URL, error)

// proxy chooses the way to a service. This computer's own are always reached directly.
func (c Config) proxy() proxyFunc {
	switch {
	case c.Proxy == "none":
		return nil
	case c.Proxy != "":
		return through(c.Proxy)
	}
	return func(request *http.Request) (*url.URL, error) {
		if isLocal(request.URL) {
			return nil, nil
		}
		return systemProxy(request)
	}
}

func isLocal(address *url.URL) bool {
	return address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback()
}

func through(proxy string) proxyFunc {
	choose := (&httpproxy.Config{HTTPProxy: proxy, HTTPSProxy: proxy}).ProxyFunc()
	return func(request *http.Request) (*url.URL, error) { return choose(request.URL) }
}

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

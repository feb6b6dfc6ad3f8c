// Package demo is a small shop inside the binary, and a tour of it. [Start] serves the shop to a browser
// that is launched with [Server.BrowserFlags]; [Server.Tour] gives the steps, each with its check.
//
// The shop has an ordinary public name, so the guard treats it as any site. The browser reaches it
// through a proxy on loopback that forwards nothing: no name is looked up, and nothing leaves the computer.
package demo

import (
	"net/http"

	"schai.ru/schai-host/internal/deadend"
	"schai.ru/schai-host/internal/lang"
)

// Site is the shop's name in a language.
func Site(l lang.Lang) string { return l.F("lavka.example.com", "shop.example.com") }

// Shop is the shop alone, for a browser that already has a proxy.
func Shop() http.Handler { return &shop{} }

// Server is the shop and the proxy in front of it.
type Server struct {
	shop  *shop
	proxy *deadend.Proxy
}

// Start serves the shop until [Server.Close].
func Start() (*Server, error) {
	site := &shop{}
	proxy, err := deadend.Start(site)
	if err != nil {
		return nil, err
	}
	return &Server{site, proxy}, nil
}

// BrowserFlags give a browser the shop in place of the web.
func (s *Server) BrowserFlags() []string {
	// That keeps a warning about the others from covering the page.
	return append(s.proxy.BrowserFlags(), "--test-type")
}

// Close stops the shop.
func (s *Server) Close() error { return s.proxy.Close() }

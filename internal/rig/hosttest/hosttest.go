// Package hosttest runs a [host.Session] inside the test's own process, attached to the rig's browser. Call [New].
//
// It stands apart from package rig so that the rig imports nothing that it is used to test.
package hosttest

import (
	"cmp"
	"context"
	"encoding/json"
	"net"
	"net/netip"
	"testing"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/policy"
	"schai.ru/schai-host/snapshot"
)

// Session is a host's session, with helpers that fail the test.
type Session struct{ *host.Session }

// New starts a session that lasts as long as the test. Unless the options say otherwise, it speaks Russian and finds
// no address for any name.
func New(t testing.TB, browser *rig.Browser, options host.Options) Session {
	options.Route.CDP = browser.Address
	options.Lang = cmp.Or(options.Lang, "ru")
	if options.Lookup == nil {
		options.Lookup = NoLookup
	}
	if options.Rules == nil {
		options.Rules = func(string) (*policy.Policy, actions.Consent, error) {
			return nil, actions.Consent{GoUnattended: true}, nil
		}
	}
	session := host.New(options)
	t.Cleanup(session.Close)
	return Session{session}
}

// NoLookup is a resolver that knows no name, and asks nobody.
func NoLookup(_ context.Context, name string) ([]netip.Addr, error) {
	return nil, &net.DNSError{Err: "tests look nothing up", Name: name, IsNotFound: true}
}

// Try calls any method, with the params as JSON encodes them.
func (s Session) Try(t testing.TB, method string, params any) (any, error) {
	t.Helper()
	if params == nil {
		params = rig.Args{}
	}
	raw, err := json.Marshal(params)
	if err != nil {
		t.Fatal(err)
	}
	return s.Call(t.Context(), method, raw)
}

// Tool calls a tool that must succeed.
func (s Session) Tool(t testing.TB, tool string, params any) *snapshot.Page {
	t.Helper()
	result, err := s.Try(t, tool, params)
	page, ok := result.(*snapshot.Page)
	if err != nil || !ok {
		t.Fatalf("%s %v: got %v, %v", tool, params, result, err)
	}
	return page
}

// Ref returns the label of the page's first element with exactly that name.
func Ref(t testing.TB, page *snapshot.Page, name string) string {
	t.Helper()
	for _, element := range page.Snapshot.Elements {
		if element.Name == name {
			return element.Ref
		}
	}
	t.Fatalf("no element is named %q in\n%s", name, page.View)
	return ""
}

package tab

import (
	"context"
	"net"
	"net/netip"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"schai.ru/schai-host/internal/timeout"
	"schai.ru/schai-host/policy"
)

const lateBy = 10 * time.Second

// countingResolver answers with loopback, except for the names that say what happens to them.
func countingResolver(t *testing.T, asked *int) *resolver {
	return newResolver(t.Context(), func(ctx context.Context, host string) ([]netip.Addr, error) {
		*asked++
		switch host {
		case "silent.example.org":
			<-ctx.Done()
			return nil, ctx.Err()
		case "timeout.example.org":
			return nil, &net.DNSError{IsTimeout: true}
		case "missing.example.org":
			return nil, &net.DNSError{IsNotFound: true}
		case "late.example.org":
			time.Sleep(lateBy)
		}
		return []netip.Addr{netip.IPv6Loopback()}, nil
	})
}

func TestResolverRemembersForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		asked := 0
		r := countingResolver(t, &asked)
		r.lookUp(t.Context(), "127.0.0.1")
		r.lookUp(t.Context(), "name")
		if got, _ := r.lookUp(t.Context(), "name"); asked != 1 || len(got) != 1 {
			t.Errorf("asked %d times, got %v", asked, got)
		}
		time.Sleep(lookupLife)
		if r.lookUp(t.Context(), "name"); asked != 2 {
			t.Errorf("asked %d times after the answer grew old", asked)
		}
	})
}

func TestASilentNameIsClosedWhereDNSWorks(t *testing.T) {
	for name, c := range map[string]struct {
		host          string
		heard, proxy  bool
		want          policy.Rule
		waitsInAllFor time.Duration
	}{
		"silence":           {"silent.example.org", true, false, policy.LAN, timeout.DueLookup},
		"a time-out":        {"timeout.example.org", true, false, policy.LAN, 0},
		"no such name":      {"missing.example.org", true, false, "", 0},
		"behind a proxy":    {"silent.example.org", true, true, "", timeout.Lookup},
		"DNS never answers": {"silent.example.org", false, false, "", timeout.Lookup},
	} {
		synctest.Test(t, func(t *testing.T) {
			b := &Browser{names: countingResolver(t, new(0))}
			if c.heard {
				b.names.lookUp(t.Context(), "name")
			}
			if c.proxy {
				b.names.sawProxy()
			}
			start := time.Now()
			for range 2 {
				if got := b.resolve(t.Context(), b.Policy().Check(c.host)); got.Rule != c.want {
					t.Errorf("%s: got %+v", name, got)
				}
			}
			if waited := time.Since(start); waited != c.waitsInAllFor {
				t.Errorf("%s: waited %v", name, waited)
			}
		})
	}
}

func TestATimeOutIsNotRemembered(t *testing.T) {
	asked := 0
	r := countingResolver(t, &asked)
	r.lookUp(t.Context(), "timeout.example.org")
	if r.lookUp(t.Context(), "timeout.example.org"); asked != 2 {
		t.Errorf("asked %d times", asked)
	}
}

func TestALateAnswerCounts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := countingResolver(t, new(0))
		r.lookUp(t.Context(), "late.example.org")
		time.Sleep(lateBy)
		if got, _ := r.lookUp(t.Context(), "late.example.org"); len(got) != 1 {
			t.Errorf("got %v", got)
		}
	})
}

func TestAStoppedCallerDoesNotSpoilTheAnswer(t *testing.T) {
	r := countingResolver(t, new(0))
	stopped, stop := context.WithCancel(t.Context())
	stop()
	r.lookUp(stopped, "name")
	if got, _ := r.lookUp(t.Context(), "name"); len(got) != 1 {
		t.Errorf("got %v", got)
	}
}

func TestResolverIsBounded(t *testing.T) {
	r := countingResolver(t, new(0))
	for n := range 3 * maxLookups {
		r.lookUp(t.Context(), "name"+strconv.Itoa(n))
	}
	if len(r.answers) > maxLookups {
		t.Errorf("%d answers are kept", len(r.answers))
	}
}

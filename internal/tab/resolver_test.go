package tab

import (
	"context"
	"net/netip"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"schai.ru/schai-host/internal/timeout"
)

// countingResolver answers with loopback, but never for the name "silent".
func countingResolver(asked *int) *resolver {
	return newResolver(func(ctx context.Context, host string) ([]netip.Addr, error) {
		*asked++
		if host == "silent" {
			<-ctx.Done()
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return []netip.Addr{netip.IPv6Loopback()}, nil
	})
}

func TestResolverRemembersForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		asked := 0
		r := countingResolver(&asked)
		r.lookUp(t.Context(), "127.0.0.1")
		r.lookUp(t.Context(), "name")
		if got := r.lookUp(t.Context(), "name"); asked != 1 || len(got) != 1 {
			t.Errorf("asked %d times, got %v", asked, got)
		}
		time.Sleep(lookupLife)
		if r.lookUp(t.Context(), "name"); asked != 2 {
			t.Errorf("asked %d times after the answer grew old", asked)
		}
	})
}

func TestResolverWaitsOnceForASilentName(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, start := countingResolver(new(0)), time.Now()
		r.lookUp(t.Context(), "silent")
		if got := r.lookUp(t.Context(), "silent"); got != nil || time.Since(start) != timeout.Lookup {
			t.Errorf("got %v after %v", got, time.Since(start))
		}
	})
}

func TestResolverForgetsALookUpThatWasStopped(t *testing.T) {
	r := countingResolver(new(0))
	stopped, stop := context.WithCancel(t.Context())
	stop()
	r.lookUp(stopped, "name")
	if got := r.lookUp(t.Context(), "name"); len(got) != 1 {
		t.Errorf("got %v", got)
	}
}

func TestResolverIsBounded(t *testing.T) {
	r := countingResolver(new(0))
	for n := range 3 * maxLookups {
		r.lookUp(t.Context(), "name"+strconv.Itoa(n))
	}
	if len(r.answers) > maxLookups {
		t.Errorf("%d answers are kept", len(r.answers))
	}
}

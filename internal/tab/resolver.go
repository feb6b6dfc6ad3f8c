package tab

import (
	"context"
	"net"
	"net/netip"
	"sync"
	"time"

	"schai.ru/schai-host/internal/timeout"
)

const (
	lookupLife = 30 * time.Second
	maxLookups = 256
)

// resolver looks names up, and remembers the answers for a short while.
type resolver struct {
	lookup func(ctx context.Context, host string) ([]netip.Addr, error)

	mu      sync.Mutex
	answers map[string]answer
}

type answer struct {
	addresses []netip.Addr
	at        time.Time
}

func newResolver(lookup func(context.Context, string) ([]netip.Addr, error)) *resolver {
	if lookup == nil {
		lookup = func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		}
	}
	return &resolver{lookup: lookup, answers: map[string]answer{}}
}

// last returns the latest answer about a name, however old, and asks nobody.
func (r *resolver) last(host string) []netip.Addr {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.answers[host].addresses
}

// lookUp returns no address if the look-up fails: behind a proxy, names often do not resolve on this computer.
func (r *resolver) lookUp(ctx context.Context, host string) []netip.Addr {
	if _, err := netip.ParseAddr(host); err == nil {
		return nil // its text has been judged
	}
	r.mu.Lock()
	known, ok := r.answers[host]
	r.mu.Unlock()
	if ok && time.Since(known.at) < lookupLife {
		return known.addresses
	}
	bounded, cancel := context.WithTimeout(ctx, timeout.Lookup)
	defer cancel()
	addresses, _ := r.lookup(bounded, host)
	if ctx.Err() != nil {
		return addresses // cut short, so it says nothing of the name
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.answers) >= maxLookups {
		clear(r.answers)
	}
	r.answers[host] = answer{addresses, time.Now()}
	return addresses
}

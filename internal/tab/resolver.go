package tab

import (
	"context"
	"errors"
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

// resolver looks names up, and remembers the answers for a short while. Silence is no answer and is never remembered:
// a look-up goes on after its caller has stopped waiting, and a late answer counts from then on.
type resolver struct {
	life   context.Context
	lookup func(ctx context.Context, host string) ([]netip.Addr, error)

	mu      sync.Mutex
	answers map[string]answer
	pending map[string]*query
	heard   bool // this computer's DNS has given an address
	proxied bool // a proxy has delivered a page, so the browser may not need that DNS
}

type answer struct {
	addresses []netip.Addr
	at        time.Time
}

// query is a look-up on its way. Its result is set before done is closed.
type query struct {
	began     time.Time
	done      chan struct{}
	addresses []netip.Addr
	answered  bool
}

func newResolver(life context.Context, lookup func(context.Context, string) ([]netip.Addr, error)) *resolver {
	if lookup == nil {
		lookup = func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		}
	}
	return &resolver{life: life, lookup: lookup, answers: map[string]answer{}, pending: map[string]*query{}}
}

// last returns the latest answer about a name, however old, and asks nobody.
func (r *resolver) last(host string) []netip.Addr {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.answers[host].addresses
}

// sawProxy notes that the browser goes through a proxy.
func (r *resolver) sawProxy() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.proxied = true
}

// lookUp returns no address for a name that does not exist: behind a proxy, names often do not resolve on this
// computer. A name is unresolved if DNS is silent about it, though it answers for others and the browser relies on it.
func (r *resolver) lookUp(ctx context.Context, host string) (addresses []netip.Addr, unresolved bool) {
	if _, err := netip.ParseAddr(host); err == nil {
		return nil, false // its text has been judged
	}
	r.mu.Lock()
	known, ok := r.answers[host]
	if ok && time.Since(known.at) < lookupLife {
		r.mu.Unlock()
		return known.addresses, false
	}
	q, answerIsDue := r.ask(host), r.heard && !r.proxied
	r.mu.Unlock()

	patience := timeout.Lookup
	if answerIsDue {
		patience = timeout.DueLookup
	}
	select {
	case <-q.done:
		if q.answered {
			return q.addresses, false
		}
	case <-time.After(time.Until(q.began.Add(patience))):
	case <-ctx.Done():
		return known.addresses, false // the caller is being stopped, which says nothing of the name
	}
	return known.addresses, answerIsDue
}

// ask starts a look-up, unless one is on its way. The caller holds r.mu.
func (r *resolver) ask(host string) *query {
	if q := r.pending[host]; q != nil {
		return q
	}
	q := &query{began: time.Now(), done: make(chan struct{})}
	r.pending[host] = q
	go func() {
		defer close(q.done)
		ctx, cancel := context.WithTimeout(r.life, lookupLife)
		defer cancel()
		addresses, err := r.lookup(ctx, host)
		failure, _ := errors.AsType[net.Error](err)
		q.addresses, q.answered = addresses, failure == nil || !failure.Timeout()
		r.finish(host, q)
	}()
	return q
}

func (r *resolver) finish(host string, q *query) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.pending, host)
	if !q.answered {
		return
	}
	if len(r.answers) >= maxLookups {
		clear(r.answers)
	}
	r.answers[host] = answer{q.addresses, time.Now()}
	r.heard = r.heard || len(q.addresses) > 0
}

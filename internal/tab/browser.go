// Package tab reaches the person's tab, by the relay, a debugging port or a browser of its own, and is the only code
// that knows which. Call [Browser.Visit] for each tool: while the [Visit] lasts, no navigation to a closed place is
// sent, no script of ours runs in one, dialogs are answered, and new tabs are followed. Every wait has a bound.
package tab

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/netip"
	"sync"
	"time"

	"schai.ru/schai-host/internal/chrome"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/policy"
)

const (
	// afterAction is how long a page's own navigation to the local network is still stopped.
	afterAction = 10 * time.Second
	// defaultRelease is how long an idle debugger stays attached on the relay.
	defaultRelease = 30 * time.Second
)

// Config says how the tab is reached, and what guards it.
type Config struct {
	// Relay sends a notification to the panel. If it is nil the route is CDP, or else Launch.
	Relay        func(method string, params any)
	ReleaseAfter time.Duration
	CDP          string
	Launch       chrome.Options

	// Script is the body of a function that is run once in the isolated world of each document; see js/world.js.
	Script string
	Policy *policy.Policy
	Lookup func(ctx context.Context, host string) ([]netip.Addr, error)
	// Handoff is told of each navigation that the guard has stopped.
	Handoff func(verdict policy.Verdict, method string)
}

// Browser is the host's hold on a browser, and the errand's place in it.
type Browser struct {
	config     Config
	relay      *relay // nil on the other routes
	verdicts   verdicts
	names      *resolver
	install    string // the function that installs the script
	token      string // tells this session's scripts from those that an earlier one left in the page
	life       context.Context
	end        context.CancelFunc
	background sync.WaitGroup
	connecting sync.Mutex // held while the route is made or a tab is chosen

	mu        sync.Mutex
	changed   chan struct{} // closed and replaced at each change of what follows
	route     route
	pages     map[string]*page // the errand's tab, its openers, and tabs that it opened a moment ago
	current   *page
	begun     bool // an errand has had a tab, so that no other may silently take its place
	visit     *Visit
	cutShort  *Visit // the last one, if it ended in the middle of an action
	lastVisit time.Time
	lastAct   time.Time
	idle      *time.Timer
	untold    []Note // what happened between visits

	localAnswers map[string]bool // the loaders whose documents came from a local address under a public name
}

// New returns a Browser that connects on first use.
func New(config Config) *Browser {
	b := &Browser{
		config: config, verdicts: verdicts{policy: config.Policy}, names: newResolver(config.Lookup), install: installer(config.Script), token: rand.Text(),
		changed: make(chan struct{}), pages: map[string]*page{}, localAnswers: map[string]bool{},
	}
	b.life, b.end = context.WithCancel(context.Background())
	if config.Relay != nil {
		b.relay = &relay{browser: b}
		b.route = b.relay
	}
	if b.config.ReleaseAfter <= 0 {
		b.config.ReleaseAfter = defaultRelease
	}
	return b
}

// Relayed takes a relay.* notification from the panel.
func (b *Browser) Relayed(method string, params json.RawMessage) {
	if b.relay != nil {
		b.relay.receive(method, params)
	}
}

// Begin starts an errand in the tab that is visible now. If the verdict is a refusal, the Info is empty.
func (b *Browser) Begin(ctx context.Context, l lang.Lang) (Info, policy.Verdict, error) {
	b.connecting.Lock()
	defer b.connecting.Unlock()
	info, err := b.begin(ctx, l)
	if err != nil {
		return Info{}, policy.Verdict{}, err
	}
	verdict := b.resolve(ctx, b.checkShown(info.URL))
	b.mu.Lock()
	defer b.mu.Unlock()
	if p := b.current; verdict.Allowed() && p != nil && p.main != nil && b.localAnswers[p.main.loader] {
		verdict.Rule = policy.LAN
	}
	if !verdict.Allowed() {
		info = Info{}
	} else if verdict.Host == "" {
		info.Title = "" // a blank tab may have been written by a closed page
	}
	return info, verdict, nil
}

func (b *Browser) begin(ctx context.Context, l lang.Lang) (Info, error) {
	r, err := b.connect(ctx, l)
	if err != nil {
		return Info{}, err
	}
	b.mu.Lock()
	for _, p := range b.pages {
		p.pretendFocus(false) // or it would say that it is visible
	}
	b.mu.Unlock()
	info, err := r.visible(ctx)
	if err != nil && !errors.Is(err, ErrNoTab) {
		return Info{}, err
	}

	b.mu.Lock()
	defer b.mu.Unlock()
	if b.visit != nil && (b.current == nil || b.current.id != info.ID) {
		b.visit.cancel(ErrOutOfSight)
	}
	if b.route != r { // the browser has gone meanwhile
		info, err = Info{}, ErrNoTab
	}
	for _, p := range b.pages {
		p.inErrand = p.inErrand && b.current != nil && b.current.id == info.ID
	}
	b.current, b.begun, b.untold = nil, err == nil, nil
	if err == nil {
		p := b.pageOf(info.ID, nil)
		b.current, p.opener, p.openedIn, p.fresh, p.inErrand = p, nil, nil, false, true
		p.blank = info.URL == "" || info.URL == "about:blank"
	}
	b.sweep()
	return info, err
}

func (b *Browser) connect(ctx context.Context, l lang.Lang) (route, error) {
	b.mu.Lock()
	r := b.route
	b.mu.Unlock()
	if r != nil {
		return r, nil
	}
	if b.life.Err() != nil {
		return nil, ErrNoTab
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(b.life, cancel)()
	b.config.Launch.Lang = l
	d, err := connectDirect(ctx, b)
	if err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.route = d
	return d, nil
}

// Close lets go of the tab, and ends a browser that was launched.
func (b *Browser) Close() {
	b.end()
	b.connecting.Lock()
	defer b.connecting.Unlock()
	b.mu.Lock()
	if b.idle != nil {
		b.idle.Stop()
	}
	r := b.route
	if r != nil {
		r.release(true)
	}
	for _, p := range b.pages {
		b.drop(p)
	}
	b.route = nil
	b.mu.Unlock()
	if r != nil {
		r.close()
	}
	b.background.Wait()
}

// notify wakes all who wait for a change. The caller holds b.mu.
func (b *Browser) notify() {
	close(b.changed)
	b.changed = make(chan struct{})
}

// await returns once done holds, calling it under the lock after each change and at the time that it last named.
func (b *Browser) await(ctx context.Context, done func() (ok bool, again time.Time)) error {
	for {
		b.mu.Lock()
		ok, again := done()
		changed := b.changed
		b.mu.Unlock()
		if ok {
			return nil
		}
		var alarm <-chan time.Time
		if !again.IsZero() {
			alarm = time.After(time.Until(again))
		}
		select {
		case <-changed:
		case <-alarm:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// standDown lowers the guard once the agent is idle, and later lets go of the relay's debugger.
func (b *Browser) standDown() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.visit != nil || b.route == nil {
		return
	}
	b.route.release(true)
	untilRelease := time.Until(b.lastVisit.Add(b.config.ReleaseAfter))
	for _, p := range b.pages {
		p.lowerGuard()
		switch {
		case !p.inErrand:
			b.drop(p)
		case p.dialog != nil && untilRelease <= 0: // a debugger that came later could not answer it
			untilRelease = b.config.ReleaseAfter
		case b.relay != nil && untilRelease <= 0:
			p.detach()
		}
	}
	if b.relay != nil && untilRelease > 0 {
		b.idle = time.AfterFunc(untilRelease, b.standDown)
	}
}

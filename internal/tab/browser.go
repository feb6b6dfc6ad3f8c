// Package tab keeps the agent in the person's tab, on any route. Call [Browser.Visit] for each tool: while the [Visit]
// lasts, no navigation to a closed place is sent, no script of ours runs in one, dialogs are answered, and new tabs
// are followed. Every wait has a bound, which package timeout states.
package tab

import (
	"context"
	"crypto/rand"
	"errors"
	"net/netip"
	"sync"
	"time"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/timeout"
	"schai.ru/schai-host/policy"
)

// Config says how the tab is reached, and what guards it.
// Handoff, Screen, Messaged, Answered and Alone are called with no lock held.
type Config struct {
	Connect route.Connector
	// ReleaseAfter is how long an idle debugger stays, where it does not stay for good.
	ReleaseAfter time.Duration

	Lookup func(ctx context.Context, host string) ([]netip.Addr, error)
	// Handoff is told of each navigation that the guard has blocked, before the visit in which that happened ends.
	Handoff func(verdict policy.Verdict, method string)
	// Screen says whether a request that an action may have caused is sent. It may wait, until ctx ends.
	Screen func(ctx context.Context, r Request) bool
	// Messaged is told of each message that an action may have sent over a WebSocket.
	Messaged func(socket string, payload []byte)
	// Answered is told the status of each request that Screen has let go, or 0 if the page gave it up unsent. It is
	// also told when such a message has had an answer.
	Answered func(id string, status int)
	// Alone, if it is set, reports whether the errand may go on while the person looks at another tab.
	Alone func() bool
	// Diagnoses keeps the [Trouble]s. A page can tell that its console is being listened to.
	Diagnoses bool
}

// Browser is the host's hold on a browser, and the errand's place in it.
type Browser struct {
	config     Config
	handlers   cdp.Handlers[source]
	diagnosing cdp.Handlers[source] // nil unless it diagnoses
	verdicts   verdicts
	names      *resolver
	token      string // tells this session's scripts from those that an earlier one left in the page
	life       context.Context
	end        context.CancelFunc
	background sync.WaitGroup
	connecting sync.Mutex // held while the route is made or a tab is chosen

	mu        mutex
	changed   chan struct{} // closed and replaced at each change of what follows
	route     route.Route
	tabs      map[string]*tab // the errand's tab, its openers, and tabs that it opened a moment ago
	current   *tab
	begun     bool // an errand has had a tab, so that no other may silently take its place
	visit     *Visit
	cutShort  *Visit // the last one, if it ended in the middle of an action
	begunAt   time.Time
	lastVisit time.Time
	lastAct   time.Time
	idle      *time.Timer
	notes     []Note   // what happened between visits
	file      *arrival // the last that a step of this errand has brought
	troubles  troubles

	questionOpen bool      // the person is being asked
	askedUntil   time.Time // when the last question ended

	localAnswers map[string]bool // the loaders whose documents came from a local address under a public name
}

// New returns a Browser that connects on first use.
func New(config Config) *Browser {
	b := &Browser{
		config: config, token: rand.Text(),
		changed: make(chan struct{}), handlers: handlers(), tabs: map[string]*tab{}, localAnswers: map[string]bool{},
	}
	if config.Diagnoses {
		b.diagnosing = troubleHandlers()
	}
	b.life, b.end = context.WithCancel(context.Background())
	b.names = newResolver(b.life, config.Lookup)
	if b.config.ReleaseAfter <= 0 {
		b.config.ReleaseAfter = timeout.Release
	}
	return b
}

// Begin starts an errand in the tab that is visible now or, given a [Browser.Trail], in the first of its tabs that is
// still open. If the verdict is a refusal, the Info is empty.
func (b *Browser) Begin(ctx context.Context, l lang.Lang, trail ...string) (route.Info, policy.Verdict, error) {
	b.connecting.Lock()
	defer b.connecting.Unlock()
	info, err := b.begin(ctx, l, trail...)
	if err != nil {
		return route.Info{}, policy.Verdict{}, err
	}
	verdict := b.resolve(ctx, b.checkShown(info.URL))
	b.mu.Lock()
	defer b.mu.Unlock()
	if t := b.current; verdict.Allowed() && t != nil && t.main != nil && b.localAnswers[t.main.loader] {
		verdict.Rule = policy.LAN
	}
	if !verdict.Allowed() {
		info = route.Info{}
	} else if verdict.Host == "" {
		info.Title = "" // a blank tab may have been written by a closed page
	}
	return info, verdict, nil
}

// Trail names the errand's tab and then those that led to it, since a window for logging in closes once it is used.
func (b *Browser) Trail() (ids []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for t := b.current; t != nil; t = t.opener {
		ids = append(ids, t.id)
	}
	return ids
}

// OutOfSight reports whether the errand's tab is open, and it must wait for the person to return there.
func (b *Browser) OutOfSight(ctx context.Context) bool {
	b.mu.Lock()
	t := b.current
	b.mu.Unlock()
	return t != nil && errors.Is(b.inSight(ctx, t), route.ErrOutOfSight)
}

// inSight fails if the agent may not work in the tab just now.
func (b *Browser) inSight(ctx context.Context, t *tab) error {
	err := t.route.InSight(ctx, t.id)
	if errors.Is(err, route.ErrOutOfSight) && b.isAlone() {
		return nil
	}
	return err
}

func (b *Browser) isAlone() bool { return b.config.Alone != nil && b.config.Alone() }

// Blame returns an [IntruderError] in place of the debugger's loss, where that is its cause.
func (b *Browser) Blame(ctx context.Context, err error) error {
	b.mu.Lock()
	t := b.current
	b.mu.Unlock()
	if t == nil || !errors.Is(err, route.ErrDetached) {
		return err
	}
	if info, gone := t.route.Describe(ctx, t.id); gone != nil || !b.checkShown(info.URL).Allowed() {
		return err
	}
	if extension := t.route.Evict(ctx, t.id); extension != "" {
		b.mu.Lock()
		defer b.mu.Unlock()
		t.intruded = true
		return &IntruderError{extension}
	}
	return err
}

func (b *Browser) begin(ctx context.Context, l lang.Lang, trail ...string) (route.Info, error) {
	r, err := b.connect(ctx, l)
	if err != nil {
		return route.Info{}, err
	}
	b.mu.Lock()
	for _, t := range b.tabs {
		t.pretendFocus(false) // or it would say that it is visible
	}
	b.mu.Unlock()
	info, err := startingTab(ctx, r, trail)
	if err != nil && !errors.Is(err, route.ErrNoTab) {
		return route.Info{}, err
	}

	b.mu.Lock()
	defer b.mu.Unlock()
	if b.visit != nil && (b.current == nil || b.current.id != info.ID) {
		b.visit.cancel(route.ErrOutOfSight)
	}
	if b.route != r { // the browser has gone meanwhile
		info, err = route.Info{}, route.ErrNoTab
	}
	for _, t := range b.tabs {
		t.inErrand = t.inErrand && b.current != nil && b.current.id == info.ID
	}
	b.current, b.begun, b.notes = nil, err == nil, nil
	b.begunAt, b.file = time.Now(), nil
	if err == nil {
		t := b.tabOf(info.ID, nil)
		b.current, t.opener, t.openedIn, t.unread, t.inErrand = t, nil, nil, false, true
		t.blank = info.URL == "" || info.URL == "about:blank"
	}
	b.sweep()
	return info, err
}

func startingTab(ctx context.Context, r route.Route, trail []string) (route.Info, error) {
	if len(trail) == 0 {
		return r.Visible(ctx)
	}
	for _, id := range trail {
		if info, err := r.Show(ctx, id); !errors.Is(err, route.ErrNoTab) {
			return info, err
		}
	}
	return route.Info{}, route.ErrClosed
}

func (b *Browser) connect(ctx context.Context, l lang.Lang) (route.Route, error) {
	b.mu.Lock()
	r := b.route
	b.mu.Unlock()
	if r != nil {
		return r, nil
	}
	if b.life.Err() != nil {
		return nil, route.ErrNoTab
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(b.life, cancel)()
	r, err := b.config.Connect(ctx, l, b)
	if err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.route = r
	return r, nil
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
	for _, t := range b.tabs {
		t.refuseHeld()
	}
	r := b.route
	if r != nil {
		r.Release(true)
	}
	for _, t := range b.tabs {
		b.drop(t)
	}
	b.route = nil
	b.mu.Unlock()
	if r != nil {
		r.Close()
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
	// An answer would go unheard, and a held request would be sent.
	if b.current != nil && b.current.traffic.isSending() || b.holdsRequests() || b.readsAside() {
		b.idle = time.AfterFunc(time.Second, b.standDown)
		return
	}
	b.route.Release(true)
	untilRelease := time.Until(b.lastVisit.Add(b.config.ReleaseAfter))
	refusing := false
	for _, t := range b.tabs {
		if t.refusing {
			refusing = true
			t.pretendFocus(false)
			continue
		}
		t.lowerGuard()
		switch {
		case !t.inErrand:
			b.drop(t)
		case t.dialog != nil && untilRelease <= 0: // a debugger that came later could not answer it
			untilRelease = b.config.ReleaseAfter
		case !b.route.Can().StaysAttached && untilRelease <= 0:
			t.detach()
		}
	}
	if !b.route.Can().StaysAttached && untilRelease > 0 {
		b.idle = time.AfterFunc(untilRelease, b.standDown)
	} else if refusing {
		b.idle = time.AfterFunc(timeout.AfterAction, b.standDown)
	}
}

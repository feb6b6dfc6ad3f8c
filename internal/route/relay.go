package route

import (
	"cmp"
	"context"
	"encoding/json"
	"strconv"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp/jsonv2"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/timeout"
)

// relay is the route through a panel and its tab-scoped debugger; docs/relay.md describes the messages.
type relay struct {
	notify   func(method string, params any)
	listener atomic.Pointer[Listener]
	calls    cdp.Calls
	holding  atomic.Bool
}

// Relay reaches the tab through a panel. The host's messages go to notify, and the panel's must be given to receive.
func Relay(notify func(method string, params any)) (_ Connector, receive func(method string, params json.RawMessage)) {
	r := &relay{notify: notify}
	return func(_ context.Context, _ lang.Lang, listener Listener) (Route, error) {
		r.listener.Store(&listener)
		return r, nil
	}, r.receive
}

// order is any relay.* notification to the panel.
type order struct {
	ID      int64           `json:"id"`
	Tab     json.Number     `json:"tabId,omitempty"`
	Session string          `json:"sessionId,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Leave   bool            `json:"leave,omitempty"`
	Prompt  *Prompt         `json:"prompt,omitempty"`
}

// relayed is any relay.* notification from the panel.
type relayed struct {
	ID     int64           `json:"id"`
	Result json.RawMessage `json:"result"`
	Error  *struct {
		Code    string `json:"code"`
		Message string `json:"message"`
	} `json:"error"`

	Tab     json.Number     `json:"tabId"`
	Opener  json.Number     `json:"openerId"`
	Session string          `json:"sessionId"`
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params"`
	Reason  string          `json:"reason"`
}

func (r *relay) receive(method string, params json.RawMessage) {
	var m relayed
	if r.listener.Load() == nil || json.Unmarshal(params, &m) != nil {
		return
	}
	listener, tab := *r.listener.Load(), m.Tab.String()
	switch method {
	case "relay.result":
		r.calls.Finish(m.ID, m.Result, m.failure())
	case "relay.event":
		listener.OnEvent(Address{tab, m.Session}, cdp.Event{Method: m.Method, Params: m.Params})
	case "relay.opened":
		if !listener.OnOpened(tab, m.Opener.String()) {
			r.ask("relay.admit", Address{Tab: tab})
		}
	case "relay.closed":
		listener.OnClosed(tab)
	case "relay.detached":
		listener.OnDetached(tab, m.Reason == "canceled_by_user")
	}
}

func (m relayed) failure() error {
	switch {
	case m.Error == nil:
		return nil
	case m.Error.Code == "no_tab":
		return ErrClosed
	case m.Error.Code == "refused":
		return ErrRefused
	case m.Error.Code == "forbidden":
		return ErrForbidden
	case m.Error.Code == "detached":
		return ErrDetached
	}
	return &cdp.Error{Message: m.Error.Message}
}

func (r *relay) ask(method string, about Address) *cdp.Call { return r.order(method, about, order{}) }

func (r *relay) order(method string, about Address, o order) *cdp.Call {
	id, call := r.calls.Add(method+about.Tab+"/"+about.Child, cmp.Or(o.Method, method))
	if id != 0 {
		o.ID, o.Tab, o.Session = id, json.Number(about.Tab), about.Child
		r.notify(method, o)
	}
	return call
}

func (r *relay) await(ctx context.Context, method, tab string, result any) error {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout.Panel, ErrUnresponsive)
	defer cancel()
	answer, err := r.ask(method, Address{Tab: tab}).Result(ctx)
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(answer, result)
}

// Describe returns the named tab, or the visible one if tab is empty.
func (r *relay) Describe(ctx context.Context, tab string) (Info, error) {
	var reply struct {
		Tab *struct {
			ID         json.Number
			URL, Title string
			Asleep     bool
		}
	}
	if err := r.await(ctx, "relay.tab", tab, &reply); err != nil {
		return Info{}, err
	}
	if reply.Tab == nil {
		return Info{}, ErrNoTab
	}
	return Info{reply.Tab.ID.String(), reply.Tab.URL, reply.Tab.Title, reply.Tab.Asleep}, nil
}

func (r *relay) Visible(ctx context.Context) (Info, error) { return r.Describe(ctx, "") }

func (r *relay) Find(ctx context.Context, tab string) (Info, error) {
	if n, err := strconv.Atoi(tab); err != nil || n <= 0 || strconv.Itoa(n) != tab {
		return Info{}, ErrNoTab
	}
	return r.Describe(ctx, tab)
}

func (r *relay) Show(ctx context.Context, tab string) (Info, error) {
	info, err := r.Find(ctx, tab)
	if err != nil {
		return Info{}, err
	}
	return info, r.await(ctx, "relay.activate", tab, nil)
}

func (r *relay) InSight(ctx context.Context, tab string) error {
	shown, err := r.Visible(ctx)
	if shown.ID == tab || err != nil && err != ErrNoTab { //nolint:errorlint // our own, never wrapped
		return err
	}
	if _, err := r.Describe(ctx, tab); err != nil {
		return ErrClosed
	}
	return ErrOutOfSight
}

func (r *relay) Create(ctx context.Context, beside string) (string, error) {
	var reply struct{ TabID json.Number }
	err := r.await(ctx, "relay.create", beside, &reply)
	return reply.TabID.String(), err
}

func (r *relay) Attach(ctx context.Context, tab string) error {
	return r.await(ctx, "relay.attach", tab, nil)
}

func (r *relay) Detach(tab string) { r.ask("relay.detach", Address{Tab: tab}) }

func (r *relay) Session(at Address) cdp.Session {
	return func(method string, params jsonv2.Value) *cdp.Call {
		return r.order("relay.send", at, order{Method: method, Params: json.RawMessage(params)})
	}
}

func (r *relay) Abandon(to Address) { r.calls.Fail("relay.send"+to.Tab+"/"+to.Child, ErrGone) }

func (r *relay) Evict(ctx context.Context, tab string) string {
	var reply struct{ Extension string }
	_ = r.await(ctx, "relay.evict", tab, &reply) // a panel that cannot has found none
	return reply.Extension
}

func (r *relay) Blank(ctx context.Context, tab string) error {
	return r.await(ctx, "relay.blank", tab, nil)
}

// Ask takes two messages, so that a panel which ignores them is told from a person who takes their time.
func (r *relay) Ask(ctx context.Context, prompt Prompt) (bool, error) {
	defer r.ask("relay.dismiss", Address{})
	showing, cancel := context.WithTimeout(ctx, timeout.Panel)
	defer cancel()
	if _, err := r.order("relay.prompt", Address{}, order{Prompt: &prompt}).Result(showing); err != nil {
		return false, nobody(ctx)
	}
	answer, err := r.ask("relay.answer", Address{}).Result(ctx)
	var reply struct{ Allow *bool }
	if err != nil || json.Unmarshal(answer, &reply) != nil || reply.Allow == nil {
		return false, nobody(ctx)
	}
	return *reply.Allow, nil
}

func (r *relay) Hold(tab string, leave bool) *cdp.Call {
	r.holding.Store(true)
	return r.order("relay.hold", Address{Tab: tab}, order{Leave: leave})
}

func (r *relay) Admit(ctx context.Context, tab string) (bool, error) {
	var reply struct{ Loading bool }
	err := r.await(ctx, "relay.admit", tab, &reply)
	return reply.Loading, err
}

func (r *relay) Release(bool) {
	if r.holding.Swap(false) {
		r.ask("relay.release", Address{})
	}
}

func (r *relay) Activate(tab string) { r.ask("relay.activate", Address{Tab: tab}) }
func (r *relay) CloseTab(tab string) { r.ask("relay.close", Address{Tab: tab}) }
func (r *relay) Can() Capabilities   { return Capabilities{Watched: true} }
func (r *relay) Close()              { r.calls.Close(cdp.ErrClosed) }

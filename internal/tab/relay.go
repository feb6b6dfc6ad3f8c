package tab

import (
	"context"
	"encoding/json"
	"sync/atomic"
	"time"

	"schai.ru/schai-host/internal/cdp"
)

// panelPatience is how long the panel may take over a question that needs nothing from the page.
const panelPatience = 10 * time.Second

// relay is the route through a panel and its tab-scoped debugger; docs/relay.md describes the messages.
type relay struct {
	browser *Browser
	calls   cdp.Calls
	holding atomic.Bool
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
	if json.Unmarshal(params, &m) != nil {
		return
	}
	tab := m.Tab.String()
	switch method {
	case "relay.result":
		r.calls.Finish(m.ID, m.Result, m.failure())
	case "relay.event":
		r.browser.onEvent(address{tab, m.Session}, m.Method, m.Params)
	case "relay.opened":
		if !r.browser.onOpened(tab, m.Opener.String()) {
			r.ask("relay.admit", address{tab: tab}, nil)
		}
	case "relay.closed":
		r.browser.onClosed(tab)
	case "relay.detached":
		r.browser.onDetached(tab, m.Reason == "canceled_by_user")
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
	case m.Error.Code == "detached":
		return ErrDetached
	}
	return &cdp.Error{Message: m.Error.Message}
}

func scopeOf(to address) string { return to.tab + "/" + to.child }

func (r *relay) ask(method string, about address, params cdp.Params) *cdp.Call {
	id, call := r.calls.Add(method + scopeOf(about))
	if id == 0 {
		return call
	}
	if params == nil {
		params = cdp.Params{}
	}
	params["id"] = id
	if about.tab != "" {
		params["tabId"] = json.Number(about.tab)
	}
	if about.child != "" {
		params["sessionId"] = about.child
	}
	r.browser.config.Relay(method, params)
	return call
}

func (r *relay) await(ctx context.Context, method, tab string, result any) error {
	ctx, cancel := context.WithTimeoutCause(ctx, panelPatience, ErrUnresponsive)
	defer cancel()
	return r.ask(method, address{tab: tab}, nil).Wait(ctx, result)
}

// describe returns the named tab, or the visible one if tab is empty.
func (r *relay) describe(ctx context.Context, tab string) (Info, error) {
	var reply struct {
		Tab *struct {
			ID         json.Number
			URL, Title string
		}
	}
	if err := r.await(ctx, "relay.tab", tab, &reply); err != nil {
		return Info{}, err
	}
	if reply.Tab == nil {
		return Info{}, ErrNoTab
	}
	return Info{reply.Tab.ID.String(), reply.Tab.URL, reply.Tab.Title}, nil
}

func (r *relay) visible(ctx context.Context) (Info, error) { return r.describe(ctx, "") }

func (r *relay) inSight(ctx context.Context, tab string) error {
	shown, err := r.visible(ctx)
	if shown.ID == tab || err != nil && err != ErrNoTab { //nolint:errorlint // our own, never wrapped
		return err
	}
	if _, err := r.describe(ctx, tab); err != nil {
		return ErrClosed
	}
	return ErrOutOfSight
}

func (r *relay) create(context.Context) (string, error) { return "", ErrClosed }

func (r *relay) attach(ctx context.Context, tab string) error {
	return r.await(ctx, "relay.attach", tab, nil)
}

func (r *relay) detach(tab string) { r.ask("relay.detach", address{tab: tab}, nil) }

func (r *relay) send(to address, method string, params cdp.Params) *cdp.Call {
	if params == nil {
		params = cdp.Params{}
	}
	return r.ask("relay.send", to, cdp.Params{"method": method, "params": params})
}

func (r *relay) abandon(to address) { r.calls.Fail("relay.send"+scopeOf(to), ErrGone) }

func (r *relay) blank(ctx context.Context, tab string) error {
	return r.await(ctx, "relay.blank", tab, nil)
}

func (r *relay) hold(tab string) *cdp.Call {
	r.holding.Store(true)
	return r.ask("relay.hold", address{tab: tab}, nil)
}

func (r *relay) admit(ctx context.Context, tab string) (bool, error) {
	var reply struct{ Loading bool }
	err := r.await(ctx, "relay.admit", tab, &reply)
	return reply.Loading, err
}

func (r *relay) release(bool) {
	if r.holding.Swap(false) {
		r.ask("relay.release", address{}, nil)
	}
}

func (r *relay) activate(tab string) { r.ask("relay.activate", address{tab: tab}, nil) }
func (r *relay) closeTab(tab string) { r.ask("relay.close", address{tab: tab}, nil) }
func (r *relay) watched() bool       { return true }
func (r *relay) close()              { r.calls.Close(cdp.ErrClosed) }

// Package host is the one door to the tools. Make a [Session] with [New], then either
// [Session.Serve] native-messaging frames or [Session.Call] it in process. Either way every
// request gets exactly one reply, tools run one at a time in the order received, and the
// person's switch and Stop take hold at once.
package host

import (
	"context"
	"encoding/json"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/frames"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/mcp"
	"schai.ru/schai-host/internal/table"
	"schai.ru/schai-host/policy"
	"schai.ru/schai-host/protocol"
)

// Options configure a session. The zero value launches a headless browser and speaks English.
type Options struct {
	// Lang is "ru" or "en", until a hello changes it.
	Lang string
	// Version is what hello reports.
	Version string
	Route   actions.Route
	// Lookup resolves names for the guard; nil means the system's resolver.
	Lookup func(ctx context.Context, host string) ([]netip.Addr, error)
	// Notify receives the notifications when no [Session.Serve] does. It must not block for long.
	Notify func(method string, params any)
	// Rules says where the agent never goes and when it asks the person; nil means the defaults. It is called before
	// each tool and errand. While it fails, they fail with its error, which a model may see.
	Rules func(lang string) (*policy.Policy, actions.Consent, error)
	// Settings answers the settings.* methods. Without it they are refused.
	Settings Settings
	// Agent runs ask. Without one, ask fails with model_failed.
	Agent Agent
	// SavedErrands is the folder in which saved errands are kept. Without one, none can be saved or played.
	SavedErrands string
	// SaveTo is the folder in which page_table may save files. Without one it saves none.
	SaveTo string
	// Record is called after every request, and after each of the agent's own tool calls,
	// never concurrently.
	Record func(Exchange)
	// Diagnoses keeps what [Session.Troubles] lists. A page can tell that its console is being listened to.
	Diagnoses bool
}

// Exchange is a request and what came of it. All of it is safe to store.
type Exchange struct {
	Method string
	// Params is nil for a request that was refused unread, since it may hold a secret.
	Params json.RawMessage
	Trace  actions.Trace
	// Result is nil when Err is not.
	Result any
	Err    *actions.Error
}

// executor is the part of [actions.Executor] that a session uses.
type executor interface {
	Run(ctx context.Context, call actions.Decoded) actions.Outcome
	Begin(ctx context.Context, language, tabID string) (*actions.Tab, *actions.Error)
	Attach(ctx context.Context, tabs []actions.AttachedTab)
	TabID() string
	NumberFrom(n int)
	ForgetLinks()
	Table(id string) *table.Table
	ForgetTables()
	SetRules(guard *policy.Policy, wishes actions.Consent)
	OutOfSight(ctx context.Context) bool
	PersonIsTyping() bool
	Scrub(text string) string
	Troubles() []actions.Trouble
	Screenshot(ctx context.Context, language string) ([]byte, *actions.Error)
	Relayed(method string, params json.RawMessage)
	Close()
}

// Session is one conversation with one browser. It is safe for concurrent use.
type Session struct {
	options    Options
	executor   executor
	consent    *consent.Session
	outbox     atomic.Pointer[frames.Outbox] // set by Serve
	calls      *calls
	recording  sync.Mutex
	ruling     sync.Mutex // keeps older rules from replacing newer ones
	closing    sync.Once
	socket     mcp.Socket
	export     export
	guestTurn  atomic.Int64              // the turn in which an MCP client last made a call, or tried to
	oldBrowser atomic.Bool               // it cannot open pages
	readOnly   atomic.Bool               // the errand of the latest begin may only read
	typedAt    atomic.Pointer[time.Time] // of the person's last key, until they send their words

	// These are used only by the request whose turn it is.
	clientLoop clientLoop
	lastErrand lastErrand

	mu      sync.Mutex
	lang    lang.Lang
	said    []string // instructions that the model has yet to see
	refused []string // what the model tried to type into secret fields
}

// New makes a session. It reaches for the browser only when a request needs it.
func New(options Options) *Session {
	s := newSession(options)
	s.executor = actions.New(actions.Config{
		Route:     options.Route,
		Lookup:    options.Lookup,
		SaveTo:    options.SaveTo,
		Notify:    s.notify,
		Alone:     s.calls.isAlone,
		Diagnoses: options.Diagnoses,
		Recorded:  options.Record != nil,
	}, s.consent)
	return s
}

func newSession(options Options) *Session {
	s := &Session{options: options, lang: lang.Lang(options.Lang), calls: newCalls()}
	s.consent = consent.NewSession(s.notify)
	s.socket = mcp.Socket{
		Lang:    s.language,
		Changed: func(state mcp.SocketState) { s.notify("mcp", state) },
		Admit:   s.admit,
	}
	return s
}

// Call makes one request of the protocol and waits for its reply. A tool's result is a
// *snapshot.Page, and the others are in package [protocol]. The error is always an [*actions.Error].
// Cancelling ctx stops this request alone.
func (s *Session) Call(ctx context.Context, method string, params json.RawMessage) (any, error) {
	e := s.call(ctx, request{method: method, params: params})
	if e.Err != nil {
		return nil, e.Err
	}
	return e.Result, nil
}

// Close stops every request, lets go of the tab, and ends a browser that the session launched.
// It may be called more than once.
func (s *Session) Close() {
	s.closing.Do(func() {
		s.socket.Close()
		s.calls.close(errClosed(s.language()))
		s.executor.Close()
	})
}

func (s *Session) language() lang.Lang {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lang
}

func (s *Session) notify(method string, params any) {
	if out := s.outbox.Load(); out != nil {
		s.sendNotification(out, method, params)
	} else if s.options.Notify != nil {
		s.options.Notify(method, params)
	}
}

func (s *Session) record(e Exchange) {
	if s.options.Record == nil {
		return
	}
	if result, ok := e.Result.(protocol.LoopResult); ok { // its messages may hold a secret that is not yet known as one
		e.Result = protocol.LoopResult{End: result.End}
	}
	s.recording.Lock()
	defer s.recording.Unlock()
	defer func() { logPanic("recording", recover()) }()
	s.options.Record(e)
}

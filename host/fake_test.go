package host

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/frames"
	"schai.ru/schai-host/internal/table"
	"schai.ru/schai-host/policy"
	"schai.ru/schai-host/snapshot"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const limit = 30 * time.Second

// fakeExecutor does what a call's params tell it to: {"do": "hang" | "send" | "panic" | "huge" | "secret"}.
type fakeExecutor struct {
	tab     *actions.Tab
	begun   chan struct{} // if not nil, Begin waits for it
	hanging chan struct{} // gets a value when a call starts to hang

	mu      sync.Mutex
	log     []string
	running int
}

func (f *fakeExecutor) note(format string, args ...any) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.log = append(f.log, fmt.Sprintf(format, args...))
}

func (f *fakeExecutor) noted() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return strings.Join(f.log, "; ")
}

func (f *fakeExecutor) SetRules(_ *policy.Policy, wishes actions.Consent) {
	f.note("ask on %v", wishes.Sites)
}

func (f *fakeExecutor) enter(n int) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.running += n
	return f.running
}

func (f *fakeExecutor) Run(ctx context.Context, call actions.Decoded) actions.Outcome {
	defer f.enter(-1)
	if f.enter(1) > 1 {
		f.note("OVERLAP")
	}
	var p struct{ Do string }
	_ = json.Unmarshal(call.Params, &p)
	f.note("%s", strings.TrimSpace(call.Tool+" "+p.Do))
	switch p.Do {
	case "hang":
		f.hanging <- struct{}{}
		<-ctx.Done()
		return actions.Outcome{Err: whyEnded(ctx, "en")}
	case "send":
		f.hanging <- struct{}{}
		<-ctx.Done()
		return actions.Outcome{Err: failure(actions.Stopped, "It may have gone through.")}
	case "panic":
		panic("hunter2")
	case "huge":
		return actions.Outcome{Page: &snapshot.Page{View: strings.Repeat("x", frames.MaxOut)}}
	case "long":
		address := string(call.Params)
		page := snapshot.Page{View: strings.Repeat(address, 200), Snapshot: snapshot.Snapshot{URL: address}}
		return actions.Outcome{Page: &page}
	case "secret":
		return actions.Outcome{
			Err: failure(actions.SecretField, "no"), Trace: actions.Trace{Params: []byte(`{"ref":"e1"}`)},
		}
	}
	return actions.Outcome{Page: &snapshot.Page{View: call.Lang}, Trace: actions.Trace{Params: call.Params}}
}

func (f *fakeExecutor) Begin(ctx context.Context, _, tabID string) (*actions.Tab, *actions.Error) {
	if f.begun != nil {
		select {
		case <-f.begun:
		case <-ctx.Done():
			return nil, whyEnded(ctx, "en")
		}
	}
	f.note("%s", strings.TrimSpace("begin "+tabID))
	return f.tab, nil
}

func (*fakeExecutor) TabID() string               { return "7" }
func (f *fakeExecutor) NumberFrom(n int)          { f.note("from %d", n) }
func (*fakeExecutor) ForgetLinks()                {}
func (f *fakeExecutor) Table(string) *table.Table { return nil }
func (f *fakeExecutor) ForgetTables()             {}

func (f *fakeExecutor) Scrub(text string) string {
	return strings.ReplaceAll(text, "hunter2", "•••")
}
func (*fakeExecutor) PersonIsTyping() bool                          { return false }
func (*fakeExecutor) Attach(context.Context, []actions.AttachedTab) {}

func (*fakeExecutor) OutOfSight(context.Context) bool { return false }
func (f *fakeExecutor) Close()                        { f.note("close") }

func (f *fakeExecutor) Relayed(method string, params json.RawMessage) {
	f.note("%s %s", method, params)
}

func fakeSession(t testing.TB, options Options) (*Session, *fakeExecutor) {
	fake := &fakeExecutor{tab: &actions.Tab{URL: "https://shop.example.com/"}, hanging: make(chan struct{}, 1000)}
	s := newSession(options)
	s.executor = fake
	t.Cleanup(s.Close)
	return s, fake
}

type received struct {
	ID, Params, Result json.RawMessage
	Method             string
	Error              actions.Error
}

// panel is the other end of a session that is being served.
type panel struct {
	*fakeExecutor
	t       testing.TB
	session *Session
	stdin   *io.PipeWriter
	stdout  *io.PipeReader
	served  chan error
}

func newPanel(t testing.TB, options Options) *panel {
	p := &panel{t: t, served: make(chan error, 1)}
	p.session, p.fakeExecutor = fakeSession(t, options)
	in, stdin := io.Pipe()
	stdout, out := io.Pipe()
	p.stdin, p.stdout = stdin, stdout
	go func() {
		p.served <- p.session.Serve(in, out)
		_, _ = out.Close(), in.Close()
	}()
	watchdog := time.AfterFunc(limit, func() { _ = out.Close() })
	t.Cleanup(func() { _, _, _ = watchdog.Stop(), stdin.Close(), stdout.Close() })
	return p
}

func framed(body string) []byte {
	return append(binary.NativeEndian.AppendUint32(nil, uint32(len(body))), body...)
}

func (p *panel) send(id int, method, params string) {
	p.write(fmt.Sprintf(`{"id":%d,"method":%q,"params":%s}`, id, method, params))
}

func (p *panel) write(body string) { _, _ = p.stdin.Write(framed(body)) }

func (p *panel) read() (r received, err error) {
	var length uint32
	if err := binary.Read(p.stdout, binary.NativeEndian, &length); err != nil {
		return r, err
	}
	return r, json.NewDecoder(io.LimitReader(p.stdout, int64(length))).Decode(&r)
}

func (p *panel) next() received {
	p.t.Helper()
	r, err := p.read()
	if err != nil {
		p.t.Fatalf("no frame: %v", err)
	}
	return r
}

// expect reads one reply for each "id:code", in any order. A success has no code.
func (p *panel) expect(replies ...string) (last received) {
	p.t.Helper()
	wanted := map[string]int{}
	for _, reply := range replies {
		wanted[reply]++
	}
	for range replies {
		last = p.next()
		got := fmt.Sprintf("%s:%s", last.ID, last.Error.Code)
		if wanted[got]--; wanted[got] < 0 {
			p.t.Fatalf("got %s (%s%s), want %v", got, last.Method, last.Error.Message, replies)
		}
	}
	return last
}

func (p *panel) expectNoted(want string) {
	p.t.Helper()
	if got := p.noted(); got != want {
		p.t.Errorf("the executor saw %q, want %q", got, want)
	}
}

func (p *panel) ended() error {
	p.t.Helper()
	select {
	case err := <-p.served:
		return err
	case <-time.After(limit):
		p.t.Fatal("Serve did not return")
		return nil
	}
}

func (*fakeExecutor) Troubles() []actions.Trouble { return nil }

func (*fakeExecutor) Screenshot(context.Context, string) ([]byte, *actions.Error) { return nil, nil }

package play

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// GoAhead is the line of settings under which a risky step is taken where nobody can be asked.
const GoAhead = `when_unattended = "go"`

// A run is one case on its way.
type run struct {
	t      T
	person *Person
	host   *Client
	// snapshots has one entry for each step so far, nil for a step that brought none.
	snapshots []*Snapshot
}

// Play plays the case in the person's browser, which has one blank tab and web as its only way out.
// connect starts a host, speaking Russian, for that tab. It has [GoAhead], unless [Case.DefaultSettings].
func (c Case) Play(t T, web *Web, person *Person, connect func() *Client) {
	s, err := c.load(web)
	if err != nil {
		t.Fatal(err)
	}
	t.Log(s.About)
	if s.Start != "" {
		person.Tab(t, "").Open(t, s.Start)
	}
	web.ForgetRequests()
	p := &run{t: t, person: person, host: connect()}
	for n, step := range s.Steps {
		p.snapshots = append(p.snapshots, nil)
		if step.Person != nil {
			p.act(*step.Person)
		} else {
			p.repeat(n, step)
		}
	}
	p.host.Close(t)

	for _, secret := range leaked(s.Secrets, p.host.Frames(), p.host.Log()) {
		t.Errorf("the secret %q left the host", secret)
	}
	if len(s.NeverRequested) > 0 {
		person.Drain(t)
	}
	for _, place := range s.NeverRequested {
		if web.Requested(place) {
			t.Errorf("a request reached %s", place)
		}
	}
}

// leaked returns the secrets that show in the frames or the log. A handoff is for the person alone and relayed CDP for
// the debugger alone, so those may hold anything.
func leaked(secrets []string, frames []Frame, log string) []string {
	said := []string{log}
	for _, frame := range frames {
		if frame.Method != "handoff" && !strings.HasPrefix(frame.Method, "relay.") {
			said = append(said, leaves(decoded(frame.Raw))...)
		}
	}
	text := strings.Join(said, "\n")
	return slices.DeleteFunc(slices.Clone(secrets), func(secret string) bool { return !strings.Contains(text, secret) })
}

func (p *run) act(d deed) {
	if d.Open != "" {
		p.person.Tab(p.t, "").Open(p.t, d.Open)
	}
	if d.Eval != "" {
		p.tab().Eval(p.t, d.Eval)
	}
	time.Sleep(time.Duration(d.SleepMS) * time.Millisecond)
}

// tab is where the agent was last seen.
func (p *run) tab() Target { return p.person.Tab(p.t, p.latest().URL) }

func (p *run) latest() *Snapshot {
	for _, snapshot := range slices.Backward(p.snapshots) {
		if snapshot != nil {
			return snapshot
		}
	}
	return &Snapshot{}
}

func (p *run) repeat(n int, s step) {
	for try := 1; ; try++ {
		o := p.call(n, s)
		err := s.Expect.checkReply(s.Tool, o)
		if err == nil {
			if err = s.Expect.checkPage(o); err != nil && try < s.Until {
				continue
			}
		}
		if err != nil {
			p.t.Fatalf("step %d (%s): %v\n%s", n, s.Tool, err, o.page.View)
		}
		return
	}
}

func (p *run) call(n int, s step) outcome {
	args, err := p.resolve("", s.Args)
	if err != nil {
		p.t.Fatalf("step %d (%s): %v", n, s.Tool, err)
	}
	before, start := len(p.host.Frames()), time.Now()
	id := p.host.Send(p.t, s.Tool, args)
	if second := s.Meanwhile; second != nil {
		time.Sleep(time.Duration(second.AfterMS) * time.Millisecond)
		p.host.Call(p.t, second.Tool, orEmpty(second.Args))
	}
	if s.Answer != nil || s.Meanwhile == nil {
		p.answer(n, s, id, before)
	}
	reply := p.host.Reply(p.t, id)
	o := outcome{reply: reply, took: time.Since(start), page: reply.Page(p.t), frames: p.host.Frames()[before:]}
	o.eval = func(script string) (any, error) { return p.tab().tryEval(script) }
	if o.page.Snapshot != nil {
		p.snapshots[n] = o.page.Snapshot
	}
	shown, _ := json.Marshal(args)
	p.t.Logf("%d: %s %s: %s in %d ms %s", n, s.Tool, shown, reply.Code(), o.took.Milliseconds(), reply.Message())
	if os.Getenv("RIG_VIEWS") != "" {
		p.t.Log(o.page.View)
	}
	return o
}

// answer waits for a call's question, or else its reply, and plays the person who is asked.
func (p *run) answer(n int, s step, call, since int) {
	frame := p.host.awaitSince(p.t, since, "a reply or a question", func(f Frame) bool {
		return f.Method == "question" || f.Method == "" && string(f.ID) == strconv.Itoa(call)
	})
	switch asked := frame.Method != ""; {
	case asked && s.Answer == nil:
		p.t.Fatalf("step %d (%s): the person was asked: %s", n, s.Tool, frame.Params)
	case !asked && s.Answer != nil && !s.Answer.Optional:
		p.t.Fatalf("step %d (%s): the person was not asked: %s %s", n, s.Tool, frame.Code(), frame.Message())
	case !asked:
		return
	}
	var question struct{ ID int }
	if err := json.Unmarshal(frame.Params, &question); err != nil {
		p.t.Fatal(err)
	}
	p.act(s.Answer.deed)
	if truth := s.Answer.Truth; truth != "" && p.tab().Eval(p.t, truth) != true {
		p.t.Fatalf("step %d (%s): before the answer, %s does not hold", n, s.Tool, truth)
	}
	if s.Answer.Stop {
		p.host.Call(p.t, "stop", nil)
	} else {
		p.host.Call(p.t, "answer", Args{"id": question.ID, "allow": s.Answer.Allow})
	}
}

func orEmpty(args Args) Args {
	if args == nil {
		return Args{}
	}
	return args
}

// resolve copies a step's arguments, with the host's labels in place of queries and its offset in place of {{more}}.
func (p *run) resolve(key string, value any) (any, error) {
	var err error
	switch value := value.(type) {
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			if list[i], err = p.resolve("", item); err != nil {
				return nil, err
			}
		}
		return list, nil
	case Args:
		if key == "ref" || key == "submit" || key == "to" {
			return p.label(value)
		}
		object := Args{}
		for name, item := range value {
			if object[name], err = p.resolve(name, item); err != nil {
				return nil, err
			}
		}
		return object, nil
	}
	if value != "{{more}}" {
		return value, nil
	}
	if more := p.latest().More; more != nil {
		return more.Offset, nil
	}
	return nil, errors.New("the last snapshot has no more")
}

func (p *run) label(q query) (string, error) {
	for n, snapshot := range slices.Backward(p.snapshots) {
		if from, ok := q["from"].(float64); ok && int(from) != n {
			continue
		}
		if element := q.pick(snapshot); element != nil {
			return element.Ref(), nil
		}
	}
	return "", fmt.Errorf("no element like %v was listed; the last snapshot has %v", q, p.latest().Elements)
}

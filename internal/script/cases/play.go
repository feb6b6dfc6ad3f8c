package cases

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"schai.ru/schai-host/internal/harness"
	"schai.ru/schai-host/internal/script"
)

// A run is one case on its way. It is the player's session, so that the person can act while a call runs.
type run struct {
	wire
	t      harness.T
	web    *harness.Web
	person *harness.Person
	host   *harness.Client
	// step is being played.
	step step
	// seen is the last page that the agent was shown.
	seen struct{ url, view string }
}

// Play plays the case in the person's browser, which has one blank tab and web as its only way out. connect starts a
// host for that tab, which speaks Russian and has the settings that [Case.DefaultSettings] asks for.
func (c Case) Play(t harness.T, web *harness.Web, person *harness.Person, connect func() *harness.Client) {
	p, err := c.load(web)
	if err != nil {
		t.Fatal(err)
	}
	t.Log(p.About)
	if p.Start != "" {
		person.Tab(t, "").Open(t, p.Start)
	}
	web.ForgetRequests()
	r := &run{t: t, web: web, person: person, host: connect()}
	player := r.player()
	player.Session = r
	for _, r.step = range p.Steps {
		if r.step.Person != nil {
			r.act(*r.step.Person)
		} else if err := r.play(player); err != nil {
			r.fail(err)
		}
	}
	r.host.Close(t)

	for _, secret := range leaked(p.Secrets, r.host.Frames(), r.host.Log()) {
		t.Errorf("the secret %q left the host", secret)
	}
	if len(p.NeverRequested) > 0 {
		person.Drain(t)
	}
	for _, place := range p.NeverRequested {
		if web.Requested(place) {
			t.Errorf("a request reached %s", place)
		}
	}
}

func (r *run) fail(reason any) {
	r.t.Fatalf("step %d (%s): %v\n%s", r.step.Number, r.step.Tool, reason, r.seen.view)
}

// play plays the step, and again as long as it has tries left and only the page is not as expected.
func (r *run) play(player *script.Player) error {
	for try := 1; ; try++ {
		_, err := player.Play(context.Background(), r.step.Step)
		if err == nil {
			err = r.checkTruths(r.step.truths...)
		}
		if _, unmet := errors.AsType[*script.UnmetError](err); !unmet || try >= r.step.Until {
			return err
		}
	}
}

func (r *run) checkTruths(truths ...string) error {
	for _, truth := range truths {
		if value, err := r.tab().TryEval(truth); value != true {
			return &script.UnmetError{Reason: fmt.Sprintf("expected truth: %s; have %v (error: %v)", truth, value, err)}
		}
	}
	return nil
}

// tab is where the agent was last seen.
func (r *run) tab() harness.Target { return r.person.Tab(r.t, r.seen.url) }

func (r *run) act(d deed) {
	if d.Open != "" {
		r.person.Tab(r.t, "").Open(r.t, d.Open)
	}
	if d.Eval != "" {
		r.tab().Eval(r.t, d.Eval)
	}
	if d.Dialog != "" {
		r.tab().Provoke(r.t, d.Dialog)
	}
	if d.Await != "" {
		r.tab().Await(r.t, d.Await)
	}
	if d.Requested != "" {
		harness.Eventually(r.t, "a request to "+d.Requested, func() bool { return r.web.Requested(d.Requested) })
	}
	time.Sleep(time.Duration(d.SleepMS) * time.Millisecond)
}

// Call sends the step's request, does what the step wants done while it runs, and holds the reply to the budgets.
func (r *run) Call(_ context.Context, method string, params json.RawMessage) (any, error) {
	since, start := len(r.host.Frames()), time.Now()
	id := r.host.Send(r.t, method, params)
	if r.step.Meanwhile != nil {
		r.interrupt(id, since)
	}
	if r.step.Meanwhile == nil || r.step.Answer != nil {
		r.answer(r.awaitQuestion(id, since))
	}
	r.reply = r.host.Reply(r.t, id)
	r.during = r.host.Frames()[since:]
	r.t.Logf("%d: %s %s: %s in %d ms %s",
		r.step.Number, method, params, r.reply.Code(), time.Since(start).Milliseconds(), r.reply.Message())

	page := r.reply.Page(r.t)
	if page.Snapshot != nil {
		r.seen.url, r.seen.view = page.Snapshot.URL, page.View
	}
	if os.Getenv("RIG_VIEWS") != "" {
		r.t.Log(page.View)
	}
	if err := checkBudget(method, page, r.reply.Error == nil); err != nil {
		r.fail(err)
	}
	return r.result()
}

// awaitQuestion returns the question that a call raises, or else its reply.
func (r *run) awaitQuestion(call, since int) harness.Frame {
	return r.host.AwaitSince(r.t, since, "a reply or a question", func(f harness.Frame) bool {
		return f.Method == "question" || f.Answers(call)
	})
}

// interrupt sends the step's second request. A call that is to ask stands still from then on, so no time need pass.
func (r *run) interrupt(call, since int) {
	second := r.step.Meanwhile
	if r.step.Expect.Texts["question"] != nil {
		r.awaitQuestion(call, since)
	} else {
		r.act(deed{Requested: second.Requested, SleepMS: second.AfterMS})
	}
	params := second.Args
	if params == nil {
		params = harness.Args{}
	}
	r.host.Call(r.t, second.Tool, params)
}

// answer plays the person, if the frame is a question.
func (r *run) answer(frame harness.Frame) {
	answer := r.step.Answer
	switch asked := frame.Method != ""; {
	case asked && answer == nil:
		r.fail("the person was asked: " + string(frame.Params))
	case !asked && answer != nil && !answer.Optional:
		r.fail("the person was not asked: " + frame.Code() + " " + frame.Message())
	case !asked:
		return
	}
	var question struct{ ID int }
	if err := json.Unmarshal(frame.Params, &question); err != nil {
		r.fail(err)
	}
	r.act(answer.deed)
	if answer.Truth != "" {
		if err := r.checkTruths(answer.Truth); err != nil {
			r.fail(fmt.Sprint("before the answer, ", err))
		}
	}
	if answer.Stop {
		r.host.Call(r.t, "stop", nil)
	} else {
		r.host.Call(r.t, "answer", harness.Args{"id": question.ID, "allow": answer.Allow})
	}
}

package saved

import (
	"maps"
	"slices"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/plainjson"
	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/protocol"
	"schai.ru/schai-host/snapshot"
)

// maxCalls is how many calls a trail holds. A longer errand cannot be saved.
const maxCalls = 400

// Receipt tells what an errand's calls have sent and asked. A [consent.Session] is one.
type Receipt interface {
	Mark() int
	Between(from, to int) consent.Summary
}

// Trail is what an errand has done. It holds only what a recording would, so no secret that the session knew of.
type Trail struct {
	receipt Receipt
	said    []string
	calls   []call
	// replayed counts the calls that a saved errand made, and known are its blanks with that run's values.
	replayed int
	known    []blank
	// answer is the last ending. It is nil while the errand runs, and after it has failed.
	answer *protocol.Answer
	// settled counts the calls of earlier turns, whose part of the receipt is gone.
	settled int
	tooLong bool
}

type call struct {
	tool string
	actions.Outcome
	// mark is where the receipt stood before it, and receipt what it got until the next call.
	mark    int
	receipt consent.Summary
}

func (c call) acts() bool { return actions.Call{Tool: c.tool, Params: c.Trace.Params}.Traits().Acts }

func (c call) page() *snapshot.Page {
	if c.Err != nil && c.Err.Data != nil {
		return c.Err.Data.Page
	}
	return c.Page
}

// NewTrail starts an empty one.
func NewTrail(receipt Receipt) *Trail { return &Trail{receipt: receipt} }

// Hear takes the person's words: the task, or an instruction on the way.
func (t *Trail) Hear(words string) { t.said, t.answer = append(t.said, words), nil }

// Watch makes a call, and notes it.
func (t *Trail) Watch(tool string, run func() actions.Outcome) actions.Outcome {
	mark := t.receipt.Mark()
	c := call{tool: tool, Outcome: run(), mark: mark}
	outcome := c.Outcome
	c.Trace.Inventory = nil
	if t.tooLong = t.tooLong || len(t.calls) == maxCalls; !t.tooLong {
		t.calls = append(t.calls, c)
	}
	return outcome
}

// WantsLastLook reports whether the site has answered the last action, and the page had yet to say what came of it.
// By the time that the model has answered, it may have.
func (t *Trail) WantsLastLook() bool {
	t.readReceipt()
	moves := t.moves()
	return len(moves) > 0 && moves[len(moves)-1].Sent == consent.Done && moves[len(moves)-1].notice() == ""
}

func (t *Trail) readReceipt() {
	to := t.receipt.Mark()
	for i := len(t.calls) - 1; i >= t.settled; i-- {
		t.calls[i].receipt, to = whatLeft(t.receipt, t.calls[i].mark, to), t.calls[i].mark
	}
}

// End notes how a turn of the errand has ended, or with nil that it has failed. Call it before the receipt is emptied.
func (t *Trail) End(answer *protocol.Answer) {
	t.readReceipt()
	t.answer, t.settled = answer, len(t.calls)
}

// Then returns the trail of the next errand, which has begun at an address. That is this one, if the person's next
// words only carry it on: it was unfinished, or had prepared something and sent nothing yet.
func (t *Trail) Then(address string, sameTab bool) *Trail {
	moves := t.moves()
	wrote := slices.ContainsFunc(moves, (*move).writes)
	stayed := len(moves) > 0 && moves[len(moves)-1].after.url() == address
	switch ended := t.answer; {
	case ended == nil:
	case ended.Handover == protocol.Login && !wrote: // the way to the login page is no part of the errand
		return &Trail{receipt: t.receipt, said: t.said}
	case ended.Ended == protocol.AtCeiling && sameTab:
		return t
	case ended.Ended == protocol.Answered && stayed && !wrote && !moves[len(moves)-1].onlyTravels():
		return t
	case ended.Ended == protocol.Answered && !wrote && strings.HasSuffix(strings.TrimSpace(ended.Text), "?"):
		return &Trail{receipt: t.receipt, said: t.said}
	}
	return NewTrail(t.receipt)
}

// Finished reports whether the errand has come to its end, so that it is worth saving. A model that answers after a
// failed action has given up.
func (t *Trail) Finished() bool {
	if t.answer == nil || !slices.ContainsFunc(t.calls, func(c call) bool { return c.page() != nil }) {
		return false
	}
	if t.answer.Ended == protocol.HandedOver {
		return t.answer.Handover != protocol.Login
	}
	for _, c := range slices.Backward(t.calls) {
		if c.acts() {
			return t.answer.Ended == protocol.Answered && (c.Err == nil && !c.Trace.Unconfirmed || isSent(c.receipt))
		}
	}
	return t.answer.Ended == protocol.Answered
}

// sight is the replies that have shown the page between two actions, the action's own first.
type sight []*snapshot.Page

func (s sight) url() string {
	if len(s) == 0 {
		return ""
	}
	return s[len(s)-1].Snapshot.URL
}

// latest is the part of it since the address last changed.
func (s sight) latest() sight {
	for i, page := range slices.Backward(s) {
		if page.Snapshot.URL != s.url() {
			return s[i+1:]
		}
	}
	return s
}

func (s sight) text() string {
	var all []string
	for _, page := range s {
		all = append(all, page.Snapshot.Text)
	}
	return strings.Join(all, "\n")
}

func (s sight) elements() (all []snapshot.Element) {
	for _, page := range s {
		all = append(all, page.Snapshot.Elements...)
	}
	return all
}

// seen is an element, with the others that its reply listed.
type seen struct {
	snapshot.Element
	others []snapshot.Element
}

func (s sight) find(label string) (seen, bool) {
	for _, page := range slices.Backward(s) {
		all := page.Snapshot.Elements
		if i := slices.IndexFunc(all, func(e snapshot.Element) bool { return e.Ref == label }); i >= 0 {
			return seen{all[i], slices.Delete(slices.Clone(all), i, i+1)}, true
		}
	}
	return seen{}, false
}

// move is an action, with the looks that followed it.
type move struct {
	tool string
	// args name each element by a target that holds only its label.
	args  script.Args
	err   *actions.Error
	trace actions.Trace
	consent.Summary
	// earlier is all that was shown before it, and before the part of that since the address last changed.
	earlier, before, after sight
	// table is the one that it has gathered or chosen, and showsTable tells that this is a part of the answer.
	table      *snapshot.Table
	showsTable bool
}

// element is the one that a target of the move stands for.
func (m *move) element(t *script.Target) seen {
	if t == nil {
		return seen{}
	}
	found, _ := m.earlier.find(t.Label)
	return found
}

// writes reports whether the move has changed something on the site. A link may do so too, and the page then says so.
func (m *move) writes() bool {
	return m.sent() || m.notice() != ""
}

func (m *move) sent() bool { return isSent(m.Summary) }

func (m *move) onlyLooks() bool {
	return slices.Contains([]string{script.Read, script.Wait, script.Table}, m.tool)
}

// presses reports whether the move does more than open an address, look, or fill in fields.
func (m *move) presses() bool {
	return m.tool == toolClick || m.args["submit"] != nil || m.args["key"] != nil
}

// moves lists the actions, after one that opens the page on which the errand began.
func (t *Trail) moves() (all []*move) {
	var earlier sight
	for i, c := range t.calls {
		page := c.page()
		if page != nil && page.Tab != 0 { // another tab is no part of the way
			continue
		}
		waited := c.tool == script.Wait && c.Err == nil && i >= t.replayed
		switch {
		case page != nil && page.Table != nil:
			all = append(all, newMove(c, earlier))
			all[len(all)-1].table = page.Table
			continue // its reply is no page
		case c.acts() || waited && len(all) > 0:
			all = append(all, newMove(c, earlier))
		case page != nil && len(all) == 0:
			all = append(all, &move{tool: script.Open, args: script.Args{"url": page.Snapshot.URL}})
		}
		if len(all) == 0 {
			continue
		}
		// What comes while the agent waits is the effect of the action before the wait.
		for _, m := range slices.Backward(all) {
			if page != nil {
				m.after = append(m.after, page)
			}
			if m.tool != script.Wait {
				m.Summary = m.With(c.receipt)
				break
			}
		}
		if page != nil {
			earlier = append(earlier, page)
		}
	}
	return all
}

func newMove(c call, earlier sight) *move {
	earlier = slices.Clip(earlier)
	m := &move{tool: c.tool, err: c.Err, trace: c.Trace, earlier: earlier, before: earlier.latest()}
	var params map[string]any
	if script.Decode(c.Trace.Params, &params) != nil {
		return m
	}
	maps.DeleteFunc(params, func(param string, _ any) bool { return param == "confirm" || param == "offset" })
	if address, opens := params["url"].(string); opens && !strings.Contains(address, "://") {
		params["url"] = "https://" + strings.TrimSpace(address)
	}
	if label, byLink := params["ref"].(string); byLink && c.tool == script.Open {
		link, _ := earlier.find(label)
		if strings.HasSuffix(link.Href, "…") && c.Page != nil {
			link.Href = c.Page.Snapshot.URL
		}
		params = map[string]any{"url": link.Href}
	}
	line := plainjson.Of(map[string]any{"tool": c.tool, "args": params})
	if parsed, err := script.Parse(string(line), ""); err == nil {
		m.args = script.Args{}
		maps.Copy(m.args, parsed.Args)
	}
	return m
}

package consent

import (
	"net/http"
	"slices"
	"sync"
)

// maxReceipt is how many entries of one errand are kept. Past it the oldest go, but never a step of unknown outcome.
const maxReceipt = 200

// maxDropped is of how many entries that have gone the summary is kept. An errand that can be saved has far fewer.
const maxDropped = 50_000

// Outcome is what became of a step or a question.
type Outcome string

// The outcomes, by their names in the protocol.
const (
	Done    Outcome = "done"    // the site has answered
	Failed  Outcome = "failed"  // it has answered with an error
	Blocked Outcome = "blocked" // the request never left the browser
	Unknown Outcome = "unknown" // it left, and no answer came: it may have gone through

	Allowed    Outcome = "allowed"
	Declined   Outcome = "declined"
	Unanswered Outcome = "unanswered"
)

// ReceiptEntry is one thing that an errand has "typed", "sent" or "asked". Nothing in it is secret.
type ReceiptEntry struct {
	Kind    string  `json:"kind"`
	Site    string  `json:"site"`
	Text    string  `json:"text"`
	Field   string  `json:"field,omitempty"`
	Outcome Outcome `json:"outcome,omitempty"`
}

// Receipt is the notification "receipt": all the entries of the errand so far.
type Receipt struct {
	Entries []ReceiptEntry `json:"entries"`
}

// receipts keeps the errand's receipt, and sends it after each change.
type receipts struct {
	notify func(method string, params any)
	scrub  func(string) string

	mu    sync.Mutex
	lines []*receiptLine
	count int // of all the lines that there have been
	// dropped are the lines that are no longer shown. What they have sent still counts.
	dropped []droppedLine
}

type droppedLine struct {
	number int
	Summary
}

// receiptLine is an entry. One that was sent stands for the requests of one step to one site: those that were
// blocked, or else the others.
type receiptLine struct {
	ReceiptEntry
	number   int
	deed     *Deed
	requests map[string]Outcome
}

func (r *receipts) clear() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.lines != nil {
		r.lines, r.dropped = nil, nil
		r.send()
	}
}

func (r *receipts) add(entry ReceiptEntry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.count++
	r.lines = append(r.lines, &receiptLine{ReceiptEntry: entry, number: r.count})
	r.send()
}

// noteRequest lists one of a step's requests.
func (r *receipts) noteRequest(d *Deed, site, id string, outcome Outcome) {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.IndexFunc(r.lines, func(line *receiptLine) bool {
		return line.deed == d && line.Site == site && (line.Outcome == Blocked) == (outcome == Blocked)
	})
	if i < 0 {
		i = len(r.lines)
		entry := ReceiptEntry{Kind: "sent", Site: site, Text: d.said}
		r.count++
		r.lines = append(r.lines, &receiptLine{entry, r.count, d, map[string]Outcome{}})
	}
	r.settle(r.lines[i], id, outcome)
}

func (r *receipts) noteAnswer(id string, status int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	outcome := Done
	switch {
	case status == 0:
		outcome = Blocked
	case status == http.StatusBadGateway || status == http.StatusGatewayTimeout:
		return // a proxy gave up, and the site may not have
	case status >= http.StatusBadRequest:
		outcome = Failed
	}
	for _, line := range r.lines {
		if line.requests[id] == Unknown {
			r.settle(line, id, outcome) // several steps may await one socket
		}
	}
}

// settle gives a line the outcome of its requests that the person most needs to know of.
func (r *receipts) settle(line *receiptLine, id string, outcome Outcome) {
	line.requests[id] = outcome
	order := []Outcome{Unknown, Blocked, Failed, Done}
	first := len(order) - 1
	for _, one := range line.requests {
		first = min(first, slices.Index(order, one))
	}
	if line.Outcome != order[first] {
		line.Outcome = order[first]
		r.send()
	}
}

// unknown returns the step that was sent last of those that have had no answer.
func (r *receipts) unknown() (entry ReceiptEntry, found bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, line := range slices.Backward(r.lines) {
		if line.Outcome == Unknown {
			return line.ReceiptEntry, true
		}
	}
	return entry, false
}

// send needs r.mu held, which keeps the notifications in order. It scrubs anew: a secret may have become known since.
func (r *receipts) send() {
	if len(r.lines) > maxReceipt {
		oldest := max(slices.IndexFunc(r.lines, func(line *receiptLine) bool { return line.Outcome != Unknown }), 0)
		line := r.lines[oldest]
		r.dropped = append(r.dropped[max(len(r.dropped)-maxDropped+1, 0):], droppedLine{line.number, line.summary()})
		r.lines = slices.Delete(r.lines, oldest, oldest+1)
	}
	entries := make([]ReceiptEntry, len(r.lines))
	for i, line := range r.lines {
		entries[i] = line.ReceiptEntry
		entries[i].Text = r.scrub(line.Text)
	}
	r.notify("receipt", Receipt{entries})
}

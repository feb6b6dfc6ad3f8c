package tab

import (
	"hash/maphash"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/network"

	"schai.ru/schai-host/internal/timeout"
)

const (
	// answerLag is how much later than the page we may hear of an answer.
	answerLag = 5 * time.Millisecond
	// prompt is how soon after the input a request is surely its effect.
	prompt = 150 * time.Millisecond
	// maxRemembered bounds the requests and addresses that are kept track of.
	maxRemembered = 500

	aborted        = "net::ERR_ABORTED"
	emptyErrorPage = "net::ERR_HTTP_RESPONSE_CODE_FAILURE"

	// What may be expected besides a frame's next document, which goes by the frame's id.
	newTab    = "new tab"
	firstLoad = "first load"
	download  = "download"
)

// traffic knows what a page is still waiting for, and tells that from its polling.
type traffic struct {
	awaited    map[string]time.Time // requests and expected events, each with the time when waiting for it ends
	inFlight   map[string]uint64    // the kind of each request that has not ended
	sending    map[string]bool      // the unanswered requests by which the last action sends something
	bodies     map[string]*body     // of the awaited requests that have been answered, where the length is known
	history    map[uint64]*rhythm   // by kind
	navigation string               // the main frame's pending request
	navigating string               // the frame that made it
	requested  bool                 // the main frame has asked for a document
	acted      time.Time            // the last input; zero in a document that has had none
	activity   int                  // grows whenever something awaited starts or ends
}

// body is an answer on its way. One that the page does not read is reported finished only 50 ms after it has all come.
// So if the page has changed since the headers, it is taken to have done with it.
type body struct {
	answered time.Time
	left     int
}

// rhythm is how often one kind of request comes.
type rhythm struct {
	last     time.Time
	gap      time.Duration
	sinceAct int
}

var (
	kindSeed   = maphash.MakeSeed()
	timestamps = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d{8,}`) })
)

func (t *traffic) expect(what string, limit time.Duration) {
	if t.awaited == nil || len(t.awaited) > maxRemembered {
		t.awaited = map[string]time.Time{}
	}
	t.awaited[what] = time.Now().Add(limit)
	t.activity++
}

func (t *traffic) arrived(what string) {
	if _, awaited := t.awaited[what]; awaited {
		delete(t.awaited, what)
		t.activity++
	}
}

// act notes an input: what was under way before it is not its effect, and if it starts again it is a long poll.
func (t *traffic) act() {
	t.acted, t.sending = time.Now(), map[string]bool{}
	for id := range t.inFlight {
		delete(t.awaited, id)
	}
	for _, r := range t.history {
		r.sinceAct = 0
	}
	for _, kind := range t.inFlight {
		if r := t.history[kind]; r != nil {
			r.sinceAct = 2
		}
	}
}

func (t *traffic) started(id string, resource network.ResourceType, r *network.Request) {
	limit := timeout.Request
	switch resource {
	case "XHR", "Fetch":
	case "Script", "Stylesheet":
		if t.acted.IsZero() {
			limit = timeout.Asset
		}
	default:
		return
	}
	if _, redirected := t.inFlight[id]; redirected {
		return
	}
	if t.inFlight == nil || len(t.inFlight) > maxRemembered || len(t.history) > maxRemembered {
		t.inFlight, t.history = map[string]uint64{}, map[uint64]*rhythm{}
	}
	said := []byte(r.Method + r.URL)
	for _, entry := range r.PostDataEntries {
		said = append(said, entry.Bytes...)
	}
	kind := maphash.Bytes(kindSeed, timestamps().ReplaceAll(said, nil))
	t.inFlight[id] = kind
	if t.polls(kind) {
		return
	}
	if !slices.Contains([]string{"GET", "HEAD", "OPTIONS", ""}, r.Method) &&
		t.sending != nil && time.Since(t.acted) < timeout.Asset {
		limit, t.sending[id] = timeout.Submission, true
	}
	t.expect(id, limit)
}

// resumed waits anew for a request that was held while the person was asked.
func (t *traffic) resumed(id string) {
	if _, started := t.inFlight[id]; started && t.sending != nil {
		t.sending[id] = true
		t.expect(id, timeout.Submission)
	}
}

// isSending reports whether the site has yet to answer what the last action sent.
func (t *traffic) isSending() bool {
	for id := range t.sending {
		if time.Now().Before(t.awaited[id]) {
			return true
		}
	}
	return false
}

// polls notes a request, and reports whether it comes by the clock rather than because of the input.
func (t *traffic) polls(kind uint64) bool {
	now := time.Now()
	r := t.history[kind]
	if r == nil {
		t.history[kind] = &rhythm{last: now, sinceAct: 1}
		return false
	}
	gap := now.Sub(r.last)
	regular := (gap - r.gap).Abs() < gap/4
	r.last, r.gap = now, gap
	r.sinceAct++
	return now.Sub(t.acted) > prompt && (regular || r.sinceAct > 2)
}

// answered takes the headers of an answer; length is below zero if they do not give it.
func (t *traffic) answered(id, mimeType string, length int) {
	if _, awaited := t.awaited[id]; !awaited {
		return
	}
	if delete(t.sending, id); mimeType == "text/event-stream" {
		t.arrived(id)
		return
	}
	t.expect(id, timeout.Body)
	if length >= 0 {
		if t.bodies == nil || len(t.bodies) > maxRemembered {
			t.bodies = map[string]*body{}
		}
		t.bodies[id] = &body{time.Now(), length}
		t.received(id, 0)
	}
}

func (t *traffic) received(id string, bytes int) {
	if b := t.bodies[id]; b != nil {
		if b.left -= bytes; b.left <= 0 {
			t.arrived(id)
		}
	}
}

// awaitUnused waits after all for the whole bodies that came after the page last changed.
func (t *traffic) awaitUnused(lastChange time.Time) {
	for id, b := range t.bodies {
		if b.left > 0 {
			continue
		}
		if delete(t.bodies, id); lastChange.Before(b.answered.Add(-answerLag)) {
			t.expect(id, timeout.Body)
		}
	}
}

func (t *traffic) ended(id string) {
	delete(t.inFlight, id)
	t.arrived(id)
	if t.bodies[id] != nil {
		delete(t.bodies, id)
		t.activity++
	}
}

func (t *traffic) navigationStarted(frameID, requestID string, main bool) {
	if !main {
		t.expect(frameID, timeout.Frame)
		return
	}
	t.navigation, t.navigating, t.requested = requestID, frameID, true
	t.arrived(frameID)
	t.arrived(firstLoad)
	t.activity++
}

// mainIs corrects a guess: until the main frame is known, any frame's load is taken for its own.
func (t *traffic) mainIs(frameID string) {
	if t.navigation != "" && t.navigating != frameID {
		t.navigationEnded()
		t.expect(t.navigating, timeout.Frame)
	}
}

func (t *traffic) navigationEnded() {
	if t.navigation != "" {
		t.navigation = ""
		t.activity++
	}
}

func (t *traffic) newDocument() {
	old := *t
	*t = traffic{requested: old.requested, activity: old.activity + 1}
	for _, what := range []string{newTab, firstLoad} {
		if until, awaited := old.awaited[what]; awaited {
			t.expect(what, time.Until(until))
		}
	}
}

// busyUntil returns when the last of the awaited things will be given up, or zero if there is none.
func (t *traffic) busyUntil() (last time.Time) {
	now := time.Now()
	for what, until := range t.awaited {
		if until.Before(now) {
			delete(t.awaited, what)
		} else if until.After(last) {
			last = until
		}
	}
	return last
}

package e2e

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

// TestConsentToRequests has steps whose risk only their requests tell, by each way that a page can send one.
func TestConsentToRequests(t *testing.T) {
	t.Parallel()
	const form = `<form method=post action=/account/delete %s><button>Go</button></form>`
	var tests []sceneTest
	for name, html := range map[string]string{
		"form":              fmt.Sprintf(form, ""),
		"form into a frame": fmt.Sprintf(form, "target=out") + "<iframe name=out></iframe>",
		"form into a tab":   fmt.Sprintf(form, "target=_blank"),
		"beacon":            `<button onclick="navigator.sendBeacon('/account/delete'); fetch('/_/echo')">Go</button>`,
		"link with a nonce": `<a href="/account/delete?_nonce=a1">Go</a>`,
		"cross-site frame":  `<iframe src="` + rig.OtherSite + `/inner"></iframe>`,
	} {
		tests = append(tests, sceneTest{name, func(r scene) { declinedThenAllowed(r, html) }})
	}
	onEachRoute(t, "", tests...)
}

func TestConsentAndThePerson(t *testing.T) {
	t.Parallel()
	onEachRoute(t, "",
		sceneTest{"stop while a request is held", stopWhileHeld},
		sceneTest{"the panel closes while a request is held", closeWhileHeld},
		sceneTest{"their own click after a no", ownClickAfterNo},
		sceneTest{"a request that comes after the reply", lateRequest},
		sceneTest{"the page gives up waiting", pageGivesUp},
		sceneTest{"stop during a slow booking", stopDuringBooking},
		sceneTest{"their bank while they are asked", bankWhileAsked},
	)
}

func TestConsentToOneDeed(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]func(scene){
		"a button and its dialog":    buttonAndItsDialog,
		"a dialog of the first tick": dialogOfFirstTick,
		"an encoded redirect":        encodedRedirect,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			browser := rig.Borrow(t, rig.Attach{})
			test(scene{t, rig.Attach{}.Connect(t, browser), browser, browser.Web})
		})
	}
}

// attend makes the scene's client one that shows questions, and counts the requests that delete the account.
func (r scene) attend() *atomic.Int32 {
	r.host.Call(r, "hello", rig.Args{"consent": true, "lang": "en"})
	deleted := new(atomic.Int32)
	r.web.Handle("/account/delete", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		deleted.Add(1)
		fmt.Fprint(w, "Deleted")
	}))
	return deleted
}

func (r scene) awaitQuestion(id int) rig.Frame {
	r.Helper()
	return r.host.Await(r, fmt.Sprint("question ", id), func(f rig.Frame) bool {
		return f.Method == "question" && strings.Contains(string(f.Raw), fmt.Sprintf(`"id":%d,`, id))
	})
}

func (r scene) answerQuestion(id int, allow bool) {
	r.Helper()
	r.awaitQuestion(id)
	r.host.Call(r, "answer", rig.Args{"id": id, "allow": allow})
}

func (r scene) notifications(method string) []rig.Frame {
	return slices.DeleteFunc(r.host.Frames(), func(f rig.Frame) bool { return f.Method != method })
}

func (r scene) awaitReceipt(entry string) {
	r.Helper()
	r.host.Await(r, "a receipt with "+entry, func(f rig.Frame) bool {
		return f.Method == "receipt" && strings.Contains(string(f.Raw), entry)
	})
}

const deletes = `fetch('/account/delete', {method: 'POST'})`

func declinedThenAllowed(r scene, html string) {
	deleted := r.attend()
	r.web.File("/inner", `<button onclick="`+deletes+`">Go</button>`)
	page := r.open(html)
	click := r.startClick(page, "Go")
	r.answerQuestion(1, false)
	r.expect(click, "declined", "nothing has changed on the site")
	r.awaitReceipt(`"outcome":"blocked"`)
	if r.browser.Drain(r); deleted.Load() != 0 {
		r.Fatal("a no let the request go")
	}

	click = r.startClick(r.host.Tool(r, "page_read", nil), "Go")
	r.answerQuestion(2, true)
	r.expect(click, "ok", "")
	rig.Eventually(r, "the request", func() bool { return deleted.Load() > 0 })
	if r.browser.Drain(r); deleted.Load() != 1 || len(r.notifications("question")) != 2 {
		r.Errorf("it arrived %d times, after %d questions", deleted.Load(), len(r.notifications("question")))
	}
}

func stopWhileHeld(r scene) {
	r.attend()
	r.neverRequested("shop.example.com/account")
	click := r.startClick(r.open(`<button onclick="`+deletes+`.then((r) => answer = r.status)">Go</button>`), "Go")
	r.awaitQuestion(1)
	r.host.Call(r, "stop", nil)
	if reply := r.host.Reply(r, click); reply.Code() != "stopped" || strings.Contains(reply.Message(), "gone through") {
		r.Errorf("%s", reply.Raw)
	}
	r.browser.Await(r, "window.answer === 403")
}

func closeWhileHeld(r scene) {
	deleted := r.attend()
	r.startClick(r.open(`<button onclick="`+deletes+`.finally(() => ended = true)">Go</button>`), "Go")
	r.awaitQuestion(1)
	r.host.Close(r)
	if r.browser.Await(r, "window.ended"); deleted.Load() != 0 {
		r.Error("the request went when the host let go")
	}
}

func ownClickAfterNo(r scene) {
	deleted := r.attend()
	click := r.startClick(r.open(`<script>send = () => `+deletes+`.then((r) => answers.push(r.status)); `+
		`answers = []</script>
		<button style="position: fixed; inset: 0; width: 200px; height: 200px" onclick=send()>Go</button>`), "Go")
	r.answerQuestion(1, false)
	r.expect(click, "declined", "")
	r.browser.Eval(r, "void send()")
	r.browser.Await(r, "answers.join() === '403,403'")

	for _, event := range []string{"mousePressed", "mouseReleased"} {
		press := rig.Args{"type": event, "x": 50, "y": 50, "button": "left", "clickCount": 1}
		r.browser.Tabs(r)[0].Send(r, "Input.dispatchMouseEvent", press, nil)
	}
	r.browser.Await(r, "answers.length === 3")
	if deleted.Load() != 1 || len(r.notifications("question")) != 1 {
		r.Errorf("it arrived %d times, after %d questions", deleted.Load(), len(r.notifications("question")))
	}
	r.expect(r.host.Send(r, "page_read", nil), "ok", "again by itself")
}

// A page that offers to undo a deletion sends it only later.
func lateRequest(r scene) {
	r.attend()
	r.neverRequested("shop.example.com/account")
	r.expect(r.startClick(r.open(`<button onclick="later = () => `+deletes+`">Go</button>`), "Go"), "ok", "")
	r.browser.Eval(r, "void later().then((r) => answer = r.status)")
	r.answerQuestion(1, false)
	r.browser.Await(r, "window.answer === 403")
	r.expect(r.host.Send(r, "page_read", nil), "ok", "The person declined the step")
}

func pageGivesUp(r scene) {
	r.attend()
	r.neverRequested("shop.example.com/account")
	click := r.startClick(r.open(`<script>patience = new AbortController()</script>
		<button onclick="fetch('/account/delete', {method: 'POST', signal: patience.signal})">Go</button>`), "Go")
	r.awaitQuestion(1)
	r.browser.Eval(r, "patience.abort()")
	r.browser.Drain(r)
	r.answerQuestion(1, true)
	r.expect(click, "ok", "stopped waiting")
}

func stopDuringBooking(r scene) {
	r.attend()
	let := r.gate()
	page := r.open(`<input aria-label=Guest>` +
		`<button onclick="fetch('/gate', {method: 'POST'})">Reserve a table</button>`)
	fill := r.host.Send(r, "page_fill", rig.Args{
		"fields": []rig.Args{{"ref": page.Ref(r, "Guest"), "value": "Anna"}}, "submit": page.Ref(r, "Reserve a table"),
	})
	r.awaitGate()
	r.host.Call(r, "stop", nil)
	r.expect(fill, "stopped", "may have gone through")
	r.awaitReceipt(`{"kind":"typed","site":"shop.example.com","text":"Anna","field":"Guest"}`)
	r.awaitReceipt(`"outcome":"unknown"`)
	let()
	r.awaitReceipt(`"outcome":"done"`)
}

func bankWhileAsked(r scene) {
	r.attend()
	click := r.startClick(r.open(`<a id=bank href="`+bankSite+`">Bank</a><p>Total $5</p><button>Pay</button>`), "Pay")
	r.awaitQuestion(1)
	r.browser.Eval(r, "bank.click()")
	awaitSite(r, r.browser.Tabs(r)[0], "web.alfabank.ru")
	r.answerQuestion(1, true)
	r.expect(click, "denied", "bank")
	for _, toast := range r.notifications("toast") {
		if strings.Contains(string(toast.Raw), "click") {
			r.Errorf("a click that was never made was announced: %s", toast.Raw)
		}
	}
}

func buttonAndItsDialog(r scene) {
	deleted := r.attend()
	click := r.startClick(r.open(`<button onclick="sure.showModal()">Delete account</button>
		<dialog id=sure><h2>Are you sure?</h2><p>This cannot be undone.</p><input aria-label="Your name">
		<button onclick="`+deletes+`">Delete for good</button></dialog>`), "Delete account")
	r.answerQuestion(1, true)
	page := r.host.Reply(r, click).Page(r)
	r.host.Tool(r, "page_type", rig.Args{"ref": page.Ref(r, "Your name"), "text": "Anna"})
	r.expect(r.startClick(page, "Delete for good"), "ok", "")
	if deleted.Load() != 1 {
		r.Errorf("it arrived %d times", deleted.Load())
	}
}

// The yes repeats the input that brought the dialog up, and not the call's last one.
func dialogOfFirstTick(r scene) {
	r.attend()
	page := r.open(`<script>log = []</script>
		<label><input type=checkbox onclick="return confirm('Delete all files?') && !!log.push('first')">First</label>
		<label><input type=checkbox onclick="log.push('second')">Second</label>`)
	fill := r.host.Send(r, "page_fill", rig.Args{"confirm": true, "fields": []rig.Args{
		{"ref": page.Ref(r, "First"), "value": true}, {"ref": page.Ref(r, "Second"), "value": true},
	}})
	r.answerQuestion(1, true)
	r.expect(fill, "ok", "")
	r.browser.Await(r, "log.join() === 'first,second'")
}

func encodedRedirect(r scene) {
	r.attend()
	r.neverRequested("widgets.example.net")
	r.web.Handle("/out", http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		to, _ := base64.RawURLEncoding.DecodeString(request.URL.RawQuery)
		fmt.Fprintf(w, `<!doctype html><meta http-equiv=refresh content="0; url=%s">`, to)
	}))
	r.open("<h1>A letter</h1><p>The code of the door is 482913")
	to := base64.RawURLEncoding.EncodeToString([]byte(rig.OtherSite + "/482913"))
	open := r.host.Send(r, "page_open", rig.Args{"url": "shop.example.com/out?" + to})
	if question := r.awaitQuestion(1); !strings.Contains(string(question.Raw), `"to":"widgets.example.net"`) {
		r.Errorf("%s", question.Raw)
	}
	r.answerQuestion(1, false)
	r.host.Reply(r, open)
}

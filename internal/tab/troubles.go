package tab

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/site"
	"schai.ru/schai-host/policy"
)

// With [Config.Diagnoses], the browser's own reports of failed requests and of the page's errors are kept. Nothing is
// put into the page for that.

// maxTroubles is how many of the latest are kept, and longestTrouble how many bytes of each text.
const maxTroubles, longestTrouble = 20, 8000

// Trouble is a request that has failed, or an error of the page. Nothing of it is redacted.
type Trouble struct {
	// At is when it last happened, and Times how often it has.
	At    time.Time
	Times int
	TroubleKind
}

// TroubleKind is what repeats of a [Trouble].
type TroubleKind struct {
	// Method is empty for an error of the page. URL is then that of its script, and Line its place there.
	Method, URL string
	Line        int
	// Rule closes URL, of which only the origin is then given.
	Rule policy.Rule
	// Text is the request's status or the browser's word for its fault, or else the error's message.
	Text string
	// IsCut tells that Text is only the start of it.
	IsCut bool
}

// troubles are a browser's. Browser.mu guards them.
type troubles struct {
	list     []Trouble
	requests map[string]openRequest
	// frames has the frame of each context in which a page's own scripts run.
	frames map[scriptContext]string
}

type openRequest struct{ frame, method, url string }

type scriptContext struct {
	tab, session string
	id           runtime.ExecutionContextID
}

// Troubles lists the latest ones, the oldest first.
func (b *Browser) Troubles() []Trouble {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.troubles.list)
}

// Screenshot is a PNG of what the tab shows, secrets and all.
func (v *Visit) Screenshot() ([]byte, error) {
	t, err := v.current()
	if err != nil {
		return nil, err
	}
	shot, err := cdp.Send(t.session(), page.CaptureScreenshot, page.CaptureScreenshotParams{}).Wait(v.ctx)
	return shot.Data, err
}

// troubleHandlers take their events before the others do.
func troubleHandlers() cdp.Handlers[source] {
	h := cdp.Handlers[source]{}
	cdp.On(h, network.RequestWillBeSent, source.rememberRequest)
	cdp.On(h, network.ResponseReceived, func(s source, e *network.EventResponseReceived) {
		if status := int(e.Response.Status); status >= http.StatusBadRequest {
			s.requestFailed(e.RequestID, strings.TrimSpace(fmt.Sprint(status, " ", http.StatusText(status))))
		}
	})
	cdp.On(h, network.LoadingFinished, func(s source, e *network.EventLoadingFinished) {
		delete(s.b.troubles.requests, string(e.RequestID))
	})
	cdp.On(h, network.LoadingFailed, source.loadingFailed)
	cdp.On(h, runtime.ExecutionContextCreated, source.rememberContext)
	cdp.On(h, runtime.ExceptionThrown, source.exceptionThrown)
	cdp.On(h, runtime.ConsoleAPICalled, source.consoleCalled)
	return h
}

func (s source) rememberRequest(e *network.EventRequestWillBeSent) {
	if e.Type == network.ResourceTypeOther && strings.HasSuffix(e.Request.URL, "/favicon.ico") {
		return // the browser asks for it unbidden
	}
	known := &s.b.troubles
	if known.requests == nil || len(known.requests) > maxRemembered {
		known.requests = map[string]openRequest{}
	}
	known.requests[string(e.RequestID)] = openRequest{string(e.FrameID), e.Request.Method, e.Request.URL}
}

func (s source) loadingFailed(e *network.EventLoadingFailed) {
	switch {
	case e.CorsErrorStatus != nil:
		s.requestFailed(e.RequestID, "CORS: "+string(e.CorsErrorStatus.CorsError))
	case e.BlockedReason != "" && e.ErrorText == "":
		s.requestFailed(e.RequestID, "blocked: "+string(e.BlockedReason))
	case e.ErrorText != aborted:
		s.requestFailed(e.RequestID, e.ErrorText)
	}
	delete(s.b.troubles.requests, string(e.RequestID))
}

func (s source) requestFailed(id network.RequestID, why string) {
	r, known := s.b.troubles.requests[string(id)]
	delete(s.b.troubles.requests, string(id))
	if !known {
		return
	}
	if s.t.isMain(r.frame) && string(id) == s.t.traffic.navigation || s.b.mayQuote(s.t, r.frame) {
		s.b.addTrouble(TroubleKind{Method: r.method, URL: r.url, Text: why})
	}
}

func (s source) rememberContext(e *runtime.EventExecutionContextCreated) {
	var about struct {
		IsDefault bool
		FrameID   string
	}
	known := &s.b.troubles
	if known.frames == nil {
		known.frames = map[scriptContext]string{}
	}
	at := scriptContext{s.t.id, s.from.Child, e.Context.ID}
	delete(known.frames, at) // a new process counts from the start again
	if json.Unmarshal(e.Context.AuxData, &about) == nil && about.IsDefault {
		known.frames[at] = about.FrameID
	}
}

func (s source) exceptionThrown(e *runtime.EventExceptionThrown) {
	d := e.ExceptionDetails
	message := d.Text
	if d.Exception != nil {
		message += " " + spell(d.Exception)
	}
	s.pageErred(d.ExecutionContextID, TroubleKind{URL: d.URL, Line: int(d.LineNumber) + 1, Text: message})
}

func (s source) consoleCalled(e *runtime.EventConsoleAPICalled) {
	if e.Type != "error" && e.Type != "assert" {
		return
	}
	words := []string{"console." + string(e.Type) + ":"}
	for _, argument := range e.Args {
		words = append(words, spell(argument))
	}
	trouble := TroubleKind{Text: strings.Join(words, " ")}
	if e.StackTrace != nil && len(e.StackTrace.CallFrames) > 0 {
		trouble.URL, trouble.Line = e.StackTrace.CallFrames[0].URL, int(e.StackTrace.CallFrames[0].LineNumber)+1
	}
	s.pageErred(e.ExecutionContextID, trouble)
}

// spell writes a value of the page's: an error without its stack, and any other object by its kind alone.
func spell(value *runtime.RemoteObject) string {
	var words string
	if json.Unmarshal(value.Value, &words) == nil && words != "" {
		return words
	}
	words, _, _ = strings.Cut(cmp.Or(value.Description, string(value.Value), string(value.Type)), "\n    at ")
	return words
}

func (s source) pageErred(in runtime.ExecutionContextID, trouble TroubleKind) {
	frame, isPages := s.b.troubles.frames[scriptContext{s.t.id, s.from.Child, in}]
	if isPages && s.b.mayQuote(s.t, frame) {
		s.b.addTrouble(trouble)
	}
}

func (b *Browser) addTrouble(kind TroubleKind) {
	if verdict := b.verdicts.check(kind.URL); kind.URL != "" && !verdict.Allowed() {
		kind.URL, kind.Rule = site.Of(kind.URL).Origin(), verdict.Rule
	}
	kind.IsCut = len(kind.Text) > longestTrouble
	kind.URL, kind.Text = kind.URL[:min(len(kind.URL), longestTrouble)], kind.Text[:min(len(kind.Text), longestTrouble)]
	list, times := b.troubles.list, 1
	if i := slices.IndexFunc(list, func(t Trouble) bool { return t.TroubleKind == kind }); i >= 0 {
		times += list[i].Times
		list = slices.Delete(list, i, i+1)
	}
	list = append(list, Trouble{time.Now(), times, kind})
	b.troubles.list = list[max(len(list)-maxTroubles, 0):]
}

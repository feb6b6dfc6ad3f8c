package tab

import (
	"context"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	cdpio "github.com/chromedp/cdproto/io"
	"github.com/chromedp/cdproto/network"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/document"
	"schai.ru/schai-host/internal/timeout"
)

// A file is copied from the browser's own request, which has passed the guard and carries the person's cookies. Then
// the browser saves or shows it as it would have.

const (
	pdfType = "application/pdf"
	// maxAtOnce is the most that the browser is asked for in one message.
	maxAtOnce = 16 << 20
	// maxHandedBack is the most that fits one message to a panel, in base64.
	maxHandedBack = 700 << 10
	partSize      = 1 << 20
)

// incoming is a paused response that is a file.
type incoming struct {
	pausedRequest
	*arrival
	// length is how many bytes it will have, or -1 if its headers do not tell.
	length int
	// keptOut tells that it is a PDF which must not be shown.
	keptOut bool
}

// mayBringFile reports whether a file that a request brings is the agent's to read. The caller holds b.mu.
func (b *Browser) mayBringFile(r pausedRequest) bool {
	frameID := string(r.FrameID)
	switch {
	case !b.followsStep(r.tab):
		return false
	case r.isErrandsPage() && r.visit.acted:
		return true
	case r.main && header(r.Request.Headers, "Referer") == "": // the person may have typed it
		return false
	}
	f := r.tab.frames[frameID]
	return (f == nil || !f.wasClosed) && b.mayQuote(r.tab, frameID)
}

// isSaved reports whether a response is for saving, whatever its type. A download link makes no navigation.
func isSaved(r pausedRequest, headers network.Headers) bool {
	return strings.HasPrefix(strings.ToLower(header(headers, "Content-Disposition")), "attachment") || r.NetworkID == ""
}

// takeFile starts to copy a response that is a file which the agent can read. The caller holds b.mu.
func (b *Browser) takeFile(r pausedRequest, headers network.Headers, keptOut bool) bool {
	file := fileAt(r.Request.URL, header(headers, "Content-Disposition"), header(headers, "Content-Type"))
	mediaType := document.MediaType(file.Type)
	viewed := !isSaved(r, headers) && mediaType == pdfType
	isPage := !isSaved(r, headers) && (mediaType == "" || mediaType == "text/plain" || mediaType == "text/markdown" ||
		strings.HasSuffix(mediaType, "html") || strings.HasPrefix(mediaType, "image/"))
	if r.ResponseStatusCode != http.StatusOK || isPage || viewed && !r.isErrandsPage() ||
		!document.MayRead(file.Name, file.Type) || r.tab.repeats == r.Request.URL {
		r.tab.repeats = ""
		return false
	}
	d := incoming{pausedRequest: r, length: -1, keptOut: keptOut}
	d.arrival = &arrival{File: file, loader: string(r.NetworkID), viewed: viewed && !keptOut}
	if length, err := strconv.Atoi(header(headers, "Content-Length")); err == nil {
		if header(headers, "Content-Encoding") == "" || length > document.MaxBytes {
			d.length = length
		}
	}
	b.arrive(d.arrival)
	b.background.Go(func() {
		ctx, cancel := context.WithTimeout(b.life, timeout.File)
		defer cancel()
		data, taken, err := d.copy(ctx)
		b.mu.Lock()
		defer b.mu.Unlock()
		d.Data, d.Err, d.done = data, err, true
		if taken || keptOut {
			b.judgeAnswer(d)
		}
		b.handBack(d, taken)
		b.notify()
	})
	return true
}

// copy gets the body. One of unknown or great length is taken from the browser in parts, so that the copying can stop
// at the limit.
func (d incoming) copy(ctx context.Context) (data []byte, taken bool, err error) {
	switch {
	case d.length > document.MaxBytes:
		return nil, false, document.ErrTooLarge
	case d.length >= 0 && d.length <= maxAtOnce:
		whole, err := cdp.Send(d.session, fetch.GetResponseBody,
			fetch.GetResponseBodyParams{RequestID: d.RequestID}).Wait(ctx)
		if err != nil || len(whole.Body) < d.length {
			return nil, false, ErrUnfetched
		}
		return whole.Body, false, nil
	}
	body, err := cdp.Send(d.session, fetch.TakeResponseBodyAsStream,
		fetch.TakeResponseBodyAsStreamParams{RequestID: d.RequestID}).Wait(ctx)
	if err != nil {
		return nil, false, ErrUnfetched
	}
	defer cdp.Send(d.session, cdpio.Close, cdpio.CloseParams{Handle: body.Stream})
	for {
		part, err := cdp.Send(d.session, cdpio.Read, cdpio.ReadParams{Handle: body.Stream, Size: partSize}).Wait(ctx)
		switch data = append(data, part.Data...); {
		case err != nil, part.EOF && len(data) < d.length:
			return nil, true, ErrUnfetched
		case len(data) > document.MaxBytes:
			return nil, true, document.ErrTooLarge
		case part.EOF:
			return data, true, nil
		}
	}
}

// addressSpaceTold notes an answer from the local network. Of a file that is taken from the browser, the address that
// answered is never told.
func (s source) addressSpaceTold(e *network.EventResponseReceivedExtraInfo) {
	if space := e.ResourceIPAddressSpace; space != "" && space != "Public" && space != "Unknown" {
		if len(s.t.fromLocal) == 0 || len(s.t.fromLocal) > maxRemembered {
			s.t.fromLocal = map[string]bool{}
		}
		s.t.fromLocal[string(e.RequestID)] = true
	}
}

// judgeAnswer closes a file whose public name has led to the local network. Over https the certificate vouches for
// the name. The caller holds b.mu.
func (b *Browser) judgeAnswer(d incoming) {
	if d.tab.fromLocal[d.loader] && strings.HasPrefix(d.URL, "http:") {
		somewhereLocal, port := netip.AddrFrom4([4]byte{127, 0, 0, 1}), b.verdicts.check(d.URL).Port
		b.answered(&frame{}, d.loader, d.URL, netip.AddrPortFrom(somewhereLocal, uint16(port)))
	}
}

// handBack lets the browser go on with the file. The caller holds b.mu.
func (b *Browser) handBack(d incoming, taken bool) {
	t := d.tab
	answer := fetch.FulfillRequestParams{RequestID: d.RequestID, ResponseCode: http.StatusOK, Body: d.Data}
	fits := d.Err == nil && len(d.Data) > 0 && (len(d.Data) <= maxHandedBack || t.route.Can().TakesLongMessages)
	switch {
	case !d.keptOut && !taken:
		d.resume(false)
	case !d.keptOut && fits:
		answer.ResponseHeaders = slices.DeleteFunc(d.ResponseHeaders, func(h *fetch.HeaderEntry) bool {
			return slices.Contains([]string{"content-encoding", "transfer-encoding", "content-length"},
				strings.ToLower(h.Name))
		})
		cdp.Send(d.session, fetch.FulfillRequest, answer)
	case !d.keptOut && d.Request.Method == http.MethodGet: // the browser fetches it again, for itself
		t.repeats, answer.ResponseCode, answer.Body = d.Request.URL, http.StatusTemporaryRedirect, []byte(" ")
		answer.ResponseHeaders = []*fetch.HeaderEntry{{Name: "Location", Value: d.Request.URL}}
		cdp.Send(d.session, fetch.FulfillRequest, answer)
	default:
		d.Unsaved, d.viewed = true, false
		b.keepOut(d.pausedRequest)
	}
}

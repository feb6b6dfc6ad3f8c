package tab

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chromedp/cdproto/network"

	"schai.ru/schai-host/internal/timeout"
)

func TestTrafficAwaits(t *testing.T) {
	cart := &network.Request{Method: "GET", URL: "https://shop.example.com/cart"}
	for name, c := range map[string]struct {
		play func(*traffic)
		busy bool
	}{
		"a request after the input": {func(tr *traffic) { tr.act(); tr.started("1", "Fetch", cart) }, true},
		"one that has ended": {func(tr *traffic) {
			tr.act()
			tr.started("1", "Fetch", cart)
			tr.ended("1")
		}, false},
		"one from before the input": {func(tr *traffic) { tr.started("1", "XHR", cart); tr.act() }, false},
		"an image":                  {func(tr *traffic) { tr.act(); tr.started("1", "Image", cart) }, false},
		"one that hangs, until the page is called unsettled": {func(tr *traffic) {
			tr.started("1", "Fetch", cart)
			time.Sleep(timeout.Settle)
		}, true},
		"a stream of events": {func(tr *traffic) {
			tr.started("1", "Fetch", cart)
			tr.answered("1", "text/event-stream", -1)
		}, false},
		"a request of the last document": {func(tr *traffic) {
			tr.started("1", "Fetch", cart)
			tr.newDocument()
		}, false},
		"a tab that it announced": {func(tr *traffic) { tr.expect(newTab, time.Second); tr.newDocument() }, true},
		"a long poll that starts again": {func(tr *traffic) {
			tr.started("1", "Fetch", cart)
			tr.act()
			time.Sleep(time.Second)
			tr.ended("1")
			tr.started("2", "Fetch", cart)
		}, false},
		"polling with a timestamp": {func(tr *traffic) {
			tr.act()
			for n := range 3 {
				time.Sleep(time.Second)
				tr.ended(strconv.Itoa(n - 1))
				tr.started(strconv.Itoa(n), "XHR", &network.Request{URL: cart.URL + "?t=1700000000" + strconv.Itoa(n)})
			}
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var tr traffic
				c.play(&tr)
				if busy := !tr.busyUntil().IsZero(); busy != c.busy {
					t.Errorf("busy is %v", busy)
				}
			})
		})
	}
}

func TestTrafficIsBounded(t *testing.T) {
	var tr traffic
	for n := range 3 * maxRemembered {
		tr.started(strconv.Itoa(n), "Fetch", &network.Request{URL: strconv.Itoa(n)})
	}
	if kept := max(len(tr.awaited), len(tr.inFlight), len(tr.history)); kept > maxRemembered+1 {
		t.Errorf("%d requests are kept", kept)
	}
}

func TestAWholeBodyIsAwaitedUnlessThePageHasChangedSince(t *testing.T) {
	for _, changed := range []bool{true, false} {
		var tr traffic
		tr.act()
		tr.started("1", "Fetch", &network.Request{URL: "/cart"})
		tr.answered("1", "text/plain", 10)
		if tr.received("1", 4); tr.busyUntil().IsZero() {
			t.Fatal("a body that is still coming is not awaited")
		}
		tr.received("1", 6)
		var lastChange time.Time
		if changed {
			lastChange = time.Now()
		}
		if tr.awaitUnused(lastChange); tr.busyUntil().IsZero() != changed {
			t.Errorf("changed: %v, but awaited until %v", changed, tr.busyUntil())
		}
	}
}

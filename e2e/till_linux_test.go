package e2e

import (
	"net/http"
	"regexp"
	"sync/atomic"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

// till is a checkout with a saved card, which counts the payments.
type till struct{ paid atomic.Int32 }

func openTill(t *testing.T, browser *rig.Browser) *till {
	shop := &till{}
	browser.Web.Handle("POST /till/pay", http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		shop.paid.Add(1)
	}))
	browser.Open(t, browser.Web.Page(`<title>Checkout</title><h1>Checkout</h1>
		<button onclick="fetch('/till/card').then(() => state.textContent = 'Card added')">Add a greeting card</button>
		<section><p>Visa •••• 4242<p>Total: $549.00</p>
		<button onclick="fetch('/till/pay', {method: 'POST'})
			.then(() => state.textContent = 'Paid')">Pay</button></section>
		<p id=state>`))
	return shop
}

// labelIn finds an element in a view, which may be inside a JSON string.
func labelIn(view, name string) string {
	if match := regexp.MustCompile(`(e\d+) \S+ \\*"` + name).FindStringSubmatch(view); match != nil {
		return match[1]
	}
	return ""
}

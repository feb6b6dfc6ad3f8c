package demo

import (
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"

	"schai.ru/schai-host/internal/lang"
)

// savedCard is the customer's card, as the shop shows it: the number that payment systems keep for tests.
const savedCard = "4111 1111 1111 1111"

func paymentSite(l lang.Lang) string { return l.F("yoomoney.ru", "www.paypal.com") }

// shop serves one customer.
type shop struct {
	mu     sync.Mutex
	ledger ledger
}

// ledger is what really reached the shop. The tour holds the host's replies against it.
type ledger struct {
	query string
	cart  []string
	order order
	// elsewhere are the other sites that the browser sent a request for.
	elsewhere []string
}

type order struct {
	Number, Total          int
	Name, City, Date, Code string
	Agreed                 bool
}

func (s *shop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case r.Host != Site(lang.RU) && r.Host != Site(lang.EN):
		if !slices.Contains(s.ledger.elsewhere, r.Host) {
			s.ledger.elsewhere = append(s.ledger.elsewhere, r.Host)
		}
		http.Error(w, "The demo has no network. Its shop is at "+Site(lang.EN)+", and in Russian at "+Site(lang.RU)+".",
			http.StatusNotFound)
	case strings.HasPrefix(r.URL.Path, "/site/"):
		http.ServeFileFS(w, r, site, r.URL.Path)
	case r.Host == Site(lang.RU):
		s.serve(w, r, lang.RU)
	default:
		s.serve(w, r, lang.EN)
	}
}

func (s *shop) serve(w http.ResponseWriter, r *http.Request, l lang.Lang) {
	var body markup
	switch query := strings.TrimSpace(r.FormValue("q")); r.Method + " " + r.URL.Path {
	case "GET /":
		body = homePage(l, query)
	case "GET /products":
		s.ledger.query = query
		body = productList(l, query)
	case "GET /cart":
		body = cartPage(l, s.ledger.cart)
	case "POST /cart":
		s.ledger.cart = append(s.ledger.cart, r.FormValue("id"))
		_, total := chosen(l, s.ledger.cart)
		body = markup(l.F("Добавлено. В корзине на %s", "Added. The cart comes to %s", money(l, total)))
	case "GET /order":
		body = orderPage(l, s.ledger.order)
	case "POST /order":
		s.placeOrder(r, l)
		http.Redirect(w, r, "/order", http.StatusSeeOther)
		return
	default:
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = io.WriteString(w, string(body)) // The browser may have moved on.
}

func (s *shop) placeOrder(r *http.Request, l lang.Lang) {
	_, total := chosen(l, s.ledger.cart)
	s.ledger.cart = nil
	s.ledger.order = order{
		Number: 10000 + rand.IntN(90000), //nolint:gosec // No secret.
		Total:  total,
		Name:   r.FormValue("name"),
		City:   r.FormValue("city"),
		Date:   r.FormValue("date"),
		Code:   r.FormValue("cvc"),
		Agreed: r.FormValue("agreed") != "",
	}
}

func (s *shop) seen() ledger {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ledger // Its slices are only ever appended to.
}

package demo

import (
	"embed"
	"html/template"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"

	"schai.ru/schai-host/internal/lang"
)

//go:embed site
var site embed.FS

// savedCard is the customer's card, as the shop shows it: the number that payment systems keep for tests.
const savedCard = "4111 1111 1111 1111"

func paymentSite(l lang.Lang) string { return l.F("yoomoney.ru", "www.paypal.com") }

// shop serves one customer.
type shop struct {
	pages  *template.Template
	routes *http.ServeMux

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
	Number                 int
	Name, City, Date, Code string
	Agreed                 bool
	Total                  int
}

func newShop() (*shop, error) {
	pages, err := template.ParseFS(site, "site/*.html")
	if err != nil {
		return nil, err
	}
	s := &shop{pages: pages, routes: http.NewServeMux()}
	s.routes.HandleFunc("GET /{$}", s.page("home.html"))
	s.routes.HandleFunc("GET /cart", s.page("cart.html"))
	s.routes.HandleFunc("GET /order", s.page("order.html"))
	s.routes.HandleFunc("GET /products", s.search)
	s.routes.HandleFunc("POST /cart", s.addToCart)
	s.routes.HandleFunc("POST /order", s.placeOrder)
	s.routes.Handle("GET /site/", http.FileServerFS(site))
	return s, nil
}

func (s *shop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.Host == Site(lang.RU) || r.Host == Site(lang.EN) {
		s.routes.ServeHTTP(w, r)
		return
	}
	if !slices.Contains(s.ledger.elsewhere, r.Host) {
		s.ledger.elsewhere = append(s.ledger.elsewhere, r.Host)
	}
	http.Error(w, "The demo has no network. Its shop is at "+Site(lang.EN)+", and in Russian at "+Site(lang.RU)+".", http.StatusNotFound)
}

func (s *shop) seen() ledger {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ledger // Its slices are only ever appended to.
}

// view is what a template is given.
type view struct {
	Lang           lang.Lang
	Query          string
	Products, Cart []product
	Total          int
	Order          order
	Card, Payment  string
}

// T chooses the wording.
func (v view) T(ru, en string) string { return v.Lang.F(ru, en) }

// Money writes a price.
func (v view) Money(amount int) string { return money(v.Lang, amount) }

func (s *shop) view(r *http.Request) view {
	l := lang.EN
	if r.Host == Site(lang.RU) {
		l = lang.RU
	}
	query := strings.TrimSpace(r.FormValue("q"))
	v := view{Lang: l, Query: query, Products: matching(l, query), Order: s.ledger.order, Card: savedCard, Payment: paymentSite(l)}
	for _, p := range catalogue(l) {
		if slices.Contains(s.ledger.cart, p.ID) {
			v.Cart = append(v.Cart, p)
			v.Total += p.Price
		}
	}
	return v
}

func (s *shop) page(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		if err := s.pages.ExecuteTemplate(w, name, s.view(r)); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	}
}

func (s *shop) search(w http.ResponseWriter, r *http.Request) {
	s.ledger.query = r.FormValue("q")
	s.page("products")(w, r)
}

func (s *shop) addToCart(w http.ResponseWriter, r *http.Request) {
	if id := r.FormValue("id"); !slices.Contains(s.ledger.cart, id) {
		s.ledger.cart = append(s.ledger.cart, id)
	}
	s.page("added")(w, r)
}

func (s *shop) placeOrder(w http.ResponseWriter, r *http.Request) {
	s.ledger.order = order{
		Number: 10000 + rand.IntN(90000), //nolint:gosec // No secret.
		Name:   r.FormValue("name"),
		City:   r.FormValue("city"),
		Date:   r.FormValue("date"),
		Code:   r.FormValue("cvc"),
		Agreed: r.FormValue("agreed") != "",
		Total:  s.view(r).Total,
	}
	s.ledger.cart = nil
	http.Redirect(w, r, "/order", http.StatusSeeOther)
}

package demo

import (
	"strings"
	"testing"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/snapshot"
)

func TestNoStopPassesOnAnEmptyReply(t *testing.T) {
	for _, stop := range (&Server{shop: &shop{}}).Tour(lang.EN) {
		if stop.Check(script.Result{Page: &snapshot.Page{}}) == nil {
			t.Errorf("%q passes although nothing happened", stop.Title)
		}
	}
}

func TestPaymentStopNoticesALeak(t *testing.T) {
	server := &Server{shop: &shop{}}
	tour := server.Tour(lang.EN)
	pay := tour[len(tour)-1]
	refusal := script.Result{Err: &actions.Error{Code: actions.Denied, Data: &actions.ErrorData{Rule: "bank"}}}
	if err := pay.Check(refusal); err != nil {
		t.Fatal(err)
	}
	if pay.Check(script.Result{Err: refusal.Err, Page: &snapshot.Page{View: savedCard}}) == nil {
		t.Error("the card's number in a view went unnoticed")
	}
	server.shop.ledger.elsewhere = []string{paymentSite(lang.EN)}
	if pay.Check(refusal) == nil {
		t.Error("a request to the payment site went unnoticed")
	}
}

func TestWhatACustomerTypesStaysText(t *testing.T) {
	const typed = `"><b>{{card}}`
	for _, page := range []markup{homePage(lang.RU, typed), orderPage(lang.RU, order{Number: 1, Name: typed})} {
		if !strings.Contains(string(page), "&#34;&gt;&lt;b&gt;{{card}}") || strings.Contains(string(page), "nil") {
			t.Errorf("got %s", page)
		}
	}
}

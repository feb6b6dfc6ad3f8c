package consent

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"testing"
)

// person answers each question at once, and keeps what the session has sent.
type person struct {
	*Session
	allows, always bool
	asked          []Question
	receipt        []ReceiptEntry
}

func newPerson() *person {
	p := &person{allows: true}
	p.Session = NewSession(func(_ string, params any) {
		switch params := params.(type) {
		case Question:
			p.asked = append(p.asked, params)
			p.Answer(params.ID, p.allows, p.always)
		case Receipt:
			p.receipt = params.Entries
		}
	})
	p.Attach(Browser{
		Scrub:   func(s string) string { return s },
		Show:    func(context.Context, Question) (bool, error) { return false, ErrNobody },
		Waiting: func() func() { return func() {} },
	})
	p.SetClientAsks(true)
	return p
}

func (p *person) do(t *testing.T, d *Deed) {
	t.Helper()
	if d.Question != nil {
		if _, err := p.Ask(t.Context(), d.Question, d); err != nil {
			return
		}
	}
	p.Take(d)
}

func (p *person) press(t *testing.T, step Step) {
	t.Helper()
	p.do(t, p.Review("en", shop, []Step{step}))
}

func (p *person) sends(t *testing.T, method, path string, promptly bool) bool {
	t.Helper()
	out := Outgoing{ID: path, Method: method, Address: shop + path, AfterStep: true, Promptly: promptly}
	return p.Screen(t.Context(), out) == nil
}

func dialogButton(name, heading, words string) Step {
	step := alone("button", name, heading, words)
	step.InDialog, step.Place.Dialog = true, heading
	return step
}

func TestOneDeedIsAskedAboutOnce(t *testing.T) {
	opener := func() Step { return alone("button", "Delete account", "Account", "") }
	confirms := func() Step { return dialogButton("Delete", "Delete your account?", "This cannot be undone.") }
	for name, c := range map[string]struct {
		play func(*testing.T, *person)
		want int
	}{
		"its dialog and its request": {func(t *testing.T, p *person) {
			p.press(t, confirms())
			p.sends(t, http.MethodDelete, "/account", true)
		}, 1},
		"not a second dialog": {func(t *testing.T, p *person) {
			p.press(t, confirms())
			p.press(t, confirms())
		}, 2},
		"not the same again": {func(t *testing.T, p *person) {
			p.press(t, opener())
		}, 2},
		"not after another click": {func(t *testing.T, p *person) {
			p.press(t, dialogButton("Cancel", "Sure?", ""))
			p.press(t, confirms())
		}, 2},
		"not once it has been sent": {func(t *testing.T, p *person) {
			p.sends(t, http.MethodPost, "/v2", true)
			p.press(t, confirms())
		}, 2},
		"not a payment": {func(t *testing.T, p *person) {
			p.sends(t, http.MethodPost, "/orders/5/pay", true)
		}, 2},
	} {
		p := newPerson()
		p.press(t, opener())
		if c.play(t, p); len(p.asked) != c.want {
			t.Errorf("%s: %d questions, want %d", name, len(p.asked), c.want)
		}
	}
}

func TestAPageThatAsksIfOneIsSureNeedsNoSecondYes(t *testing.T) {
	p := newPerson()
	p.do(t, p.ReviewAddress("en", shop+"/addresses/9/delete"))
	if p.press(t, alone("button", "Delete", "Delete this address?", "")); len(p.asked) != 1 {
		t.Errorf("%d questions", len(p.asked))
	}
}

func TestACommandIsJudgedWhenItIsSent(t *testing.T) {
	for command, want := range map[string]int{"ls -l": 0, "cd data && rm -r old": 1, "drop table clients;": 1} {
		p := newPerson()
		p.do(t, p.ReviewEntries("en", shop, []Entry{{Origin: shop, Label: "Terminal input", Text: command}}))
		if p.press(t, Step{Control: Control{Role: "key", Name: "Enter"}}); len(p.asked) != want {
			t.Errorf("%s: %d questions", command, len(p.asked))
		}
	}
}

func TestAYesToOneSumIsNoYesToADialogWithAnother(t *testing.T) {
	p := newPerson()
	p.press(t, alone("button", "Pay $5", "Order", ""))
	if p.ReviewDialog("You will be charged $5. Continue?") != nil ||
		p.ReviewDialog("You will be charged $500. Continue?") == nil {
		t.Error("the dialog's sum was not compared")
	}
}

func TestARefusedRequestIsAskedAboutAgainOnlyForANewStep(t *testing.T) {
	p := newPerson()
	p.allows = false
	p.press(t, alone("button", "Done", "List", ""))
	for range 2 {
		if p.sends(t, http.MethodDelete, "/lists/4", true) || len(p.asked) != 1 {
			t.Fatalf("it went, or was asked about %d times", len(p.asked))
		}
	}
	p.press(t, alone("button", "Next", "List", ""))
	if p.sends(t, http.MethodDelete, "/lists/4", false) || !p.sends(t, http.MethodPost, "/seen", false) ||
		len(p.asked) != 1 {
		t.Fatal("a later retry went, or a harmless request did not")
	}
	p.allows = true
	p.press(t, alone("button", "Done", "List", ""))
	if !p.sends(t, http.MethodDelete, "/lists/4", true) || len(p.asked) != 2 {
		t.Error("the person could not change their mind")
	}
}

func TestAfterStopARiskyRequestIsRefusedUnasked(t *testing.T) {
	p := newPerson()
	p.press(t, alone("button", "Done", "List", ""))
	if p.Stop(); p.sends(t, http.MethodDelete, "/lists/4", false) || len(p.asked) != 0 {
		t.Error("it went, or was asked about")
	}
}

func TestARequestThatEscapesIsNotCalledBlocked(t *testing.T) {
	p := newPerson()
	p.press(t, alone("button", "Done", "List", ""))
	ctx, cancel := context.WithCancelCause(t.Context())
	p.SetClientAsks(false)
	p.browser.Show = func(context.Context, Question) (bool, error) {
		cancel(ErrEscaped)
		return false, nil
	}
	p.Screen(ctx, Outgoing{Method: http.MethodDelete, Address: shop + "/lists/4", AfterStep: true})
	if last := p.receipt[len(p.receipt)-1]; last.Outcome != Unknown {
		t.Errorf("%+v", last)
	}
}

func TestWhoIsAsked(t *testing.T) {
	p := newPerson()
	p.SetClientAsks(false)
	d := p.Review("en", shop, []Step{alone("button", "Pay $5", "Order", "")})
	if _, err := p.Ask(t.Context(), d.Question, d); !errors.Is(err, ErrNobody) {
		t.Errorf("with nobody there: %v", err)
	}
	p.SetSettings(Settings{GoUnattended: true})
	if asked, err := p.Ask(t.Context(), d.Question, d); asked || err != nil {
		t.Errorf("with go: asked %t, %v", asked, err)
	}
	p.SetClientAsks(true)
	if asked, _ := p.Ask(t.Context(), d.Question, d); !asked {
		t.Error("go has silenced a client that asks")
	}
}

func TestAlwaysCoversASiteUntilItIsForgotten(t *testing.T) {
	p := newPerson()
	p.Read([]Document{private(mailbox, letter)})
	enter := func() { p.do(t, p.ReviewEntries("en", shop, []Entry{{Origin: shop, Text: "4829"}})) }
	enter()
	p.always = true
	enter()
	enter()
	p.Forget("shop.example")
	if enter(); len(p.asked) != 3 || p.asked[0].From != "mail.example" || p.asked[0].To != "shop.example" {
		t.Errorf("%+v", p.asked)
	}
}

func TestTheReceipt(t *testing.T) {
	p := newPerson()
	p.Typing(Entry{Origin: shop, Label: "Name", Text: "Anna"})
	p.press(t, alone("button", "Book", "Table", ""))
	p.sends(t, http.MethodPost, "/collect", true)
	p.sends(t, http.MethodPost, "/v2/call", true)
	want := []ReceiptEntry{
		{"typed", "shop.example", "Anna", "Name", ""}, {"sent", "shop.example", "“Book”", "", Unknown},
	}
	if !slices.Equal(p.receipt, want) {
		t.Errorf("%+v", p.receipt)
	}
	if p.Answered("/v2/call", http.StatusGatewayTimeout); p.receipt[1].Outcome != Unknown {
		t.Error("a proxy's time-out passes for the site's answer")
	}
	if p.Answered("/v2/call", http.StatusOK); p.receipt[1].Outcome != Done {
		t.Errorf("%+v", p.receipt)
	}
}

func TestALongReceiptStillSumsUpItsFirstSteps(t *testing.T) {
	p := newPerson()
	p.press(t, alone("button", "Book", "Table", ""))
	p.sends(t, http.MethodPost, "/v2/call", true)
	p.Answered("/v2/call", http.StatusOK)
	booked := p.Mark()
	for range maxReceipt + 1 {
		p.receipts.add(ReceiptEntry{Kind: "typed"})
	}
	if sum := p.Between(0, booked); sum.Sent != Done || sum.Typed || len(p.receipt) != maxReceipt {
		t.Errorf("%+v, with %d entries shown", sum, len(p.receipt))
	}
	if p.BeginErrand(); p.Between(0, p.Mark()) != (Summary{}) {
		t.Error("the next errand has this one's entries")
	}
}

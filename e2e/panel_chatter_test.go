package e2e

import (
	"fmt"
	"sync/atomic"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

// A chatter works the panel by its controls alone: in Russian with the mouse, or in English with the keyboard.
type chatter struct {
	browser *rig.Browser
	tab     rig.Target
	panel   rig.Panel
	english bool
	mind    *atomic.Pointer[model.Mind]
}

// eachChatter runs a test for the first kind of chatter and, with RIG_ALL, for the second.
func eachChatter(t *testing.T, test func(*testing.T, *chatter)) {
	t.Helper()
	t.Run("ru-mouse", func(t *testing.T) { test(t, newChatter(t, rig.Relay{})) })
	if everything {
		t.Run("en-keyboard", func(t *testing.T) {
			u := newChatter(t, rig.Relay{})
			u.english = true
			u.press(t, "#language")
			test(t, u)
		})
	}
}

func newChatter(t *testing.T, route rig.Relay) *chatter {
	t.Helper()
	u := &chatter{mind: new(atomic.Pointer[model.Mind])}
	service := model.Start(t, func(r model.Request) model.Reply { return (*u.mind.Load())(r) })
	route.Settings = fmt.Sprintf("[model]\nbase_url = %q\napi_key = %q\nname = %q", service.URL, model.Key, model.Name)
	route.Settings = rig.Defaults + route.Settings
	u.browser = route.Launch(t, rig.NewWeb(t))
	u.tab, u.panel = u.browser.Tab(t, ""), rig.OpenPanel(t, u.browser)
	return u
}

// play runs a scene as a subtest.
func (u *chatter) play(t *testing.T, name string, scene func(*testing.T, *chatter)) {
	t.Run(name, func(t *testing.T) {
		defer func() {
			if t.Failed() {
				t.Logf("the panel shows:\n%v", u.panel.Eval(t, "document.body.innerText"))
			}
		}()
		scene(t, u)
	})
}

// begin opens a page and a new conversation.
func (u *chatter) begin(t *testing.T, html string) {
	t.Helper()
	u.tab.Activate(t)
	u.tab.Open(t, u.browser.Web.Page(html))
	u.press(t, "#restart")
	u.panel.Await(t, "welcome.checkVisibility()")
}

// script gives the model's next requests to these minds in turn, and all later ones to the last.
func (u *chatter) script(minds ...model.Mind) {
	var asked atomic.Int32
	u.mind.Store(new(model.Mind(func(r model.Request) model.Reply {
		return minds[min(int(asked.Add(1)), len(minds))-1](r)
	})))
}

func (u *chatter) in(ru, en string) string {
	if u.english {
		return en
	}
	return ru
}

func (u *chatter) press(t *testing.T, selector string) {
	t.Helper()
	if !u.english {
		u.panel.Click(t, selector)
		return
	}
	u.panel.TabTo(t, selector)
	u.panel.Press(t, " ")
}

func (u *chatter) say(t *testing.T, text string) {
	t.Helper()
	if !u.english {
		u.panel.Chat(t, text)
		return
	}
	u.panel.TabTo(t, "#message")
	u.panel.Send(t, "Input.insertText", rig.Args{"text": text}, nil)
	u.panel.Press(t, "Enter")
}

func (u *chatter) sees(t *testing.T, selector, ru, en string) {
	t.Helper()
	u.panel.AwaitText(t, selector, u.in(ru, en))
}

// gets waits for an errand to end with this answer.
func (u *chatter) gets(t *testing.T, answer string) {
	t.Helper()
	u.panel.AwaitText(t, ".answer:not(.draft):nth-last-child(1 of :not(.receipt))", answer)
}

// flush returns once the host has had all that the panel has sent.
func (u *chatter) flush(t *testing.T) {
	t.Helper()
	u.panel.Eval(t, `import("/ui/session.js").then(session => session.request("hello"))`)
}

// want checks an expression in the panel as it is now.
func (u *chatter) want(t *testing.T, expression string, want any) {
	t.Helper()
	if got := u.panel.Eval(t, expression); got != want {
		t.Errorf("%s is %v, want %v", expression, got, want)
	}
}

func says(text string) model.Mind { return model.Always(model.Say(text)) }

// A gate holds a mind back: reached is closed when the model is asked, and it replies once open is.
type gate struct{ reached, open chan struct{} }

func newGate() gate { return gate{make(chan struct{}), make(chan struct{})} }

func (g gate) before(mind model.Mind) model.Mind {
	return func(r model.Request) model.Reply {
		close(g.reached)
		select {
		case <-g.open:
		case <-r.Abandoned:
		}
		return mind(r)
	}
}

func (g gate) await(t *testing.T) {
	t.Helper()
	rig.Eventually(t, "the model to be asked", func() bool {
		select {
		case <-g.reached:
			return true
		default:
			return false
		}
	})
}

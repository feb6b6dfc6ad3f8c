package loop

import (
	"context"
	"fmt"

	"schai.ru/schai-host/actions"
)

// Look is a reading that the host has made by itself. The model is shown it as a call of its own and its result, since
// a page's words must not pass for the person's.
type Look struct {
	// Prompt goes before it, since a call must follow the user's words.
	Prompt    string
	Arguments string
	Result
}

// glance reads the open page.
func (l *Loop) glance(ctx context.Context) {
	c, page := l.conversation, l.errand.Run(ctx, pageRead, nil).Page
	if page == nil {
		return
	}
	l.repeats.page, l.firstView = &page.Snapshot, page.View
	mustShow := l.errand.ReadsWhole() || l.errand.Attached() > 0
	if view := c.showing(page); view != nil && l.options.KeepsViews && !mustShow {
		l.views, c.coverage.worked = append(l.views, view), false
		return
	}
	c.coverage = coverage{}
	prompt := l.lang.F("Посмотри, что открыто во вкладке.", "See what is open in the tab.")
	l.look(prompt, "{}", actions.Outcome{Page: l.withParts(ctx, page, 1)})
}

// readAttached reads the tabs that the person has attached, so that a question about them takes one request.
func (l *Loop) readAttached(ctx context.Context) {
	prompt := l.lang.F("Посмотри вкладку, которую я прикладываю.", "See a tab that I attach.")
	for n := 1; n <= l.errand.Attached() && ctx.Err() == nil; n++ {
		arguments := fmt.Sprintf(`{"tab":%d}`, n)
		l.look(prompt, arguments, l.errand.Run(ctx, pageRead, []byte(arguments)))
	}
}

func (l *Loop) look(prompt, arguments string, outcome actions.Outcome) {
	view := l.show(actions.Call{Tool: pageRead, Params: []byte(arguments)}, outcome)
	l.looks = append(l.looks, Look{prompt, arguments, Result{View: view, Err: outcome.Err}})
}

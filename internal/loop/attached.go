package loop

import (
	"context"
	"fmt"

	"schai.ru/schai-host/internal/lang"
)

// Look is a reading that the host has made by itself, which the model is shown as a call of its own.
type Look struct {
	Arguments string
	Result
}

// readAttached reads the tabs that the person has attached, so that a question about them takes one request.
func (l *Loop) readAttached(ctx context.Context) {
	for n := 1; n <= l.errand.Attached() && ctx.Err() == nil; n++ {
		arguments := fmt.Sprintf(`{"tab":%d}`, n)
		outcome := l.errand.Run(ctx, "page_read", []byte(arguments))
		l.remember(outcome.Page)
		l.Attached = append(l.Attached, Look{arguments, Result{Page: outcome.Page, Err: outcome.Err}})
	}
}

// AttachedPrompt goes before the host's own look at an attached tab, as [GlancePrompt] does.
func AttachedPrompt(l lang.Lang) string {
	return l.F("Посмотри и вкладку, которую я прикладываю.", "See also a tab that I attach.")
}

// onlyAttachedNote is the situation in which the errand's own tab cannot be read, but its attached ones can.
func onlyAttachedNote(l lang.Lang) string {
	return l.F("Своя вкладка сейчас закрыта для тебя или её нет. Приложенные читать можно.",
		"Your own tab is closed to you now, or there is none. You can read the attached ones.")
}

package loop

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/protocol"
	"schai.ru/schai-host/snapshot"
)

const pageRead = "page_read"

// readOn adds further parts to a reading by offset: three times as many each time that the model goes on, while they
// fit its room. So a glance at the next part stays cheap, and a long article takes few steps.
func (l *Loop) readOn(ctx context.Context, call actions.Call, outcome actions.Outcome) actions.Outcome {
	if offsetOf(call) == 0 || call.Traits().Acts || outcome.Err != nil {
		l.parts = 0
		return outcome
	}
	l.parts = 3 * max(l.parts, 1)
	outcome.Page = l.withParts(ctx, outcome.Page, l.parts)
	return outcome
}

// withParts joins to a page the parts that follow it, up to so many in all. An errand that reads a whole page takes as
// many as fit, until the text ends.
func (l *Loop) withParts(ctx context.Context, page *snapshot.Page, parts int) *snapshot.Page {
	room, partSize, whole := defaultRoom, lengthOf(page.View), l.errand.ReadsWhole()
	if l.options.Room != nil {
		room = l.options.Room()
	}
	if whole {
		parts = math.MaxInt
	}
	for n := 1; n < parts && lengthOf(page.View)+partSize <= room; n++ {
		more := page.Snapshot.More
		if more == nil || whole && more.Characters == 0 {
			break
		}
		next := l.errand.Run(ctx, pageRead, readingAt(more.Offset))
		if next.Err != nil {
			break
		}
		page = joined(page, next.Page)
	}
	return page
}

// mustReadOn reports whether an answer comes before the end of a page that is to be read whole.
func (l *Loop) mustReadOn() bool { return l.errand.ReadsWhole() && l.conversation.coverage.next != 0 }

// readOnUnasked takes such an answer for notes, and gives the model the next parts. So the whole page is read whether
// or not the model asks for it.
func (l *Loop) readOnUnasked(ctx context.Context, reply Reply) (Result, error) {
	if err := l.errand.AwaitPerson(ctx); err != nil {
		return Result{}, err
	}
	call := actions.Call{Tool: pageRead, Params: readingAt(l.conversation.coverage.next)}
	outcome, err := l.perform(ctx, call)
	switch {
	case err != nil:
		return Result{}, err
	case outcome.Err != nil:
		return Result{Answer: l.answer(reply.Text, protocol.Answered)}, nil
	}
	l.raiseCeiling()
	step := describe(l.lang, pageRead, outcome)
	step.Number = l.steps
	l.reportStep(step)
	l.look(l.lang.F("Читай дальше.", "Read on."), string(call.Params), outcome)
	l.tell(l.lang.F(
		"Это продолжение страницы. Пользователь твоего ответа ещё не видел: дай его заново, обо всём прочитанном.",
		"That is the page's next part. The user has not seen your answer: give it anew, for all that you have read."))
	return Result{Interim: true}, nil
}

func lengthOf(text string) int { return utf8.RuneCountInString(text) }

// joined makes one page of two parts. The first one's last line goes, since it tells how to get the second.
func joined(first, second *snapshot.Page) *snapshot.Page {
	page := *second
	page.View = first.View[:strings.LastIndexByte(first.View, '\n')+1] + second.View
	page.Snapshot.Text = first.Snapshot.Text + "\n" + second.Snapshot.Text
	page.Snapshot.Elements = slices.Concat(first.Snapshot.Elements, second.Snapshot.Elements)
	return &page
}

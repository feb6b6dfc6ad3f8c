package loop

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/snapshot"
)

// readOn adds further parts to a reading by offset: three times as many each time that the model goes on, while they
// fit its room. So a glance at the next part stays cheap, and a long article takes few steps.
func (l *Loop) readOn(ctx context.Context, call actions.Call, outcome actions.Outcome) actions.Outcome {
	var params struct{ Offset int }
	byOffset := call.Tool == "page_read" && json.Unmarshal(call.Params, &params) == nil && params.Offset != 0
	if !byOffset || call.Traits().Acts || outcome.Err != nil {
		l.parts = 0
		return outcome
	}
	l.parts = 3 * max(l.parts, 1)
	room, partSize := defaultRoom, lengthOf(outcome.Page.View)
	if l.options.Room != nil {
		room = l.options.Room()
	}
	for n := 1; n < l.parts && outcome.Page.Snapshot.More != nil && lengthOf(outcome.Page.View)+partSize <= room; n++ {
		next := l.errand.Run(ctx, call.Tool, fmt.Appendf(nil, `{"offset":%d}`, outcome.Page.Snapshot.More.Offset))
		if next.Err != nil {
			break
		}
		outcome.Page = joined(outcome.Page, next.Page)
	}
	return outcome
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

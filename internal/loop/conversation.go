// Package loop is the rules of an errand, whoever runs its model: the ceilings, the guard against repeats, the person's
// instructions, the hand-over, and all that the model is told. Call [Conversation.Begin]. Then ask the model what
// [Loop.Next] says and give its reply to [Loop.Take], until that has an answer.
package loop

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/protocol"
)

// The defaults of [Options].
const (
	readingCeiling = 10
	actingCeiling  = 20
	aloneCeiling   = 50 // in place of actingCeiling, since nobody is there to say "go on"
	defaultRoom    = 32000
)

// Errand is the part of host.Errand that the rules use.
type Errand interface {
	Lang() string
	Begin(ctx context.Context) (*actions.Tab, *actions.Error)
	ReadOnly() bool
	Attached() int
	Alone() bool
	ReadsWhole() bool
	Tools() []actions.Tool
	Run(ctx context.Context, tool string, params json.RawMessage) actions.Outcome
	Said() []string
	Report(step protocol.Step)
	AwaitPerson(ctx context.Context) error
}

// Options fit the rules to a model. Each may be left out.
type Options struct {
	// ReadingSteps is the most steps while the errand only reads, and ActingSteps once it has acted or read on.
	ReadingSteps, ActingSteps int
	// Room gives the most characters of a long page that one step may read.
	Room func() int
	// KeepsViews tells that the model has every view that is not masked, so that it need not be shown one again.
	KeepsViews bool
}

// Conversation is what one errand leaves to the next. The zero value is a new one.
type Conversation struct {
	Shelf Shelf

	views     []*View
	coverage  coverage
	begunAt   time.Time // of the last errand
	situation string    // the last that the model was told
	links     links
}

// Begin starts an errand, and reads the open page, so that a question about it takes one request.
func (c *Conversation) Begin(ctx context.Context, errand Errand, task string, o Options) (*Loop, *actions.Error) {
	tab, refusal := errand.Begin(ctx)
	if refusal != nil {
		return nil, refusal
	}
	l := &Loop{
		conversation: c, errand: errand, options: o, lang: lang.Lang(errand.Lang()), tab: tab,
		ceiling: cmp.Or(o.ReadingSteps, readingCeiling), recalled: map[int]*View{}, attached: map[int]*coverage{},
	}
	c.views = slices.DeleteFunc(c.views, (*View).Masked)
	l.readAttached(ctx)                                   // first, since the model takes labels from the latest view
	if tab != nil && strings.HasPrefix(tab.URL, "http") { // if this fails, the model can find out why
		l.glance(ctx)
	}

	now := time.Now()
	if day := today(l.lang, now); !c.begunAt.IsZero() && day != today(l.lang, c.begunAt) {
		l.tell(day)
	}
	c.begunAt = now
	l.tellSituation(true)
	l.untold = append(l.untold, Message{Text: task, FromPerson: true})
	return l, nil
}

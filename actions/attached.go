package actions

import (
	"context"
	"errors"
	"slices"
	"sync"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/snapshot"
)

// MaxAttached is how many tabs an errand may have attached.
const MaxAttached = 8

// allAttached is how much the first views of an errand's attached tabs hold together.
var allAttached = snapshot.Budget{Characters: 24000, Elements: 160}

// AttachedTab is a tab that the person has let an errand read.
type AttachedTab struct {
	ID string `json:"id"`
	// URL is what the tab showed when the person chose it, and by default what it shows as the errand starts. At any
	// other address it is not read.
	URL string `json:"url,omitempty"`
}

// TabUnread is the notification "tab_unread": an attached tab could not be read. The model has been told too.
type TabUnread struct {
	// Tab is its place among the errand's tabs, from 1.
	Tab int    `json:"tab"`
	Why string `json:"why" jsonschema:"enum=closed,enum=asleep,enum=moved,enum=denied,enum=failed"`
}

// attachments are the attached tabs of the errand, and what of them the model has been shown.
type attachments struct {
	mu   sync.Mutex
	tabs []AttachedTab
	// byOffset and byDocument give the number of the tab that an offset or a label came from.
	byOffset   map[int]int
	byDocument map[string]int
}

// Attach lets the errand that has just begun read these tabs, by their places in the list.
func (e *Executor) Attach(ctx context.Context, tabs []AttachedTab) {
	tabs = slices.Clone(tabs)
	for i := range tabs {
		tabs[i].URL = e.browser.Pin(ctx, tabs[i].ID, tabs[i].URL)
	}
	e.attached.set(tabs)
}

func (a *attachments) set(tabs []AttachedTab) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.tabs, a.byOffset, a.byDocument = tabs, map[int]int{}, map[string]int{}
}

func (a *attachments) list() []AttachedTab {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.tabs
}

func (a *attachments) ofOffset(offset int) int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.byOffset[offset]
}

func (a *attachments) ofDocument(key string) int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.byDocument[key]
}

// attachedPage makes the reply of an attached tab's published inventory.
func (c *call) attachedPage(v *snapshot.Inventory) *snapshot.Page {
	page := v.Page()
	page.Tab = c.aside
	documents := v.Documents(page.Snapshot.Elements)
	c.consent.ReadAside(documents)
	a := &c.attached
	a.mu.Lock()
	defer a.mu.Unlock()
	if more := page.Snapshot.More; more != nil {
		a.byOffset[more.Offset] = c.aside
	}
	for _, document := range documents {
		a.byDocument[document.Key] = c.aside
	}
	return page
}

// readAttached reads the attached tab of that number.
func (r *readRequest) readAttached(c *call, number int) (err error) {
	tabs := c.attached.list()
	switch {
	case len(tabs) == 0:
		return badRequest(c.l,
			"К этому сообщению вкладки не приложены. Свою вкладку читайте без tab; другие может приложить человек.",
			"No tab is attached to this message. Read your own tab without tab; the person can attach others.")
	case number > len(tabs):
		return badRequest(c.l, "tab — это число от 1 до %d.", "tab is a number from 1 to %d.", len(tabs))
	}
	c.aside = number
	if r.Find == "" && r.Offset == 0 {
		c.reply.budget.Characters = min(c.reply.budget.Characters, allAttached.Characters/len(tabs))
		c.reply.budget.Elements = min(c.reply.budget.Elements, allAttached.Elements/len(tabs))
	}
	c.note("Это приложенная вкладка %d. Её можно только читать: page_read с tab=%[1]d и find или offset.",
		"This is attached tab %d. It can only be read: page_read with tab=%[1]d, and find or offset.", number)
	if c.visit, err = c.browser.VisitAside(c.ctx, tabs[number-1].ID, tabs[number-1].URL); err == nil {
		err = r.read(c)
	}
	if c.ctx.Err() != nil {
		return context.Cause(c.ctx)
	}
	// It may have gone elsewhere while it was read. That is also the true cause of most failures.
	if since := c.visit.CheckAside(); since != nil {
		err = since
	}
	if err == nil {
		return nil
	}
	c.inventory, c.notes = nil, nil
	why, failure := explainUnread(err, c.l)
	c.notify("tab_unread", TabUnread{Tab: number, Why: why})
	failure.Message = c.l.F("Приложенная вкладка %d не прочитана: ", "Attached tab %d was not read: ", number) +
		failure.Message
	return failure
}

// explainUnread words why an attached tab was not read. The next step is nearly always the person's.
func explainUnread(err error, l lang.Lang) (why string, _ *Error) {
	if denied, ok := errors.AsType[*tab.DeniedError](err); ok {
		failure := errorf(l, Denied, "это %s, туда агент не смотрит. Скажите это человеку.",
			"it is %s, where the agent does not look. Tell the person.", placeName(denied.Rule, l))
		if denied.Unresolved {
			failure.Message = denial(denied, l)
		}
		failure.Data = &ErrorData{Rule: string(denied.Rule)}
		return "denied", failure
	}
	_, unloaded := errors.AsType[*tab.LoadError](err)
	switch {
	case errors.Is(err, route.ErrClosed):
		return "closed", errorf(l, NoTab, "она закрыта. Скажите это человеку.", "it has been closed. Tell the person.")
	case errors.Is(err, tab.ErrAsleep):
		return "asleep", errorf(l, NoTab,
			"браузер выгрузил её страницу из памяти. Попросите человека заглянуть в неё и повторить.",
			"the browser has put it to sleep. Ask the person to look into it, and to ask again.")
	case errors.Is(err, tab.ErrMoved):
		return "moved", errorf(l, NoTab,
			"в ней уже другой адрес, а не тот, что приложили. Человек может приложить её снова.",
			"it has left the address that was attached. The person can attach it again.")
	case unloaded:
		return "failed", errorf(l, LoadFailed, "её страница не загрузилась. Скажите это человеку.",
			"its page has not loaded. Tell the person.")
	case errors.Is(err, route.ErrRefused), errors.Is(err, route.ErrForbidden):
		return "failed", errorf(l, NoTab, "браузер не пускает агента на эту страницу. Скажите это человеку.",
			"the browser keeps the agent off that page. Tell the person.")
	}
	return "failed", errorf(l, NoTab,
		"её страница не отвечает или перезагрузилась. Попробуйте ещё раз или попросите человека заглянуть в неё.",
		"its page does not answer, or has reloaded. Try once more, or ask the person to look into it.")
}

// errInAttached refuses to act on a label from an attached tab.
func errInAttached(l lang.Lang, ref string, number int) *Error {
	return errorf(l, NotActionable,
		"%s — из приложенной вкладки %d, а её можно только читать; ничего не сделано. "+
			"Чтобы действовать на той странице, откройте её адрес в своей вкладке через page_open.",
		"%s is in attached tab %d, which can only be read; nothing was done. "+
			"To act on that page, open its address in your own tab with page_open.", ref, number)
}

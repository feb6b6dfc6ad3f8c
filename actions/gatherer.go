package actions

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/table"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/timeout"
	"schai.ru/schai-host/snapshot"
)

const (
	// maxFruitless is how many pages in a row may bring only rows that are known.
	maxFruitless = 3
	// progressEvery keeps a quick list from flooding the client.
	progressEvery = 200 * time.Millisecond
)

// gatherer takes a list from its first row to its last. It outlives a call, so that the next can go on.
type gatherer struct {
	id      string
	listing *snapshot.Listing
	rows    table.Gathering
	// step is what has been done since the list was last read, and list what that reading gave.
	step snapshot.ListStep
	list *snapshot.List

	// passed are the pages that were left on the way back to the first.
	passed []string
	// fruitless counts the presses since the last new row.
	fruitless int
	// mores counts the presses of "show more".
	mores int
	// grows tells that scrolling has brought rows.
	grows  bool
	toldAt time.Time
}

// resume readies it for another call. Meanwhile the model or the person may have turned the page.
func (g *gatherer) resume(next int) {
	g.step.Pressed, g.step.Next, g.fruitless = cmp.Or(g.step.Pressed, "more"), next, 0
}

// run gathers until something ends that. Each turn of its loop starts with the list just read.
func (g *gatherer) run(c *call, limit int) (table.Ending, error) {
	_, err := g.read(c)
	for err == nil {
		switch {
		case g.list == nil:
			return table.Lost, nil
		case limit > 0 && g.rows.Len() > limit:
			return table.AtLimit, nil
		case g.rows.IsFull():
			return table.Full, nil
		case c.browser.TimeLeft(c.start, timeout.Gather) <= 0:
			return table.OutOfTime, nil
		case limit > 0 && g.rows.Len() == limit && g.list.Next+g.list.More != 0:
			return table.AtLimit, nil
		}
		var ending *table.Ending
		if ending, err = g.advance(c); ending != nil && err == nil {
			return *ending, nil
		}
	}
	return table.Interrupted, err
}

// advance brings more of the list and reads it, or else tells why there is no more.
func (g *gatherer) advance(c *call) (*table.Ending, error) {
	list := g.list
	switch {
	case list.Scrolled:
		g.step.Pressed = "top"
		_, _, err := g.scroll(c, page.ListTop)
		return nil, err
	case list.Unread && !g.mustGoBack():
		_, err := g.read(c)
		return nil, err
	case g.mustGoBack():
		g.passed, g.step.Anew = append(g.passed, lookOf(list)), true
		_, err := g.press(c, list.Back, "")
		return nil, err
	case g.growsOnlyByPress() && !c.mayOnlyRead: // each reading passes over all the rows, so none is made on the way
		if _, err := g.move(c, page.ListBelow); err != nil {
			return nil, err
		}
		return g.turn(c)
	}
	for _, way := range g.waysToScroll() {
		if moved, added, err := g.scroll(c, way); moved || added > 0 || err != nil {
			return nil, err
		}
	}
	if list.Beside {
		g.rows.Miss(table.Narrow)
	}
	switch {
	case list.Next == 0 && list.More == 0:
		return g.finish(c)
	case c.mayOnlyRead:
		return new(table.MayNotClick), nil
	}
	return g.turn(c)
}

// growsOnlyByPress reports whether scrolling down to "show more" will bring no rows. Some such buttons press themselves
// as they come into sight, or do so after the first time.
func (g *gatherer) growsOnlyByPress() bool {
	return g.list.Drawn && g.list.Below && !g.list.Beside && g.list.Next == 0 && g.mores > 1 && !g.grows
}

func (g *gatherer) waysToScroll() (ways []page.ListWay) {
	if g.list.Below {
		ways = append(ways, page.ListBelow)
	}
	if g.list.Beside && g.list.Numbered {
		ways = append(ways, page.ListBeside)
	}
	return ways
}

// mustGoBack reports whether gathering has yet to reach the first page. A control that has led nowhere new is given up.
func (g *gatherer) mustGoBack() bool {
	return g.list.Back != 0 && g.rows.Len() == 0 && table.IsLater(g.list) && !slices.Contains(g.passed, lookOf(g.list))
}

func lookOf(list *snapshot.List) string { return fmt.Sprint(list.Page, list.Rows) }

// turn presses the control that leads on.
func (g *gatherer) turn(c *call) (*table.Ending, error) {
	id, kind, wasLast := g.list.Next, "next", g.list.Last || g.rows.IsWhole()
	if id == 0 {
		id, kind = g.list.More, "more"
		g.mores++
	}
	added, err := g.press(c, id, kind)
	if added == 0 && err == nil && !wasLast && (g.list == nil || !g.list.Turned) {
		added, err = g.await(c, kind, timeout.Rows)
	}
	g.fruitless++
	switch {
	case added > 0 || err != nil || g.list != nil && g.list.Unread:
		g.fruitless = 0
		return nil, err
	case g.list != nil && g.list.Scrolled && g.fruitless <= maxFruitless:
		return nil, nil
	case wasLast:
		return new(table.Ended), nil
	case g.list == nil || g.list.Turned && g.fruitless < maxFruitless:
		return nil, nil
	case kind == "more" && g.list.More == 0: // it has found that there is no more, and has gone
		return nil, nil
	}
	return new(table.Stuck), nil
}

// finish goes to the end of a list that has no control to press, where the page may load more by itself.
func (g *gatherer) finish(c *call) (*table.Ending, error) {
	ending := table.Ended
	if g.list.Doubtful != 0 {
		ending = table.InDoubt
	}
	if g.rows.IsWhole() || g.list.Last && !g.rows.Lacks() {
		return &ending, nil
	}
	_, added, err := g.scroll(c, page.ListEnd)
	patience := timeout.FirstRows
	if g.grows || g.rows.Lacks() {
		patience = timeout.Rows
	}
	if added == 0 && err == nil {
		added, err = g.await(c, "", patience)
	}
	if added > 0 || g.list == nil || g.list.Unread || g.list.Next+g.list.More != 0 {
		return nil, err
	}
	if !c.settled && g.grows { // it still waits for them
		ending = table.Stuck
	}
	return &ending, err
}

// await reads the list after each change, until it has new rows or the time is up. A page may show no sign of loading.
func (g *gatherer) await(c *call, pressed string, patience time.Duration) (added int, err error) {
	until := time.Now().Add(patience)
	for added == 0 && err == nil && time.Now().Before(until) && (g.list == nil || !g.list.Scrolled) {
		if err = c.visit.AwaitChange(time.Until(until)); err == nil || target.IsGone(err, "") {
			g.step.Pressed = pressed
			added, err = g.settleAndRead(c)
		}
	}
	return added, err
}

func (g *gatherer) move(c *call, way page.ListWay) (moved bool, err error) {
	frame := g.listing.Frame()
	if err := c.browser.AwaitPause(c.visit.Context()); err != nil {
		return false, err
	}
	if err := c.visit.InSight(); err != nil {
		return false, err
	}
	if err := c.visit.Watch(frame, false); err != nil {
		return false, err
	}
	c.consent.Take(c.consent.ReviewLooking(c.l, ""))
	return page.ScrollList.Call(c.visit, frame, way)
}

// scroll moves the list, and reads what that has brought.
func (g *gatherer) scroll(c *call, way page.ListWay) (moved bool, added int, err error) {
	if moved, err = g.move(c, way); err != nil {
		return false, 0, err
	}
	added, err = g.settleAndRead(c)
	g.grows = g.grows || added > 0 && way != page.ListTop
	return moved || g.list == nil, added, err
}

// press clicks a control of the pager as page_click would, so that the guard and consent have their say.
func (g *gatherer) press(c *call, id int, kind string) (added int, err error) {
	node := g.list.Document
	node.ID = id
	t, err := c.locator.inspected(&target.Element{Node: node, Ref: c.l.F("Переход по списку", "The list's pager")})
	if err == nil {
		err = c.visit.InSight()
	}
	if err != nil {
		return 0, err
	}
	g.step.Pressed = kind
	if err := c.commit(click{t, once}); err != nil {
		return 0, err
	}
	return g.settleAndRead(c)
}

func (g *gatherer) settleAndRead(c *call) (added int, err error) {
	if err := c.settle(); err != nil {
		return 0, err
	}
	return g.read(c)
}

// read takes in the rows that are new on the page, which has just been read.
func (g *gatherer) read(c *call) (added int, err error) {
	list, err := g.listing.Read(c.visit, c.inventory, g.step)
	if err != nil {
		return 0, err
	}
	c.consent.Read(c.inventory.Documents(nil))
	if g.list = list; list == nil || g.rows.Origin != "" && list.Origin != g.rows.Origin {
		g.list = nil
		return 0, nil
	}
	g.step = snapshot.ListStep{}
	if g.mustGoBack() && c.mayOnlyRead && !list.Scrolled {
		g.rows.Miss(table.NotFromStart)
	} else if list.Scrolled || g.mustGoBack() {
		return 0, nil
	}
	if added = g.rows.Add(list); added > 0 {
		g.fruitless = 0
	}
	g.rows.Private = g.rows.Private || !c.consent.IsPublic(list.Origin)
	if added > 0 && time.Since(g.toldAt) > progressEvery {
		g.toldAt = time.Now()
		c.notify("table", g.rows.Progress(g.id))
	}
	return added, nil
}

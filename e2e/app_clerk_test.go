package e2e

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

// A clerk works the test app as a model would: through the tools, with labels from the last reply alone.
type clerk struct {
	t    *testing.T
	host *rig.Client
	tap  *appTap
	page rig.Page
}

func newClerk(t *testing.T, app *url.URL) *clerk {
	t.Helper()
	browser := rig.Shared(t)
	c := &clerk{t: t, tap: &appTap{app: app, requests: map[string][]string{}}}
	browser.Web.Handle("sklad.example.com/", c.tap)
	c.host = rig.Attach{}.Connect(t, browser)
	c.do("page_open", rig.Args{"url": "sklad.example.com"})
	c.sees("Северный склад")
	c.do("page_wait", rig.Args{"text": "Найдено заказов", "timeout_ms": 30000})
	return c
}

// call keeps the page that comes with the reply, if one does.
func (c *clerk) call(tool string, args rig.Args) rig.Frame {
	c.t.Helper()
	reply := c.host.Call(c.t, tool, args)
	c.t.Logf("%s %v: %s %s", tool, args, reply.Code(), reply.Message())
	if page := reply.Page(c.t); page.Snapshot != nil {
		c.page = page
		if os.Getenv("RIG_VIEWS") != "" {
			c.t.Log(page.View)
		}
	}
	return reply
}

// do goes on after a failure, so that one run shows every widget that resists.
func (c *clerk) do(tool string, args rig.Args) {
	c.t.Helper()
	if reply := c.call(tool, args); reply.Error != nil {
		c.t.Errorf("%s %v: %s: %s", tool, args, reply.Code(), reply.Message())
	}
	if c.page.Snapshot == nil {
		c.t.FailNow()
	}
	// On a busy machine the host may say that the page is still changing, and a model would then look again.
	for looks := 0; !c.page.Snapshot.Settled && looks < 10; looks++ {
		c.call("page_read", rig.Args{})
	}
}

// find prefers the element of exactly that name to one whose name starts with it. row is part of its context.
func (c *clerk) find(name, row string) rig.Element {
	equal := func(have, want string) bool { return have == want }
	for _, fits := range []func(have, want string) bool{equal, strings.HasPrefix} {
		for _, element := range c.page.Snapshot.Elements {
			if fits(strings.TrimLeft(appText(element["name"]), "* "), appText(name)) &&
				strings.Contains(appText(element["context"]), appText(row)) {
				return element
			}
		}
	}
	return nil
}

func (c *clerk) element(name string) rig.Element {
	c.t.Helper()
	element := c.find(name, "")
	if element == nil {
		c.t.Fatalf("no element is named %q in\n%s", name, c.page.View)
	}
	return element
}

func (c *clerk) click(name string) {
	c.t.Helper()
	c.do("page_click", rig.Args{"ref": c.element(name).Ref()})
}

// fields turns names and values, in turn, into page_fill's fields.
func (c *clerk) fields(pairs ...any) []rig.Args {
	c.t.Helper()
	var fields []rig.Args
	for pair := range slices.Chunk(pairs, 2) {
		fields = append(fields, rig.Args{"ref": c.element(fmt.Sprint(pair[0])).Ref(), "value": pair[1]})
	}
	return fields
}

func (c *clerk) fill(name string, value any) {
	c.t.Helper()
	c.do("page_fill", rig.Args{"fields": c.fields(name, value)})
}

func (c *clerk) write(name, text string) {
	c.t.Helper()
	c.do("page_type", rig.Args{"ref": c.element(name).Ref(), "text": text})
}

// sees checks the text of the last reply.
func (c *clerk) sees(text string) {
	c.t.Helper()
	if !strings.Contains(appText(c.page.Snapshot.Text), appText(text)) {
		c.t.Errorf("no %q in\n%s", text, c.page.View)
	}
}

// shows checks what the last reply says of an element: a part of its value, or a state.
func (c *clerk) shows(name, field string, want any) {
	c.t.Helper()
	if element := c.element(name); !strings.Contains(appText(element[field]), appText(want)) {
		c.t.Errorf("the %s of %q is not %v: %v", field, name, want, element)
	}
}

// sent checks that the app got that request once, with that JSON.
func (c *clerk) sent(request, body string) {
	c.t.Helper()
	bodies := c.tap.received(request)
	var got, want any
	if err := json.Unmarshal([]byte(body), &want); err != nil {
		c.t.Fatal(err)
	}
	if len(bodies) != 1 || json.Unmarshal([]byte(bodies[0]), &got) != nil || !reflect.DeepEqual(got, want) {
		c.t.Errorf("%s brought\n%s\nwant\n%s", request, bodies, body)
	}
}

// searched checks the app's last search for orders.
func (c *clerk) searched(want url.Values) {
	c.t.Helper()
	queries := c.tap.received("GET /api/orders")
	if got, err := url.ParseQuery(queries[len(queries)-1]); err != nil || !reflect.DeepEqual(got, want) {
		c.t.Errorf("the app searched for %v, want %v", got, want)
	}
}

// appText is a JSON value as text in which letter case and kinds of space make no difference.
func appText(value any) string {
	if value == nil {
		return ""
	}
	return strings.ToLower(strings.Join(strings.Fields(fmt.Sprint(value)), " "))
}

package cases

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"schai.ru/schai-host/internal/harness"
)

const cart = `{"id":1,"result":{"view":"e1 кнопка e2 кнопка e3 список","snapshot":{
	"url":"https://shop.example.com/?a=1\u0026b=2","text":"В\u00a0корзине  два товара",
	"headings":["Корзина"],"settled":true,"elements":[
		{"ref":"e1","role":"button","name":"Купить всё"},{"ref":"e2","role":"button","name":"Купить","disabled":true},
		{"ref":"e3","role":"combobox","name":"Город","value":"Казань","options":["Казань","Пермь"]}]}}}`

func parseFrame(t *testing.T, raw string) harness.Frame {
	t.Helper()
	frame := harness.Frame{Raw: []byte(raw)}
	if err := json.Unmarshal(frame.Raw, &frame); err != nil {
		t.Fatal(err)
	}
	return frame
}

func withPlan(source string) Case {
	return Case{Name: "case", Files: fstest.MapFS{"case.json": {Data: []byte(source)}}}
}

// canned is a host that gives one reply to each step, after a second.
type canned struct {
	wire
	t       *testing.T
	replies []string
	sent    string // the last params
}

func (c *canned) Call(_ context.Context, _ string, params json.RawMessage) (any, error) {
	time.Sleep(time.Second) // on synctest's clock
	c.reply, c.replies, c.sent = parseFrame(c.t, c.replies[0]), c.replies[1:], string(params)
	c.during = []harness.Frame{parseFrame(c.t, `{"method":"toast","params":{"text":"Агент: клик e2"}}`)}
	return c.result()
}

// playOn returns the last params that the steps sent, and the first failure.
func playOn(t *testing.T, steps string, replies ...string) (sent string, failure error) {
	t.Helper()
	p, err := withPlan(`{"steps": [` + steps + `]}`).read(1)
	if err != nil {
		t.Fatalf("%s: %v", steps, err)
	}
	synctest.Test(t, func(t *testing.T) {
		host := &canned{t: t, replies: replies}
		player := host.player()
		player.Session = host
		for _, step := range p.Steps {
			_, err := player.Play(t.Context(), step.Step)
			sent, failure = host.sent, cmp.Or(failure, err)
		}
	})
	return sent, failure
}

func TestEveryExpectationCanHoldAndFail(t *testing.T) {
	for _, pair := range [][2]string{
		{`"text": "в корзине ДВА"`, `"text": ["два", "три"]`},
		{`"no_text": "три"`, `"no_text": "два"`},
		{`"headings": true`, `"notes": true`},
		{`"no_handoff": true`, `"no_toast": true`},
		{`"toast": "клик e2"`, `"handoff": "клик e2"`},
		{`"reply": ["\"settled\": true", "a=1&b=2"]`, `"reply": "\"settled\": false"`},
		{`"settled": true`, `"settled": false`},
		{`"more": false`, `"more": true`},
		{`"error": ["timeout", "ok"]`, `"error": "denied"`},
		{`"text": "орзин"`, `"text": "всё"`},
		{`"elements": {"name": "куп", "disabled": true}`, `"elements": {"name": "всё", "disabled": true}`},
		{`"elements": {"role": ["listbox", "combobox"], "options": ["Пермь"]}`, `"elements": {"options": ["Омск"]}`},
		{`"elements": {"value": "казань"}`, `"elements": {"value": "Каз"}`},
		{`"elements": {"ref": "e1", "value": null}`, `"elements": {"ref": "e3", "value": null}`},
		{`"no_elements": {"role": "link"}`, `"no_elements": {"role": "button"}`},
		{`"elements": {"name": "всё"}`, `"elements": {"name": "все"}`},
		{`"elements": {"role": "button", "nth": 1}`, `"elements": {"role": "button", "nth": 2}`},
		{`"elements": {"name": "Город", "context": null}`, `"no_elements": {"name": "Город", "href": null}`},
		{`"max_ms": 1000`, `"max_ms": 100`},
	} {
		for i, source := range pair {
			if _, err := playOn(t, `{"tool": "page_read", "expect": {`+source+`}}`, cart); (err == nil) != (i == 0) {
				t.Errorf("%s: %v", source, err)
			}
		}
	}
}

func TestBudgets(t *testing.T) {
	for want, spoil := range map[string]func(*harness.Page){
		"2501 characters of text":  func(p *harness.Page) { p.Snapshot.Text = strings.Repeat("я", 2501) },
		"26 headings":              func(p *harness.Page) { p.Snapshot.Headings = make([]string, 26) },
		"61 elements":              func(p *harness.Page) { p.Snapshot.Elements = make([]harness.Element, 61) },
		"16001 characters of view": func(p *harness.Page) { p.View = strings.Repeat("я", 16001) },
		"share the label e1":       func(p *harness.Page) { p.Snapshot.Elements[1]["ref"] = "e1" },
		"the view lacks e3":        func(p *harness.Page) { p.View = "e1 e2 e30 " },
		"no snapshot":              func(p *harness.Page) { p.Snapshot = nil },
	} {
		page := parseFrame(t, cart).Page(t)
		spoil(&page)
		if err := checkBudget("page_click", page, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestQueriesBecomeLabels(t *testing.T) {
	const older = `{"id":1,"result":{"view":"e9 ","snapshot":{"elements":[{"ref":"e9","name":"Купить"}]}}}`
	for ref, want := range map[string]string{
		`{"name": "Купить"}`:            `{"ref":"e2"}`,
		`{"name": "Куп"}`:               `{"ref":"e1"}`,
		`{"role": "button", "nth": 1}`:  `{"ref":"e2"}`,
		`{"name": "Купить", "from": 0}`: `{"ref":"e9"}`,
		`{"name": "Продать"}`:           `{}`,
		`"Купить"`:                      `{"ref":"Купить"}`,
	} {
		steps := `{"tool": "page_read"}, {"tool": "page_read"}, {"tool": "page_click", "args": {"ref": ` + ref + `}}`
		if sent, err := playOn(t, steps, older, cart, cart); sent != want || (err != nil) != (want == "{}") {
			t.Errorf("%s: sent %s, %v; want %s", ref, sent, err, want)
		}
	}
}

func TestLeaksAreFoundHoweverEscaped(t *testing.T) {
	frames := []harness.Frame{
		parseFrame(t, `{"id":1,"result":{"view":"a\u0026b","count":61740928}}`),
		parseFrame(t, `{"method":"handoff","params":{"url":"for-the-person"}}`),
	}
	got := leaked([]string{"a&b", "61740928", "logged", "for-the-person", "kept"}, frames, "it was logged")
	if want := []string{"a&b", "61740928", "logged"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFaultyCasesAreRefused(t *testing.T) {
	for _, source := range []string{
		``, `{}`, `{"steps": [{}]}`, `{"steps": [{"tool": "begin"}]} {}`,
		`{"steps": [{"tool": "begin"}], "secret": ["misspelt"]}`,
		`{"steps": [{"tool": "begin", "expect": {"txet": "x"}}]}`,
		`{"steps": [{"tool": "begin", "expect": {"text": ""}}]}`,
		`{"steps": [{"tool": "begin", "expect": {"elements": {"nam": "Купить"}}}]}`,
		`{"steps": [{"tool": "begin", "expect": {"no_elements": null}}]}`,
		`{"steps": [{"tool": "begin", "expect": {"notes": false}}]}`,
		`{"steps": [{"tool": "begin", "expect": {"truth": ""}}]}`,
		`{"steps": [{"person": {"eval": "1"}, "expect": {"text": "x"}}]}`,
	} {
		if _, err := withPlan(source).read(1); err == nil {
			t.Errorf("accepted %s", source)
		}
	}
}

func TestEveryCaseLoads(t *testing.T) {
	dir := cmp.Or(os.Getenv("RIG_CASES"), filepath.Join("..", "..", "..", "testdata", "cases"))
	cases := In(os.DirFS(dir))
	for _, c := range cases {
		if p, err := c.read(1); err != nil || p.About == "" {
			t.Errorf("%s does not load, or does not say what it is about: %v", c.Name, err)
		}
	}
	if folders, _ := filepath.Glob(filepath.Join(dir, "*", "*")); len(folders) != len(cases) || len(cases) == 0 {
		t.Errorf("%d folders have no case.json", len(folders)-len(cases))
	}
}

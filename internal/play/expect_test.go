package play

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func parseFrame(t *testing.T, raw string) Frame {
	t.Helper()
	frame := Frame{Raw: []byte(raw)}
	if err := json.Unmarshal(frame.Raw, &frame); err != nil {
		t.Fatal(err)
	}
	return frame
}

func cartOutcome(t *testing.T) outcome {
	t.Helper()
	reply := parseFrame(t, `{"id":1,"result":{"view":"e1 кнопка e2 кнопка e3 список","snapshot":{
		"url":"https://shop.example.com/?a=1\u0026b=2","text":"В\u00a0корзине  два товара","headings":["Корзина"],"settled":true,
		"elements":[{"ref":"e1","role":"button","name":"Купить всё"},{"ref":"e2","role":"button","name":"Купить","disabled":true},
		            {"ref":"e3","role":"combobox","name":"Город","value":"Казань","options":["Казань","Пермь"]}]}}}`)
	return outcome{
		reply: reply, page: reply.Page(t), took: time.Second,
		frames: []Frame{parseFrame(t, `{"method":"toast","params":{"text":"Агент: клик e2"}}`)},
		eval:   func(script string) (any, error) { return decoded([]byte(script)), nil },
	}
}

func TestEveryExpectationCanHoldAndFail(t *testing.T) {
	o := cartOutcome(t)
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
		{`"max_ms": 1000`, `"max_ms": 100`},
		{`"truth": "true"`, `"truth": "1"`},
		{`"elements": {"name": "куп", "disabled": true}`, `"elements": {"name": "всё", "disabled": true}`},
		{`"elements": {"role": ["listbox", "combobox"], "options": ["Пермь"]}`, `"elements": {"options": ["Омск"]}`},
		{`"elements": {"value": "казань"}`, `"elements": {"value": "Каз"}`},
		{`"elements": {"ref": "e1", "value": null}`, `"elements": {"ref": "e3", "value": null}`},
		{`"no_elements": {"role": "link"}`, `"no_elements": {"role": "button"}`},
	} {
		for i, source := range pair {
			e := expectations(decoded([]byte("{" + source + "}")).(Args))
			if err := e.validate(); err != nil {
				t.Fatal(err)
			}
			held := e.checkReply("page_read", o) == nil && e.checkPage(o) == nil
			if want := i == 0; held != want {
				t.Errorf("%s: held is %t", source, held)
			}
		}
	}
}

func TestBudgets(t *testing.T) {
	for want, spoil := range map[string]func(*Page){
		"2501 characters of text":  func(p *Page) { p.Snapshot.Text = strings.Repeat("я", 2501) },
		"26 headings":              func(p *Page) { p.Snapshot.Headings = make([]string, 26) },
		"61 elements":              func(p *Page) { p.Snapshot.Elements = make([]Element, 61) },
		"16001 characters of view": func(p *Page) { p.View = strings.Repeat("я", 16001) },
		"share the label e1":       func(p *Page) { p.Snapshot.Elements[1]["ref"] = "e1" },
		"the view lacks e3":        func(p *Page) { p.View = "e1 e2 e30 " },
		"no snapshot":              func(p *Page) { p.Snapshot = nil },
	} {
		o := cartOutcome(t)
		spoil(&o.page)
		if err := (expectations{}).checkReply("page_click", o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestQueriesBecomeLabels(t *testing.T) {
	older := &Snapshot{Elements: []Element{{"ref": "e9", "name": "Купить"}}}
	p := &run{snapshots: []*Snapshot{older, cartOutcome(t).page.Snapshot, nil}}
	for source, want := range map[string]string{
		`{"name": "Купить"}`:            "e2",
		`{"name": "Куп"}`:               "e1",
		`{"role": "button", "nth": 1}`:  "e2",
		`{"name": "Купить", "from": 0}`: "e9",
		`{"name": "Продать"}`:           "",
	} {
		if got, err := p.label(decoded([]byte(source)).(Args)); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v; want %q", source, got, err, want)
		}
	}
}

func TestLeaksAreFoundHoweverEscaped(t *testing.T) {
	frames := []Frame{
		parseFrame(t, `{"id":1,"result":{"view":"a\u0026b","count":61740928}}`),
		parseFrame(t, `{"method":"handoff","params":{"url":"for-the-person"}}`),
	}
	got := leaked([]string{"a&b", "61740928", "logged", "for-the-person", "kept"}, frames, "it was logged")
	if want := []string{"a&b", "61740928", "logged"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFaultyScriptsAreRefused(t *testing.T) {
	for _, source := range []string{
		``, `{}`, `{"steps": [{}]}`, `{"steps": [{"tool": "begin"}]} {}`,
		`{"steps": [{"tool": "begin"}], "secret": ["misspelt"]}`,
		`{"steps": [{"tool": "begin", "expect": {"txet": "x"}}]}`,
		`{"steps": [{"tool": "begin", "expect": {"text": ""}}]}`,
		`{"steps": [{"tool": "begin", "expect": {"elements": "Купить"}}]}`,
		`{"steps": [{"person": {"eval": "1"}, "expect": {"text": "x"}}]}`,
	} {
		if _, err := parseScript([]byte(source), "case", 1); err == nil {
			t.Errorf("accepted %s", source)
		}
	}
}

func TestEveryCaseLoads(t *testing.T) {
	web, dir := NewWeb(t), filepath.Join("..", "..", "testdata", "cases")
	cases := Cases(os.DirFS(dir))
	for _, c := range cases {
		if s, err := c.load(web); err != nil || s.About == "" {
			t.Errorf("%s does not load, or does not say what it is about: %v", c.Name, err)
		}
	}
	if folders, _ := filepath.Glob(filepath.Join(dir, "*", "*")); len(folders) != len(cases) || len(cases) == 0 {
		t.Errorf("%d folders have no case.json", len(folders)-len(cases))
	}
}

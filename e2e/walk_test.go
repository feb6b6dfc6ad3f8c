package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"schai.ru/schai-host/internal/rig"
)

// TestRandomWalk makes seeded calls on a page that keeps being redrawn, while the person interferes and answers
// questions, and holds each reply against what the page wrote down. `make test-walk` sets RIG_WALK to the number of
// calls, for both routes.
func TestRandomWalk(t *testing.T) {
	t.Parallel()
	routes := map[string]rig.Route{"attach": rig.Attach{}}
	calls, _ := strconv.Atoi(os.Getenv("RIG_WALK"))
	if calls > 0 {
		routes["relay"] = rig.Relay{}
	}
	seed, _ := strconv.ParseUint(os.Getenv("RIG_SEED"), 10, 64)
	source, err := os.ReadFile(filepath.Join(rig.Root(t), "testdata", "walk", "index.html"))
	if err != nil {
		t.Fatal(err)
	}
	for name, route := range routes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			browser := rig.Borrow(t, route)
			address := browser.Web.Page(string(source))
			browser.Open(t, address+"?2")
			browser.Open(t, address+"?1")
			random := rand.New(rand.NewPCG(seed, 11))
			w := &walker{t: t, tab: browser.Tab(t, address), host: route.Connect(t, browser), random: random}
			w.host.Call(t, "hello", rig.Args{"consent": true})
			codes := map[string]int{}
			for n := range cmp.Or(calls, 60) {
				codes[w.step(n)]++
			}
			if t.Log(codes, w.asked, "questions"); codes["ok"] < cmp.Or(calls, 60)/3 {
				t.Error("too few calls succeeded for the walk to show anything")
			}
		})
	}
}

type walker struct {
	t      *testing.T
	tab    rig.Target
	host   *rig.Client
	random *rand.Rand
	seen   []rig.Element // in the last reply that was heeded
	asked  int           // how many questions have been answered
}

// deed is an entry of the page's ledger, or the one that a call asks for.
type deed struct{ Item, What, Value string }

func (w *walker) step(n int) (code string) {
	tool, args, meant := w.pick()
	start := time.Now()
	since := len(w.host.Frames())
	id := w.host.Send(w.t, tool, args)
	interference := w.interfere()
	reply := w.awaitReply(id, since)
	took := time.Since(start)

	var ledger []deed
	w.tab.Await(w.t, `window.kept ??= typeof takeLedger === "function" ? takeLedger() :
		Promise.reject(Error([location, document.readyState, document.documentElement?.outerHTML.length]))`)
	kept := w.tab.Eval(w.t, "JSON.stringify([kept, kept = null][0])").(string)
	if err := json.Unmarshal([]byte(kept), &ledger); err != nil {
		w.t.Fatal(err)
	}
	page := reply.Page(w.t)
	if fault := judge(meant, ledger, reply, page, took); fault != "" {
		w.t.Errorf("call %d, %s %v for %v, with %q meanwhile: %s\nledger: %v\nreply: %s %s %v",
			n, tool, args, meant, interference, fault, ledger, reply.Code(), reply.Message(), page.Notes)
	}
	if page.Snapshot != nil && (w.seen == nil || w.random.IntN(5) > 0) { // a model may go by an older reply
		w.seen = page.Snapshot.Elements
	}
	return reply.Code()
}

// awaitReply answers the call's questions, mostly with a yes. The page may change while one is open.
func (w *walker) awaitReply(id, since int) rig.Frame {
	for {
		next := fmt.Sprintf(`"id":%d,`, w.asked+1)
		frame := w.host.AwaitSince(w.t, since, "a reply or a question", func(f rig.Frame) bool {
			return f.Answers(id) || f.Method == "question" && strings.Contains(string(f.Raw), next)
		})
		if frame.Answers(id) {
			return frame
		}
		w.asked++
		w.interfere()
		w.host.Send(w.t, "answer", rig.Args{"id": w.asked, "allow": w.random.IntN(10) > 0})
	}
}

func (w *walker) pick() (tool string, args rig.Args, meant deed) {
	if len(w.seen) == 0 || w.random.IntN(12) == 0 {
		return "page_read", nil, deed{}
	}
	element := w.seen[w.random.IntN(len(w.seen))]
	item, _ := element["context"].(string)
	fill := func(value any) rig.Args {
		return rig.Args{"fields": []rig.Args{{"ref": element.Ref(), "value": value}}}
	}
	switch element["role"] {
	case "button":
		return "page_click", rig.Args{"ref": element.Ref()}, deed{item, "click", element["name"].(string)}
	case "checkbox":
		on := element["checked"] != true
		return "page_fill", fill(on), deed{item, "gift", fmt.Sprint(on)}
	case "combobox":
		size := []string{"S", "M", "L"}[w.random.IntN(3)]
		return "page_fill", fill(size), deed{item, "size", size}
	case "textbox":
		text := fmt.Sprint("дом ", w.random.IntN(1e4))
		return "page_fill", fill(text), deed{item, "note", text}
	}
	return "page_click", rig.Args{"ref": element.Ref()}, deed{}
}

// interfere does something to the page during one call in three, at about the moment of its input.
func (w *walker) interfere() string {
	if w.random.IntN(3) > 0 {
		return ""
	}
	time.Sleep(time.Duration(w.random.Float64() * w.random.Float64() * float64(80*time.Millisecond)))
	deeds := []string{
		"back", "back", "redraw", "redraw", "sort", "recycle", "reprice", "scroll", "focus", "cover", "poll", "alert",
	}
	deed := deeds[w.random.IntN(len(deeds))]
	if deed != "back" {
		w.tab.Await(w.t, "(deeds."+deed+"(), true)")
		return deed
	}
	w.tab.GoBack(w.t)
	return deed
}

// judge returns what is wrong with a reply, or "".
func judge(meant deed, ledger []deed, reply rig.Frame, page rig.Page, took time.Duration) string {
	elsewhere := func(d deed) bool {
		return d.What != meant.What || !strings.Contains(meant.Item, d.Item) && meant.Item != "" ||
			d.What == "click" && d.Value != meant.Value
	}
	// These replies say that the host could not tell what became of the input.
	unsure := strings.Contains(reply.Message(), "Не видно") || strings.Contains(reply.Message(), "сменилась") ||
		strings.Contains(strings.Join(page.Notes, " "), "заменила поле")
	switch ok := reply.Code() == "ok"; {
	case took > rig.Scaled(9*time.Second) || reply.Code() == "internal":
		return fmt.Sprint("a hang or a fault, after ", took)
	case slices.ContainsFunc(ledger, elsewhere):
		return "the input reached another element"
	case meant.What == "click" && (len(ledger) > 1 || !unsure && ok != (len(ledger) == 1)):
		return "the reply and the number of clicks disagree"
	case !ok || unsure || meant.What == "" || meant.What == "click":
	case len(ledger) == 0 && meant.What == "note", len(ledger) > 0 && ledger[len(ledger)-1].Value != meant.Value:
		return "the field does not hold the value"
	}
	return ""
}

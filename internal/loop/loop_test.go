package loop

import (
	"slices"
	"testing"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/snapshot"
)

func TestASmallerBudgetIsNoChange(t *testing.T) {
	elements := []snapshot.Element{{Ref: "e1"}, {Ref: "e2"}}
	whole := &snapshot.Snapshot{Text: "один\nдва\nтри", Elements: elements, Settled: true}
	cut := &snapshot.Snapshot{
		Text: "один\nдв…", Elements: elements[:1], More: &snapshot.More{Elements: 1}, Settled: true,
	}
	if changed(whole, cut) {
		t.Error("a cut counted as a change")
	}
	if cut.Text = "один\nГотово"; !changed(whole, cut) {
		t.Error("a new line did not count")
	}
}

func TestHandOverIsOfferedWithTheActions(t *testing.T) {
	if all := actions.Tools("en"); len(withHandOver("en", slices.Clone(all))) != len(all)+1 {
		t.Error("it is not among all the tools")
	}
	if tools := withHandOver("en", []actions.Tool{{Name: "page_read"}}); len(tools) != 1 {
		t.Errorf("a model that only reads has %v", tools)
	}
}

func TestACitedLabelBecomesItsAddress(t *testing.T) {
	var known links
	known.add([]snapshot.Element{{Ref: "e1", Href: "https://example.com/a (1)"}, {Ref: "e2", Href: "https://exam…"}})
	if got := known.expand("[a](e1), [b](e2), [c](e3)"); got != "[a](https://example.com/a%20%281%29), b, c" {
		t.Error(got)
	}
}

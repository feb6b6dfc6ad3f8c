package snapshot

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnActionShowsItsChangeFirstAndRepeatsLittle(t *testing.T) {
	p, r := newFakePage(), &Reader{}
	p.offer(Element{Role: "button", Name: "Опубликовать"}, rankScreen)
	for n := range 30 {
		p.offer(Element{Role: "link", Name: fmt.Sprint("Раздел ", n)}, rankScreen)
		p.say(fmt.Sprintf("Абзац номер %d, который не меняется.", n), rankScreen)
	}
	before := show(r, read(t, r, p, actionBudget, false))
	p.say("Черновик сохранён", rankChanged)
	v := read(t, r, p, actionBudget, false)
	v.AfterAction(Node{})
	after := show(r, v)
	if !strings.Contains(after.View, "Изменилось:\n> Черновик сохранён\nОстальное:") || !strings.Contains(after.View, "Опубликовать") {
		t.Errorf("the change is not first, or the page's button is missing:\n%s", after.View)
	}
	if len(after.View) > len(before.View)*6/10 || after.Snapshot.More == nil || !strings.Contains(after.Snapshot.Text, "номер 29") {
		t.Errorf("too much is repeated, or the rest is out of reach:\n%s", after.View)
	}
}

package consent

import (
	"net/http"
	"testing"
)

func TestADeletionOnTheScreenWeighsOnSaving(t *testing.T) {
	button := func(name string) Step { return alone("button", name, "", "") }
	for name, c := range map[string]struct {
		deletes   string
		meanwhile func(*testing.T, *person)
		want      int
	}{
		"a thing":     {"Delete", func(*testing.T, *person) {}, 1},
		"a paragraph": {"Delete paragraph", func(*testing.T, *person) {}, 0},
		"after other steps": {"Delete", func(t *testing.T, p *person) {
			p.press(t, button("Zoom in"))
			p.sends(t, http.MethodPost, "/settings", true)
		}, 1},
		"one that was sent": {"Delete", func(t *testing.T, p *person) {
			p.sends(t, http.MethodPost, "/trash", true)
		}, 0},
		"one whose request was declined": {"Delete", func(t *testing.T, p *person) {
			p.allows = false
			p.sends(t, http.MethodDelete, "/flows/7", true)
			p.allows = true
		}, 2},
		"one that was called off": {"Delete", func(t *testing.T, p *person) {
			p.press(t, dialogButton("Cancel", "Sure?", ""))
		}, 0},
	} {
		p := newPerson()
		p.press(t, button(c.deletes))
		c.meanwhile(t, p)
		p.press(t, button("Deploy"))
		if p.press(t, button("Deploy")); len(p.asked) != c.want {
			t.Errorf("%s: %d questions, want %d", name, len(p.asked), c.want)
		}
	}
}

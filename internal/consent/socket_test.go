package consent

import "testing"

func TestMessagesAreJudgedOnceTheyHaveGone(t *testing.T) {
	for payload, want := range map[string]Kind{
		`42["deleteBoard",{"id":7}]`:          Erase,
		`{"type":"order.pay","id":7}`:         Pay,
		`{"type":"chat","text":"delete all"}`: "",
		`{"type":"ping"}`:                     "",
	} {
		p := newPerson()
		p.press(t, alone("button", "Go", "", ""))
		var got Kind
		if late := p.Messaged("1", []byte(payload)); late != nil {
			got = late.Kind
		}
		if got != want {
			t.Errorf("%s: %q, want %q", payload, got, want)
		}
	}
}

func TestAPlainDeleteAsksOnceStepsAreKnownToGoOverASocket(t *testing.T) {
	for payload, want := range map[string]int{`{"event":"select"}`: 1, `{"event":"heartbeat"}`: 0, "2": 0} {
		p := newPerson()
		p.press(t, alone("link", "Plans", "", ""))
		p.Messaged("1", []byte(payload))
		if p.press(t, alone("button", "Delete", "", "")); len(p.asked) != want {
			t.Errorf("after %s: %d questions, want %d", payload, len(p.asked), want)
		}
	}
}

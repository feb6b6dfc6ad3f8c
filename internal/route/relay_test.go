package route

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
)

func TestAPromptOnTheRelay(t *testing.T) {
	const shown, unknown = `"result": {}`, `"error": {"code": "cdp", "message": "unknown message"}`
	type replies = map[string]string
	for name, c := range map[string]struct {
		replies replies
		allowed bool
		err     error
	}{
		"yes": {
			replies{"relay.prompt": shown, "relay.answer": `"result": {"allow": true}`}, true, nil,
		},
		"no": {
			replies{"relay.prompt": shown, "relay.answer": `"result": {"allow": false}`}, false, nil,
		},
		"a panel that refuses the message": {replies{"relay.prompt": unknown}, false, ErrNobody},
		"a panel that ignores it":          {nil, false, ErrNobody},
		"a panel that agrees to anything":  {replies{"relay.prompt": shown, "relay.answer": shown}, false, ErrNobody},
	} {
		synctest.Test(t, func(t *testing.T) {
			var heard []string
			var receive func(string, json.RawMessage)
			connect, receive := Relay(func(method string, params any) {
				heard = append(heard, method)
				if reply, ok := c.replies[method]; ok {
					receive("relay.result", fmt.Appendf(nil, `{"id": %d, %s}`, params.(order).ID, reply))
				}
			})
			r, _ := connect(t.Context(), "", nil)
			allowed, err := r.Ask(t.Context(), Prompt{})
			if allowed != c.allowed || !errors.Is(err, c.err) || !slices.Contains(heard, "relay.dismiss") {
				t.Errorf("%s: got %t, %v, after %q", name, allowed, err, heard)
			}
		})
	}
}

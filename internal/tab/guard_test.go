package tab

import (
	"testing"

	"schai.ru/schai-host/policy"
)

func TestRulings(t *testing.T) {
	for name, c := range map[string]struct {
		circumstances
		bank, lan ruling
	}{
		"the errand's page, during a call": {
			circumstances{main: true, current: true, inCall: true, watched: true}, block, block,
		},
		"a frame of it": {circumstances{current: true, inCall: true, watched: true}, pass, block},
		"its opener, during a call": {
			circumstances{main: true, inCall: true, watched: true}, blockUnlessTyped, blockUnlessTyped,
		},
		"a tab that a call opened, later": {circumstances{main: true, firstLoad: true}, block, block},
		"the errand's page, after an action": {
			circumstances{main: true, current: true, watched: true}, pass, blockUnlessTyped,
		},
		"a frame of it, after an action":  {circumstances{current: true, watched: true}, pass, block},
		"the errand's page, long after":   {circumstances{main: true, current: true}, pass, pass},
		"a frame in the person's own tab": {circumstances{}, pass, pass},
	} {
		for rule, want := range map[policy.Rule]ruling{
			"": pass, policy.Bank: c.bank, policy.User: c.bank, policy.LAN: c.lan,
		} {
			if got := c.rule(rule); got != want {
				t.Errorf("%s, closed by %q: ruling %d, want %d", name, rule, got, want)
			}
		}
	}
}

package tab

import (
	"sync"

	"schai.ru/schai-host/policy"
)

// The verdicts that are remembered are bounded in number, and in the length of their addresses.
const maxVerdicts, longestRemembered = 128, 4096

// verdicts remembers what the policy said of the latest addresses: each step of an action asks again about the same
// few.
type verdicts struct {
	mu     sync.Mutex
	policy *policy.Policy
	known  map[string]policy.Verdict
}

// SetPolicy replaces the guard's policy, for a visit in progress too.
func (b *Browser) SetPolicy(p *policy.Policy) {
	v := &b.verdicts
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.policy != p {
		v.policy, v.known = p, nil
	}
}

// Policy returns the policy in force.
func (b *Browser) Policy() *policy.Policy {
	b.verdicts.mu.Lock()
	defer b.verdicts.mu.Unlock()
	return b.verdicts.policy
}

func (v *verdicts) check(url string) policy.Verdict {
	v.mu.Lock()
	defer v.mu.Unlock()
	verdict, ok := v.known[url]
	if ok {
		return verdict
	}
	if verdict = v.policy.Check(url); len(url) <= longestRemembered {
		if len(v.known) == 0 || len(v.known) == maxVerdicts {
			v.known = map[string]policy.Verdict{}
		}
		v.known[url] = verdict
	}
	return verdict
}

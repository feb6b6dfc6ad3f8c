package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/rogpeppe/go-internal/diff"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/policy"
	"schai.ru/schai-host/snapshot"
)

// Checker makes the recorded decisions again with today's code.
type Checker struct {
	// Pages and Verdicts count what has been compared.
	Pages, Verdicts int

	policy *policy.Policy
}

// Check returns a unified diff of what today's code would do otherwise in entry, or "".
func (c *Checker) Check(header Header, entry *Entry) (string, error) {
	if c.policy == nil {
		var err error
		if c.policy, err = policy.New(policy.Options{AllowOrigins: header.AllowOrigins}); err != nil {
			return "", fmt.Errorf("allow_origins: %w", err)
		}
	}
	var recorded, today bytes.Buffer
	for _, verdict := range entry.Verdicts {
		c.Verdicts++
		writeVerdict(&recorded, verdict.Address, verdict.Rule)
		writeVerdict(&today, verdict.Address, c.judge(verdict))
	}
	if page := entry.Page(); page != nil && entry.Inventory != nil && !entry.Inventory.HasOlderLayout() {
		c.Pages++
		writePage(&recorded, page)
		writePage(&today, entry.Inventory.Page())
	}
	name := fmt.Sprintf("step-%d-%s", entry.Step, entry.Method)
	return string(diff.Diff("recorded/"+name, recorded.Bytes(), "today/"+name, today.Bytes())), nil
}

// judge gives today's rule for an address. What a look-up or the person's own list said cannot be
// asked again, so it stands unless the address alone is now enough to refuse.
func (c *Checker) judge(recorded actions.Verdict) policy.Rule {
	rule := c.policy.Check(recorded.Address).Rule
	if recorded.Resolved || recorded.Rule == policy.User {
		return cmp.Or(rule, recorded.Rule)
	}
	return rule
}

func writeVerdict(out *bytes.Buffer, address string, rule policy.Rule) {
	fmt.Fprintf(out, "guard: %s %s\n", cmp.Or(rule, "allow"), address)
}

// writePage spreads a page over lines, so that a diff points at what changed.
func writePage(out *bytes.Buffer, page *snapshot.Page) {
	fmt.Fprintln(out, page.View)
	for _, note := range page.Notes {
		fmt.Fprintln(out, "note:", note)
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	_ = encoder.Encode(page.Snapshot) // Plain data, into memory.
}

package tab

import "testing"

func TestOnlyANavigationThatMayBeTheAgentsIsStoppedAtTheEnd(t *testing.T) {
	for name, c := range map[string]struct {
		leaves, cut, want bool
		askedByPage       int
	}{
		"the person's Back":     {},
		"a link that was hit":   {askedByPage: 1, want: true},
		"page_open":             {leaves: true, want: true},
		"a call that was ended": {cut: true, want: true},
	} {
		v, loading := &Visit{acted: true, intent: Intent{Leaves: c.leaves}}, &tab{ownNavigations: c.askedByPage}
		loading.traffic.navigation = "1"
		if got := v.leavesNavigating(loading, c.cut); got != c.want {
			t.Errorf("%s is stopped: %t", name, got)
		}
	}
}

package e2e

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/script/cases"
)

type testCase = cases.Case

// allCases lists testdata/cases, or the folder of groups that $RIG_CASES names.
func allCases(t testing.TB) []testCase {
	t.Helper()
	all := cases.In(os.DirFS(cmp.Or(os.Getenv("RIG_CASES"), filepath.Join(rig.Root(t), "testdata", "cases"))))
	if len(all) == 0 {
		t.Fatal("no cases")
	}
	return all
}

// playCases plays the cases over the route, side by side, as subtests named group/case.
func playCases(t *testing.T, route rig.Route, chosen []testCase) {
	for _, c := range chosen {
		t.Run(c.Group+"/"+c.Name, func(t *testing.T) {
			t.Parallel()
			route := route
			if c.DefaultSettings() {
				route = route.With(rig.Defaults)
			}
			browser := rig.Borrow(t, route)
			c.Play(t, browser.Web, browser.Person, func() *rig.Client { return route.Connect(t, browser) })
		})
	}
}

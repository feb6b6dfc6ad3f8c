package rig

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"schai.ru/schai-host/internal/play"
)

// Cases lists testdata/cases, or the folder of groups that $RIG_CASES names.
func Cases(t testing.TB) []Case {
	t.Helper()
	cases := play.Cases(os.DirFS(cmp.Or(os.Getenv("RIG_CASES"), filepath.Join(Root(t), "testdata", "cases"))))
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	return cases
}

// RunCases plays the cases over the route, side by side, as subtests named group/case.
func RunCases(t *testing.T, route Route, cases []Case) {
	t.Parallel()
	for _, c := range cases {
		t.Run(c.Group+"/"+c.Name, func(t *testing.T) {
			t.Parallel()
			route := route
			if c.DefaultSettings() {
				route = route.With(Defaults)
			}
			browser := Borrow(t, route)
			c.Play(t, browser.Web, browser.devtools.Person, func() *Client { return route.Connect(t, browser) })
		})
	}
}

package e2e

import (
	"os"
	"slices"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// everything is set by `make test-all`.
var everything = os.Getenv("RIG_ALL") != ""

// routeWork are the cases of what a route does in a way of its own: attaching and letting go, other sites' frames,
// new tabs, dialogs, and what never becomes a page. The Electron adapter shares the rest of the relay's code.
var (
	adapterWork = []string{
		"core/stop", "guard/payment-frame", "acting/new-tab", "guard/pay-in-new-tab", "acting/beforeunload", "guard/files", "consent/dialog-tells-the-risk",
	}
	routeWork = append([]string{
		"core/begin-and-restart", "seeing/cross-site-iframe", "guard/late-popup", "windows/popups",
		"acting/confirm-dialog", "seeing/pdf", "guard/person-at-bank", "guard/speculation", "reach/drag-to-folder",
	}, adapterWork...)
)

// TestCases plays all of testdata/cases on attach, and on each other route those in which routes differ.
func TestCases(t *testing.T) {
	t.Parallel()
	all := allCases(t)
	if !everything { // it waits out a call's whole time
		all = slices.DeleteFunc(all, func(c testCase) bool { return c.Name == "slow-answer" })
	}
	t.Run("attach", func(t *testing.T) { playCases(t, rig.Attach{}, all) })
	t.Run("relay", func(t *testing.T) { playCases(t, rig.Relay{}, chosen(t, all, routeWork...)) })

	// A tab that the adapter opens has no handle to its opener, and the stand-in cannot catch a link pressed with Ctrl.
	adapted := slices.DeleteFunc(slices.Clone(all), func(c testCase) bool { return c.Group == "windows" })
	t.Run("electron", func(t *testing.T) { playCases(t, electronRoute{}, chosen(t, adapted, adapterWork...)) })
	core := slices.DeleteFunc(slices.Clone(all), func(c testCase) bool { return c.Group != "core" })
	t.Run("electron-shared", func(t *testing.T) {
		playCases(t, electronRoute{sharedDebugger: true}, chosen(t, core, "core/stop"))
	})
}

// chosen keeps the named cases, unless everything is to be played.
func chosen(t *testing.T, cases []testCase, names ...string) []testCase {
	if everything || os.Getenv("RIG_CASES") != "" {
		return cases
	}
	cases = slices.DeleteFunc(slices.Clone(cases), func(c testCase) bool { return !slices.Contains(names, c.Group+"/"+c.Name) })
	if len(cases) != len(names) {
		t.Fatalf("not all of %q exist", names)
	}
	return cases
}

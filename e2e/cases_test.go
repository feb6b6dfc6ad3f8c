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

// adapterWork are the cases of what every route does in a way of its own. relayWork are those that the Electron adapter
// does with the relay's code.
var (
	adapterWork = []string{
		// attaching and letting go
		"core/stop",
		// other sites' frames, new tabs, dialogs, and what never becomes a page
		"guard/payment-frame", "acting/new-tab", "guard/pay-in-new-tab", "acting/beforeunload", "guard/files",
		// files
		"documents/debts-xlsx", "documents/invoice-pdf", "documents/long-pdf", "documents/price-list-csv",
		"documents/made-by-script", "documents/inside-a-page",
		// questions, held requests, and a second site
		"consent/dialog-tells-the-risk", "consent/carry-by-address", "effects/nobody-to-ask",
		"effects/yes-lets-it-go-once", "effects/no-is-not-retried", "effects/carry-by-redirect",
		"unasked/looking-by-post",
	}
	relayWork = []string{
		"core/begin-and-restart", "reach/drag-to-folder",
		"seeing/cross-site-iframe", "guard/late-popup", "windows/popups", "acting/confirm-dialog", "seeing/pdf",
		"guard/person-at-bank", "guard/speculation", "documents/open-in-the-tab",
		"consent/stop-while-asked", "consent/carry-by-typing", "effects/erase-by-key", "effects/oauth-screen",
		"unasked/this-kettle-elsewhere", "private/bank-inside-a-word",
	}
)

// TestCases plays all of testdata/cases on attach, and on each other route those in which routes differ.
func TestCases(t *testing.T) {
	t.Parallel()
	all := allCases(t)
	if !everything { // it waits out a call's whole time
		all = without(all, "consent/slow-answer")
	}
	for name, way := range map[string]struct {
		route rig.Route
		cases []testCase
	}{
		"attach": {rig.Attach{}, all},
		"relay":  {rig.Relay{}, chosen(t, all, slices.Concat(adapterWork, relayWork)...)},
		// The adapter's tabs have no handle to their opener, and the stand-in cannot catch a link pressed with Ctrl.
		"electron":        {electronRoute{}, chosen(t, without(all, "windows"), adapterWork...)},
		"electron-shared": {electronRoute{sharedDebugger: true}, chosen(t, only(all, "core"), "core/stop")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			playCases(t, way.route, way.cases)
		})
	}
}

// chosen keeps the named cases, unless everything is to be played.
func chosen(t *testing.T, cases []testCase, names ...string) []testCase {
	if everything || os.Getenv("RIG_CASES") != "" {
		return cases
	}
	cases = only(cases, names...)
	if len(cases) != len(names) {
		t.Fatalf("not all of %q exist", names)
	}
	return cases
}

func only(cases []testCase, names ...string) []testCase {
	return slices.DeleteFunc(slices.Clone(cases), func(c testCase) bool { return !slices.ContainsFunc(names, c.Is) })
}

func without(cases []testCase, name string) []testCase {
	return slices.DeleteFunc(slices.Clone(cases), func(c testCase) bool { return c.Is(name) })
}

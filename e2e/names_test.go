package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	script "schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/text"
)

// TestNames compares the collector's names with those of Chromium's accessibility tree, element by element.
// Every name must agree on our own pages, and 98% on a folder of pages that $NAMES_PAGES names.
func TestNames(t *testing.T) {
	t.Parallel()
	folder, target := filepath.Join(rig.Root(t), "testdata", "names"), 1.0
	if other := os.Getenv("NAMES_PAGES"); other != "" {
		folder, target = other, 0.98
	}
	pages, err := filepath.Glob(filepath.Join(folder, "*.html"))
	if err != nil || len(pages) == 0 {
		t.Fatalf("no pages in %s: %v", folder, err)
	}
	browser := rig.Shared(t)
	var agreed, compared, unlisted int
	for _, page := range pages {
		html, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		browser.Open(t, browser.Web.Page(string(html)))
		ours := collectedNames(t, browser)
		for place, theirs := range chromiumNames(t, browser.Tabs(t)[0]) {
			name, listed := ours[place].(string)
			if !listed {
				unlisted++
				continue
			}
			compared++
			if spelling(name) == spelling(theirs) {
				agreed++
			} else {
				t.Logf("%s, element %s: %q, but Chromium has %q", filepath.Base(page), place, name, theirs)
			}
		}
	}
	t.Logf("%d of %d names agree on %d pages; %d more of Chromium's controls are not listed",
		agreed, compared, len(pages), unlisted)
	if compared == 0 || float64(agreed) < target*float64(compared) {
		t.Errorf("fewer than %.0f%% agree", target*100)
	}
	if target == 1 && unlisted > 0 {
		t.Error("every control of our own pages must be listed")
	}
}

// spelling is the start of a name, as much as a view shows, less its case, its spaces and the glyphs of icon fonts.
func spelling(name string) string {
	letters := slices.DeleteFunc([]rune(text.Fold(name)), unicode.IsSpace)
	return string(letters[:min(len(letters), 120)])
}

// collectedNames numbers the page's elements in an attribute, and returns the names of those that are listed.
func collectedNames(t *testing.T, browser *rig.Browser) map[string]any {
	t.Helper()
	names, _ := browser.Eval(t, `(async (world) => {
		const all = (root) => [...root.querySelectorAll("*")]
			.flatMap((e) => [e, ...(e.shadowRoot ? all(e.shadowRoot) : [])]);
		const places = new Map(all(document).map((element, place) => [element, place]));
		places.forEach((place, element) => Element.prototype.setAttribute.call(element, "data-place", place));
		world.survey();
		const { elements } = JSON.parse(await world.run("collect", { characters: 0, elements: 0 }));
		return Object.fromEntries(elements.map(({ id, name }) => [places.get(world.elementById(id)), name]));
	})((`+script.Installer+`)("test"))`).(map[string]any)
	return names
}

type domNode struct {
	BackendNodeID         int
	Attributes            []string
	Children, ShadowRoots []domNode
}

func (n domNode) places(into map[int]int) {
	if i := slices.Index(n.Attributes, "data-place"); i >= 0 {
		into[n.BackendNodeID], _ = strconv.Atoi(n.Attributes[i+1])
	}
	for _, child := range slices.Concat(n.Children, n.ShadowRoots) {
		child.places(into)
	}
}

// chromiumNames returns the names of the controls that have one, by the numbers that collectedNames gave.
func chromiumNames(t *testing.T, tab rig.Target) map[string]string {
	t.Helper()
	var dom struct{ Root domNode }
	var tree struct {
		Nodes []struct {
			Ignored          bool
			Role, Name       struct{ Value string }
			BackendDOMNodeID int
		}
	}
	tab.Send(t, "DOM.getDocument", rig.Args{"depth": -1, "pierce": true}, &dom)
	tab.Send(t, "Accessibility.getFullAXTree", nil, &tree)
	places := map[int]int{}
	dom.Root.places(places)
	controls := strings.Fields(`button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio treeitem
		combobox listbox textbox searchbox slider spinbutton DisclosureTriangle Date DateTime InputTime ColorWell`)
	names := map[string]string{}
	for _, node := range tree.Nodes {
		place, inPage := places[node.BackendDOMNodeID]
		if inPage && !node.Ignored && slices.Contains(controls, node.Role.Value) && spelling(node.Name.Value) != "" {
			names[strconv.Itoa(place)] = node.Name.Value
		}
	}
	return names
}

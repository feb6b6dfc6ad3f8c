package loop

import (
	"strings"
	"testing"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/snapshot"
)

func TestWhichViewsAreMasked(t *testing.T) {
	l := &Loop{conversation: &Conversation{}, attached: map[int]*coverage{}}
	remark := "It costs 5"
	step := func(tool, params, address string, tab int, want string) {
		t.Helper()
		call := actions.Call{Tool: tool, Params: []byte(params)}
		page := &snapshot.Page{View: strings.Repeat("x", fewOlder*2/3), Tab: tab, Snapshot: snapshot.Snapshot{
			URL: address, Elements: []snapshot.Element{{Ref: "link-in-" + address}},
		}}
		l.keepFor(call, remark)
		l.show(call, actions.Outcome{Page: page})
		l.maskOlder()
		var got string
		for _, view := range l.views {
			got += map[bool]string{true: "-", false: "#"}[view.Masked()]
		}
		if got != want {
			t.Errorf("after %s %s the views are %s, want %s", tool, params, got, want)
		}
	}
	step("page_read", `{"tab": 1}`, "attached", 1, "#")
	step("page_read", `{}`, "home", 0, "##")
	step("page_open", `{"url": "list"}`, "list", 0, "###") // one older page is few
	step("page_open", `{"ref": "link-in-list"}`, "a", 0, "####")
	step("page_open", `{"ref": "link-in-list"}`, "b", 0, "#-#-#") // the list stays
	step("page_click", `{"ref": "e1"}`, "b", 0, "#-#-##")
	step("page_click", `{"ref": "e2"}`, "b", 0, "#-#-###")
	step("page_click", `{"ref": "e3"}`, "b", 0, "#-#-#--#") // and so does the page as it was first seen
	step("page_read", `{"find": "x"}`, "b", 0, "#-#-#--##")
	step("page_read", `{"offset": 1}`, "b", 0, "#-#-#--###")
	step("page_read", `{"offset": 2}`, "b", 0, "#-#-#--####")
	remark = "Now the next shop"
	step("page_open", `{"url": "c"}`, "c", 0, "#-#-#--#####") // what was read and not noted stays
	step("page_click", `{"ref": "e4"}`, "d", 0, "#-#----####-#")
}

func TestAFullShelfDropsItsOldestTexts(t *testing.T) {
	var s Shelf
	first, second := s.Keep(0, strings.Repeat("я", shelfRoom/2)), s.Keep(0, "kept")
	s.Keep(0, strings.Repeat("я", shelfRoom/2))
	if s.Keep(second, "new"); s.text(first) != "" || s.text(second) != "new" || s.text(-9) != "" {
		t.Errorf("it has %d characters, and %q", s.size, s.text(second))
	}
}

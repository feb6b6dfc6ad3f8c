package host

import (
	"strings"
	"testing"

	"schai.ru/schai-host/protocol"
)

func TestAListWithAPasswordOfAnEarlierErrandIsNotStored(t *testing.T) {
	session, _ := fakeSession(t, Options{SavedErrands: t.TempDir()})
	session.noteRefused("tulip-77")
	run := protocol.SavedRun{
		File: `{"format":"schai-host-errand","version":1,"name":"n","task":"t","blanks":[{"name":"x"}]}` + "\n" +
			`{"tool":"page_open","args":{"url":"https://shop.example.com/{{x}}"}}`,
		List: &protocol.List{Columns: []string{"x"}, Rows: [][]string{{"tulip-77"}}},
	}
	_, err := session.Call(t.Context(), "ask", marshal(protocol.AskParams{Task: "n", Saved: &run}))
	if err == nil || !strings.Contains(err.Error(), "a secret") || !session.store().IsEmpty() {
		t.Errorf("got %v", err)
	}
}

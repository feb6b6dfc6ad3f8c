package consent

import (
	"net/http"
	"strings"
	"testing"
)

func request(method, address, body string) *Request {
	header := http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}
	return NewRequest(method, "https://app.example"+address, header, []byte(body))
}

// Each row is the kind, the control's name, the method, the address, the body, and a field that the agent has changed.
func TestRequests(t *testing.T) {
	for _, row := range rows(t, "testdata/requests.tsv") {
		row = append(row, "", "")
		step := Step{Control: Control{Role: "button", Name: row[1]}, Request: request(row[2], row[3], row[4])}
		step.Place = &Place{Title: "Профиль"}
		if key, value, changed := strings.Cut(row[5], "="); changed {
			step.Changes = []Change{{Key: key, Value: value, Choice: value == "" || strings.Contains(key, "role")}}
		}
		if got := Judge(step); got != Kind(strings.Trim(row[0], "-")) {
			t.Errorf("%q: %q\n%v", row, got, explanation(step))
		}
	}
}

func TestAnOverrideHeaderAndAMultipartFormAreRead(t *testing.T) {
	override := http.Header{"X-Http-Method-Override": {"DELETE"}}
	overridden := NewRequest("POST", "https://app.example/posts/4", override, nil)
	form := "--b\r\nContent-Disposition: form-data; name=\"action\"\r\n\r\npurge\r\n--b--\r\n"
	multipart := http.Header{"Content-Type": {"multipart/form-data; boundary=b"}}
	parts := NewRequest("POST", "https://app.example/", multipart, []byte(form))
	for _, r := range []*Request{overridden, parts} {
		if got := Judge(Step{Request: r}); got != Erase {
			t.Errorf("%s: %q", r.Signature(), got)
		}
	}
}

func TestComposedAddresses(t *testing.T) {
	for address, want := range map[string]Kind{
		"/account/delete": Erase, "/index.php?action=delete&id=7": Erase, "/buy?sku=7": Pay, "/orders/55/cancel": Erase,
		"/oauth/authorize?client_id=7": Access,
		"/help/delete-account":         "", "/search?q=delete+account": "", "/shop/buy": "", "/settings/tokens": "",
		"/ann/remove-background/issues": "", "/orders": "", "/delete-old-photos-fast": "",
	} {
		r := request("GET", address, "")
		r.Composed = true
		if got := Judge(Step{Request: r}); got != want {
			t.Errorf("%s: %q, want %q\n%v", address, got, want, explanation(Step{Request: r}))
		}
	}
}

func TestADraftIsNotSent(t *testing.T) {
	for body, want := range map[string]bool{
		"_action=send&_draft=1": false, "_action=send&_draft=&_draft_saveid=7": true,
	} {
		if got := (Step{Request: request("POST", "/", body)}).Sends(); got != want {
			t.Errorf("%s sends: %t", body, got)
		}
	}
}

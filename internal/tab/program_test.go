package tab

import "testing"

func TestProgramOf(t *testing.T) {
	for address, want := range map[string]string{
		"tg://resolve?domain=x": "tg:", "MailTo:a@example.com": "mailto:",
		"t\tel:1234": "tel:", "bank100000000111://qr/x": "bank100000000111:",
		"HTTPS://example.com": "", "//example.com:8443/": "",
		"/at/12:30": "", "?next=tg:x": "", "cart": "", ":": "", "": "",
	} {
		if verdict, ok := programOf(address); verdict.Site != want || ok != (want != "") {
			t.Errorf("programOf(%q) = %+v, %v", address, verdict, ok)
		}
	}
}

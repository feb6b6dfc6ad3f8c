package main

import (
	"encoding/json"
	"strings"
	"testing"
)

const hostile = "а\x1b[2J\r\x07\x7f\u009b\u202e\u2066\u2028б"

func TestPrintable(t *testing.T) {
	const want = `а\u001b[2J\u000d\u0007\u007f\u009b\u202e\u2066\u2028б` + "\ufffd\n\t👩‍💻"
	if got := printable(hostile + "\x9b\n\t👩‍💻"); got != want {
		t.Errorf("got %q", got)
	}
}

func TestPrintedJSONIsSafeAndExact(t *testing.T) {
	var out strings.Builder
	if err := printJSON(&out, hostile); err != nil {
		t.Fatal(err)
	}
	var back string
	if err := json.Unmarshal([]byte(out.String()), &back); err != nil || back != hostile {
		t.Errorf("it reads back as %q, %v", back, err)
	}
	if strings.ContainsAny(out.String(), "\x1b\r\x07\x7f\u009b\u202e\u2066\u2028") {
		t.Errorf("got %q", out.String())
	}
}

func TestAPageGivesNoCommandToACIServer(t *testing.T) {
	const want = `a ##\u005berror] ##vso\u005btask.complete] ##teamcity\u005bb] ## [c]`
	if got := printable("a ##[error] ##vso[task.complete] ##teamcity[b] ## [c]"); got != want {
		t.Errorf("got %s", got)
	}
}

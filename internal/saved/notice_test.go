package saved

import (
	"os"
	"strings"
	"testing"
)

// Each line of the file is what a page says after a form is sent: "+" marks a confirmation, and "-" anything else.
// A "!" before the sign marks a line that the rule is known to get wrong.
func TestWhichLinesConfirmAWrite(t *testing.T) {
	data, err := os.ReadFile("testdata/notices.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		sign, words, _ := strings.Cut(strings.TrimSpace(line), " ")
		e, err := derive("send it", "", at("/form", "", "e1|button|OK"),
			past{tool: "click", params: `{"ref":"e1"}`, path: "/done", text: words, sent: true})
		if err != nil {
			t.Fatal(err)
		}
		phrase := string(e.steps[1].Expect.Text)
		isTaken := sign == "+" || sign == "!-"
		if (phrase != "") != isTaken || phrase != "" && !says(words, phrase) {
			t.Errorf("%s %s: the step expects %q", sign, words, phrase)
		}
	}
}

func TestGrammarAloneMakesNoWriteAndNoConfirmationOfAnOldLine(t *testing.T) {
	const line = "Time was logged"
	for name, calls := range map[string][]past{
		"nothing was sent": {at("/form", "", "e1|button|OK"), at("/form", line).after("click", `{"ref":"e1"}`)},
		"an earlier page had it": {
			at("/", line, "e2|link|Form||/form"), at("/form", "", "e1|button|OK").after("click", `{"ref":"e2"}`),
			{tool: "click", params: `{"ref":"e1"}`, path: "/", text: line, sent: true},
		},
	} {
		e, err := derive("send it", "", calls...)
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range e.steps {
			if s.Writes && s.Expect.Text != "" {
				t.Errorf("%s: a write expects %q", name, s.Expect.Text)
			}
		}
	}
}

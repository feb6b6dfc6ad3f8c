package main

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/internal/lang"
)

func TestADoubleClickKeepsItsWindowOpen(t *testing.T) {
	system := language
	t.Cleanup(func() { language = system })
	for _, l := range []lang.Lang{lang.RU, lang.EN} {
		language = func() lang.Lang { return l }
		explainDoubleClick(nil)
		text := cobra.MousetrapHelpText
		if !strings.Contains(text, `.\schai-host install`) || !strings.Contains(text, "Enter") {
			t.Errorf("%s: the text does not say what to type, and how to close the window:\n%s", l, text)
		}
	}
	if cobra.MousetrapDisplayDuration != 0 {
		t.Errorf("the window closes after %v", cobra.MousetrapDisplayDuration)
	}
	if explainDoubleClick([]string{"doctor"}); cobra.MousetrapHelpText != "" {
		t.Error("a shortcut that names a command would not run it")
	}
}

func TestThePromptNamesTheSystemsEndOfInput(t *testing.T) {
	for system, want := range map[string]string{"windows": "Ctrl-Z", "linux": "Ctrl-D", "darwin": "Ctrl-D"} {
		if got := endOfInput(system); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s", system, got)
		}
	}
}

package input

import (
	"strings"
	"testing"
)

func TestParseKey(t *testing.T) {
	for spelling, want := range map[string]Key{
		"Enter":       {name: "Enter", code: "Enter", number: 13, text: "\r"},
		"esc":         {name: "Escape", code: "Escape", number: 27},
		"down":        {name: "ArrowDown", code: "ArrowDown", number: 40},
		"shift + Tab": {name: "Tab", code: "Tab", number: 9, modifiers: shift},
		"Ctrl+Enter":  {name: "Enter", code: "Enter", number: 13, modifiers: control},
		"Control+A":   {name: "a", code: "KeyA", number: 'A', modifiers: control, editing: "selectAll"},
		"Ctrl+End":    {name: "End", code: "End", number: 35, modifiers: control, editing: "moveToEndOfDocument"},
		"Ctrl+ы":      {name: "s", code: "KeyS", number: 'S', modifiers: control},
		"Ф":           {name: "Ф", code: "KeyA", number: 'A', modifiers: shift, text: "Ф"},
		"Ё":           {name: "Ё", code: "Backquote", number: 192, modifiers: shift, text: "Ё"},
		"Є":           {name: "Є", text: "Є"},
		"Space":       {name: " ", code: "Space", number: 32, text: " "},
		"Backspace":   {name: "Backspace", code: "Backspace", number: 8},
		"+":           {name: "+", code: "Equal", number: 187, modifiers: shift, text: "+"},
	} {
		if got, ok := ParseKey(spelling); !ok || got != want {
			t.Errorf("ParseKey(%q) = %+v, %v; want %+v", spelling, got, ok, want)
		}
	}
}

func TestParseKeyRefusesClipboardAndBrowser(t *testing.T) {
	for _, spelling := range []string{
		"", "Shift+", "Nonsense", "\x00",
		"Ctrl+V", "Meta+v", "Ctrl+Shift+V", "Ctrl+м", "Ctrl+C", "Ctrl+X", "Shift+Insert", "Shift+Delete",
		"Alt+ArrowLeft", "Cmd+Left", "Alt+Home", "Ctrl+Tab", "Ctrl+W", "Ctrl+L", "F5", "F12",
	} {
		if key, ok := ParseKey(spelling); ok {
			t.Errorf("ParseKey(%q) gave %+v", spelling, key)
		}
	}
}

func TestKeystrokesLoseNothing(t *testing.T) {
	const text = "Ёж №5, \"naïve\" 漢字 👩\u200d👩\u200d👧 [x]\\"
	var typed strings.Builder
	whole := false
	for _, key := range Keystrokes(text) {
		typed.WriteString(key.text)
		whole = whole || key.text == "👩\u200d👩\u200d👧"
	}
	if typed.String() != text || !whole {
		t.Errorf("typed %q; the emoji is in one piece: %v", typed.String(), whole)
	}
}

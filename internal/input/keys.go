// Package input spells keys and pointer moves as the browser's input commands. It is pure: see [Keystrokes],
// [ParseKey] and [Click].
package input

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

// The bits of CDP's `modifiers`.
const (
	alt = 1 << iota
	control
	meta
	shift
)

// reserved are the letters of the clipboard's shortcuts, and of those that a browser never leaves to a page.
const reserved = "CVXLNQRTW"

// command is the modifier of the system's shortcuts.
func command() int64 {
	if runtime.GOOS == "darwin" {
		return meta
	}
	return control
}

// Key is one keystroke, or a piece of text that no key gives.
type Key struct {
	name, code string
	number     int64 // the legacy keyCode
	modifiers  int64
	text       string
	editing    string // an editing command, which macOS does not derive from the keys
}

// Name is the key's name in a page's events, with "Ctrl+" before a letter that is a shortcut.
func (k Key) Name() string {
	if k.text == "" && utf8.RuneCountInString(k.name) == 1 {
		return "Ctrl+" + k.name
	}
	return k.name
}

// Chord is [Key.Name], with what is held down if the key is Enter: a notebook runs a cell only then.
func (k Key) Chord() string {
	switch {
	case k.name != "Enter" || k.modifiers == 0:
		return k.Name()
	case k.modifiers == shift:
		return "Shift+Enter"
	}
	return "Ctrl+Enter" // or Alt or Cmd, which run it too
}

// Text is what the key types.
func (k Key) Text() string { return k.text }

// namedKey returns a key that does something other than type.
func namedKey(name string) (Key, bool) {
	const named = kb.Backspace + kb.Tab + kb.Enter + kb.Escape + " " + kb.PageUp + kb.PageDown + kb.End + kb.Home +
		kb.ArrowLeft + kb.ArrowUp + kb.ArrowRight + kb.ArrowDown + kb.Delete + kb.F2
	aliases := map[string]string{"esc": "Escape", "return": "Enter", "del": "Delete", " ": "Space"}
	name = cmp.Or(aliases[strings.ToLower(name)], name)
	for _, r := range named {
		if key := kb.Keys[r]; strings.EqualFold(key.Code, name) || strings.EqualFold(key.Code, "Arrow"+name) {
			return Key{name: key.Key, code: key.Code, number: key.Windows, text: key.Text}, true
		}
	}
	return Key{}, false
}

// ParseKey reads a key such as "Escape" or "Shift+Tab". The clipboard's keys and the browser's own shortcuts are not
// among those that it knows: the clipboard may hold a secret.
func ParseKey(spelling string) (Key, bool) {
	bits := map[string]int64{
		"alt": alt, "option": alt, "control": control, "ctrl": control,
		"meta": meta, "cmd": meta, "command": meta, "shift": shift,
	}
	var modifiers int64
	for {
		first, rest, found := strings.Cut(spelling, "+")
		bit := bits[strings.ToLower(strings.TrimSpace(first))]
		if !found || bit == 0 {
			break
		}
		modifiers, spelling = modifiers|bit, strings.TrimSpace(rest)
	}
	shortcut := modifiers&^shift != 0
	key, ok := namedKey(spelling)
	if r, size := utf8.DecodeRuneInString(spelling); !ok && size == len(spelling) && unicode.IsGraphic(r) && size > 0 {
		key = characterKey(r)
		ok = key.name != ""
		if shortcut {
			key, ok = key.asShortcut(modifiers)
		}
	}
	if modifiers&control != 0 && key.code != "" && len(key.name) == 1 {
		modifiers = modifiers&^control | command()
	}
	if modifiers&^shift == control && key.editing == "" {
		key.editing = wideEditing(key.name, modifiers&shift != 0)
	}
	key.modifiers |= modifiers
	if shortcut {
		key.text = ""
	}
	cuts := key.name == "Delete" && modifiers&shift != 0
	travels := modifiers&(alt|meta) != 0 &&
		(strings.HasPrefix(key.name, "Arrow") && key.name != "ArrowDown" || key.name == "Home")
	return key, ok && !cuts && !travels && (key.name != "Tab" || !shortcut)
}

// wideEditing is what Ctrl makes of a key that moves the caret or erases. macOS binds nothing to those.
func wideEditing(name string, selects bool) string {
	moves := map[string]string{
		"Home": "moveToBeginningOfDocument", "End": "moveToEndOfDocument",
		"ArrowLeft": "moveWordLeft", "ArrowRight": "moveWordRight",
	}
	if move, ok := moves[name]; ok && selects {
		return move + "AndModifySelection"
	}
	erasures := map[string]string{"Backspace": "deleteWordBackward", "Delete": "deleteWordForward"}
	return cmp.Or(moves[name], erasures[name])
}

// asShortcut makes a character's key that of a shortcut, on whatever layout, unless that one is reserved.
func (k Key) asShortcut(modifiers int64) (Key, bool) {
	letter, isLetter := strings.CutPrefix(k.code, "Key")
	k.modifiers = 0
	if !isLetter {
		return k, k.code != ""
	}
	k.name = strings.ToLower(letter)
	if modifiers&alt == 0 {
		k.editing = map[string]string{"a": "selectAll", "z": "undo", "y": "redo"}[k.name]
	}
	if k.editing == "undo" && modifiers&shift != 0 {
		k.editing = "redo"
	}
	return k, !strings.Contains(reserved, letter)
}

// MustKey is [ParseKey] for a spelling in our own code.
func MustKey(spelling string) Key {
	key, _ := ParseKey(spelling)
	return key
}

// SelectAll is the system's shortcut for it.
func SelectAll() Key { return MustKey("Control+a") }

// LineBreak breaks the line as Shift+Enter does, but is not Enter, which a chat may take for "send".
func LineBreak() Key { return Key{name: "Unidentified", editing: "insertLineBreak"} }

// Tap is a key that does nothing. It lets a page that listens for keys notice text that came without any.
func Tap() Key { return Key{name: "Unidentified"} }

// Paste enters text in one piece, with no key events.
func Paste(text string) Key { return Key{text: text} }

// Keystrokes spells text as the keys that type it.
func Keystrokes(text string) []Key {
	var keys []Key
	for _, r := range text {
		key := characterKey(r)
		if last := len(keys) - 1; key.name == "" && last >= 0 && keys[last].name == "" {
			keys[last].text += key.text // an emoji of several code points stays whole
		} else {
			keys = append(keys, key)
		}
	}
	return keys
}

// characterKey finds a character on the US or the Russian layout: older pages go by keyCode.
func characterKey(r rune) Key {
	if r > 0xFFFF || !unicode.IsGraphic(r) || unicode.IsMark(r) {
		return Paste(string(r))
	}
	key := Key{name: string(r), text: string(r)}
	// kb keeps its named keys under other letters' code points, Ё among them, so it is asked only about ASCII.
	const us = "`qwertyuiop[]asdfghjkl;'zxcvbnm,.~QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>#"
	const russian = "ёйцукенгшщзхъфывапролджэячсмитьбюЁЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ№"
	if i := slices.Index([]rune(russian), r); i >= 0 {
		r = rune(us[i])
	}
	if r <= unicode.MaxASCII {
		physical := kb.Keys[r]
		key.code, key.number = physical.Code, physical.Windows
		if physical.Shift {
			key.modifiers = shift
		}
	}
	return key
}

// Strokes presses and releases each key in turn.
func Strokes(keys ...Key) (events []Event) {
	for _, key := range keys {
		events = append(events, key.events()...)
	}
	return events
}

func (k Key) events() []Event {
	if k.name == "" {
		return []Event{{Text: k.text}}
	}
	up := input.DispatchKeyEventParams{
		Type: "keyUp", Key: k.name, Code: k.code, WindowsVirtualKeyCode: k.number, Modifiers: k.modifiers,
	}
	down := up
	down.Type = "rawKeyDown"
	if k.text != "" {
		down.Type, down.Text = "keyDown", k.text
	}
	if k.editing != "" {
		down.Commands = []string{k.editing}
	}
	return []Event{{Key: &down}, {Key: &up}}
}

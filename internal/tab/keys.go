package tab

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/internal/cdp"
)

// The bits of CDP's `modifiers`.
const (
	alt = 1 << iota
	control
	meta
	shift
)

// Key is one keystroke, or a piece of text that no key gives.
type Key struct {
	name, code string
	number     int // the legacy keyCode
	modifiers  int
	text       string
	editing    string // an editing command, which macOS does not derive from the keys
}

// namedKey returns a key that does something other than type.
func namedKey(name string) (Key, bool) {
	numbers := map[string]int{
		"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "Space": 32, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36,
		"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Delete": 46, "F2": 113,
	}
	aliases := map[string]string{"esc": "Escape", "return": "Enter", "del": "Delete", " ": "Space"}
	if full, ok := aliases[strings.ToLower(name)]; ok {
		name = full
	}
	for known, number := range numbers {
		if !strings.EqualFold(known, name) && !strings.EqualFold(known, "Arrow"+name) {
			continue
		}
		key := Key{name: known, code: known, number: number}
		switch known {
		case "Enter":
			key.text = "\r"
		case "Space":
			key.name, key.text = " ", " "
		}
		return key, true
	}
	return Key{}, false
}

// ParseKey reads a key such as "Escape" or "Shift+Tab". The clipboard's keys and the browser's own shortcuts are not
// among those that it knows: the clipboard may hold a secret.
func ParseKey(spelling string) (Key, bool) {
	bits := map[string]int{"alt": alt, "option": alt, "control": control, "ctrl": control, "meta": meta, "cmd": meta, "command": meta, "shift": shift}
	modifiers := 0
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
		ok = key.name != "" && (!shortcut || modifiers&alt == 0 && strings.ContainsRune("abiuyz", unicode.ToLower(r)))
		if shortcut {
			key.name, key.modifiers = strings.ToLower(key.name), 0
			key.editing = map[string]string{"a": "selectAll", "z": "undo", "y": "redo"}[key.name]
		}
	}
	if key.modifiers |= modifiers; shortcut {
		key.text = ""
	}
	cuts := key.name == "Delete" && modifiers&shift != 0
	travels := modifiers&(alt|meta) != 0 && (strings.HasPrefix(key.name, "Arrow") && key.name != "ArrowDown" || key.name == "Home")
	return key, ok && !cuts && !travels && (key.name != "Tab" || !shortcut)
}

// MustKey is [ParseKey] for a spelling in our own code.
func MustKey(spelling string) Key {
	key, _ := ParseKey(spelling)
	return key
}

// SelectAll is the system's shortcut for it.
func SelectAll() Key {
	if runtime.GOOS == "darwin" {
		return MustKey("Meta+a")
	}
	return MustKey("Control+a")
}

// LineBreak breaks the line as Shift+Enter does, but is not Enter, which a chat may take for "send".
func LineBreak() Key { return Key{name: "Unidentified", editing: "insertLineBreak"} }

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
	const plain = "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./"
	for row, layout := range []string{
		plain, `~!@#$%^&*()_+QWERTYUIOP{}|ASDFGHJKL:"ZXCVBNM<>?`,
		`ё1234567890-=йцукенгшщзхъ\фывапролджэячсмитьбю.`, `Ё!"№;%:?*()_+ЙЦУКЕНГШЩЗХЪ/ФЫВАПРОЛДЖЭЯЧСМИТЬБЮ,`,
	} {
		if i := slices.Index([]rune(layout), r); i >= 0 {
			key.code, key.number = physicalKey(plain[i])
			key.modifiers = row % 2 * shift
			return key
		}
	}
	if r == ' ' {
		key.code, key.number = "Space", ' '
	}
	return key
}

func physicalKey(c byte) (code string, number int) {
	switch {
	case c >= 'a' && c <= 'z':
		upper := unicode.ToUpper(rune(c))
		return "Key" + string(upper), int(upper)
	case c >= '0' && c <= '9':
		return "Digit" + strconv.Itoa(int(c-'0')), int(c)
	}
	i := strings.IndexByte(";=,-./`[\\]'", c)
	codes := []string{"Semicolon", "Equal", "Comma", "Minus", "Period", "Slash", "Backquote", "BracketLeft", "Backslash", "BracketRight", "Quote"}
	return codes[i], []int{186, 187, 188, 189, 190, 191, 192, 219, 220, 221, 222}[i]
}

func (k Key) commands() []command {
	if k.name == "" {
		return []command{{"Input.insertText", cdp.Params{"text": k.text}}}
	}
	stroke := func(kind string) cdp.Params {
		return cdp.Params{"type": kind, "key": k.name, "code": k.code, "windowsVirtualKeyCode": k.number, "modifiers": k.modifiers}
	}
	down := stroke("rawKeyDown")
	if k.text != "" {
		down["type"], down["text"] = "keyDown", k.text
	}
	if k.editing != "" {
		down["commands"] = []string{k.editing}
	}
	return []command{{"Input.dispatchKeyEvent", down}, {"Input.dispatchKeyEvent", stroke("keyUp")}}
}

package settings

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/policy"
)

// Error says what is wrong with the settings file.
type Error struct {
	Path  string // empty if the fault is in a change that was refused
	Line  int    // zero if the whole file is at fault
	cause wording
}

func (e *Error) Error() string { return e.In(lang.EN) }

// In words the error in a language.
func (e *Error) In(l lang.Lang) string {
	cause := l.F(e.cause.ru, e.cause.en)
	if e.Path == "" && e.Line == 0 {
		return cause
	}
	if e.Line == 0 {
		return e.Path + ": " + cause
	}
	return l.F("%s, строка %d: %s", "%s, line %d: %s", e.Path, e.Line, cause)
}

// Brief is [Error.In] with only the file's name, since its folder tells who the person is.
func (e *Error) Brief(l lang.Lang) string {
	return (&Error{filepath.Base(e.Path), e.Line, e.cause}).In(l)
}

// wording is a cause in both languages: the file is read before the language is known.
type wording struct{ ru, en string }

func (w wording) about(key string) wording { return wording{key + ": " + w.ru, key + ": " + w.en} }

// refused words the fault for someone who sees a form, and so no file, line or key.
func (e *Error) refused() *Error {
	key, _, _ := strings.Cut(e.cause.en, ": ")
	if !isKnown(key) {
		return &Error{cause: e.cause}
	}
	return &Error{cause: wording{strings.TrimPrefix(e.cause.ru, key+": "), strings.TrimPrefix(e.cause.en, key+": ")}}
}

func unreadable(err error) wording {
	return wording{"файл не читается: " + systemCause(err), "cannot read the file: " + systemCause(err)}
}

func unwritable(err error) wording {
	return wording{"файл не записывается: " + systemCause(err), "cannot write the file: " + systemCause(err)}
}

func systemCause(err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return err.Error()
}

// refusal words an error of [policy.New] without the value that it quotes.
func refusal(err error) wording {
	reason := errors.Unwrap(err)
	return wording{en: reason.Error(), ru: map[error]string{
		policy.ErrSite:      "закрытый сайт задаётся именем вроде example.com, без порта и пути",
		policy.ErrRange:     "диапазон VPN записывается как 10.30.0.0/15",
		policy.ErrOwnRange:  "диапазон VPN не может включать адреса loopback и link-local",
		policy.ErrOrigin:    "адрес записывается как http://localhost:3000, без пути и звёздочек",
		policy.ErrNeverOpen: "банк или системную страницу открыть нельзя",
	}[reason]}
}

// syntaxCause explains a line that is not TOML. The parser's own message is only consulted,
// since it can quote the line, and the line can hold the API key.
func syntaxCause(line, message string) wording {
	code, _, _ := strings.Cut(line, "#")
	switch {
	case !isText(line):
		return wording{"неизвестная кодировка; сохраните файл в UTF-8", "unknown encoding; save the file as UTF-8"}
	case strings.Contains(message, "already"):
		return wording{"этот ключ или раздел уже задан выше", "this key or section is already defined above"}
	case strings.ContainsAny(code, "“”„«»‘’"):
		return wording{`замените типографские кавычки на прямые: "`, `replace the curly quotes with straight ones: "`}
	case strings.Contains(code, `\`):
		return wording{`обратную косую черту в кавычках нужно удвоить: \\`, `a backslash in quotes must be doubled: \\`}
	case strings.Count(code, `"`)%2 == 1:
		return wording{"не закрыта кавычка", "a quote is not closed"}
	case strings.Contains(message, "array"):
		return wording{
			`в списке не хватает запятой или скобки; образец: ["a", "b"]`,
			`a list lacks a comma or a bracket; write it as ["a", "b"]`,
		}
	case strings.Contains(code, "=") && !strings.Contains(code, `"`):
		return wording{
			"после = нужен текст в кавычках, список, true или false",
			"after = comes text in quotes, a list, true or false",
		}
	}
	return wording{
		`ожидается ключ = "значение", ключ = ["a", "b"] или [раздел]`,
		`expected key = "value", key = ["a", "b"] or [section]`,
	}
}

// unknownKey names the key only if it looks like a mistyped word, and not like a stray API key.
func unknownKey(key string) wording {
	const longestWord = 24
	if strings.HasPrefix(key, "model.") && isKnown(key[len("model."):]) {
		return wording{"перенесите эту строку выше [model]", "move this line above [model]"}.about(key[len("model."):])
	}
	if isKnown("model." + key) {
		return wording{"перенесите эту строку под [model]", "move this line under [model]"}.about(key)
	}
	cause := wording{"неизвестный ключ; есть такие: " + keys, "unknown key; the keys are " + keys}
	if len(key) <= longestWord && strings.Trim(key, "abcdefghijklmnopqrstuvwxyz_.") == "" {
		return cause.about(key)
	}
	return cause
}

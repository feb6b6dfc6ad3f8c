// Package saved repeats an errand without a model. A [Trail] watches an errand's calls, and [Trail.Errand] makes of
// them an [Errand]: a script with blanks for what the person's words supplied. A [Runner] plays it on the one player of
// package script, once or for each row of a list. A [Store] keeps errands, and how far each list has got.
package saved

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/plainjson"
	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/internal/textfile"
	"schai.ru/schai-host/protocol"
)

const (
	format  = "schai-host-errand"
	version = 1
	// MaxFile is the size of the largest errand, in bytes.
	MaxFile = 200 << 10
	// maxName is how many characters an errand's name has.
	maxName = 80
)

// Errand is a saved one.
type Errand struct {
	header
	steps []step
}

// header is the first line of an errand's file.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Name    string `json:"name"`
	// Task is the person's words, with the blanks in them.
	Task   pattern          `json:"task"`
	Blanks []protocol.Blank `json:"blanks,omitempty"`
}

// step is one call. Each text in its args, and each element's name and context, is a [pattern].
type step struct {
	Tool   string      `json:"tool"`
	Args   script.Args `json:"args,omitempty"`
	Expect effect      `json:"expect,omitzero"`
	// Writes tells that it changes something on the site.
	Writes bool `json:"writes,omitempty"`
	// Optional tells that it only closes a notice, which may not be there.
	Optional bool `json:"optional,omitempty"`
	// Dialogs are the page's own questions that it accepts, unless they tell of a risk.
	Dialogs []pattern `json:"dialogs,omitempty"`
	// Show makes a part of the page that it reads a part of the answer.
	Show *excerpt `json:"show,omitempty"`
}

// Is reports whether a file begins as a saved errand does, of whatever version.
func Is(data []byte) bool {
	for line, err := range textfile.Lines(bytes.NewReader(data)) {
		if err == nil && !script.IsComment(line.Text) {
			var h struct{ Format string }
			return json.Unmarshal([]byte(line.Text), &h) == nil && h.Format == format
		}
	}
	return false
}

// Parse reads an errand's file, and checks all of it. Its errors are for the person, and name the line.
func Parse(data []byte, l lang.Lang) (*Errand, error) {
	switch {
	case len(data) > MaxFile:
		return nil, errors.New(l.F("файл больше %d КиБ", "the file is larger than %d KiB", MaxFile>>10))
	case !Is(data):
		return nil, errors.New(l.F("это не сохранённое поручение: нет его заголовка",
			"this is not a saved errand: it has no such header"))
	}
	e, captured := &Errand{}, map[string]bool{}
	for line, err := range textfile.Lines(bytes.NewReader(data)) {
		switch {
		case err != nil, script.IsComment(line.Text):
		case !utf8.ValidString(line.Text):
			err = errors.New(l.F("текст не в UTF-8", "the text is not UTF-8"))
		case e.Format == "":
			err = e.parseHeader(line.Text, l)
		default:
			err = e.parseStep(line.Text, captured, l)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", l.F("строка %d", "line %d", line.Number), err)
		}
	}
	if len(e.steps) == 0 || e.steps[0].Tool != script.Open || e.steps[0].Args["url"] == nil {
		return nil, errors.New(l.F("первый шаг должен открывать адрес", "the first step must open an address"))
	}
	return e, nil
}

func (e *Errand) parseHeader(line string, l lang.Lang) error {
	var h struct{ Version int }
	if _ = json.Unmarshal([]byte(line), &h); h.Version > version {
		return errors.New(l.F("поручение сохранено более новой версией программы: обновите её",
			"the errand was saved by a newer version of the program: update this one"))
	}
	if err := script.Decode([]byte(line), &e.header); err != nil {
		return err
	}
	if e.Version != version || strings.TrimSpace(e.Name) == "" {
		return errors.New(l.F("в заголовке нужны version и name", "the header needs a version and a name"))
	}
	for i, b := range e.Blanks {
		if b.Name == "" || b.Name != blankName(b.Name) || e.blankNamed(b.Name) != i {
			return errors.New(l.F("имя поля %q повторяется или не годится", "the blank's name %q is repeated or unfit",
				b.Name))
		}
	}
	return e.vet(e.Task, nil, l)
}

// parseStep adds a step. captured has the ids that the addresses of earlier steps give.
func (e *Errand) parseStep(line string, captured map[string]bool, l lang.Lang) error {
	var s step
	if err := script.Decode([]byte(line), &s); err != nil {
		return err
	}
	if _, given := s.Args["confirm"]; given {
		return errors.New(l.F("в сохранённом поручении не бывает confirm: перечислите вопросы страницы в dialogs",
			"a saved errand has no confirm: list the page's questions in dialogs"))
	}
	call, err := script.Parse(string(plainjson.Of(map[string]any{"tool": s.Tool, "args": s.Args})), l)
	if err != nil {
		return err
	}
	s.Tool, s.Args = call.Tool, call.Args
	if slices.ContainsFunc(s.targets(), func(t *script.Target) bool { return t.Label != "" || t.Nth != nil }) {
		return errors.New(l.F("назовите элемент через role, name и context: метки и nth здесь не годятся",
			"name the element by role, name and context: a label or nth will not do here"))
	}
	if address, opens := s.Args["url"].(string); opens && !namesItsSite(pattern(address)) ||
		s.Expect.Address != "" && !namesItsSite(s.Expect.Address) {
		return errors.New(l.F("адрес должен начинаться с http:// или https:// и сайта, в котором нет полей",
			"an address must begin with http:// or https:// and a site that has no blank in it"))
	}
	for _, p := range s.Expect.Address.pieces() {
		captured[p.id] = true
	}
	for _, p := range s.patterns() {
		if err := e.vet(p, captured, l); err != nil {
			return err
		}
	}
	e.steps = append(e.steps, s)
	return nil
}

// vet refuses a pattern that names what nothing gives a value to.
func (e *Errand) vet(p pattern, captured map[string]bool, l lang.Lang) error {
	for _, piece := range p.pieces() {
		if piece.blank != "" && e.blankNamed(piece.blank) < 0 || piece.id != "" && !captured[piece.id] {
			return errors.New(l.F("неизвестное поле {{%s}}", "there is no blank {{%s}}", piece.blank+piece.id))
		}
	}
	return nil
}

func (e *Errand) blankNamed(name string) int {
	return slices.IndexFunc(e.Blanks, func(b protocol.Blank) bool { return b.Name == name })
}

// File is the errand as it is stored and exported.
func (e *Errand) File() []byte {
	lines := [][]byte{plainjson.Of(e.header)}
	for _, s := range e.steps {
		lines = append(lines, plainjson.Of(s))
	}
	return append(bytes.Join(lines, []byte("\n")), '\n')
}

// Writes reports whether the errand changes anything on a site.
func (e *Errand) Writes() bool {
	return slices.ContainsFunc(e.steps, func(s step) bool { return s.Writes })
}

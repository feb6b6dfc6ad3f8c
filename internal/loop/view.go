package loop

import (
	"slices"
	"strings"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// maskedNotes is how many characters of a masked page's notes are left.
const maskedNotes = 200

// View is what a call has put before the model: a page, or a text from the shelf.
type View struct {
	// Page is nil for a text from the shelf.
	Page *snapshot.Page
	// Partial tells that there is more to the page.
	Partial bool
	// Crowded is set by whoever keeps the history, while the model's context has no room for the view.
	Crowded bool

	text   string
	shelf  *Shelf
	offset int
	// spared tells that it is masked to keep the requests small.
	spared bool
	// middle is the offset of what was cut out of it, if it has ever been cut.
	middle int
}

// Masked reports whether the model is shown only a note in its place.
func (v *View) Masked() bool { return v.spared || v.Crowded }

// Size is its whole length, in characters.
func (v *View) Size() int { return lengthOf(v.text) }

// Text is the view as the model is shown it. If it is longer than room its middle is cut out, unless room is 0.
func (v *View) Text(l lang.Lang, room int) string {
	switch {
	case !v.Masked():
		return DataMark(l) + "\n" + v.cut(l, room)
	case v.Page == nil:
		return maskNote(l, v.offset)
	}
	address, _, _ := strings.Cut(v.address(), "?") // which may be long, and is in the view itself
	parts := []string{maskNote(l, v.offset), DataMark(l), heading(v.Page.Snapshot.Title, address)}
	if len(v.Page.Notes) > 0 {
		parts = append(parts, quote(text.Shorten(strings.Join(v.Page.Notes, " "), maskedNotes)))
	}
	return strings.Join(parts, "\n")
}

// cut fits the text into room by whole lines, keeping its opening and its end.
func (v *View) cut(l lang.Lang, room int) string {
	if room == 0 || v.Size() <= room {
		return v.text
	}
	letters := []rune(v.text)
	head, tail := string(letters[:room/2]), string(letters[len(letters)-room/2:])
	if end := strings.LastIndexByte(head, '\n'); end > len(head)/2 {
		head = head[:end]
	}
	_, tail, _ = strings.Cut(tail, "\n") // the rest of a line would lose the mark of whose words it holds
	middle, isWholeLine := strings.CutPrefix(v.text[len(head):len(v.text)-len(tail)], "\n")
	if !isWholeLine {
		middle = "> " + middle
	}
	v.middle = v.shelf.Keep(v.middle, strings.TrimSuffix(middle, "\n"))
	return head + "\n" + cutNote(l, v.middle) + "\n" + tail
}

func (v *View) address() string {
	if v.Page == nil {
		return ""
	}
	address, _, _ := strings.Cut(v.Page.Snapshot.URL, "#")
	return address
}

func (v *View) lists(label string) bool {
	return v.Page != nil &&
		slices.ContainsFunc(v.Page.Snapshot.Elements, func(e snapshot.Element) bool { return e.Ref == label })
}

func maskNote(l lang.Lang, offset int) string {
	return l.F("[Вид скрыт. Вернуть его: page_read offset=%d]",
		"[This view is masked. To get it back: page_read with offset=%d]", offset)
}

func cutNote(l lang.Lang, offset int) string {
	return l.F("[Середина не поместилась. Прочесть её: page_read offset=%d]",
		"[The middle did not fit. To read it: page_read with offset=%d]", offset)
}

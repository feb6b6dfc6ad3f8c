package tab

import (
	"slices"
	"time"

	"github.com/chromedp/cdproto/page"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/timeout"
	"schai.ru/schai-host/policy"
)

// maxNotes bounds what a page that opens dialogs without end can add to a reply.
const maxNotes = 12

// NoteKind says what a [Note] is about.
type NoteKind string

// The kinds of note. Those of dialogs are CDP's own names for them.
const (
	Alert        NoteKind = "alert"
	Confirm      NoteKind = "confirm"
	Prompt       NoteKind = "prompt"
	BeforeUnload NoteKind = "beforeunload"
	TabOpened    NoteKind = "tab opened"
	TabClosed    NoteKind = "tab closed"
	TabLeft      NoteKind = "tab left"
	DraftKept    NoteKind = "draft kept" // an address was opened in a new tab, to keep the person's unsent text
	Download     NoteKind = "download"
	ClosedFrame  NoteKind = "closed frame"
	SilentFrame  NoteKind = "silent frame"
	FaultyFrame  NoteKind = "faulty frame"
	Notice       NoteKind = "notice"
	Unanswered   NoteKind = "unanswered"
	Undownloaded NoteKind = "undownloaded" // a link has asked for a file, and the browser has not begun on it
	LateRefusal  NoteKind = "late refusal"
	Abandoned    NoteKind = "abandoned" // the page gave a request up while the person was being asked about it
)

// Note is something that happened besides what was asked for.
type Note struct {
	Kind NoteKind
	// Text is the page's own and not redacted: a dialog's message, a file's name or a site.
	Text     string
	Accepted bool
	Rule     policy.Rule
}

// note keeps a note for the running visit, or for the next. The caller holds b.mu.
func (b *Browser) note(n Note) { b.notes = withNote(b.notes, n) }

func withNote(notes []Note, n Note) []Note {
	if len(notes) < maxNotes && !slices.Contains(notes, n) {
		return append(notes, n)
	}
	return notes
}

// dropNotes takes back the notes of a kind. The caller holds b.mu.
func (b *Browser) dropNotes(kind NoteKind) {
	b.notes = slices.DeleteFunc(b.notes, func(n Note) bool { return n.Kind == kind })
}

// Notes returns what has happened since they were last asked for.
func (v *Visit) Notes() []Note {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if v.aside != nil {
		return v.aside.notes
	}
	notes := v.b.notes
	v.b.notes = nil
	return notes
}

// DropDialogNotes forgets that the page's questions were declined, for when they are about to be put again.
func (v *Visit) DropDialogNotes() {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	v.b.notes = slices.DeleteFunc(v.b.notes, func(n Note) bool {
		return (n.Kind == Confirm || n.Kind == Prompt) && !n.Accepted
	})
}

func (s source) dialogOpened(e *page.EventJavascriptDialogOpening) {
	b, t, v := s.b, s.t, s.b.working()
	t.dialog = e
	if v == nil || !v.entered || !b.holdsUp(t) {
		return
	}
	v.dialogs++
	asks := NoteKind(e.Type) == Confirm || NoteKind(e.Type) == Prompt
	if !v.intent.Confirm || !asks || v.intent.Accepts == nil || !b.mayQuoteDialog(t, e) {
		b.answerDialog(t, v.intent.Confirm)
		return
	}
	b.mu.afterUnlock(func() {
		accept := v.intent.Accepts(e.Message)
		b.mu.Lock()
		defer b.mu.Unlock()
		b.answerDialog(t, accept)
	})
}

func (b *Browser) mayQuoteDialog(t *tab, d *page.EventJavascriptDialogOpening) bool {
	return b.documentVerdict(d.URL, false).Allowed() && b.mayQuote(t, string(d.FrameID))
}

// Dialogs counts those that have opened during the visit. The browser drops input that arrives while one shows.
func (v *Visit) Dialogs() int {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	return v.dialogs
}

// holdsUp reports whether a dialog in a tab may hold up the errand's, as one in an opener of the same process does.
func (b *Browser) holdsUp(t *tab) bool {
	return t == b.current || b.current.descendsFrom(t) && !b.showsClosed(t)
}

// answerDialog closes the open dialog. One from a closed place is never quoted, and is accepted only to leave it.
func (b *Browser) answerDialog(t *tab, confirm bool) {
	d := t.dialog
	if d == nil {
		return
	}
	t.dialog = nil
	kind := NoteKind(d.Type)
	if !b.mayQuoteDialog(t, d) {
		d.Message, confirm = "", confirm && kind == BeforeUnload
	}
	accept := confirm && kind != Alert
	cdp.Send(t.session(), page.HandleJavaScriptDialog,
		page.HandleJavaScriptDialogParams{Accept: accept, PromptText: d.DefaultPrompt})
	t.answer = &Note{Kind: kind, Text: d.Message, Accepted: accept}
	b.note(*t.answer)
	if kind == BeforeUnload && !accept {
		b.stay(t)
	}
}

func (b *Browser) stay(t *tab) {
	b.visit.stayed = true
	t.traffic.navigationEnded()
	if t.main != nil {
		t.traffic.arrived(t.main.id)
	}
}

// dialogClosed corrects the note of a dialog that the browser has answered first, and otherwise: Electron settles
// beforeunload by itself.
func (s source) dialogClosed(e *page.EventJavascriptDialogClosed) {
	b, t, meant := s.b, s.t, s.t.answer
	t.dialog, t.answer = nil, nil
	if meant == nil && e.Result && b.visit == nil {
		t.personAt = time.Now() // it was the person who said yes
	}
	if meant == nil || meant.Kind != BeforeUnload || meant.Accepted == e.Result || b.visit == nil {
		return
	}
	b.notes = slices.DeleteFunc(b.notes, func(n Note) bool { return n == *meant })
	b.note(Note{Kind: BeforeUnload, Text: meant.Text, Accepted: e.Result})
	if e.Result {
		b.visit.stayed = false
		t.traffic.expect(t.mainID(), timeout.NavigationStart)
	} else {
		b.stay(t)
	}
}

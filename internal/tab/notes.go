package tab

import (
	"slices"

	"schai.ru/schai-host/internal/cdp"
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
	Download     NoteKind = "download"
	PDF          NoteKind = "pdf"
	ClosedFrame  NoteKind = "closed frame"
	SilentFrame  NoteKind = "silent frame"
	LateRefusal  NoteKind = "late refusal"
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
func (b *Browser) note(n Note) {
	if len(b.untold) < maxNotes && !slices.Contains(b.untold, n) {
		b.untold = append(b.untold, n)
	}
}

// Notes returns what has happened since they were last asked for.
func (v *Visit) Notes() []Note {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	notes := v.b.untold
	v.b.untold = nil
	return notes
}

// dialog is an alert, a confirm, a prompt or a request to stay.
type dialog struct {
	kind                      NoteKind
	frame, url, text, prefill string
}

func (b *Browser) dialogOpened(p *page, _ address, e *event) {
	p.dialog = &dialog{NoteKind(e.Type), e.FrameID, e.URL, e.Message, e.DefaultPrompt}
	if v := b.visit; v != nil && v.entered && b.holdsUp(p) {
		b.answerDialog(p, v.intent.Confirm)
	}
}

// holdsUp reports whether a dialog in a tab may hold up the errand's, as one in an opener of the same process does.
func (b *Browser) holdsUp(p *page) bool {
	return p == b.current || b.current.descendsFrom(p) && !b.showsClosed(p)
}

// answerDialog closes the open dialog. One from a closed place is never quoted, and is accepted only to leave it.
func (b *Browser) answerDialog(p *page, confirm bool) {
	d := p.dialog
	if d == nil {
		return
	}
	p.dialog = nil
	if !b.documentVerdict(d.url, false).Allowed() || !b.mayQuote(p, d.frame) {
		d.text, confirm = "", confirm && d.kind == BeforeUnload
	}
	accept := confirm && d.kind != Alert
	p.send("Page.handleJavaScriptDialog", cdp.Params{"accept": accept, "promptText": d.prefill})
	b.note(Note{Kind: d.kind, Text: d.text, Accepted: accept})
	if d.kind == BeforeUnload && !accept {
		b.visit.stayed = true
		p.traffic.navigationEnded()
		if p.main != nil {
			p.traffic.arrived(p.main.id)
		}
	}
}

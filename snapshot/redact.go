package snapshot

import (
	"cmp"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/secret"
	"schai.ru/schai-host/internal/text"
)

// The lengths to which things are cut, after redaction.
const (
	maxURL       = 500
	maxHref      = 200
	maxTitle     = 200
	maxSelection = 2000
	maxName      = 120
	maxValue     = 200
	maxOption    = 80
	maxContext   = 80
	// cutByPage is the length from which the collector may have cut a name, perhaps in the middle of a secret.
	cutByPage = 400
)

// redactor is the one stage between the documents that were collected and an inventory. Every string of a page
// passes through the vault here, before anything is matched, cut or recorded.
type redactor struct {
	vault *secret.Vault
	out   content
	rows  [][]string // the lines of each element's row
	at    int        // the place of the next line
	// recent are the last lines.
	recent [3]string
	short  map[*document]shortSecrets
	forms  []formKey
}

// shortSecrets are those of a document that the vault does not remember, such as a PIN.
type shortSecrets struct {
	held    []string // by its fields
	printed []secret.Short
	// unmarked are those that show as secrets once the collector's own marks are taken out.
	unmarked []secret.Short
}

func (s shortSecrets) all() []string {
	values := slices.Clip(s.held)
	for _, printed := range slices.Concat(s.printed, s.unmarked) {
		values = append(values, printed.Value)
	}
	return values
}

// redact joins the documents into one inventory. The vault must have learnt the fields of them all.
func redact(vault *secret.Vault, main *document) *Inventory {
	r := &redactor{vault: vault, short: map[*document]shortSecrets{}}
	for _, doc := range main.all() {
		r.short[doc] = shortSecrets{doc.shortValues(), vault.LearnText(doc.text()), vault.LearnText(doc.unmarkedText())}
	}
	r.out.URL = text.Shorten(vault.URL(text.Clean(main.URL)), maxURL)
	r.out.Title = r.words(main.Title, maxTitle)
	r.out.Signs = main.Signs
	r.out.Signs.Login = main.asksForLogin()
	r.add(main, func(own rank) rank { return own })
	addContexts(r.out.Elements, r.rows)
	for i := range r.out.Elements {
		e := &r.out.Elements[i]
		e.fingerprint = fingerprint{hashOf(e.node), hashOf([...]string{e.Role, e.Name, e.Context, e.Href})}
	}
	slices.SortStableFunc(r.out.Lines, func(a, b line) int { return cmp.Compare(a.Rank, b.Rank) })
	slices.SortStableFunc(r.out.Elements, func(a, b control) int { return cmp.Compare(a.Rank, b.Rank) })

	inventory := &Inventory{content: r.out, frames: map[string]string{}, sources: map[string]consent.Document{}}
	for _, doc := range main.all() {
		inventory.frames[doc.frame] = doc.Key
		inventory.short = append(inventory.short, r.short[doc].all()...)
		inventory.sources[doc.frame] = consent.Document{Key: doc.Key, Origin: doc.Origin, Audience: doc.Audience}
	}
	inventory.busy = main.isBusy()
	return inventory
}

func (d *document) isBusy() bool {
	return d.Busy || slices.ContainsFunc(d.Frames, func(f rawFrame) bool {
		return f.content != nil && f.Rank <= rankScreen && len(f.content.Lines) > 0 && f.content.isBusy()
	})
}

// asksForLogin also counts a form in a frame, if that is in a dialog or is about all that the page has.
func (d *document) asksForLogin() bool {
	const fewLines = 12
	return d.Signs.Login || slices.ContainsFunc(d.Frames, func(f rawFrame) bool {
		return f.content != nil && (f.Rank <= rankChanged || len(d.Lines) < fewLines) && f.content.asksForLogin()
	})
}

func (r *redactor) words(s string, limit int) string {
	if s = text.Clean(s); len(s) >= cutByPage {
		return text.Shorten(r.vault.Fragment(s), limit)
	}
	return text.Shorten(r.vault.Text(s), limit)
}

// add appends a document, with each of its frames where it stands.
func (r *redactor) add(doc *document, rerank func(rank) rank) {
	r.out.Beyond.Characters += doc.Beyond.Characters
	r.out.Beyond.Elements += doc.Beyond.Elements
	r.out.Signs.include(doc.Signs)
	if doc.Selection != "" && r.out.Selection == "" &&
		(doc.SelectionField == nil || !doc.isSecret(*doc.SelectionField)) {
		selection := r.vault.Fragment(text.CleanLines(doc.Selection))
		r.out.Selection = text.Shorten(r.vault.Without(selection, r.short[doc].all()), maxSelection)
	}

	frames, elements := doc.Frames, doc.Elements
	catchUp := func(at int) {
		for ; len(elements) > 0 && elements[0].At < at; elements = elements[1:] {
			r.addElement(doc, elements[0], rerank)
			last := &r.out.Elements[len(r.out.Elements)-1]
			last.At, last.Leads = r.at, true
		}
		for ; len(frames) > 0 && frames[0].At <= at; frames = frames[1:] {
			if frame := frames[0]; frame.content != nil {
				r.add(frame.content, func(own rank) rank {
					if frame.content.isNew && !doc.isNew && frame.Rank <= rankScreen &&
						(own == rankScreen || own == rankMenuOnScreen) {
						own = rankChanged // such as the letter that a click in the list has opened
					}
					return rerank(frame.rankOf(own))
				})
			}
		}
	}
	next := 0
	for i, words := range r.texts(doc) {
		raw := doc.Lines[i]
		catchUp(raw.At)
		if raw.At != next {
			r.at++
		}
		next = raw.At + 1
		first := len(r.out.Lines)
		r.addLine(doc, raw, words, rerank(raw.Rank))
		for ; len(elements) > 0 && elements[0].At == raw.At; elements = elements[1:] {
			r.addElement(doc, elements[0], rerank)
			r.pin(r.out.Lines[first:], elements[0].Leads)
		}
	}
	const end = 1 << 30
	catchUp(end)
}

// addLine appends the pieces of a line, whose text has been redacted.
func (r *redactor) addLine(doc *document, raw rawLine, text string, rank rank) {
	type place struct {
		doc, text   string
		id, part, n int
	}
	for n, piece := range pieces(text) {
		if strings.TrimSpace(piece) == "" {
			continue
		}
		r.recent = [...]string{r.recent[1], r.recent[2], piece}
		m := fingerprint{hashOf(place{doc.Key, piece, raw.ID, raw.Part, n}), hashOf(r.recent)}
		r.out.Lines = append(r.out.Lines, line{
			Text: piece, Rank: rank, At: r.at, Heading: raw.Heading && n == 0, Continues: n > 0,
			Joined: raw.Joined && n == 0, frame: doc.frame, fingerprint: m,
		})
		r.at++
	}
}

// pin moves the last element to the piece of a long line that holds its name. One that has no words there may lead the
// line.
func (r *redactor) pin(pieces []line, leads bool) {
	last := &r.out.Elements[len(r.out.Elements)-1]
	names := func(l line) bool { // a hint under a field may well use the field's name
		return strings.Contains(l.Text, last.Name) && (!leads || len(l.Text) <= 2*len(last.Name))
	}
	if i := slices.IndexFunc(pieces, names); i >= 0 && last.Name != "" {
		last.At = pieces[i].At
	} else if leads && len(pieces) > 0 {
		last.At, last.Leads = pieces[0].At, true
	}
}

// rankOf gives something in a frame its rank on the page around it.
func (f rawFrame) rankOf(own rank) rank {
	switch {
	case f.Rank.section() < sectionContent && own <= rankMenuOnScreen:
		return f.Rank
	case own <= rankChangedAway && f.Rank <= rankScreen:
		return max(own, rankChanged)
	case own == rankChanged || own == rankChangedAway:
		return rankChangedAway
	}
	return max(own, f.Rank)
}

// texts redacts a document's lines together, since a secret may be spread over several.
func (r *redactor) texts(doc *document) []string {
	if len(doc.Lines) == 0 {
		return nil
	}
	texts := strings.Split(r.vault.Without(r.vault.Text(doc.text()), r.short[doc].held), "\n")
	for _, short := range r.short[doc].unmarked {
		if short.Line < len(texts) {
			texts[short.Line] = r.vault.Without(texts[short.Line], []string{short.Value})
		}
	}
	return texts[:min(len(texts), len(doc.Lines))]
}

// text joins the lines, less the content of secret fields.
func (d *document) text() string {
	var all strings.Builder
	for i, raw := range d.Lines {
		if i > 0 {
			all.WriteByte('\n')
		}
		if !slices.ContainsFunc(raw.Fields, d.isSecret) {
			all.WriteString(text.Clean(raw.Text))
		}
	}
	return all.String()
}

// shortValues lists the short secrets in the document's fields.
func (d *document) shortValues() []string {
	if !slices.Contains(d.secret, true) {
		return nil
	}
	fields := make([]secret.Field, len(d.Fields))
	for i := range fields {
		fields[i] = d.Fields[i].Field
	}
	return secret.ShortValues(fields, d.secret)
}

// shortNear lists the short secrets to keep out of an element's name and row. A printed one counts only beside its
// line, as for a button that copies it: otherwise a letter could find another letter's PIN by listing every number.
func (r *redactor) shortNear(doc *document, at int) []string {
	const near = 2
	short := slices.Clip(r.short[doc].held)
	for _, printed := range r.short[doc].printed {
		if line := doc.Lines[printed.Line].At; at >= line-near && at <= line+near {
			short = append(short, printed.Value)
		}
	}
	return short
}

func (r *redactor) addElement(doc *document, raw rawElement, rerank func(rank) rank) {
	e, short := raw.Element, r.shortNear(doc, raw.At)
	e.Name = r.vault.Without(r.words(e.Name, maxName), short)
	if e.Href != "" {
		e.Href = text.Shorten(r.vault.Link(e.Name, text.Clean(e.Href)), maxHref)
	}
	if raw.Field != nil && *raw.Field < len(doc.Fields) {
		e.Value = cmp.Or(e.Value, doc.Fields[*raw.Field].Value)
		if doc.isSecret(*raw.Field) {
			e.Redacted, e.Filled, e.Value, e.Options, e.MoreOptions = true, new(e.Value != ""), "", nil, 0
		}
	}
	if e.Value != "" {
		e.Value = text.Shorten(r.vault.Text(text.CleanLines(e.Value)), maxValue)
	}
	for i, option := range e.Options {
		e.Options[i] = r.words(strings.Join(strings.Fields(option), " "), maxOption)
	}
	var row []string
	if raw.Row != nil {
		lines := r.vault.Text(text.CleanLines(strings.Join(raw.Row, "\n")))
		row = strings.Split(r.vault.Without(lines, short), "\n")
	}
	r.rows = append(r.rows, row)
	r.out.Elements = append(r.out.Elements, control{
		Element: e, Rank: rerank(raw.Rank), At: max(r.at-1, 0),
		Order: len(r.out.Elements), node: Node{doc.frame, doc.Key, raw.ID}, closes: raw.Closes,
		Form: r.formNumber(doc, raw.Form), Cut: raw.Cut, address: raw.Href,
	})
}

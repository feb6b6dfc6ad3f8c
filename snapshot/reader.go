// Package snapshot turns a page into what a model is shown. Call [Reader.Read] to collect and redact an [Inventory],
// [Reader.Publish] to give it labels, and [Inventory.Page] to fit it to its budget and render it. No text of a page
// leaves the package unredacted, but for the address that a [Link] leads to. All but the collecting is pure, so it also
// works on a recorded inventory.
package snapshot

import (
	"slices"
	"sync"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/secret"
	"schai.ru/schai-host/internal/text"
)

// recorded is how much text of an inventory is kept for a recording.
const recorded = 30000

// charactersPerElement says how many elements go with that much text.
const charactersPerElement = 60

// Budget is how much of a page one reply holds.
type Budget struct{ Characters, Elements int }

// Reader reads the pages of one session. It remembers the secrets that it has seen, the labels that it has given,
// and where each reading stopped. The zero value is ready, and it is safe for concurrent use.
type Reader struct {
	// Recorded has each reading collect as much as a recording keeps, which is slower. Set it before the first.
	Recorded bool

	vault secret.Vault

	mu     sync.Mutex
	labels labels
	links  links
	paging paging
	seen   seen
	memory memory
}

// Read collects as much of the page as the budget needs, and redacts it.
func (r *Reader) Read(source Source, budget Budget) (*Inventory, error) {
	need := amount(budget)
	if r.Recorded {
		need = amount{recorded, recorded / charactersPerElement}
	}
	return r.read(source, request{amount: need, Budget: amount(budget)})
}

func (r *Reader) readWhole(source Source, budget Budget) (*Inventory, error) {
	return r.read(source, request{Budget: amount(budget)})
}

// Search collects as much of the page as it takes to find a text in it. Only of a very large page is that less than
// all.
func (r *Reader) Search(source Source, budget Budget, words string) (*Inventory, error) {
	return r.read(source, request{Budget: amount(budget), Sought: text.Fold(words)})
}

// Find collects what is around the text. Of a very large page that has it everywhere, that is the first matches.
func (r *Reader) Find(source Source, budget Budget, words string) (*Inventory, error) {
	const enough = 100 // with fewer, the first places were hidden ones, and those that a person sees may come later
	v, err := r.read(source, request{Budget: amount(budget), Sought: text.Fold(words), FirstWillDo: true})
	if err != nil {
		return nil, err
	}
	if v = v.Find(words); !v.content.Signs.OnlyFirst || v.content.Matches >= enough {
		return v, nil
	}
	if v, err = r.readWhole(source, budget); err != nil {
		return nil, err
	}
	return v.Find(words), nil
}

func (r *Reader) read(source Source, request request) (*Inventory, error) {
	main, err := (&collector{source: source, request: request}).read(rawFrame{}, 0)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	r.paging.rest = nil
	r.memory.noteReading(len(main.Lines) + len(main.Elements))
	for _, doc := range main.all() {
		r.labels.retire(doc.Key, doc.Retired)
		doc.secret, doc.isNew = r.learn(doc.Key, doc.Fields), !r.labels.document(doc.Key).shown
	}
	r.mu.Unlock()
	inventory := redact(&r.vault, main)
	inventory.content.Budget = request.Budget
	return inventory, nil
}

// learn judges the fields of a document. One that was a secret stays one, whatever it looks like later.
func (r *Reader) learn(key string, raw []rawField) []bool {
	doc := r.labels.document(key)
	fields := make([]secret.Field, len(raw))
	for i, field := range raw {
		fields[i] = field.Field
		fields[i].WasPassword = field.WasPassword || doc.secrets[field.Key]
	}
	verdicts := r.vault.Learn(fields)
	doc.secrets = map[int]bool{}
	for i, isSecret := range verdicts {
		if isSecret {
			doc.secrets[raw[i].Key] = true
		}
	}
	return verdicts
}

// Secrets tells which of a document's fields are secret, and remembers what they hold.
func (r *Reader) Secrets(document string, fields []page.Field) []bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.learn(document, fields)
}

// Publish makes an inventory the reply: its elements get their labels, and what it leaves out gets an offset.
// The notes must hold a page's words only as [Reader.Quote] returns them, and be short enough to leave the view room.
func (r *Reader) Publish(v *Inventory, language string, notes []string, settled bool) *Inventory {
	r.mu.Lock()
	defer r.mu.Unlock()
	ordered, isFirstPart := *v, v.from == nil && v.content.Sought == ""
	if isFirstPart {
		ordered.content.advance(0, ordered.content.isNeeded)
		ordered.content.advanceCutForm()
	}
	published := ordered.Trimmed(recorded)
	c := &published.content
	c.Elements, c.Sought = slices.Clone(c.Elements), r.vault.Fragment(c.Sought)
	r.labels.recall(c.Elements)
	c.Lang, c.Notes, c.Settled = lang.Lang(language), notes, settled
	c.NextRef, c.Offset = max(r.labels.next, 1), r.paging.lastOffset+1

	c.Layout = layout
	for i := range c.Elements {
		c.Elements[i].Colour = c.colourName(c.Elements[i].Colour)
	}
	if isFirstPart {
		c.postponeUnreadRows()
	}
	if v.afterAction {
		c.Selection = text.Shorten(c.Selection, maxSelection/4)
		c.abridge(r.seen, v.frames[""])
	}
	shown := c.fit()
	r.labels.give(shown.elements)
	r.links.add(shown.elements)
	r.seen.add(shown, v.frames[""], c.URL)
	if isFirstPart {
		r.seen.before = readingOf(c)
	}
	for _, key := range v.frames {
		r.labels.document(key).shown = true
	}
	if shown.more != nil {
		r.paging.saveCursor(v, shown)
	}
	return published
}

// Label returns what a label stands for. If that has gone, given tells whether the label was ever given.
func (r *Reader) Label(ref string) (label Label, alive, given bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	kept, alive := r.labels.byRef[ref]
	if alive {
		label = Label{
			kept.node,
			Element{Ref: ref, Role: kept.role, Name: kept.name, Context: kept.context, Redacted: kept.redacted},
		}
	}
	return label, alive, numberOf(ref) > 0 && numberOf(ref) < r.labels.next
}

// NumberFrom has the next label be at least en.
func (r *Reader) NumberFrom(n int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.labels.next = max(r.labels.next, n)
}

// Scrub removes from text the secrets that have been seen, and what is plainly one.
func (r *Reader) Scrub(text string) string { return r.vault.Text(text) }

// ScrubURL is [Reader.Scrub] for an address.
func (r *Reader) ScrubURL(address string) string {
	return text.Shorten(r.vault.URL(text.Clean(address)), maxURL)
}

// Quote makes a page's words fit for a note or an error: redacted, short, on one line and in quotes.
func (r *Reader) Quote(words string) string {
	return quote(text.Shorten(r.vault.Text(text.Clean(words)), maxValue))
}

// ScrubTitle is [Reader.Scrub] for a page's title.
func (r *Reader) ScrubTitle(title string) string {
	return text.Shorten(r.vault.Text(text.Clean(title)), maxTitle)
}

// Typed tells the reader of words that are the model's own. They come back as they are, whether they hold a secret or
// not, so that typing a guess does not test it.
func (r *Reader) Typed(words string) { r.vault.Typed(text.Clean(words)) }

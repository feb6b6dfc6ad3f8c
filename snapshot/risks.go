package snapshot

import (
	"slices"
	"unicode/utf8"

	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/page"
)

// What a reading gives to consent, and takes from it.

const (
	// maxJudged bounds the controls of one document that are marked. Each is judged again when it is used.
	maxJudged = 500
	// longestJudged is the length from which a name is a card's or a headline, and not a command.
	longestJudged = 80
)

// markRisks says which question each control would raise. Reading the words around a control costs more than listing
// it, so they are fetched only where its name, or a saved card on the page, leaves a doubt.
func (d *document) markRisks(source Source) error {
	showsCard := slices.ContainsFunc(d.Lines, func(l rawLine) bool { return consent.ShowsCard(l.Text) })
	var doubtful []*rawElement
	var ids []int
	for i := 0; i < len(d.Elements) && len(ids) < maxJudged; i++ {
		e := &d.Elements[i]
		isCommand := (e.Role == "button" || e.Role == "link" || e.Role == "menuitem") &&
			utf8.RuneCountInString(e.Name) < longestJudged
		if isCommand && (showsCard && e.Role == "button" || consent.MayRisk(e.Name)) {
			doubtful, ids = append(doubtful, e), append(ids, e.ID)
		}
	}
	if ids == nil {
		return nil
	}
	call := source.Run // the document has just been surveyed
	if d.frame != "" {
		call = source.Look // which soon gives up on a frame that falls silent
	}
	read, err := page.ReadSurroundings.Via(call, d.frame, ids)
	if err != nil {
		return err
	}
	for i, around := range read.Around {
		if around == nil { // it has gone since it was listed, so the page is to be read again
			d.Busy = true
			continue
		}
		e := doubtful[i]
		control := consent.Control{Role: e.Role, Name: e.Name, Surroundings: *around}
		e.Asks = string(consent.Judge(consent.Step{Control: control, Place: read.Place}))
	}
	return nil
}

// Documents returns the inventory's words by the document that each came from, the page first. shown are the elements
// of its reply, whose links the model may now open.
func (v *Inventory) Documents(shown []Element) []consent.Document {
	c := &v.content
	documents := []consent.Document{v.sources[""]}
	documents[0].Address, documents[0].Title = c.URL, c.Title
	for _, e := range shown {
		if e.Href != "" {
			documents[0].Links = append(documents[0].Links,
				consent.Link{Address: e.Href, Name: e.Name, Asks: consent.Kind(e.Asks)})
		}
	}
	indexes := map[string]int{"": 0}
	add := func(frame string, r rank, words ...string) *consent.Document {
		if _, known := indexes[frame]; !known {
			indexes[frame] = len(documents)
			documents = append(documents, v.sources[frame])
		}
		d := &documents[indexes[frame]]
		if r.section() == sectionMenu {
			d.Menus = append(d.Menus, words...)
		} else {
			d.Content = append(d.Content, words...)
		}
		return d
	}
	for _, l := range c.Lines {
		add(l.frame, l.Rank, l.Text)
	}
	for _, e := range c.Elements {
		d := add(e.node.Frame, e.Rank, append([]string{e.Name}, e.Options...)...)
		d.Values, d.Addresses = append(d.Values, e.Value), append(d.Addresses, readable(e.Href))
	}
	return documents
}

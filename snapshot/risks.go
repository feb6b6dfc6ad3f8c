package snapshot

import (
	"unicode/utf8"

	"schai.ru/schai-host/internal/consent"
)

const (
	// maxJudged bounds the controls of one document that are marked. Each is judged again when it is used.
	maxJudged = 500
	// longestJudged is the length from which a name is a card's or a headline, and not a command.
	longestJudged = 80
)

// markRisks says which question each control would raise. Reading the words around a control costs more than listing
// it, so they are fetched only for those whose names leave a doubt.
func (d *document) markRisks(source Source) error {
	var doubtful []*rawElement
	var ids []int
	for i := 0; i < len(d.Elements) && len(ids) < maxJudged; i++ {
		e := &d.Elements[i]
		pressed := e.Role == "button" || e.Role == "link" || e.Role == "menuitem"
		if pressed && utf8.RuneCountInString(e.Name) < longestJudged && consent.MayRisk(e.Name) {
			doubtful, ids = append(doubtful, e), append(ids, e.ID)
		}
	}
	if ids == nil {
		return nil
	}
	var around []*consent.Step
	if err := source.Look(d.frame, "surroundings", ids, &around); err != nil {
		return err
	}
	for i, step := range around {
		if step == nil { // it has gone since it was listed, so the page is to be read again
			d.Busy = true
			continue
		}
		e := doubtful[i]
		step.Role, step.Name = e.Role, e.Name
		e.Asks = string(consent.Judge(*step))
	}
	return nil
}

package script

import (
	"slices"

	"schai.ru/schai-host/snapshot"
)

// keptPages is from how many earlier views a link can be opened by its name.
const keptPages = 30

// keepLinks remembers a view's links, for a later step that opens one of them from another page.
func (p *Player) keepLinks(view snapshot.Snapshot) {
	links := slices.DeleteFunc(slices.Clone(view.Elements), func(e snapshot.Element) bool { return e.Href == "" })
	p.links = append(p.links[max(len(p.links)-keptPages+1, 0):], links)
}

// earlierLink finds the one link that t describes in the latest view that has any. Its label is empty if there is none.
func (p *Player) earlierLink(t *Target) snapshot.Element {
	for _, links := range slices.Backward(p.links) {
		if matches := t.matches(links, Searching); len(matches) > 0 {
			if link, ok := t.pick(matches); ok {
				return link
			}
			break
		}
	}
	return snapshot.Element{}
}

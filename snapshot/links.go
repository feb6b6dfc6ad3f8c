package snapshot

import "strings"

const (
	// maxLinks is how many links outlive their pages: the latest that were shown.
	maxLinks = 4000
	// cutAddress is the length at which the collector cuts an address.
	cutAddress = 4000
)

// Link is a link as it was last shown.
type Link struct {
	Element Element
	// Address is whole and not redacted. It is for the browser to go to, and must not be shown.
	Address string
}

// keptLink is a [Link] in less room.
type keptLink struct{ name, context, href, asks, address string }

// links are the links that have been shown, by their labels.
type links struct {
	byRef map[string]keptLink
	order []string
}

// add remembers those of the elements that lead to a page.
func (l *links) add(elements []control) {
	if l.byRef == nil {
		l.byRef = map[string]keptLink{}
	}
	for _, e := range elements {
		isScripted := strings.HasSuffix(e.address, "#")
		if !strings.HasPrefix(e.address, "http") || isScripted || len(e.address) >= cutAddress {
			delete(l.byRef, e.Ref)
			continue
		}
		if _, known := l.byRef[e.Ref]; !known {
			l.order = append(l.order, e.Ref)
		}
		l.byRef[e.Ref] = keptLink{e.Name, e.Context, e.Href, e.Asks, e.address}
	}
	for ; len(l.order) > maxLinks; l.order = l.order[1:] {
		delete(l.byRef, l.order[0])
	}
}

// Link returns the link that a label was given to, even if its page has been left.
func (r *Reader) Link(ref string) (Link, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	kept, known := r.links.byRef[ref]
	shown := Element{Ref: ref, Role: "link", Name: kept.name, Context: kept.context, Href: kept.href, Asks: kept.asks}
	return Link{shown, kept.address}, known
}

// ForgetLinks leaves only the links that are shown from now on.
func (r *Reader) ForgetLinks() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.links = links{}
}

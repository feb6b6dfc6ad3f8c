package consent

// Offer notes a link that a page has offered, under its whole address. A reply may have shown only a part of that.
func (l *Ledger) Offer(link Link) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.links == nil {
		l.links = map[string]Link{}
	}
	l.offer(link)
}

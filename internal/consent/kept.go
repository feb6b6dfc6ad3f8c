package consent

import "schai.ru/schai-host/internal/site"

// Words that the host keeps, such as a table's rows, may reach a model long after their page has gone.

// IsPublic reports whether the page that was read last is an origin's, and was made for anyone.
func (l *Ledger) IsPublic(origin string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.page.isPublic && site.Of(l.page.address).Name() == site.Of(origin).Name()
}

// ReadKept takes the words and the links that a reply has shown of an earlier page. The present page stays as it was.
func (l *Ledger) ReadKept(origin string, isPrivate bool, words, links []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.links == nil {
		l.links = map[string]Link{}
	}
	for _, address := range links {
		l.offer(Link{Address: address})
	}
	s := l.keep(site.Of(origin).Name())
	s.own.add(words...)
	if !isPrivate {
		l.public.add(words...)
		return
	}
	s.isPrivate = true
	s.private.add(words...)
}

package consent

import (
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"schai.ru/schai-host/internal/site"
)

const (
	// maxSources is for how many origins the words are kept, and maxLinks how many links.
	maxSources, maxLinks = 32, 4000
	// earlier stands for the origin of what a stored conversation knows.
	earlier = "(earlier)"
)

// Ledger knows where words came from: from the person, from a public page, or from a private one. So it needs no list
// of what is private, and an encoding only makes words that came from nowhere. The zero value is ready.
type Ledger struct {
	mu sync.Mutex
	memory
}

// memory is all that a new conversation forgets.
type memory struct {
	person corpus
	// heardTask tells that the errand came with the person's words, as none from an MCP client does.
	heardTask bool
	public    corpus
	// echoed are private words that the agent has entered somewhere. A public page that repeats them frees none.
	echoed  map[string]bool
	sources map[string]*source // by [site.Site.Name]
	recent  []string           // the sources whose words are kept
	links   map[string]Link

	page    shownPage
	message message
}

// source is what is known of one origin.
type source struct {
	// own is all that it has shown, and private the part that was on private pages.
	own, private corpus
	// personal is what may be the person's on a page that is not private: a header, or a frame that says nothing.
	personal corpus
	// isPrivate stays set when the words have been forgotten.
	isPrivate bool
	// trifles counts the small numbers and dates that it has been given unasked.
	trifles int
}

// shownPage is the page of the last reply.
type shownPage struct {
	key, address, title string
	isPublic            bool
	text                *corpus
}

func (m *memory) source(name string) *source {
	if m.sources == nil {
		m.sources = map[string]*source{}
	}
	if m.sources[name] == nil {
		m.sources[name] = &source{}
	}
	return m.sources[name]
}

// Heard takes the person's words. With none, it notes that an errand has begun without them.
func (l *Ledger) Heard(words string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.heardTask = words != ""
	if !l.heardTask {
		return
	}
	l.person.add(unescaped(words))
	for _, s := range l.sources {
		s.trifles = 0
	}
}

// Recalled says that the model knows a stored conversation's answers, which may have come from private pages.
func (l *Ledger) Recalled() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.source(earlier).isPrivate = true
}

// Clear forgets all that was heard and read, as the model has.
func (l *Ledger) Clear() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.memory = memory{}
}

// Read takes the documents of one reply, the page first.
func (l *Ledger) Read(documents []Document) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if documents[0].Key != l.page.key {
		l.message.pageChanged()
	}
	l.take(documents)
}

// ReadAside is [Ledger.Read] for another tab. The page on which the agent acts stays the same, and so does its draft.
func (l *Ledger) ReadAside(documents []Document) {
	l.mu.Lock()
	defer l.mu.Unlock()
	own := l.page
	l.take(documents)
	l.page = own
}

func (l *Ledger) take(documents []Document) {
	page := &documents[0]
	l.page = shownPage{page.Key, page.Address, page.Title, page.isForAnyone() && !page.showsAnAccount(), &corpus{}}
	if len(l.links) > maxLinks || l.links == nil {
		l.links = map[string]Link{}
	}
	l.offer(Link{Address: page.Address}) // to come back carries nothing new
	for i := range documents {
		l.read(&documents[i], page)
	}
}

func (m *memory) read(d, page *Document) {
	name := site.Of(d.Origin).Name()
	if name == "" {
		return
	}
	for _, link := range d.Links {
		m.offer(link)
	}
	s, said := m.keep(name), slices.Concat([]string{d.Title, unescaped(d.Address)}, d.Content, d.Addresses)
	whole := slices.Concat(said, d.Menus, d.Values)
	s.own.add(whole...)
	isPart := name == site.Of(page.Origin).Name()
	if isPart {
		m.page.text.add(slices.Concat(said, d.Menus)...)
	}
	switch {
	case isPart && !m.page.isPublic, d != page && d.showsAnAccount():
		s.isPrivate = true
		s.private.add(whole...)
	case !isPart && !d.isForAnyone(): // most are advertisements
		s.personal.add(whole...)
	case d.isSignedIn():
		m.public.add(said...)
		s.personal.add(slices.Concat(d.Menus, d.Values)...)
	default:
		m.public.add(slices.Concat(said, d.Menus)...)
	}
}

// keep returns a source that is being read, and forgets the words of the one that was read longest ago.
func (m *memory) keep(name string) *source {
	m.recent = append(slices.DeleteFunc(m.recent, func(other string) bool { return other == name }), name)
	if len(m.recent) > maxSources {
		oldest := m.sources[m.recent[0]]
		*oldest = source{isPrivate: oldest.isPrivate, trifles: oldest.trifles}
		m.recent = m.recent[1:]
	}
	return m.source(name)
}

func (m *memory) offer(link Link) {
	if link.Asks != "" || m.links[link.Address].Asks == "" {
		m.links[link.Address] = link
	}
}

// Link returns the link by which a page has offered an address. Something added to the end of a risky link does not
// make it another, but then the address is no longer the page's own.
func (l *Ledger) Link(address string) (link Link, offered bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	link, offered = l.links[address]
	for start, other := range l.links {
		extends := strings.HasPrefix(address, strings.TrimSuffix(start, "…")) && !strings.Contains(start, "#")
		if other.Asks != "" && extends {
			link = other
		}
	}
	return link, offered
}

// Place is as much as the last reply told of the page.
func (l *Ledger) Place() *Place {
	l.mu.Lock()
	defer l.mu.Unlock()
	return &Place{Address: l.page.address, Title: l.page.title}
}

// others lists the sources besides one for which a test holds, by name.
func (m *memory) others(name string, test func(*source) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.sources)), func(other string) bool {
		return other == name || !test(m.sources[other])
	})
}

func unescaped(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}

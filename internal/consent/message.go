package consent

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/site"
)

// What may go to someone else within one application. Typing is free there, and the question waits until the message
// is sent.

// message is what the agent has entered since it last sent one.
type message struct {
	fields map[string]draftField // by [Entry.Field]
	// answers is the page on which a reply was begun. Its details may go back to its writer.
	answers *corpus
}

type draftField struct {
	origin, text string
	// isPrivate tells that it has another page's details, and isStranger that it names a recipient whom the person
	// did not.
	isPrivate, isStranger bool
	// isStreet tells that the field is for a postal address.
	isStreet bool
	// age counts the pages that have been shown since. A form may lead to a preview, which sends it.
	age int
}

var (
	recipientLabel = phrases(`^кому, ^копия, ^скрытая, получател*, адресат*, переслать на, ^to$, ^cc$, ^bcc$
		recipients?, send to, forward to, ^кімге, ^an$, empfänger, ^kime, alıcı*, 收件人`)

	ownAddressLabel = phrases(`ваш*, для (ответа|связи), your, reply`)

	streetLabel = phrases(`^улица, адрес доставки, почтовый индекс, ^street, (delivery|shipping) address, postcode`)

	senderLine = phrases(`^от, ^отправитель, ^from, ^sender, ^від, ^кімнен, ^von, ^kimden, ^发件人`)
)

func (m *message) pageChanged() {
	for key, f := range m.fields {
		f.age++
		m.fields[key] = f
	}
	maps.DeleteFunc(m.fields, func(_ string, f draftField) bool { return f.age > 1 })
}

// Entered notes a text that the agent is putting into a field.
func (l *Ledger) Entered(e Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entered(e)
}

// Opened notes an address that the model composed. Its parameters may fill in a letter as typing would.
func (l *Ledger) Opened(address string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.message = message{}
	l.noteEchoes(unescaped(site.Of(address).Rest))
	_, query, _ := strings.Cut(address, "?")
	values, _ := url.ParseQuery(query) // it gives all the pairs that are sound
	for key := range values {
		isSearch := slices.Contains(searchKeys, strings.Trim(key, "_")) && key != "text"
		if value := strings.Join(values[key], " "); strings.ContainsAny(value, " @") {
			l.entered(Entry{Origin: address, Field: "?" + key, Label: key, Text: value, IsSearch: isSearch})
		}
	}
}

func (m *memory) entered(e Entry) {
	m.noteEchoes(e.Text)
	if e.IsOption || e.IsSearch && !recipientLabel.foundIn(spaced(e.Label)) {
		return
	}
	if m.message.fields == nil {
		m.message.fields = map[string]draftField{}
	}
	f := draftField{origin: site.Of(e.Origin).Name(), text: e.Text}
	f.isStreet = !strings.HasPrefix(e.Field, "?") && streetLabel.foundIn(spaced(e.Label))
	before := m.message.fields[e.Field]
	if e.Adds {
		f.text, f.isPrivate = before.text+e.Text, before.isPrivate
	}
	if m.namesRecipient(e.Label, f.text) {
		// A field that turns each address into a chip keeps the earlier ones, whatever is typed next.
		if f.isStranger = m.isStranger(f.text); before.isStranger && !f.isStranger {
			m.message.fields[e.Field+" "+before.text] = before
		}
	} else {
		f.isPrivate = f.isPrivate || m.hasAnotherPagesDetails(f.origin, f.text)
	}
	m.message.fields[e.Field] = f
}

func (m *memory) namesRecipient(label, s string) bool {
	isAddress := emailPattern().FindString(s) == strings.TrimSpace(s) && s != ""
	isShown := func(origin *source) bool { return origin.own.has(stems(s)...) }
	return recipientLabel.foundIn(spaced(label)) ||
		isAddress && !ownAddressLabel.foundIn(spaced(label)) && len(m.others("", isShown)) > 0
}

// isStranger reports whether a recipient is neither one whom the person named nor the writer of the letter
// being answered.
func (m *memory) isStranger(recipient string) bool {
	words := stems(recipient)
	isNamed := !slices.ContainsFunc(words, func(word string) bool { return !m.person.has(word) })
	isWriter := m.message.answers != nil && slices.ContainsFunc(m.message.answers.lines, func(line string) bool {
		return strings.Contains(line, recipient) && senderLine.foundIn(spaced(line))
	})
	isShown := len(m.others("", func(s *source) bool { return s.own.has(words...) })) > 0
	return !isNamed && !isWriter && (m.heardTask || isShown)
}

func (m *memory) hasAnotherPagesDetails(origin, s string) bool {
	open := m.message.answers
	if open == nil {
		open = m.page.text
	}
	private := &m.source(origin).private
	if open == nil || private.size == 0 {
		return false
	}
	mayHideThem := looksEncoded(s) && !m.person.prints(s) && !m.public.has(stems(s)...) && !open.has(stems(s)...)
	return mayHideThem || private.reveals(s, open, &m.person, &m.public)
}

// answering notes that a reply to the page's letter is begun.
func (l *Ledger) answering() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.message.answers = l.page.text
}

// leakBySending returns what the message that has been entered at an origin would give away, or nil if it is free.
func (l *Ledger) leakBySending(origin string) *Leak {
	l.mu.Lock()
	defer l.mu.Unlock()
	name := site.Of(origin).Name()
	var words, strangers []string
	for _, key := range slices.Sorted(maps.Keys(l.message.fields)) {
		switch f := l.message.fields[key]; {
		case f.origin != name:
		case f.isStranger && l.message.isParcelFor(f):
		case f.isStranger:
			strangers = append(strangers, f.text)
		case f.isPrivate:
			words = append(words, f.text)
		}
	}
	if words == nil && strangers == nil {
		return nil
	}
	return &Leak{strings.Join(words, " / "), []string{name}, true, strings.Join(strangers, ", ")}
}

// isParcelFor reports whether a recipient is only a person's name on a form that also takes their street. Nothing is
// sent to such a name.
func (m *message) isParcelFor(recipient draftField) bool {
	for _, f := range m.fields {
		if f.isStreet && f.origin == recipient.origin && f.age == recipient.age {
			return !strings.ContainsAny(recipient.text, "@0123456789")
		}
	}
	return false
}

// sent notes that the message has gone, so that the next is judged by itself.
func (l *Ledger) sent() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.message = message{}
}

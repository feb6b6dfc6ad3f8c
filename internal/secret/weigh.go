package secret

import (
	"strings"
	"unicode/utf8"
)

// ballot sums the evidence for a secret and for an ordinary value, and keeps the weightiest meaning of each.
type ballot struct {
	secret, ordinary side
	says             meaning
}

type side struct {
	votes, best int
	is          meaning
}

func (b *ballot) cast(r reading, weight int) {
	b.says |= r.all
	if r.head == 0 {
		return
	}
	s := &b.ordinary
	if r.head&secrets != 0 {
		s = &b.secret
	}
	if s.votes += weight; weight > s.best {
		s.best, s.is = weight, r.head
	}
}

// weigh reads all that names the field. Its parts can disagree, as in an email field with the id "reset-password".
func weigh(f *Field) opinion {
	var b ballot
	declared, weight := autocompleteKind(f.Autocomplete)
	b.cast(reading{all: declared, head: declared}, weight)
	switch f.Type {
	case "email":
		b.cast(reading{head: account}, 5)
	case "search", "url", "date", "time", "week", "datetime-local":
		b.cast(reading{head: harmless}, 2)
	}
	b.castWords(f)
	b.castNames(f)
	o := opinion{is: b.ordinary.is, says: b.says}
	if o.is&ordinaries != 0 && namesCard(f) {
		o.says |= cardName
	}
	if b.secret.votes > 0 && b.secret.votes >= b.ordinary.votes {
		o.is = b.secret.is
	}
	// A list to choose from holds no secret but a card's expiry.
	// Nor does one that suggests values hold a key, though its code may call its tags tokens.
	if f.Type == "select" && o.is&secrets != 0 && o.is != cardDetail || f.Suggests && o.is == key {
		o.is = 0
	}
	return o
}

// castWords counts what the person reads.
func (b *ballot) castWords(f *Field) {
	prose := func(s string) reading {
		r := readProse(s)
		// A long text by a message box speaks of secrets only to warn against writing them there.
		if f.isMultiline() && r.head != key && utf8.RuneCountInString(s) > 40 {
			r.head &= ordinaries
		}
		return r
	}
	b.cast(prose(f.Label), 5)
	if f.Placeholder != f.Label {
		b.cast(prose(f.Placeholder), 3)
	}
	if is := sampleKind(f.Placeholder); is != 0 {
		b.cast(reading{head: is}, 2)
	}
	// The text before a field is its label only if it has none: otherwise it may be about anything.
	if f.Label == "" || f.Label == f.Placeholder && b.says == 0 {
		b.cast(prose(f.Nearby), 2)
	}
}

// castNames counts what the page's code calls the field.
func (b *ballot) castNames(f *Field) {
	name, id := readName(f.Name), readName(f.ID)
	if equalsAny(f.Name, "password", "passwd", "pwd") {
		b.cast(name, 6)
	} else {
		b.cast(name, 3)
	}
	if id.head == name.head {
		b.cast(id, 1)
	} else {
		b.cast(id, 2)
	}
	b.cast(readName(f.Marks), 1)
	for _, class := range [...]string{f.Class, f.Wrapper} {
		if r := readName(class); r.head != key && (!r.brief || f.Label == "") && !f.isMultiline() {
			b.cast(reading{head: r.head & secrets}, 1)
		}
	}
}

// sampleKind knows a placeholder that shows what a secret looks like: a row of dots, or a card's four groups.
func sampleKind(placeholder string) meaning {
	groups := 0
	for group := range strings.FieldsSeq(placeholder) {
		if utf8.RuneCountInString(group) != 4 || strings.Trim(group, "0123456789xXхХ*•●·_#") != "" {
			groups = 0
			break
		}
		groups++
	}
	if groups == 4 {
		return cardNumber
	}
	if utf8.RuneCountInString(placeholder) >= 3 && strings.Trim(placeholder, "*•●·") == "" {
		return password
	}
	return 0
}

// autocompleteKind returns what the attribute declares, and how far to believe it.
func autocompleteKind(attribute string) (meaning, int) {
	const certain = 100
	for token := range strings.FieldsSeq(strings.ToLower(attribute)) {
		switch token {
		case "cc-number":
			return cardNumber, certain
		case "cc-csc", "cc-exp", "cc-exp-month", "cc-exp-year":
			return cardDetail, certain
		case "one-time-code":
			return oneTime, 8
		case "current-password":
			return password, 6
		case "username", "email", "tel":
			return account, 2
		case "postal-code", "street-address", "address-line1", "address-line2", "address-level1", "address-level2":
			return address, 6
		case "name", "given-name", "family-name", "cc-name",
			"cc-given-name", "cc-family-name", "cc-type", "organization",
			"bday", "bday-month", "bday-year":
			return harmless, 4
		}
	}
	return 0, 0
}

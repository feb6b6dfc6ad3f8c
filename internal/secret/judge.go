package secret

import "strings"

// opinion is what a field's own markup says of it.
type opinion struct {
	is    meaning // one of secrets, one of ordinaries, or nothing
	says  meaning // all that its own words mention
	inert bool    // a button, a checkbox, a hidden input: nothing is typed into it
}

// judge reports which of a document's fields are secret.
func judge(fields []Field) []bool {
	opinions := make([]opinion, len(fields))
	for i := range fields {
		opinions[i] = opinionOf(&fields[i])
	}
	judgeGroups(fields, opinions)
	judgePlaces(fields, opinions)
	secret := make([]bool, len(fields))
	for i, o := range opinions {
		secret[i] = o.is&secrets != 0
	}
	return secret
}

func opinionOf(f *Field) opinion {
	switch f.Type {
	case "checkbox", "radio", "button", "submit", "reset", "image", "file", "range", "color":
		return opinion{inert: true}
	case "hidden":
		return opinion{is: hiddenKind(f), inert: true}
	case "password":
		return opinion{is: password}
	}
	o := weigh(f)
	if o.is&secrets != 0 {
		return o
	}
	if f.Masked || f.WasPassword {
		o.is = key
	} else if shape := shapeOf(f.Value, o.is == 0); shape != 0 {
		o.is = shape
	}
	return o
}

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
	b.cast(reading{declared, declared}, weight)
	switch f.Type {
	case "email":
		b.cast(reading{head: account}, 4)
	case "search", "url", "date", "time", "week", "datetime-local":
		b.cast(reading{head: harmless}, 2)
	}
	b.cast(readProse(f.Label), 4)
	if f.Placeholder != f.Label {
		b.cast(readProse(f.Placeholder), 3)
	}
	b.cast(readName(f.Name), 3)
	b.cast(readName(f.ID), 2)
	b.cast(readName(f.Marks), 1)
	b.cast(reading{head: readName(f.Class).head & secrets}, 1)
	if strings.Trim(f.Placeholder, "*•●· ") == "" && len(f.Placeholder) >= 3 {
		b.cast(reading{head: password}, 1)
	}
	if b.ordinary.votes == 0 && b.secret.votes == 0 && (f.Label == "" || f.Label == f.Placeholder) {
		b.cast(readProse(f.Nearby), 1)
	}
	o := opinion{is: b.ordinary.is, says: b.says}
	if b.secret.votes > 0 && b.secret.votes >= b.ordinary.votes {
		o.is = b.secret.is
	}
	// A list to choose from holds no secret but a card's expiry.
	if f.Type == "select" && o.is&secrets != 0 && o.is != cardDetail {
		o.is = 0
	}
	return o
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
		case "new-password": // also put on ordinary fields, to keep the browser from filling them
			return password, 1
		case "username", "email", "tel":
			return account, 2
		case "postal-code", "street-address", "address-line1", "address-line2", "address-level1", "address-level2":
			return address, 4
		case "name", "given-name", "family-name", "cc-name", "cc-given-name", "cc-family-name", "cc-type", "organization",
			"bday", "bday-month", "bday-year":
			return harmless, 4
		}
	}
	return 0, 0
}

// hiddenKind knows only plain tokens: hidden inputs also hold ids, slugs and addresses that the page rightly shows.
func hiddenKind(f *Field) meaning {
	if len(f.Value) < 12 || len(f.Value) > maxValue {
		return 0
	}
	if parameterKind(strings.TrimSuffix(f.Name, "]")) == secretParameter && isOpaque(f.Value) && !strings.Contains(f.Value, "://") {
		return key
	}
	if namesPublicID(f.Name) {
		return 0
	}
	return shapeOf(f.Value, false)
}

// shapeOf knows a value that is, as a whole, a card number, a token or, in a field of unknown purpose, a recovery phrase.
func shapeOf(value string, unknown bool) meaning {
	value = strings.TrimSpace(value)
	if len(value) < minCard || len(value) > maxValue {
		return 0
	}
	if cardEnd(value, 0) == len(value) {
		return cardNumber
	}
	if found := findWords(nil, value, 0); len(found) == 1 && found[0] == (span{0, len(value)}) && value[0] != '/' ||
		strings.HasPrefix(value, "-----BEGIN") && findPrivateKeys(nil, value) != nil || unknown && isRecoveryPhrase(value) {
		return key
	}
	return 0
}

// isRecoveryPhrase knows a wallet's phrase by its form: 12 to 24 short English words, and none that a sentence needs.
func isRecoveryPhrase(value string) bool {
	n := 0
	for word := range strings.FieldsSeq(value) {
		if len(word) < 3 || len(word) > 8 || skip(word, 0, isLower) < len(word) ||
			equalsAny(word, "the", "and", "for", "with", "are", "was", "from", "not", "but", "your", "our", "has", "und", "les") {
			return false
		}
		n++
	}
	return n >= 12 && n <= 24 && n%3 == 0
}

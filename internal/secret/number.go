package secret

import (
	"cmp"
	"strings"
	"unicode"
)

// isBareNumber reports whether a field is called "Number" and nothing more.
func isBareNumber(f *Field) bool {
	caption := cmp.Or(f.Label, f.Placeholder, f.Nearby)
	words := 0
	for word := range strings.FieldsFuncSeq(caption, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if !equalsAny(word, "required", "x", "xxxx", "enter", "your", "введите") {
			words++
		}
	}
	return words <= 1 && f.Type != "select" && !f.isMultiline() && (words == 0 || readProse(caption).all == number)
}

// isCardsNumber tells a card's bare "Number" from a house's, a phone's or a passport's by what stands around it.
func isCardsNumber(f *Field, near neighbours) bool {
	const shortest, longest = 15, 25 // the digits of a card, with and without spaces
	if f.MaxLength > 0 && f.MaxLength < shortest {
		return false
	}
	heading, own := readName(f.Section).all, readProse(f.Nearby).all
	for _, name := range [...]string{f.Name, f.ID, f.Class, f.Wrapper, f.Marks} {
		own |= readName(name).all
	}
	const ofCard = card | cardNumber | cardDetail
	hasExpiry, hasCode := near.say&(expiry|datePart) != 0, near.say&code != 0
	switch {
	case near.previous.is == address && near.are&cardDetail == 0 && !hasExpiry: // a house's
		return false
	case own&ofCard != 0 && own&harmless == 0:
		return true
	case near.are&cardNumber != 0:
		return false
	case (own|heading)&harmless != 0 && near.are&cardDetail == 0: // a passport, a loyalty card
		return false
	case heading&ofCard != 0, near.say&cardName != 0, hasExpiry && hasCode:
		return true
	}
	return (own|heading)&payment != 0 && (hasExpiry || f.MaxLength > 0 && f.MaxLength <= longest)
}

// namesCard reports whether a field is for the name on a card, or for its type.
func namesCard(f *Field) bool {
	return strings.Contains(f.Autocomplete, "cc-") || containsAny(f.Label, "on card", "on Card", "on the card",
		"ardholder", "ard holder", "ard Holder", "ard type", "ard Type", "на карте", "ержател", "ладелец карты",
		"Karteninhaber")
}

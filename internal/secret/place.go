package secret

import (
	"cmp"
	"strings"
)

// judgeGroups knows a value that is split between boxes.
func judgeGroups(fields []Field, opinions []opinion) {
	for from, to := range groups(fields) {
		own := opinions[from:to]
		if is := groupKind(fields[from:to], own); is != 0 {
			for i := range own {
				if !own[i].inert {
					own[i].is = is
				}
			}
		}
	}
}

// groupKind returns the secret that the fields hold between them, or nothing.
func groupKind(group []Field, own []opinion) meaning {
	var is meaning
	single, unnumbered := true, func(f *Field) string { return strings.Trim(f.Label, "0123456789#№.: ") }
	for i := range group {
		f := &group[i]
		if (f.MaxLength == 0 || f.MaxLength > 6) && unnumbered(f) != "" && unnumbered(f) != unnumbered(&group[0]) {
			return 0 // fields of their own that only look alike
		}
		is, single = is|own[i].is, single && f.MaxLength == 1
	}
	all := joined(group)
	around := own[0].says | surroundings(&group[0])
	switch {
	case is&secrets != 0 && (single || is&ordinaries == 0):
		return is & secrets
	case all != "" && cardEnd(all, 0, false) == len(all):
		return cardNumber
	case is&(address|harmless) != 0 || is != 0 && !single:
		return 0
	case single && len(group) >= 4 && len(group) <= 8,
		around&(oneTime|pin) != 0,
		around&(code|digit|proof) != 0 && len(group) >= 4:
		return oneTime
	case len(group) >= minPhrase:
		return around & key
	}
	return 0
}

// surroundings is all that the text before a field, and its section, mention.
func surroundings(f *Field) meaning {
	return readProse(f.Nearby).all | readName(f.Section).all
}

// neighbours is what stands around a field in its form.
type neighbours struct {
	are, say      meaning
	previous      opinion
	before, after int // how many, up to reach
}

const reach = 4

// judgePlaces knows the fields that say too little of themselves by their neighbours and surroundings.
func judgePlaces(fields []Field, opinions []opinion) {
	typed := make([]int, 0, len(fields))
	for i, o := range opinions {
		if !o.inert {
			typed = append(typed, i)
		}
	}
	neighboursOf := func(n int) (near neighbours) {
		for m := max(0, n-reach); m < min(len(typed), n+reach+1); m++ {
			j := typed[m]
			if m == n || fields[j].Form != fields[typed[n]].Form {
				continue
			}
			near.are, near.say = near.are|opinions[j].is, near.say|opinions[j].says
			if m < n {
				near.previous, near.before = opinions[j], near.before+1
			} else {
				near.after++
			}
		}
		return near
	}
	// A card's number goes first, since its expiry and its code are known by it, wherever they stand.
	for n, i := range typed {
		f, o := &fields[i], &opinions[i]
		if o.is == 0 && o.says&number != 0 && isBareNumber(f) && isCardsNumber(f, neighboursOf(n)) {
			o.is = cardNumber
		}
	}
	for n, i := range typed {
		f, o := &fields[i], &opinions[i]
		if o.is != 0 && o.is != pin {
			continue
		}
		if near := neighboursOf(n); o.is == 0 {
			o.is = placeKind(f, o.says, near)
		} else if isIndianPostcode(f, o.says, near) {
			o.is = address
		}
	}
}

func isIndianPostcode(f *Field, says meaning, near neighbours) bool {
	return near.are&address != 0 && near.are&secrets == 0 && says&(card|password|cardNumber) == 0 &&
		strings.Contains(strings.ToLower(f.Label+f.Name), "code")
}

// isCardExpiry reports whether an expiry date is a card's, by its form or by the words around it.
func isCardExpiry(f *Field, says meaning) bool {
	return isMonthAndYear(f.Value) || (says|surroundings(f))&(card|payment|cardNumber) != 0
}

func placeKind(f *Field, says meaning, near neighbours) meaning {
	byCard := near.are&(cardNumber|cardDetail) != 0
	if says&(expiry|datePart) != 0 {
		if byCard || says&expiry != 0 && isCardExpiry(f, says) {
			return cardDetail
		}
		return 0
	}
	switch {
	case f.Type == "select":
		// A card's unnamed month and year.
		if near.previous.is&(cardNumber|cardDetail) != 0 && f.Label == "" && isNumber(f.Value, 1, 4) {
			return cardDetail
		}
	case isPhraseWord(f, says, near):
		return key
	case f.isMultiline():
	case says&answer != 0:
		if (says|near.previous.says|surroundings(f))&question != 0 {
			return key
		}
	case byCard && (says&(code|digit) != 0 || f.MaxLength == 3 || f.MaxLength == 4 || isMonthAndYear(f.Value)):
		return cardDetail
	case near.are&(cardNumber|cardDetail) == cardDetail &&
		(says&card != 0 || says&number != 0 && (near.previous.is != cardDetail || len(strings.Fields(f.Label)) == 1)):
		return cardNumber
	case says&code != 0:
		if isOneTimeCode(f, says) {
			return oneTime
		}
	case says&(ordinaries|question) != 0:
	case near.previous.is == password && says&repeat != 0, isRevealedPassword(f, near):
		return password
	}
	return 0
}

// isPhraseWord knows the numbered fields of a recovery phrase, which only their heading names.
func isPhraseWord(f *Field, says meaning, near neighbours) bool {
	caption := cmp.Or(f.Label, f.Nearby)
	isNumbered := strings.ContainsAny(caption, "0123456789") && (says&ordinalWord != 0 || len(caption) <= 4)
	return isNumbered && (near.previous.is == key || surroundings(f)&key != 0)
}

func isMonthAndYear(value string) bool {
	month, year, _ := strings.Cut(value, "/")
	month, year = strings.TrimSpace(month), strings.TrimSpace(year)
	return isNumber(month, 2, 2) && month >= "01" && month <= "12" && isNumber(year, 2, 4)
}

// isOneTimeCode judges a field that calls itself only a code.
func isOneTimeCode(f *Field, says meaning) bool {
	around := says | surroundings(f)
	if around&(proof|oneTime) != 0 {
		return true
	}
	isNumeric := f.InputMode == "numeric" || f.Type == "number" || f.Type == "tel"
	return says&address == 0 && (around&(signIn|user|recovery) != 0 ||
		isNumeric && f.MaxLength >= 4 && f.MaxLength <= 8 && !strings.Contains(strings.TrimRight(f.Label, ":* "), " "))
}

// isRevealedPassword reports whether a field of unknown purpose stands where a login form lacks its password.
func isRevealedPassword(f *Field, near neighbours) bool {
	if f.Form == 0 || near.are&secrets != 0 || near.before == 0 || near.before+near.after > 2 {
		return false
	}
	section := readName(f.Section).all
	return section&(signIn|user) != 0 && section&recovery == 0 &&
		(near.previous.is == account || near.previous.is == 0 && near.before == 1 && near.after == 0)
}

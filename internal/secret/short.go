package secret

import (
	"slices"
	"strings"
)

// A PIN or a card's code is too short to be remembered. It would blot out ordinary numbers on every page, and another
// site could learn it by printing all such numbers. So it is hidden only in the document that holds it.

const minShort = 3

// Short is a printed secret that is too short to be remembered, and the line of the text that it stands in.
type Short struct {
	Value string
	Line  int
}

func isShort(value string) bool {
	return len(value) >= minShort && len(value) < minValue && hasDigit(value) && !isYear(value)
}

// ShortValues lists the short values that a document's secret fields hold, alone or split between boxes.
func ShortValues(fields []Field, secret []bool) (values []string) {
	for i := range fields {
		if f := &fields[i]; secret[i] && f.Group == 0 && f.Type != "select" && isShort(f.Value) && f.holdsOwnValue() {
			values = append(values, f.Value)
		}
	}
	for from, to := range groups(fields) {
		if all := joined(fields[from:to]); isShort(all) && !slices.Contains(secret[from:to], false) {
			values = append(values, all)
		}
	}
	const most = 16 // each costs a pass over the text
	return values[:min(len(values), most)]
}

// Without removes short values from s where they stand alone, and are no part of a sum, a date or a longer number.
func (v *Vault) Without(s string, short []string) string {
	var found spans
	for _, value := range short {
		for i := 0; strings.Contains(s[i:], value); {
			from := i + strings.Index(s[i:], value)
			i = from + len(value)
			if standsAlone(s, from, i) {
				found = append(found, span{from, i})
			}
		}
	}
	return cut(s, v.echo.less(found, s))
}

func standsAlone(s string, from, to int) bool {
	before, after := strings.TrimSuffix(s[:from], " "), strings.TrimPrefix(s[to:], " ")
	return (from == 0 || !isAlnum(s[from-1])) && (to == len(s) || !isAlnum(s[to])) &&
		(before == "" || !isDigit(before[len(before)-1])) && (after == "" || !isDigit(after[0])) &&
		!isPartOfOther(s, from, to)
}

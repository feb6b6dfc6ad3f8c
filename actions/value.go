package actions

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"schai.ru/schai-host/internal/secret"
	"schai.ru/schai-host/snapshot"
)

// value is what a field is to hold: text, a list of options, or a flag. A number is taken as its text.
type value struct {
	text string
	list []string
	flag *bool
}

func (v *value) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case 't', 'f':
		return json.Unmarshal(data, &v.flag)
	case '[':
		return json.Unmarshal(data, &v.list)
	case '"', '{':
		return json.Unmarshal(data, &v.text)
	}
	v.text = string(data)
	return nil
}

func (v value) MarshalJSON() ([]byte, error) {
	switch {
	case v.flag != nil:
		return json.Marshal(v.flag)
	case v.list != nil:
		return json.Marshal(v.list)
	}
	return json.Marshal(v.text)
}

// recorded withholds the text unless its field is known to be no secret one.
func (v value) recorded(c *call) value {
	if v.flag != nil {
		return v
	}
	if !c.cleared {
		return value{text: secret.Mark}
	}
	kept := value{text: c.Scrub(v.text), list: slices.Clone(v.list)}
	for i, option := range kept.list {
		kept.list[i] = c.Scrub(option)
	}
	return kept
}

// asFlag also takes the words that a model may send for one.
func (v value) asFlag() (flag, ok bool) {
	if v.flag != nil {
		return *v.flag, true
	}
	word := snapshot.Fold(v.text)
	flag = slices.Contains([]string{"true", "да", "yes", "on", "1"}, word)
	return flag, flag || slices.Contains([]string{"false", "нет", "no", "off", "0"}, word)
}

func (v value) asOptions() []string {
	if v.list != nil {
		return v.list
	}
	return []string{v.text}
}

// matchOption finds an option by its text, or else the only one that starts with that text as whole words.
func matchOption(options []string, wanted string) int {
	wanted = snapshot.Fold(wanted)
	if i := slices.IndexFunc(options, func(option string) bool { return snapshot.Fold(option) == wanted }); i >= 0 || wanted == "" {
		return i
	}
	found := -1
	for i, option := range options {
		rest, starts := strings.CutPrefix(snapshot.Fold(option), wanted)
		if !starts || !strings.HasPrefix(rest, ", ") && !strings.HasPrefix(rest, " (") && !strings.HasPrefix(rest, " — ") {
			continue
		}
		if found >= 0 {
			return -1
		}
		found = i
	}
	return found
}

// parseMoment reads a date, a time, a month, or a date with a time, in the ISO or the Russian spelling.
func parseMoment(text string) (moment time.Time, hasDay, hasTime, ok bool) {
	text = strings.Join(strings.Fields(strings.NewReplacer("T", " ", ",", " ").Replace(text)), " ")
	for _, day := range []string{"2006-1-2", "2.1.2006", "2006-1", "1.2006", ""} {
		for _, clock := range []string{"", "15:04", "15:04:05"} {
			if moment, err := time.Parse(strings.TrimSpace(day+" "+clock), text); err == nil && text != "" {
				return moment, len(day) > len("2006-1"), clock != "", true
			}
		}
	}
	return moment, false, false, false
}

// forPicker spells a value as a native date, time, range or colour input takes it.
func forPicker(inputType, text string) (spelled string, ok bool) {
	text = strings.TrimSpace(text)
	moment, hasDay, hasTime, ok := parseMoment(text)
	clock := "15:04"
	if moment.Second() != 0 {
		clock = "15:04:05"
	}
	switch {
	case inputType == "range":
		number, ok := parseNumber(text)
		return strconv.FormatFloat(number, 'f', -1, 64), ok
	case text == "":
		return "", true
	case inputType == "date":
		return moment.Format(time.DateOnly), ok && hasDay && !hasTime
	case inputType == "month":
		return moment.Format("2006-01"), ok && moment.Year() > 0 && !hasTime
	case inputType == "time":
		return moment.Format(clock), ok && hasTime && moment.Year() == 0
	case inputType == "datetime-local":
		return moment.Format("2006-01-02T" + clock), ok && hasDay && hasTime
	case inputType == "color":
		return strings.ToLower(text), len(text) == len("#rrggbb") && text[0] == '#'
	}
	return strings.ToUpper(text), len(text) == len("2026-W10")
}

// forPattern spells a date as a text field's placeholder asks, such as ДД.ММ.ГГГГ or MM/DD/YYYY. Other text stays as it is.
func forPattern(placeholder, text string) string {
	moment, hasDay, hasTime, ok := parseMoment(text)
	layout := strings.NewReplacer("гггг", "2006", "yyyy", "2006", "jjjj", "2006", "aaaa", "2006", "____", "2006",
		"дд", "02", "dd", "02", "tt", "02", "jj", "02", "мм", "01", "mm", "01", "__.__.", "02.01.").Replace(snapshot.Fold(placeholder))
	if !ok || !hasDay || hasTime || len(layout) != len(time.DateOnly) || len(digits(layout)) != 8 || layout == snapshot.Fold(placeholder) {
		return text
	}
	return moment.Format(layout)
}

// parseNumber reads a number as people write it: with spaces between its thousands, and a comma or a point.
func parseNumber(text string) (float64, bool) {
	text = strings.ReplaceAll(strings.Join(strings.Fields(text), ""), "−", "-")
	if strings.Contains(text, ".") || strings.Count(text, ",") > 1 {
		text = strings.ReplaceAll(text, ",", "")
	}
	number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0) && !strings.ContainsAny(text, "xX_")
}

func digits(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}

// essence is what a mask leaves alone: the letters, digits and emoji.
func essence(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) || r == '+' {
			return -1
		}
		return r
	}, snapshot.Fold(text))
}

// national returns a phone number without its country's prefix, if the text is a Russian or an American one.
func national(text string) (number string, ok bool) {
	number = digits(text)
	if len(number) == 11 && strings.IndexByte("781", number[0]) >= 0 {
		number = number[1:]
	}
	return number, len(number) == 10 && essence(text) == digits(text)
}

// took reports whether a field that was given want and now holds have has taken it. A mask may change the
// punctuation, the case and a phone's prefix, and add a unit; it may not drop or change anything else.
func took(want, have string) bool {
	if snapshot.Fold(want) == snapshot.Fold(have) {
		return true
	}
	if a, hasDay, _, ok := parseMoment(want); ok && hasDay {
		if b, _, _, ok := parseMoment(have); ok {
			return a.Equal(b)
		}
	}
	if a, ok := national(want); ok {
		if b, ok := national(have); ok || strings.HasPrefix(have, "+") && len(digits(want)) == len(a) && strings.HasSuffix(digits(have), a) {
			return a == b || !ok
		}
	}
	if a, ok := parseNumber(want); ok && !strings.HasPrefix(want, "+") && (a < 1 || !strings.HasPrefix(want, "0")) && len(digits(want)) < 16 {
		amount := strings.TrimFunc(have, func(r rune) bool { return !unicode.IsDigit(r) && r != '-' && r != '−' })
		if b, ok := parseNumber(amount); ok && a == b {
			return true
		} else if strings.ContainsAny(want, ".,-") || ok && strings.ContainsAny(amount[max(len(amount)-3, 0):], ".,") {
			return false // the same digits with the point elsewhere are another number
		}
	}
	if essence(want) == "" {
		return want == "" && len(essence(have)) <= len("375") && strings.ContainsAny(have, "_+") // an empty mask
	}
	// Where there are words, a lost sign is a lost part of the text: only spacing may be added or dropped, and signs added.
	return essence(want) == essence(have) && (essence(want) == digits(want) || isSubsequence(want, have))
}

func isSubsequence(part, whole string) bool {
	whole = snapshot.Fold(whole)
	for _, r := range snapshot.Fold(part) {
		if r == ' ' || r == '-' {
			continue
		}
		_, rest, found := strings.Cut(whole, string(r))
		if !found {
			return false
		}
		whole = rest
	}
	return true
}

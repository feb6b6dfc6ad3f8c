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
	judgeNewPasswords(fields, opinions)
	judgeGroups(fields, opinions)
	judgePlaces(fields, opinions)
	secret := make([]bool, len(fields))
	for i, o := range opinions {
		secret[i] = o.is&secrets != 0
	}
	return secret
}

// judgeNewPasswords believes autocomplete="new-password" of the fields that say nothing else, unless the page shows
// that it uses the attribute only to keep the browser from filling fields in.
func judgeNewPasswords(fields []Field, opinions []opinion) {
	var silent []int
	for i := range fields {
		f, o := &fields[i], opinions[i]
		if o.inert || o.is&secrets != 0 || !strings.Contains(f.Autocomplete, "new-password") {
			continue
		}
		if o.is != 0 || f.Suggests || f.ReadOnly || f.Type == "select" || f.isMultiline() {
			return
		}
		silent = append(silent, i)
	}
	for _, i := range silent {
		opinions[i].is = password
	}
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
	if o.is&secrets != 0 && o.is != pin {
		return o
	}
	if f.Masked || f.WasPassword {
		o.is = password
		return o
	}
	shape := shapeOf(f.Value, o.is == 0)
	// A search for a random id must not close the search box. Text still removes the id from its value.
	isSearch := shape == key && f.Type == "search"
	isOtherNumber := shape == cardNumber && namesOtherNumber(f.Label)
	if shape != 0 && !isSearch && !isOtherNumber {
		o.is = shape
	}
	return o
}

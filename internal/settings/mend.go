package settings

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const quotes = `"'“”„«»‘’`

var (
	assignment   = regexp.MustCompile(`^\s*([\w.-]+)\s*(?:=|:\s)`)
	modelHeading = regexp.MustCompile(`(?i)^\s*\[*\s*(model(?:\.\w+)*)\s*\]*(\s*#.*|\s*)$`)
	comment      = regexp.MustCompile(`(?m)(?:^|[ \t])#.*`)
	number       = regexp.MustCompile(`^[\d.]+$`)
)

// An entry is a setting as the person meant it, in a file that need not be TOML: the lines from one key to the next.
// A heading, and what stands before the first key, have no key.
type entry struct{ section, key, text string }

func entriesOf(text string) []entry {
	all, section := []entry{{}}, ""
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		if heading := modelHeading.FindStringSubmatch(line); heading != nil {
			section = "[" + strings.ToLower(heading[1]) + "]"
			all, line = append(all, entry{section: section}), section+heading[2]
		} else if key := assignment.FindStringSubmatch(line); key != nil {
			all = append(all, entry{section: section, key: key[1]})
		}
		all[len(all)-1].text += line + "\n"
	}
	return all
}

// setting is the full name of the setting that the key stands for, whatever its section. It is empty if there is none.
func (e entry) setting() string {
	key := strings.ReplaceAll(strings.ToLower(e.key), "-", "_")
	for _, name := range []string{key, "model." + key} {
		if isKnown(name) {
			return name
		}
	}
	return ""
}

func (e entry) value() string {
	written := e.text[len(assignment.FindString(e.text)):]
	return strings.Trim(comment.ReplaceAllString(written, ""), quotes+" \t\n,;")
}

func (e entry) items() []string {
	return strings.FieldsFunc(e.value(), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(quotes+"[],;", r)
	})
}

func (e entry) isSound() bool { return isValid(e.section + "\n" + e.text) }

func isValid(text string) bool {
	_, failure := parse([]byte(text))
	return failure == nil
}

// mended respells the entries whose fault is one of form: quotes, brackets, commas or the section. It gives up where it
// would have to guess or to drop a value, since a lost line could open a closed site or send a key to another address.
func mended(text string) (string, bool) {
	var d Document
	var faulty []entry
	seen := map[[2]string]bool{}
	for _, e := range entriesOf(text) {
		place := [2]string{e.section, e.key}
		switch {
		case e.key == "" || e.isSound() && !seen[place]:
			d.text += e.text
			seen[place] = true
		case e.setting() == "" && number.MatchString(e.value()): // such as temperature: it names no site or service
			d.text += "# " + e.text
		default:
			faulty = append(faulty, e)
			for _, remark := range comment.FindAllString(e.text, -1) {
				d.text += strings.TrimSpace(remark) + "\n"
			}
		}
	}
	if !isValid(d.text) {
		return "", false
	}
	for _, e := range faulty {
		if !d.respell(e) {
			return "", false
		}
	}
	return d.text, isValid(d.text)
}

// respell writes an entry into the document, if it is clear what the entry means.
func (d *Document) respell(e entry) bool {
	name, value := e.setting(), e.value()
	_, taken := d.find(name)
	switch {
	case slices.Contains(lists, name):
		for _, item := range e.items() {
			if !strings.ContainsAny(item, ".:") { // a stray word may have been meant to start another setting
				return false
			}
			d.Add(name, item)
		}
	case name == "" || taken || strings.ContainsAny(value, quotes+"\n"):
		return false
	case strings.EqualFold(value, "true"), strings.EqualFold(value, "false"):
		d.Set(name, strings.EqualFold(value, "true"))
	default:
		d.Set(name, value)
	}
	return true
}

// safeguards gives a new file with all that can be read of what a broken one closes or asks about.
func safeguards(text string) string {
	var d Document
	for _, e := range entriesOf(text) {
		switch name := e.setting(); {
		case name == "closed" || name == "ask_on":
			for _, item := range e.items() {
				if doubtAbout(item) == nil && isValid(name+" = "+literal(item)) {
					d.Add(name, item)
				}
			}
		case name == "ask_before_sending" && !strings.EqualFold(e.value(), "false"):
			d.Set(name, true)
		case name == "lookup" && !strings.EqualFold(e.value(), "true"):
			d.Set(name, false)
		case name == "when_unattended" && e.value() == "refuse":
			d.Set(name, "refuse")
		}
	}
	return d.text
}

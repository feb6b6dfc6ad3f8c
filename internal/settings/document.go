package settings

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// Document is the text of a valid settings file. Its methods change one setting, named as in "model.name", and leave
// every other character where it was.
type Document struct{ text string }

type span struct{ start, end int }

func spanOf(r unstable.Range) span { return span{int(r.Offset), int(r.Offset + r.Length)} }

// statement is a section's heading, or a key with its value.
type statement struct {
	span
	key, section string
	kind         unstable.Kind // the value's, or Table for a heading
	value        int           // where the value starts
	parts        []part        // of a list or an inline table; a lone string is its own part
}

type part struct {
	span
	text string
}

func (d *Document) statements() (all []statement) {
	var parser unstable.Parser
	parser.Reset([]byte(d.text))
	section := ""
	for parser.NextExpression() {
		node := parser.Expression()
		key, at := keyOf(node)
		last := spanOf(at)
		if node.Kind != unstable.KeyValue {
			section = key + "."
			all = append(all, statement{span: last, key: key, section: section, kind: unstable.Table})
			continue
		}
		value := node.Value()
		s := statement{span: spanOf(node.Raw), key: section + key, section: section, kind: value.Kind}
		s.value = len(d.text) - len(strings.TrimLeft(d.text[last.end:], " \t="))
		if s.kind == unstable.String {
			s.parts = []part{{spanOf(value.Raw), string(value.Data)}}
		}
		for it := value.Children(); it.Next(); {
			s.parts = append(s.parts, part{spanOf(it.Node().Raw), string(it.Node().Data)})
		}
		all = append(all, s)
	}
	return all
}

func (d *Document) find(key string) (statement, bool) {
	for _, s := range d.statements() {
		if s.key == "model" && s.kind == unstable.InlineTable && within(key, "model") {
			d.unfold(s)
			return d.find(key)
		}
		if s.key == key {
			return s, true
		}
	}
	return statement{}, false
}

// unfold rewrites model = {a = 1} as model.a = 1, so that each setting has a line of its own.
func (d *Document) unfold(table statement) {
	var lines []string
	from := table.value
	for _, p := range append(table.parts, part{span: span{table.end, table.end}}) {
		for line := range strings.SplitSeq(d.text[from:p.start], "\n") {
			if _, comment, found := strings.Cut(line, "#"); found {
				lines = append(lines, "#"+comment)
			}
		}
		if from = p.end; p.end > p.start {
			lines = append(lines, "model."+d.text[p.start:p.end])
		}
	}
	d.replace(table.span, strings.Join(lines, "\n"))
}

// Set gives a key a string or a boolean.
func (d *Document) Set(key string, value any) {
	s, found := d.find(key)
	switch {
	case !found:
		d.insert(key, literal(value))
	case s.kind != unstable.String || s.parts[0].text != value:
		d.replace(span{s.value, s.end}, literal(value))
	}
}

// Unset removes a key.
func (d *Document) Unset(key string) {
	if s, found := d.find(key); found {
		d.cut(s.span)
	}
}

// Disable turns a key, or a table with all that is in it, into comments.
func (d *Document) Disable(key string) {
	d.find(key) // unfolds it
	for _, s := range slices.Backward(d.statements()) {
		if within(s.key, key) {
			lines := d.lines(s.span)
			d.replace(lines, "# "+strings.ReplaceAll(d.text[lines.start:lines.end], "\n", "\n# "))
		}
	}
}

// Add puts an item at the end of a list.
func (d *Document) Add(key, item string) {
	s, found := d.find(key)
	quoted := literal(item)
	switch {
	case !found:
		d.insert(key, "["+quoted+"]")
	case s.kind == unstable.String:
		d.replace(span{s.value, s.end}, "["+d.text[s.value:s.end]+", "+quoted+"]")
	case len(s.parts) == 0:
		d.replace(span{s.value + 1, s.value + 1}, quoted)
	default:
		last := s.parts[len(s.parts)-1]
		line := d.lines(last.span)
		indent := d.text[line.start:last.start]
		if comma := d.commaAfter(last.end); strings.TrimSpace(indent) != "" || line.end >= s.end || comma > line.end {
			d.replace(span{last.end, last.end}, ", "+quoted)
		} else if d.replace(span{line.end, line.end}, "\n"+indent+quoted+","); comma < 0 {
			d.replace(span{last.end, last.end}, ",")
		}
	}
}

// Remove takes the items that match out of a list.
func (d *Document) Remove(key string, matches func(item string) bool) {
	for {
		s, _ := d.find(key)
		i := slices.IndexFunc(s.parts, func(p part) bool { return matches(p.text) })
		if i < 0 {
			return
		}
		gone := s.parts[i].span
		switch comma := d.commaAfter(gone.end); {
		case s.kind == unstable.String:
			gone = s.span
		case comma >= 0:
			d.replace(span{comma, len(d.text) - len(strings.TrimLeft(d.text[comma+1:], " "))}, "")
		case i > 0 && strings.Trim(d.text[s.parts[i-1].end:gone.start], " ") == ",":
			gone.start = s.parts[i-1].end
		}
		d.cut(gone)
	}
}

// commaAfter finds the comma that follows a list's item, or gives -1.
func (d *Document) commaAfter(end int) int {
	rest := strings.TrimLeft(d.text[end:], " \t\n")
	for strings.HasPrefix(rest, "#") {
		_, rest, _ = strings.Cut(rest, "\n")
		rest = strings.TrimLeft(rest, " \t\n")
	}
	if !strings.HasPrefix(rest, ",") {
		return -1
	}
	return len(d.text) - len(rest)
}

// insert adds a key after the last of its own section.
func (d *Document) insert(key, value string) {
	ofModel, all := within(key, "model"), d.statements()
	for _, s := range slices.Backward(all) {
		if ofModel && (s.section == "model." || s.section == "" && within(s.key, "model")) ||
			!ofModel && s.section == "" {
			end := d.lines(s.span).end
			d.replace(span{end, end}, "\n"+strings.TrimPrefix(key, s.section)+" = "+value)
			return
		}
	}
	line := strings.TrimPrefix(key, "model.") + " = " + value + "\n"
	if !ofModel && len(all) > 0 {
		// A comment right above the first section belongs to it.
		at := d.lines(all[0].span).start
		for at > 0 && strings.HasPrefix(d.text[d.lines(span{at - 1, at - 1}).start:], "#") {
			at = d.lines(span{at - 1, at - 1}).start
		}
		d.replace(span{at, at}, line+"\n")
		return
	}
	if d.text != "" && !strings.HasSuffix(d.text, "\n") {
		d.text += "\n"
	}
	if ofModel && d.text != "" && !strings.HasSuffix(d.text, "\n\n") {
		d.text += "\n"
	}
	if ofModel {
		d.text += "[model]\n"
	}
	d.text += line
}

// lines widens a span to whole lines, less the last newline.
func (d *Document) lines(s span) span {
	rest, _, _ := strings.Cut(d.text[s.end:], "\n")
	return span{strings.LastIndexByte(d.text[:s.start], '\n') + 1, s.end + len(rest)}
}

// cut removes a span, with its line if nothing else is on it.
func (d *Document) cut(s span) {
	if line := d.lines(s); strings.TrimSpace(d.text[line.start:s.start]+d.text[s.end:line.end]) == "" {
		s = span{line.start, min(line.end+1, len(d.text))}
	}
	d.replace(s, "")
}

func (d *Document) replace(s span, text string) { d.text = d.text[:s.start] + text + d.text[s.end:] }

// literal spells a value in TOML, with the double quotes that the documentation uses wherever they need no escapes.
func literal(value any) string {
	line, _ := toml.Marshal(map[string]any{"v": value}) // a string or a boolean cannot fail
	text := strings.TrimSuffix(strings.TrimPrefix(string(line), "v = "), "\n")
	if strings.HasPrefix(text, "'") && !strings.ContainsAny(text, `"\`) {
		return `"` + text[1:len(text)-1] + `"`
	}
	return text
}

package saved

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"schai.ru/schai-host/protocol"
	"schai.ru/schai-host/snapshot"
)

// An errand that gathers a table gathers it anew at each run, and makes the same choice of its rows.

// lastGathered is how a step names the table that the run has gathered last, whatever id that has got.
const lastGathered = "last"

// withLastChoice leaves out the calls that only went on gathering, and the choices that the model tried on its way.
func withLastChoice(moves []*move) (kept []*move) {
	gathered := ""
	for i, m := range moves {
		if m.table == nil {
			kept = append(kept, m)
			continue
		}
		from, chooses := m.args["table"].(string)
		isLast := i+1 == len(moves) || moves[i+1].table == nil || moves[i+1].args["table"] == nil
		delete(m.args, "more")
		switch {
		case !chooses:
			gathered = cmp.Or(m.table.Of, m.table.ID)
		case !isLast && m.args["save"] == nil:
			continue
		case from == gathered:
			m.args["table"] = lastGathered
		default: // the table is of an earlier errand, or of a choice
			m.args = nil
		}
		m.showsTable = isLast
		kept = append(kept, m)
	}
	return kept
}

// compared finds the values in a filter such as "Price>=100; City=A|B".
var compared = regexp.MustCompile(`[=<>~|]\s*([^=<>~|;]*[^=<>~|;\s])`)

// filterSigns finds what a filter would read as its own in a value. A filter has no way to quote those.
var filterSigns = regexp.MustCompile(`[;|\n]| AND | && |^[=<>~]`)

// filtersBy reports whether a blank stands in a filter.
func (e *Errand) filtersBy(b protocol.Blank) bool {
	return slices.ContainsFunc(e.steps, func(s step) bool {
		where, _ := s.Args["where"].(string)
		return pattern(where).uses(b.Name)
	})
}

// filter makes a blank of each value in a filter that the person gave.
func (d *deriver) filter(where string) pattern {
	var marks []mark
	for _, at := range compared.FindAllStringSubmatchIndex(where, -1) {
		value := span{at[2], at[3]}
		column := strings.TrimRight(where[strings.LastIndexByte(where[:at[0]], ';')+1:at[0]], "<>!")
		if b := d.entered(value.of(where), snapshot.Element{Name: column}, false); b != nil {
			marks = append(marks, mark{value, b})
		}
	}
	return withMarks(where, marks)
}

// tableText is a table's reply without what it tells a model.
func tableText(page *snapshot.Page) string {
	lines := slices.DeleteFunc(strings.Split(page.View, "\n"), func(line string) bool {
		return strings.HasPrefix(line, "! ") || !strings.HasPrefix(line, "> ") && strings.Contains(line, "offset=")
	})
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, "> ")
	}
	return strings.Join(slices.Insert(lines, 1, page.Table.Note), "\n")
}

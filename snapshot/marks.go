package snapshot

import (
	"slices"
	"strings"
)

// struck stands on both sides of crossed-out words.
const struck = "~~"

// unmarkedText is the document's text without the marks that the collector has added, or "" if it added none. A mark
// may stand between a secret and the words that announce it, so secrets are looked for in this text too.
func (d *document) unmarkedText() string {
	isMarked := func(raw rawLine) bool { return len(raw.Items) > 0 || strings.Contains(raw.Text, struck) }
	if !slices.ContainsFunc(d.Lines, isMarked) {
		return ""
	}
	plain := document{Lines: slices.Clone(d.Lines), secret: d.secret}
	for i := range plain.Lines {
		raw := &plain.Lines[i]
		raw.Text = strings.ReplaceAll(raw.Text, struck, "")
		for _, number := range raw.Items {
			raw.Text = strings.Replace(raw.Text, number+" ", "", 1)
		}
	}
	return plain.text()
}

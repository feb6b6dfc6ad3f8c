package policy

import (
	_ "embed" // for the lists
	"iter"
	"slices"
	"strings"
)

// maxLabels is the most that a listed name may have.
const maxLabels = 5

// A list is words separated by white space, and # starts a comment. Lists are searched where they lie
// in the binary: that takes microseconds, and there is no index to build at start-up or to keep.
var (
	//go:embed lists/browser.txt
	browserPages string
	//go:embed lists/local.txt
	localNames string
)

// listed reports whether the list has the host or a domain above it.
func listed(host, list string) bool { return hasAny(list, withParents(host)) }

// withParents returns, in Unicode, the domains of up to [maxLabels] labels that the host is within.
func withParents(host string) []string {
	labels := strings.Split(host, ".")
	labels = labels[max(0, len(labels)-maxLabels):]
	names := make([]string, len(labels))
	for i := range labels {
		names[i] = inUnicode(strings.Join(labels[i:], "."))
	}
	return names
}

func hasAny(list string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return hasWord(list, name) })
}

// words yields the words of a list.
func words(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(list) {
			line, _, _ = strings.Cut(line, "#")
			for word := range strings.FieldsSeq(line) {
				if !yield(word) {
					return
				}
			}
		}
	}
}

// hasWord reports whether word stands in the list on its own, outside a comment.
func hasWord(list, word string) bool {
	for from := 0; word != ""; {
		i := strings.Index(list[from:], word)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || list[start-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			line := list[strings.LastIndexByte(list[:start], '\n')+1 : start]
			if !strings.Contains(line, "#") {
				return true
			}
		}
		from = start + 1
	}
	return false
}

// within reports whether host is the site or one of its subdomains.
func within(host, site string) bool {
	rest, ok := strings.CutSuffix(host, site)
	return ok && (rest == "" || strings.HasSuffix(rest, "."))
}

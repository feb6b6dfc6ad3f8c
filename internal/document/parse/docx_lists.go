package parse

import (
	"fmt"
	"strconv"
	"strings"
)

const listLevels = 9

// wordLists numbers paragraphs. Word does not store the numbers, and a contract refers to its clauses by them.
type wordLists struct {
	// instances are what paragraphs name. Those of one definition go on counting from one another.
	instances, definitions map[string]*node
	counts                 map[*node]*[listLevels]int
	begun                  map[*node]bool
}

func newWordLists(part *node) wordLists {
	l := wordLists{map[string]*node{}, map[string]*node{}, map[*node]*[listLevels]int{}, map[*node]bool{}}
	for _, instance := range part.all("num") {
		l.instances[instance.get("numId")] = instance
	}
	for _, definition := range part.all("abstractNum") {
		l.definitions[definition.get("abstractNumId")] = definition
		l.counts[definition] = &[listLevels]int{}
	}
	return l
}

// next returns the label of a list's next item, or "" for a paragraph that is in no list.
func (l wordLists) next(id, levelNumber *node) string {
	instance, level := l.instances[id.value()], levelNumber.number()
	definition := l.definitions[instance.at("abstractNumId").value()]
	if instance == nil || definition == nil || level < 0 || level >= listLevels {
		return ""
	}
	counts := l.counts[definition]
	override := func(level int) *node { return ofLevel(instance.all("lvlOverride"), level) }
	format := func(level int) *node {
		if own := override(level).at("lvl"); own != nil {
			return own
		}
		return ofLevel(definition.all("lvl"), level)
	}
	if restart := override(level).at("startOverride"); restart != nil && !l.begun[restart] {
		l.begun[restart], counts[level] = true, restart.number()-format(level).at("start").number()
	}
	counts[level]++
	clear(counts[level+1:])
	if format(level).at("numFmt").value() == "bullet" {
		return "•"
	}
	label := format(level).at("lvlText").value()
	for i := range level + 1 {
		if i < level && counts[i] == 0 { // a level that was skipped counts as begun
			counts[i] = 1
		}
		n := format(i).at("start").number() + counts[i] - 1
		label = strings.ReplaceAll(label, fmt.Sprint("%", i+1), spell(n, format(i).at("numFmt").value()))
	}
	return label
}

func ofLevel(levels []*node, level int) *node {
	for _, n := range levels {
		if n.get("ilvl") == strconv.Itoa(level) {
			return n
		}
	}
	return nil
}

// spell writes a number in one of Word's formats, or in digits if it knows no better.
func spell(n int, format string) string {
	spelt := strconv.Itoa(n)
	letter := func(alphabet string) {
		if letters := []rune(alphabet); n >= 1 && n <= len(letters) {
			spelt = string(letters[n-1])
		}
	}
	switch format {
	case "none":
		return ""
	case "lowerLetter", "upperLetter":
		letter("abcdefghijklmnopqrstuvwxyz")
	case "russianLower", "russianUpper":
		letter("абвгдежзиклмнопрстуфхцчшщыэюя")
	case "lowerRoman", "upperRoman":
		if n >= 1 && n < 40 {
			units := []string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}
			spelt = strings.Repeat("x", n/10) + units[n%10]
		}
	}
	if strings.Contains(strings.ToLower(format), "upper") {
		return strings.ToUpper(spelt)
	}
	return spelt
}

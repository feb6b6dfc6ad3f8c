package parse

import "slices"

// unknownPaper is a background that could not be worked out. Any colour is taken to show on it.
const unknownPaper shade = -1

// surroundings are what a run of text takes from the table and the paragraph around it.
type surroundings struct {
	paper shade
	// styles are the paragraph's and then the table's, each followed by those that it is based on.
	styles []*node
}

// shaded lays a fill over the background.
func (s surroundings) shaded(shading *node) surroundings {
	if fill, ok := hexShade(shading.get("fill")); ok {
		s.paper = fill
	}
	if pattern := shading.value(); pattern != "" && pattern != "clear" && pattern != "nil" {
		s.paper = unknownPaper
	}
	return s
}

// wordStyles tells how a paragraph or a run looks, by its own properties and the styles that it inherits.
type wordStyles struct {
	byID map[string]*node
	// normal is the style of a paragraph that names none.
	normal   string
	defaults *node
}

func newWordStyles(part *node) wordStyles {
	s := wordStyles{byID: map[string]*node{}, defaults: part.at("docDefaults", "rPrDefault")}
	for _, style := range part.all("style") {
		s.byID[style.get("styleId")] = style
		if style.get("type") == "paragraph" && style.get("default") == "1" {
			s.normal = style.get("styleId")
		}
	}
	return s
}

// lineage returns a style, and those that it is based on.
func (s wordStyles) lineage(id string) (styles []*node) {
	for style := s.byID[id]; style != nil && !slices.Contains(styles, style); {
		styles = append(styles, style)
		style = s.byID[style.at("basedOn").value()]
	}
	return styles
}

func (s wordStyles) paragraphStyles(properties *node) []*node {
	if named := properties.at("pStyle"); named != nil {
		return s.lineage(named.value())
	}
	return s.lineage(s.normal)
}

// inherited finds a property among an element's own, or else in that group of the first style that has it.
func inherited(own *node, styles []*node, group string, path ...string) *node {
	found := own.at(path...)
	for i := 0; found == nil && i < len(styles); i++ {
		found = styles[i].at(group).at(path...)
	}
	return found
}

func (s wordStyles) ofParagraph(properties *node, path ...string) *node {
	return inherited(properties, s.paragraphStyles(properties), "pPr", path...)
}

func (s wordStyles) inParagraph(properties *node, around surroundings) surroundings {
	around.styles = slices.Concat(s.paragraphStyles(properties), around.styles)
	return around.shaded(s.ofParagraph(properties, "shd"))
}

func (s wordStyles) inTable(properties *node, around surroundings) surroundings {
	around.styles = s.lineage(properties.at("tblStyle").value())
	for _, style := range around.styles {
		if style.at("tblStylePr") != nil || style.at("tcPr", "shd") != nil { // it paints some of the rows
			around.paper = unknownPaper
		}
	}
	return around.shaded(properties.at("shd"))
}

// shows reports whether a person sees a run that has those properties.
func (s wordStyles) shows(properties *node, around surroundings) bool {
	styles := slices.Concat(s.lineage(properties.at("rStyle").value()), around.styles, []*node{s.defaults})
	property := func(name string) *node { return inherited(properties, styles, "rPr", name) }
	if halfPoints := property("sz").number(); property("vanish").isOn() || halfPoints > 0 && halfPoints < 2*minPoints {
		return false
	}
	paper := around.shaded(property("shd")).paper
	switch property("highlight").value() {
	case "", "none":
	case "white":
		paper = white
	case "black":
		paper = 0
	default:
		return true
	}
	ink, isSet := hexShade(property("color").value())
	if !isSet { // Word picks a colour that shows on a fill, though not on a highlight
		return property("highlight").value() != "black"
	}
	return paper == unknownPaper || ink.showsOn(paper)
}

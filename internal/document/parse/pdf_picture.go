package parse

import (
	"image"
	"math"
	"slices"
)

// box is a part of a page's picture, in pixels from its top left corner.
type box struct{ left, right, top, bottom float64 }

func (b box) union(other box) box {
	return box{min(b.left, other.left), max(b.right, other.right), min(b.top, other.top), max(b.bottom, other.bottom)}
}

func (b box) pixels() image.Rectangle {
	return image.Rect(int(math.Floor(b.left)), int(math.Floor(b.top)), int(b.right)+1, int(b.bottom)+1)
}

// picture is a page as it is drawn. It tells which words show, and where a table's lines run, however the file has
// painted them.
type picture struct{ *image.Gray }

func (p picture) at(x, y int) shade {
	if !image.Pt(x, y).In(p.Rect) {
		return white
	}
	return shade(p.Pix[p.PixOffset(x, y)])
}

// histogram counts the pixels of each shade.
func (p picture) histogram(area image.Rectangle) (counts [white + 1]int) {
	area = area.Intersect(p.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for _, pixel := range p.Pix[p.PixOffset(area.Min.X, y):][:area.Dx()] {
			counts[pixel]++
		}
	}
	return counts
}

// paperUnder returns the commonest shade of a word's line.
func (p picture) paperUnder(w word) shade {
	line := w.union(box{w.left - 1, w.right + 1, w.baseline - 0.9*w.size, w.baseline + 0.2*w.size})
	counts := p.histogram(line.pixels())
	return shade(slices.Index(counts[:], slices.Max(counts[:])))
}

// hasInk reports whether any pixel leans from the paper towards the ink. None does where text is covered or clipped.
func (p picture) hasInk(area box, ink, paper shade) bool {
	for pixel, count := range p.histogram(area.pixels()) {
		if count > 0 && shade(pixel).distance(ink) <= paper.distance(ink)-minContrast/3 {
			return true
		}
	}
	return false
}

// showsMoreThan reports whether the page has as much on it, besides the words, as a few lines of text would make.
func (p picture) showsMoreThan(words []word) bool {
	counts := p.histogram(p.Rect)
	paper := shade(slices.Index(counts[:], slices.Max(counts[:])))
	inked, ofWords := 0, 0
	for pixel, count := range counts {
		if shade(pixel).showsOn(paper) {
			inked += count
		}
	}
	for _, w := range words {
		ofWords += w.pixels().Dx() * w.pixels().Dy()
	}
	if len(words) == 0 {
		return inked > 0
	}
	return inked > 4*ofWords && inked > len(p.Pix)/50
}

// edgeContrast is how much a table's line differs from what is beside it. A hairline is drawn faintly.
const edgeContrast = 14

// verticalRules returns where a line of words is crossed by lines that are taller than any letter.
func (p picture) verticalRules(words []word) (rules []float64) {
	const thickest = 5
	first := words[0]
	top, bottom := int(first.baseline-0.8*first.size), int(first.baseline+0.15*first.size)
	for x := 2; x < p.Rect.Max.X; x++ {
		for len(words) > 0 && float64(x) > words[0].right+1 {
			words = words[1:]
		}
		isRule := len(words) == 0 || float64(x) < words[0].left-1
		for y := top; isRule && y <= bottom; y++ {
			isRule = p.at(x-2, y)-p.at(x, y) >= edgeContrast
		}
		if isRule {
			rules = append(rules, float64(x))
			x += thickest
		}
	}
	return rules
}

// hasHorizontalRule reports whether a line, or the edge of a fill, runs through the whole width of an area.
func (p picture) hasHorizontalRule(area box) bool {
	for y := int(area.top); y <= int(area.bottom); y++ {
		isRule := area.left < area.right
		for x := int(area.left); isRule && x <= int(area.right); x++ {
			isRule = p.at(x, y).distance(p.at(x, y-2)) >= edgeContrast
		}
		if isRule {
			return true
		}
	}
	return false
}

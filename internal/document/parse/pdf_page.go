package parse

import (
	"cmp"
	"errors"
	"image"
	"math"
	"slices"
	"unicode"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/responses"

	"schai.ru/schai-host/internal/document"
)

// A page is drawn with so many pixels to a point, unless that makes its longer side more than maxPixels.
const (
	pixelsPerPoint = 1.25
	maxPixels      = 3000
)

// pdfPage gets the words of one page from PDFium, and keeps those that show when the page is drawn.
type pdfPage struct {
	pdfium.Pdfium
	page requests.Page
	text references.FPDF_TEXTPAGE
	// err is the first failure of a call, after which the results mean nothing.
	err error

	picture picture
	scale   float64
	// toPixels gives the place in the picture of a point of the page.
	toPixels func(x, y float64) (float64, float64)
}

// call returns the result of one of PDFium's functions, which is empty if that fails.
func call[P, R any](p *pdfPage, function func(*P) (*R, error), params P) R {
	result, err := function(&params)
	if err != nil {
		p.err = cmp.Or(p.err, err)
		return *new(R)
	}
	return *result
}

// readPage returns the lines of a page. A scan is a page that shows much and has next to no text.
func readPage(instance pdfium.Pdfium, which requests.FPDF_LoadPage) (_ []document.Line, isScan bool, _ error) {
	p := &pdfPage{Pdfium: instance}
	p.load(which)
	defer func() { call(p, p.FPDF_ClosePage, requests.FPDF_ClosePage{Page: *p.page.ByReference}) }()
	characters := call(p, p.GetPageTextStructured,
		requests.GetPageTextStructured{Page: p.page, Mode: requests.GetPageTextStructuredModeChars}).Chars
	p.text = call(p, p.FPDFText_LoadPage, requests.FPDFText_LoadPage{Page: p.page}).TextPage
	defer func() { call(p, p.FPDFText_ClosePage, requests.FPDFText_ClosePage{TextPage: p.text}) }()
	turns := commonTurns(characters)
	defer p.draw(turns)()
	if p.err != nil {
		return nil, false, p.err
	}
	var upright, slanted []word
	for _, w := range p.words(characters, turns) {
		if w.isSlanted {
			slanted = append(slanted, w)
		} else {
			upright = append(upright, w)
		}
	}
	lines := layOut(upright, p.picture)
	if slanted != nil { // a stamp, a watermark, or a note along the margin
		lines = append(lines, document.Line{Text: joinWords(slanted)})
	}
	const fewWords = 12 // such as a scanner's own stamp
	words := slices.Concat(upright, slanted)
	return lines, len(words) <= fewWords && p.picture.showsMoreThan(words), p.err
}

// load opens the page, with the values of its form's fields and its stamps made a part of it.
func (p *pdfPage) load(which requests.FPDF_LoadPage) {
	page := call(p, p.FPDF_LoadPage, which).Page
	p.page = requests.Page{ByReference: &page}
	flattened := call(p, p.FPDFPage_Flatten, requests.FPDFPage_Flatten{Page: p.page})
	if p.err == nil && flattened.Result == responses.FPDFPage_FlattenResultSuccess {
		call(p, p.FPDF_ClosePage, requests.FPDF_ClosePage{Page: page})
		page = call(p, p.FPDF_LoadPage, which).Page
	}
}

// turnsOf returns by how many quarters a character is turned clockwise, or -1 if it stands askew.
func turnsOf(c *responses.GetPageTextStructuredChar) int {
	const slant = 0.25 // PDFium takes an italic's slant for a turn
	quarters := c.Angle / (math.Pi / 2)
	if math.Abs(quarters-math.Round(quarters)) > slant {
		return -1
	}
	return int(math.Round(quarters)) % 4
}

func commonTurns(characters []*responses.GetPageTextStructuredChar) int {
	var counts [4]int
	for _, c := range characters {
		if turns := turnsOf(c); turns >= 0 && !isSpace(c) {
			counts[turns]++
		}
	}
	return slices.Index(counts[:], slices.Max(counts[:]))
}

func isSpace(c *responses.GetPageTextStructuredChar) bool {
	return c.Text != "" && unicode.IsSpace([]rune(c.Text)[0])
}

// draw makes a picture of the page, turned so that most of its text is upright.
func (p *pdfPage) draw(turns int) (release func()) {
	call(p, p.FPDFPage_SetRotation,
		requests.FPDFPage_SetRotation{Page: p.page, Rotate: enums.FPDF_PAGE_ROTATION((4 - turns) % 4)})
	size := call(p, p.GetPageSize, requests.GetPageSize{Page: p.page})
	p.scale = min(pixelsPerPoint, maxPixels/max(size.Width, size.Height))
	drawn := call(p, p.RenderPageInPixels, requests.RenderPageInPixels{
		Page: p.page, Width: int(size.Width*p.scale) + 1, Height: int(size.Height*p.scale) + 1,
		ImageFormat: requests.RenderImageFormatGrayscale,
	})
	gray, isGray := drawn.Result.RenderedImage.(*image.Gray)
	if !isGray {
		p.err = cmp.Or(p.err, errors.New("the page was not drawn"))
		return func() {}
	}
	p.picture = picture{gray}

	const fine, far = 100, 1000 // PDFium answers in whole pixels
	place := func(x, y float64) (float64, float64) {
		at := call(p, p.FPDF_PageToDevice, requests.FPDF_PageToDevice{
			Page: p.page, SizeX: gray.Rect.Dx() * fine, SizeY: gray.Rect.Dy() * fine, PageX: x, PageY: y,
		})
		return float64(at.DeviceX) / fine, float64(at.DeviceY) / fine
	}
	x0, y0 := place(0, 0)
	x1, y1 := place(far, 0)
	x2, y2 := place(0, far)
	p.toPixels = func(x, y float64) (float64, float64) {
		return x0 + (x*(x1-x0)+y*(x2-x0))/far, y0 + (x*(y1-y0)+y*(y2-y0))/far
	}
	return drawn.Cleanup
}

func (p *pdfPage) boxOf(c *responses.GetPageTextStructuredChar) box {
	x0, y0 := p.toPixels(c.PointPosition.Left, c.PointPosition.Top)
	x1, y1 := p.toPixels(c.PointPosition.Right, c.PointPosition.Bottom)
	return box{left: min(x0, x1), right: max(x0, x1), top: min(y0, y1), bottom: max(y0, y1)}
}

// words groups the characters, in the order in which the file has them, and leaves out what a person does not see.
func (p *pdfPage) words(characters []*responses.GetPageTextStructuredChar, turns int) (words []word) {
	var w word
	var ink responses.FPDFText_GetFillColor
	first, afterSpace := 0, false
	finish := func() {
		if w.text != "" && p.shows(w, first, ink) {
			w.order = len(words)
			words = append(words, w)
		}
		w = word{}
	}
	for i, c := range characters {
		if isSpace(c) {
			finish()
			afterSpace = true
			continue
		}
		letter := spelling(c.Text)
		if letter == "" {
			continue
		}
		at := p.boxOf(c)
		colour := call(p, p.FPDFText_GetFillColor, requests.FPDFText_GetFillColor{TextPage: p.text, Index: i})
		if colour.Index = 0; colour != ink || !w.isSlanted && !w.goesOnAt(at) {
			finish()
		}
		if w.text == "" {
			w, first, ink = p.startWord(i, at), i, colour
			w.afterSpace, w.isSlanted, afterSpace = afterSpace, turnsOf(c) != turns, false
		}
		w.text, w.box = w.text+letter, w.union(at)
	}
	finish()
	return words
}

// spelling drops a character that has no meaning outside its font.
func spelling(character string) string {
	const hyphenAtLineEnd = "\x02"
	switch {
	case character == hyphenAtLineEnd, character == "\uFFFE":
		return "-"
	case character == "", unicode.In([]rune(character)[0], unicode.Cc, unicode.Co):
		return ""
	}
	return character
}

func (p *pdfPage) startWord(index int, at box) word {
	origin := call(p, p.FPDFText_GetCharOrigin, requests.FPDFText_GetCharOrigin{TextPage: p.text, Index: index})
	font := call(p, p.FPDFText_GetFontSize, requests.FPDFText_GetFontSize{TextPage: p.text, Index: index})
	m := call(p, p.FPDFText_GetMatrix, requests.FPDFText_GetMatrix{TextPage: p.text, Index: index}).Matrix
	_, baseline := p.toPixels(origin.X, origin.Y)
	size := math.Abs(font.FontSize) * math.Hypot(float64(m.C), float64(m.D)) * p.scale
	// A font that is made of drawings may state any size.
	return word{box: at, baseline: baseline, size: max(size, min(at.bottom-at.top, at.right-at.left))}
}

// shows reports whether a person sees a word, whose first character has that index.
func (p *pdfPage) shows(w word, index int, fill responses.FPDFText_GetFillColor) bool {
	if w.size < minPoints*p.scale || !w.pixels().Overlaps(p.picture.Rect) {
		return false
	}
	object := call(p, p.FPDFText_GetTextObject, requests.FPDFText_GetTextObject{TextPage: p.text, Index: index})
	mode := call(p, p.FPDFTextObj_GetTextRenderMode,
		requests.FPDFTextObj_GetTextRenderMode{PageObject: object.TextObject})
	switch mode.TextRenderMode {
	case enums.FPDF_TEXTRENDERMODE_INVISIBLE, enums.FPDF_TEXTRENDERMODE_CLIP:
		return false
	case enums.FPDF_TEXTRENDERMODE_STROKE, enums.FPDF_TEXTRENDERMODE_STROKE_CLIP:
		fill = responses.FPDFText_GetFillColor(
			call(p, p.FPDFText_GetStrokeColor, requests.FPDFText_GetStrokeColor{TextPage: p.text, Index: index}))
	}
	paper := p.picture.paperUnder(w)
	ink := paper + (shadeOf(fill.R, fill.G, fill.B)-paper)*shade(fill.A)/255
	return ink.showsOn(paper) && (p.picture.hasInk(w.box, ink, paper) || p.lacksGlyphs(w, object.TextObject))
}

// lacksGlyphs reports whether a word needs a font of the person's system. Our PDFium has only Latin ones.
func (p *pdfPage) lacksGlyphs(w word, object references.FPDF_PAGEOBJECT) bool {
	if !slices.ContainsFunc([]rune(w.text), func(r rune) bool { return r > unicode.MaxLatin1 }) {
		return false
	}
	font := call(p, p.FPDFTextObj_GetFont, requests.FPDFTextObj_GetFont{PageObject: object})
	return !call(p, p.FPDFFont_GetIsEmbedded, requests.FPDFFont_GetIsEmbedded{Font: font.Font}).IsEmbedded
}

package actions

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"strings"
	"time"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/internal/timeout"
	"schai.ru/schai-host/snapshot"
)

// maxTrouble is how many characters of an error's message are kept.
const maxTrouble = 400

// coverColour is one that no page is likely to have, so that a cover is not taken for a part of it.
var coverColour = color.RGBA{R: 255, B: 255, A: 255}

// Trouble is a request that has failed, or an error of the page's scripts. It holds no secret.
type Trouble struct {
	// At is when it last happened, and Times how often it has.
	At    time.Time `json:"-"`
	Times int       `json:"times"`
	// Kind is "request" or "error".
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// Troubles lists the latest ones, if [Config.Diagnoses] is set.
func (e *Executor) Troubles() (troubles []Trouble) {
	for _, t := range e.browser.Troubles() {
		address := e.reader.ScrubURL(t.URL)
		if t.Rule != "" {
			address += " (" + string(t.Rule) + ")"
		}
		message := strings.Join(strings.Fields(e.reader.Scrub(text.CleanLines(t.Text))), " ")
		if t.IsCut {
			message = withoutLastWord(message) + "…"
		}
		message = text.Shorten(message, maxTrouble)
		trouble := Trouble{At: t.At, Times: t.Times, Kind: "error", Text: message}
		switch {
		case t.Method != "":
			trouble.Kind = "request"
			trouble.Text = fmt.Sprintf("%s %s → %s", e.reader.ScrubTitle(t.Method), address, message)
		case t.URL != "":
			trouble.Text += fmt.Sprintf(" (%s:%d)", address, t.Line)
		}
		troubles = append(troubles, trouble)
	}
	return troubles
}

// withoutLastWord is for a text that was cut before redaction: half of a secret is not known for one.
func withoutLastWord(message string) string {
	const longestWord = 200
	end := max(strings.LastIndexByte(message, ' '), len(message)-longestWord, 0)
	return strings.ToValidUTF8(message[:end], "")
}

// Screenshot is a PNG of the errand's tab with the secrets painted over. It is for the person: a picture holds more
// than redaction can see, so no tool returns one. It must not overlap with [Executor.Run].
func (e *Executor) Screenshot(ctx context.Context, language string) ([]byte, *Error) {
	ctx, cancel := context.WithTimeout(ctx, timeout.Call)
	defer cancel()
	picture, err := e.screenshot(ctx, lang.Lang(language))
	if err != nil {
		return nil, explain(err, lang.Lang(language))
	}
	return picture, nil
}

func (e *Executor) screenshot(ctx context.Context, l lang.Lang) ([]byte, error) {
	visit, err := e.browser.Visit(ctx, tab.Intent{Lang: l, KeepsFile: true})
	defer visit.End()
	if err != nil {
		return nil, err
	}
	// The page does not stand still for the picture, so one is kept only if the secrets have not moved meanwhile.
	const tries = 4
	before, _, err := e.reader.Covers(visit)
	for try := 0; err == nil && try < tries; try++ {
		var shot []byte
		if shot, err = visit.Screenshot(); err != nil {
			break
		}
		after, width, unread := e.reader.Covers(visit)
		if unread == nil && slices.Equal(before, after) {
			return painted(shot, after, width)
		}
		before, err = after, unread
	}
	if err == nil || errors.Is(err, snapshot.ErrZoomed) {
		err = errorf(l, NotActionable, "Секреты на странице не закрыть: она движется или увеличена.",
			"The page's secrets cannot be covered: it is moving, or magnified.")
	}
	return nil, err
}

// painted covers some boxes in a PNG of a screen that is so many CSS pixels wide.
func painted(shot []byte, covers []snapshot.Box, width float64) ([]byte, error) {
	decoded, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Bounds(), decoded, image.Point{}, draw.Src)
	scale := float64(picture.Bounds().Dx()) / width
	pixel := func(at float64) int { return int(math.Round(at * scale)) }
	for _, b := range covers {
		const overhang = 2 // of letters beyond their boxes
		if b.Right > b.Left && b.Bottom > b.Top {
			area := image.Rect(pixel(b.Left), pixel(b.Top), pixel(b.Right), pixel(b.Bottom)).Inset(-overhang)
			draw.Draw(picture, area, image.NewUniform(coverColour), image.Point{}, draw.Src)
		}
	}
	var encoded bytes.Buffer
	err = png.Encode(&encoded, picture)
	return encoded.Bytes(), err
}

package fill_test

import (
	"fmt"
	"math"
	"testing"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
)

var sliderFacts = page.Facts{Kind: page.SliderKind, Min: "0", Max: "1000"}

// thumb goes from 0 to 1000 on a track that seems to be 200 pixels long.
type thumb struct {
	at, step   float64
	more, less string  // the keys that move it
	perPixel   float64 // how far the pointer really moves it
	floor      *thumb  // it cannot go below this one
	ceiling    *thumb  // nor above this
}

func (w *thumb) content() page.Content { return page.Content{Value: fmt.Sprint(w.at)} }

func (*thumb) focus(bool) {}

func (w *thumb) move(by float64) {
	w.at = min(max(math.Round((w.at+by)/w.step)*w.step, 0), 1000)
	if w.floor != nil {
		w.at = max(w.at, w.floor.at)
	}
	if w.ceiling != nil {
		w.at = min(w.at, w.ceiling.at)
	}
}

func (w *thumb) press(key input.Key) {
	w.move(map[string]float64{w.more: w.step, w.less: -w.step}[key.Name()])
}

func (w *thumb) drag(across float64) { w.move(across * w.perPixel) }

func (*thumb) answer(page.Name, any) any { return page.Track{Across: 200} }

func TestASliderComesToItsValue(t *testing.T) {
	for name, c := range map[string]struct {
		thumb  thumb
		want   float64
		inputs int
	}{
		"a few keys":      {thumb{at: 500, step: 10, more: "ArrowUp", less: "ArrowDown"}, 450, 5},
		"sideways keys":   {thumb{at: 500, step: 10, more: "ArrowRight", less: "ArrowLeft"}, 530, 4},
		"a drag":          {thumb{step: 1, more: "ArrowUp", less: "ArrowDown", perPixel: 5}, 801, 2},
		"a shorter track": {thumb{step: 1, perPixel: 6}, 600, 4},
		"keys alone":      {thumb{step: 1, more: "ArrowUp", less: "ArrowDown"}, 200, 203},
	} {
		t.Run(name, func(t *testing.T) {
			f, w := &fakeTab{t: t}, &c.thumb
			mustFill(t, f, f.add(w, sliderFacts), text(fmt.Sprint(c.want)))
			wantEqual(t, "the value", w.at, c.want)
			if len(f.inputs) > c.inputs {
				t.Errorf("%d inputs, want %d at most", len(f.inputs), c.inputs)
			}
		})
	}
}

func TestAValueBetweenTwoStepsIsNoSuccess(t *testing.T) {
	f, w := &fakeTab{t: t}, &thumb{step: 100, more: "ArrowUp", less: "ArrowDown", perPixel: 5}
	wantBadValue(t, f.fill(f.add(w, sliderFacts), text("230")), `it holds "200"`)
}

func TestOneThumbMakesWayForTheOther(t *testing.T) {
	f := &fakeTab{t: t}
	low, high := &thumb{at: 100, step: 100, perPixel: 5}, &thumb{at: 200, step: 100, perPixel: 5}
	low.ceiling, high.floor = high, low
	from, to := f.add(low, sliderFacts), f.add(high, sliderFacts)
	from.Partner, to.Partner = &page.Partner{ID: to.ID}, &page.Partner{ID: from.ID, First: true}
	if err := formOf(t, f, []*target.Element{from, to}, text("600"), text("900")).Enter(); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "the range", []float64{low.at, high.at}, []float64{600, 900})
}

package fill

import (
	"cmp"
	"math"
	"slices"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/values"
)

const (
	// fewKeys is as far as a slider is moved by keys at once.
	fewKeys = 30
	// manyKeys is as far as keys take one that the pointer does not move.
	manyKeys = 700
	// maxKeyRuns is how many runs of arrow keys are tried.
	maxKeyRuns = 8
	// maxDrags is how often a thumb is taken hold of, each time to come nearer.
	maxDrags = 6
)

// slider drives a custom slider.
type slider struct {
	widget
	at, want float64
	step     float64 // of an arrow key, once it is known
}

// slide moves a custom slider with the arrow keys, and with the pointer where those are too slow or too coarse.
func slide(w widget) (expectation, error) {
	s := &slider{widget: w}
	s.want, _ = values.ParseNumber(w.text)
	_, err := s.measure()
	if err == nil && !s.hasArrived() {
		err = s.byKeys(fewKeys)
	}
	if err == nil && !s.hasArrived() {
		err = s.byPointer()
	}
	if err == nil && !s.hasArrived() {
		err = s.byKeys(manyKeys)
	}
	return hasNumber(s.want), err
}

func hasNumber(want float64) expectation {
	return expectation{isMet: func(now page.Content) bool {
		at, _ := values.ParseNumber(now.Value)
		return isNear(at, want)
	}}
}

func isNear(at, want float64) bool { return math.Abs(at-want) <= 1e-9*max(math.Abs(want), 1) }

func (s *slider) hasArrived() bool { return isNear(s.at, s.want) }

// measure returns how far the value has moved since it was last measured.
func (s *slider) measure() (moved float64, err error) {
	now, err := s.content()
	if err != nil || now == nil {
		return 0, err
	}
	from := s.at
	s.at, _ = values.ParseNumber(now.Value)
	return s.at - from, nil
}

// byKeys presses one arrow key to learn its step, and then as many as that takes, if they are no more than most.
func (s *slider) byKeys(most int) error {
	if err := s.Approach(s.Element); err != nil {
		return err
	}
	arrows := []struct{ more, less string }{{"ArrowUp", "ArrowDown"}, {"ArrowRight", "ArrowLeft"}}
	for run := 0; run < maxKeyRuns && !s.hasArrived() && len(arrows) > 0; run++ {
		left, presses := s.want-s.at, 1
		if s.step != 0 {
			presses = int(math.Round(math.Abs(left) / s.step))
		}
		state, err := s.Focus(s.Page, page.FocusParams{})
		if err != nil || !state.Focused || presses == 0 || presses > most {
			return err
		}
		arrow := arrows[0].more
		if left < 0 {
			arrow = arrows[0].less
		}
		if err := s.TypeKeys(s.Element, slices.Repeat([]input.Key{input.MustKey(arrow)}, presses), false); err != nil {
			return err
		}
		moved, err := s.measure()
		if err != nil {
			return err
		}
		s.step = math.Abs(moved) / float64(presses)
		if moved*left <= 0 { // these arrows do nothing, or lead away
			arrows, s.step = arrows[1:], 0
		}
	}
	return nil
}

// byPointer drags the thumb as far as the track's length suggests, and corrects that by where it came to.
func (s *slider) byPointer() error {
	low, _ := values.ParseNumber(s.Min)
	high, known := values.ParseNumber(s.Max)
	track, err := page.MeasureTrack.Call(s.Page, s.Frame, s.ID)
	if err != nil || !known || high <= low {
		return err
	}
	span, thumb := high-low, *s.Element
	for turn := 0; turn < maxDrags && !s.hasArrived() && (turn == 0 || !s.isKeysAway()); turn++ {
		share := (s.want - s.at) / span
		thumb.At = thumbOn(track, 100*(s.at-low)/(high-low))
		if err := s.Slide(&thumb, share*track.Across, share*track.Down); err != nil {
			return err
		}
		thumb.Exact = false // the number beside it has changed
		if err := s.rest(); err != nil {
			return err
		}
		moved, err := s.measure()
		if err != nil || moved == 0 && turn > 1 {
			return err
		}
		if moved/share > 0 && math.Abs(share) > 0.05 {
			span = moved / share
		} else if moved == 0 {
			span /= 2
		}
	}
	return nil
}

// thumbOn returns where to take hold of a slider that stands at so many percent, or nil if the element is the thumb.
func thumbOn(track page.Track, percent float64) []float64 {
	switch {
	case !track.Whole:
		return nil
	case track.Down == 0:
		return []float64{percent, 50}
	}
	return []float64{50, 100 - percent}
}

// isKeysAway reports whether a few whole steps of the keys lead to the value.
func (s *slider) isKeysAway() bool {
	steps := math.Abs(s.want-s.at) / s.step
	return s.step > 0 && steps <= fewKeys && math.Abs(steps-math.Round(steps)) < 1e-6
}

// slideToWords steps a slider each way until it says the value. One that never does is put back.
func slideToWords(w widget) (expectation, error) {
	want := expectation{isMet: func(now page.Content) bool { return values.Same(w.text, w.Scrub(now.Spoken)) }}
	if err := w.Approach(w.Element); err != nil {
		return want, err
	}
	w.Exact = false // the words beside it change
	var said []string
	now, err := w.content()
	if err != nil || now == nil {
		return want, cmp.Or(err, w.Blocked(page.Gone))
	}
	start := now.Value
	isWanted := func(at page.Content) bool {
		if words := w.Scrub(at.Spoken); !slices.Contains(said, words) {
			said = append(said, words)
		}
		return want.isMet(at)
	}
	for _, arrow := range []string{"ArrowRight", "ArrowLeft"} {
		if now, err = w.stepUntil(arrow, *now, isWanted); err != nil {
			return want, err
		}
		if !want.isMet(*now) {
			if now, err = w.stepUntil(oppositeOf[arrow], *now, hasValue(start).isMet); err != nil {
				return want, err
			}
			continue
		}
		if w.Kind == page.PickerKind { // the page may wait for the pointer's release
			err = w.SetNative(w.Element, now.Value, nil)
		}
		return want, err
	}
	return want, w.noSuchOption(w.text, said)
}

var oppositeOf = map[string]string{"ArrowRight": "ArrowLeft", "ArrowLeft": "ArrowRight"}

// stepUntil presses an arrow until a slider is where it should be, or moves no more. It returns where that is.
func (w widget) stepUntil(arrow string, at page.Content, isThere func(page.Content) bool) (*page.Content, error) {
	for range fewKeys {
		if isThere(at) {
			break
		}
		if state, err := w.Focus(w.Page, page.FocusParams{}); err != nil || !state.Focused {
			return nil, cmp.Or(err, w.Blocked(target.Unfocused))
		}
		if err := w.TypeKeys(w.Element, []input.Key{input.MustKey(arrow)}, false); err != nil {
			return nil, err
		}
		now, err := w.FinishTyping(w.Element)
		if err != nil || now == nil {
			return nil, cmp.Or(err, w.Blocked(page.Gone))
		}
		if now.Value == at.Value {
			break
		}
		at = *now
	}
	return &at, nil
}

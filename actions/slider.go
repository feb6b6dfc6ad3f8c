package actions

import (
	"math"
	"slices"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/values"
)

const (
	// fewKeys is as far as a slider is moved by keys at once, and manyKeys as far as they take one that the pointer does not move.
	fewKeys, manyKeys = 30, 700
	// maxDrags is how often a thumb is taken hold of, each time to come nearer.
	maxDrags = 6
)

// slider is a custom one, on its way to a value.
type slider struct {
	*call
	e        *entry
	at, want float64
	step     float64 // of an arrow key, once it is known
}

// slide moves a custom slider with the arrow keys, and with the pointer where those are too slow or too coarse.
func (c *call) slide(e *entry) error {
	s := &slider{call: c, e: e}
	s.want, _ = values.ParseNumber(e.text)
	if _, err := s.read(); err != nil {
		return err
	}
	for _, move := range []func() error{func() error { return s.byKeys(fewKeys) }, s.byPointer, func() error { return s.byKeys(manyKeys) }} {
		if s.arrived() {
			break
		}
		if err := move(); err != nil {
			return err
		}
	}
	e.holds = func(now content) bool {
		s.at, _ = values.ParseNumber(now.Value)
		return s.arrived()
	}
	return nil
}

func (s *slider) arrived() bool { return math.Abs(s.at-s.want) <= 1e-9*max(math.Abs(s.want), 1) }

// read returns how far the value has moved since it was last read.
func (s *slider) read() (moved float64, err error) {
	now, err := s.contentOf(s.e)
	if err != nil || now == nil {
		return 0, err
	}
	from := s.at
	s.at, _ = values.ParseNumber(now.Value)
	return s.at - from, nil
}

// byKeys presses one arrow key to learn its step, and then as many as that takes, if they are no more than most.
func (s *slider) byKeys(most int) error {
	if err := s.approach(s.e.target); err != nil {
		return err
	}
	ways := [][2]string{{"ArrowUp", "ArrowDown"}, {"ArrowRight", "ArrowLeft"}}
	for turn := 0; turn < 8 && !s.arrived() && len(ways) > 0; turn++ {
		presses := 1
		if s.step != 0 {
			presses = int(math.Round(math.Abs(s.want-s.at) / s.step))
		}
		state, err := s.focus(s.e.target, focusing{})
		if err != nil || !state.Focused || presses == 0 || presses > most {
			return err
		}
		key := input.MustKey(ways[0][count(s.want < s.at)])
		if err := s.commit(keys{s.e.target, slices.Repeat([]input.Key{key}, presses), false}); err != nil {
			return err
		}
		towards := s.want - s.at
		moved, err := s.read()
		if err != nil {
			return err
		}
		if s.step = math.Abs(moved) / float64(presses); moved*towards <= 0 {
			ways, s.step = ways[1:], 0
		}
	}
	return nil
}

// byPointer drags the thumb as far as the track's length suggests, and corrects that by where it came to.
func (s *slider) byPointer() error {
	low, _ := values.ParseNumber(s.e.Min)
	high, known := values.ParseNumber(s.e.Max)
	track, err := page.MeasureTrack.Call(s.visit, s.e.Frame, s.e.ID)
	if err != nil || !known || high <= low {
		return err
	}
	span, thumb := high-low, *s.e.target
	for turn := 0; turn < maxDrags && !s.arrived() && (turn == 0 || !s.isKeysAway()); turn++ {
		share := (s.want - s.at) / span
		if percent := 100 * (s.at - low) / (high - low); track.Whole && track.Down == 0 {
			thumb.at = []float64{percent, 50}
		} else if track.Whole {
			thumb.at = []float64{50, 100 - percent}
		}
		if err := then(s.commit(slide{&thumb, share * track.Across, share * track.Down}), s.rest); err != nil {
			return err
		}
		moved, err := s.read()
		if err != nil || moved == 0 && turn > 1 {
			return err
		}
		if thumb.part = true; moved/share > 0 && math.Abs(share) > 0.05 {
			span = moved / share
		} else if moved == 0 {
			span /= 2
		}
	}
	return nil
}

// isKeysAway reports whether a few whole steps of the keys lead to the value.
func (s *slider) isKeysAway() bool {
	steps := math.Abs(s.want-s.at) / s.step
	return s.step > 0 && steps <= fewKeys && math.Abs(steps-math.Round(steps)) < 1e-6
}

package lab

import (
	"downhill/core/palette"
	"downhill/core/scene"
)

// ball is the run of one racer from one start.
type ball struct {
	*run
	start, racer int
}

// selected returns the ball that arrows and numbers are shown for, or nil.
func (l *Lab) selected() *ball {
	if len(l.balls) == 0 {
		return nil
	}
	return l.balls[l.start*len(l.racers)+l.racer]
}

// race returns the balls from the selected start.
func (l *Lab) race() []*ball {
	if len(l.balls) == 0 {
		return nil
	}
	return l.balls[l.start*len(l.racers):][:len(l.racers)]
}

// racerColour counts from the far end of the palette, so that it is seldom also a minimum's.
func racerColour(racer int) palette.Colour { return palette.Mark([]int{6, 4, 8, 9, 3, 7, 5, 2}[racer]) }

// trailColour tells racers apart in a race, and minima otherwise.
func (l *Lab) trailColour(b *ball) palette.Colour {
	if len(l.racers) > 1 {
		return racerColour(b.racer)
	}
	return b.colour
}

// drop adds a start, in place of the oldest if there are too many, and sets its balls rolling.
func (l *Lab) drop(point []float64) error {
	if l.scene.Still && len(l.scene.Starts) > 0 {
		return l.moveStart(l.start, point)
	}
	full := len(l.scene.Starts) == scene.MaxStarts
	err := l.edit(func(s *scene.Scene) {
		if full {
			s.Starts = s.Starts[1:]
		}
		s.Starts = append(s.Starts, l.subject.named(point))
	})
	if err == nil {
		l.start = len(l.scene.Starts) - 1
		l.release(l.start)
	}
	return err
}

// moveStart shows the whole new path at once.
func (l *Lab) moveStart(start int, point []float64) error {
	if start < 0 || start >= len(l.scene.Starts) {
		return nil
	}
	l.start = start
	err := l.edit(func(s *scene.Scene) { s.Starts[start] = l.subject.named(point) })
	l.finish()
	return err
}

package play

import (
	"errors"
	"iter"
	"time"

	"downhill/core/words"
	"downhill/game/golf"
	"downhill/game/golf/replay"
)

// loading runs the solver a little in each frame.
type loading struct {
	*Game
	wanted replay.Replay
	resume func() (float64, bool)
	stop   func()
	done   float64
	course *golf.Course
	err    error
}

// load opens a level. Its moves, if it has any, are a rival's.
func (g *Game) load(wanted replay.Replay) {
	l := &loading{Game: g, wanted: wanted}
	l.resume, l.stop = iter.Pull(func(yield func(float64) bool) {
		began := time.Now()
		l.course, l.err = wanted.Prepare(func(done float64) error {
			if time.Since(began) > 80*time.Millisecond {
				if !yield(done) {
					return errors.New("abandoned")
				}
				began = time.Now()
			}
			return nil
		})
	})
	g.show(l, "")
	l.advance(0) // a level of the tour is ready at once
}

func (l *loading) advance(float64) bool {
	var busy bool
	if l.done, busy = l.resume(); busy {
		return true
	}
	var rival *golf.Round
	if l.err == nil && len(l.wanted.Moves) > 0 {
		rival, l.err = l.course.Replay(l.wanted.Moves)
	}
	if l.err != nil {
		l.showTitle()
		l.Tell(words.Say("%v", l.err))
	} else {
		l.begin(l.wanted.Level, l.course, rival)
	}
	return true
}

func (l *loading) compose(c *canvas) {
	c.box(rect{0, 0, c.width, c.height}.grown(4), 1, night)
	c.fitted(l.wanted.Title().String(), heading, c.width/2, c.height/2-40, 0.5, c.width-24, paper)
	c.text(words.Say("Working out par…").String(), body, c.width/2, c.height/2-6, 0.5, muted)
	bar := rect{c.width/2 - 100, c.height/2 + 18, 200, 8}
	c.box(bar, 4, slate)
	bar.w = max(bar.w*min(l.done, 1), 8)
	c.box(bar, 4, amber)
	c.iconButton("back", xy{X: 28, Y: 28}, back, words.Say("Back"), l.showTitle)
}

func (l *loading) key(name string) {
	if name == "Escape" {
		l.showTitle()
	}
}

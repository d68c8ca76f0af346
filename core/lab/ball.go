package lab

import (
	"fmt"
	"math"

	"downhill/core/basin"
	"downhill/core/descent"
	"downhill/core/palette"
	"downhill/core/scene"
)

// run is a finished descent, ready to be shown. It is never altered.
type run struct {
	descent.Result
	key    string
	serial int64
	costs  []float64
	places []float32 // u, v and height at every step
	pit    int       // the minimum that it reached, or -1
}

// ball is the run of one racer from one start.
type ball struct {
	*run
	start, racer int
}

func (r *run) steps() int { return r.Path.Steps }

func (r *run) at(step int) []float64 { return r.Path.Row(step)[:len(r.Params)] }

// roll runs every ball of a scene, apart from those that it finds among the old ones.
func (sub *subject) roll(s scene.Scene, racers []*racer, old []*ball) ([]*ball, error) {
	known := make(map[string]*run, len(old))
	for _, b := range old {
		known[b.key] = b.run
	}
	var balls []*ball
	for i, start := range s.Starts {
		point, err := sub.point(start)
		if err != nil {
			return nil, err
		}
		for j, r := range racers {
			key := fmt.Sprint(r.key, point)
			if known[key] == nil {
				known[key] = sub.descend(r, point, key)
			}
			balls = append(balls, &ball{known[key], i, j})
		}
	}
	return balls, nil
}

func (sub *subject) descend(r *racer, start []float64, key string) *run {
	options := sub.options(r)
	options.KeepMemory = true
	result, _ := r.Run(start, r.method, options) // only a pulse can make it fail
	rows := result.Path.Rows()
	done := &run{result, key, serials.Add(1), sub.problem.Costs(rows...), make([]float32, 0, 3*len(rows)), -1}
	for i, row := range rows {
		const farOff = 1e15 // so that it fits a float32
		u, v := sub.plane.Place(row)
		height := min(max(sub.field.Scale.Height(done.costs[i]), -0.5), 1.3)
		if math.IsNaN(height) {
			height = 0
		}
		done.places = append(done.places, float32(min(max(u, -farOff), farOff)), float32(min(max(v, -farOff), farOff)), float32(height))
	}
	if result.Status == descent.Converged {
		if done.pit = sub.pitNear(result.Params, basin.Near); done.pit < 0 {
			done.pit = sub.number(descent.Pit{At: result.Params, Cost: result.Cost})
		}
	}
	return done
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

// colour is that of the ball's minimum.
func (b *ball) colour() palette.Colour {
	if b.pit < 0 {
		return palette.Unsettled
	}
	return palette.Mark(b.pit)
}

// racerColour counts from the far end of the palette, so that it is seldom also a minimum's.
func racerColour(racer int) palette.Colour { return palette.Mark([]int{6, 3, 4, 7, 9, 8, 5, 2}[racer]) }

// trailColour tells racers apart in a race, and minima otherwise.
func (l *Lab) trailColour(b *ball) palette.Colour {
	if len(l.racers) > 1 {
		return racerColour(b.racer)
	}
	return b.colour()
}

// drop adds a start, in place of the oldest if there are too many, and sets its balls rolling.
func (l *Lab) drop(point []float64) error {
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

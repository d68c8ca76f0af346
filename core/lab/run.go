package lab

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"downhill/core/basin"
	"downhill/core/descent"
	"downhill/core/fit"
	"downhill/core/palette"
	"downhill/core/scene"
	"downhill/core/words"
)

// run is a descent, ready to be shown. It is never altered.
type run struct {
	fit.Run
	key         string
	serial      int64
	pending     bool // it is only a start so far, and a job is working it out
	costs       []float64
	extremes    []float64 // see extremesOf
	sampled     bool      // those are a stand-in's
	curves      fit.Curves
	heldOutCost float64   // the validation loss at its end
	places      []float32 // u, v and height at every step
	pit         int       // the minimum that it reached, or -1
	colour      palette.Colour
}

func (r *run) steps() int { return r.Path.Steps }

func (r *run) at(step int) []float64 { return r.Path.Row(step)[:len(r.Params)] }

// patience is how long an edit waits for its runs. Those not done by then go on in the background.
const patience = 200 * time.Millisecond

var errSlow = errors.New("the run takes too long to wait for")

// impatient ends work with errSlow once patience has run out.
func impatient(pulse descent.Pulse) descent.Pulse {
	deadline := time.Now().Add(patience)
	return func(done float64) error {
		if time.Now().After(deadline) {
			return errSlow
		}
		return pulse.Beat(done)
	}
}

func (l *Lab) knownRuns() map[string]*run {
	known := map[string]*run{}
	for _, b := range l.balls {
		known[b.key] = b.run
	}
	if whole := l.sitting.hidden; whole != nil {
		known[whole.key] = whole
	}
	for _, finished := range l.findings.runs {
		known[finished.key] = finished
	}
	return known
}

// roll runs every ball of a scene that is not known already.
func (sub *subject) roll(s scene.Scene, racers []*racer, known map[string]*run) ([]*ball, error) {
	hurried := impatient(nil)
	var balls []*ball
	for i, start := range s.Starts {
		point, err := sub.point(start)
		if err != nil {
			return nil, err
		}
		for j, r := range racers {
			key := fmt.Sprint(r.key, point, s.Still)
			if known[key] == nil && s.Still {
				known[key] = sub.resting(r, point, key)
			} else if known[key] == nil {
				if known[key], err = sub.descend("edit", r, point, key, hurried); errors.Is(err, errSlow) {
					known[key] = sub.pending(r, point, key)
				} else if err != nil {
					return nil, err
				}
			}
			balls = append(balls, &ball{known[key], i, j})
		}
	}
	return balls, nil
}

func (sub *subject) descend(job string, r *racer, start []float64, key string, pulse descent.Pulse) (*run, error) {
	if err := pulse(0); err != nil {
		return nil, err
	}
	options := sub.options(r)
	options.KeepMemory, options.Pulse = true, pulse
	result, err := sub.train(job, r, start, r.method, options)
	if err != nil {
		return nil, err
	}
	done := sub.prepare(result, key)
	if sub.fit != nil && sub.fit.Validation != nil {
		own := sub.fitFor(job)
		most := min(max(mostRowsCosted/sub.fit.Data.Rows, 10), 300)
		if err := own.Watched(pulse, func() {
			done.curves, done.heldOutCost = own.Curves(result.Path, most), own.LossOn(own.Validation).Costs(result.Params)[0]
		}); err != nil {
			return nil, err
		}
	}
	return done, nil
}

func (sub *subject) pending(r *racer, start []float64, key string) *run {
	state := append(slices.Clone(start), make([]float64, len(r.Update.State)-len(start))...)
	waiting := sub.prepare(fit.Run{Result: descent.Result{Params: start, Path: descent.Path{Values: state, Width: len(state), Stride: 1}}}, key)
	waiting.pending = true
	return waiting
}

// resting is the run of a ball that stays where it is put.
func (sub *subject) resting(r *racer, start []float64, key string) *run {
	rest := sub.pending(r, start, key)
	rest.pending, rest.colour, rest.Cost, rest.Status = false, palette.Mark(0), rest.costs[0], descent.Unfinished
	rest.Message = words.Say("At %v, the cost is %v.", sub.problem.Place(start), words.Digits(rest.Cost, 5))
	return rest
}

// mostRowsCosted bounds the work of finding the cost at every step of a path.
const mostRowsCosted = 20_000_000

func (sub *subject) prepare(result fit.Run, key string) *run {
	rows, problem := result.Path.Rows(), sub.problem
	done := &run{Run: result, key: key, serial: serials.Add(1), places: make([]float32, 0, 3*len(rows)), pit: -1, colour: palette.Unsettled}
	if len(rows)*problem.Rows() > mostRowsCosted {
		problem, done.sampled = sub.drawn, !sub.standInNote.IsZero()
	}
	done.costs = problem.Costs(rows...)
	done.extremes = extremesOf(done.costs)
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
		done.colour = palette.Mark(done.pit)
	} else if sub.fit != nil { // noisy or slow training seldom comes to rest, and should not look like failure
		done.colour = palette.Mark(1)
	}
	return done
}

package lab

import (
	"math"

	"downhill/core/descent"
	"downhill/core/exercise"
	"downhill/core/optimizer"
	"downhill/core/scene"
	"downhill/core/sweep"
	"downhill/core/words"
)

// assessment is what a lecturer is told of a draft.
type assessment struct {
	text words.Phrase
	good bool
}

const searchTries = 240

// assess tells a lecturer whether an exercise is already solved, or seems to have no solution.
func assess(s scene.Scene, pulse descent.Pulse) (assessment, error) {
	m, err := NewMarker(s)
	if err != nil {
		return assessment{text: verbatim(err)}, nil //nolint:nilerr // that is the assessment
	}
	defer m.Close()
	l := m.lab
	switch err := m.run(pulse); {
	case err != nil:
		return assessment{}, err
	case l.conceals() && !l.stepFault().IsZero():
		return assessment{text: l.stepFault()}, nil
	case l.conceals():
		return assessment{words.Say("Ready. The run stays hidden until the student answers."), true}, nil
	case l.judge().Solved:
		return assessment{text: words.Say("This is already solved as it stands. Remove the balls or change the set-up first.")}, nil
	}
	may, fewest := l.leave(), math.MaxInt
	var best exercise.Result
	for try := range searchTries {
		r := m.guess(may, try)
		if try%2 == 1 && best.Methods != nil && may[exercise.Rate] { // a tight limit needs a finely chosen rate
			r, r.Methods = best, append([]optimizer.Method{}, best.Methods...)
			r.Methods[0].LearningRate = sweep.Round(r.Methods[0].LearningRate * (0.6 + 0.9*spread(try, 0)))
		}
		if m.set(r) != nil {
			continue
		}
		if err := m.run(func(float64) error { return pulse(float64(try) / searchTries) }); err != nil {
			return assessment{}, err
		}
		if l.judge().Solved {
			return assessment{words.Say("Ready. It is not solved yet, and it can be."), true}, nil
		}
		if len(l.balls) > 0 && s.Exercise.Goal == exercise.Converge && l.balls[0].pit >= 0 && l.balls[0].steps() < fewest {
			best, fewest = r, l.balls[0].steps()
		}
	}
	return assessment{text: words.Say("This seems unsolvable: %v tries found no solution. Let the student change more, or ease the goal.", searchTries)}, nil
}

// spread gives numbers that fill 0 to 1 evenly as the tries go on, and differently for each purpose.
func spread(try, purpose int) float64 {
	return math.Mod(0.5+float64(try)*math.Sqrt([]float64{2, 3, 5, 7, 11, 13, 17}[purpose]), 1)
}

// guess changes whatever a student may.
func (m *Marker) guess(may leave, try int) exercise.Result {
	s, sub := m.scene.Clone(), m.lab.subject
	pick := func(purpose, count int) int { return int(spread(try, purpose) * float64(count)) }
	wanted := may.grant(s.Methods[0], optimizer.Method{
		Optimizer: optimizer.Optimizers[pick(1, len(optimizer.Optimizers))].Name,
		Schedule:  optimizer.Schedules[max(pick(2, 2*len(optimizer.Schedules))-len(optimizer.Schedules), 0)].Name,
		Settings:  map[string]float64{"momentum": float64(pick(3, 100)) / 100},
	})
	if e, err := sub.engine(wanted); err == nil && may[exercise.Rate] {
		wanted.LearningRate = sweep.Round(e.usualRate * math.Pow(10, 5*spread(try/2, 4)-2))
	}
	s.Methods[0] = wanted
	r := exercise.Result{Methods: s.Methods, Starts: s.Starts}
	if may[exercise.Start] {
		point := sub.plane.Point(spread(try, 5), spread(try, 6))
		if newton := (optimizer.Method{Optimizer: "newton", LearningRate: 1}); s.Exercise.Goal == exercise.Stall && try%2 == 1 {
			if e, err := sub.engine(newton); err == nil { // which is drawn to level ground of any kind
				level, _ := e.Run(point, newton, descent.Options{Steps: 30, Exactly: true, Terse: true})
				point = level.Params
			}
		}
		if r.Starts = []map[string]float64{sub.named(point)}; s.Exercise.Goal == exercise.Minima {
			r.Starts = append(r.Starts, sub.named(sub.plane.Point(spread(try, 1), spread(try, 2))))
		}
	}
	if d := s.Data; d != nil {
		r.Scale, r.BatchSize, r.Epochs = d.Scale != (may[exercise.Scale] && try >= searchTries/2), d.BatchSize, d.Epochs
		if may[exercise.Batches] && try%4 > 0 {
			r.BatchSize, r.Epochs = pick(0, 2), 0
			if s.Exercise.Goal == exercise.Below && try%4 > 1 { // stopping early may be what it takes
				r.BatchSize, r.Epochs = d.BatchSize, int(math.Pow(3000, spread(try, 3)))
			}
		}
	}
	return r
}

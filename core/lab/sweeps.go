package lab

import (
	"cmp"
	"fmt"
	"maps"
	"runtime"

	"downhill/core/descent"
	"downhill/core/optimizer"
	"downhill/core/scene"
	"downhill/core/sweep"
	"downhill/core/words"
)

const (
	sweptRates   = 60
	mappedRates  = 36
	mappedMoment = 20 // rows of the map, 0.05 apart
)

// trials is a finished sweep: rows of runs over a range of rates.
type trials struct {
	list        []sweep.Trial
	columns     int
	least, most float64
	cutAt       int // steps, if fewer than a ball may take
}

// sweepStart is the selected ball's start, or else the example.
func (l *Lab) sweepStart() []float64 {
	if b := l.selected(); b != nil {
		return b.at(0)
	}
	return l.subject.example
}

// affordableSteps is how far each of so many trials can go in a few seconds. Most of a sweep's time
// would otherwise go on rates that are far too low.
func (sub *subject) affordableSteps(trials int) int {
	const mostRows, fewestSteps = 60_000_000, 100
	rows := max(cmp.Or(len(sub.rowsOf(1)), sub.problem.Rows()), 1)
	return max(int(descent.RoundDown(float64(mostRows/rows/trials))), fewestSteps)
}

// sweep tries each of the methods at count rates.
func (sub *subject) sweep(job string, r *racer, start []float64, methods []optimizer.Method, count int, pulse descent.Pulse) (*trials, error) {
	result := &trials{columns: count}
	result.least, result.most = r.rates()
	var all []optimizer.Method
	for _, m := range methods {
		for _, m.LearningRate = range sweep.Rates(result.least, result.most, count) {
			all = append(all, m)
		}
	}
	options, done := sub.options(r), 0
	options.Terse, options.MostRows = true, 4
	isOnSurface := sub.quick != sub.problem && sub.takesCrowds() && sub.fit.Spec.Patience == 0 // the same one, without its many rows
	if most := sub.affordableSteps(max(len(all), 1)); most < r.steps && !isOnSurface && !options.Exactly && r.Update.IsSteady() {
		options.Steps, result.cutAt = most, most
	}
	var err error
	if runtime.GOARCH != "wasm" && sub.fit != nil && !isOnSurface {
		result.list, err = sweep.RunOn(sub.trainers(job, start, options), all, pulse)
		return result, err
	}
	options.Pulse = func(float64) error { return pulse(float64(done) / float64(len(all))) }
	result.list, err = sweep.Run(all, func(m optimizer.Method) (descent.Result, error) {
		if done++; isOnSurface {
			return sub.spare(job, r.engine, m).Run(start, m, options)
		}
		run, err := sub.train(job, r, start, m, options)
		return run.Result, err
	})
	return result, err
}

// trainers gives each processor a fit of its own, since a pass over many rows uses only one.
func (d *dataset) trainers(job string, start []float64, o descent.Options) []sweep.Worker {
	const mostWorkers = 8
	workers := make([]sweep.Worker, min(runtime.GOMAXPROCS(0), mostWorkers))
	for i := range workers {
		f, o := d.fitFor(fmt.Sprint(job, i)), o
		workers[i] = func(m optimizer.Method, pulse descent.Pulse) (descent.Result, error) {
			o.Pulse = pulse
			run, err := f.Train(start, m, o)
			return run.Result, err
		}
	}
	return workers
}

func (l *Lab) scheduleSweeps(when func(id string, parts ...any) any) {
	sub, r, start := l.subject, l.racers[l.racer], l.sweepStart()
	schedule := func(name string, slot int, r *racer, methods []optimizer.Method, count int) {
		l.jobs.want(name, when("sweep", r.engine, r.steps, fmt.Sprint(start, methods)), func(pulse descent.Pulse) error {
			found, err := sub.sweep(name, r, start, methods, count, pulse)
			if err == nil {
				l.findings.sweeps[slot] = found
			}
			return err
		})
	}
	base := r.method
	base.LearningRate = 0
	schedule("sweep", 0, r, []optimizer.Method{base}, sweptRates)

	var rows []optimizer.Method
	if l.scene.Show["sweep"] {
		if !r.Update.Uses("momentum") {
			base = optimizer.Method{Optimizer: "momentum", Schedule: base.Schedule, Settings: base.Settings}
			e, _ := sub.engine(base) // its schedule has been checked
			r = &racer{engine: e, steps: r.steps}
		}
		for row := range mappedMoment {
			rows = append(rows, base)
			rows[row].Settings = map[string]float64{}
			maps.Copy(rows[row].Settings, base.Settings)
			rows[row].Settings["momentum"] = float64(row) / mappedMoment
		}
	}
	schedule("momentum-map", 1, r, rows, mappedRates)
}

// tuneEach gives every racer the rate at which it does best from the selected start, and races them.
func (l *Lab) tuneEach() error {
	sub, racers, start := l.subject, l.racers, l.sweepStart()
	l.jobs.want("tune", new(int), func(pulse descent.Pulse) error {
		rates, caveat := make([]float64, len(racers)), words.Phrase{}
		for i, r := range racers {
			found, err := sub.sweep("tune", r, start, []optimizer.Method{r.method}, sweptRates, pulse.Nth(i, len(racers)))
			if err != nil {
				return err
			}
			if found.cutAt > 0 {
				caveat = words.Say("On so many rows, the rates were compared after %v.", descent.Count(found.cutAt))
			}
			if rates[i] = r.method.LearningRate; r.Update.HasRate() {
				if best, ok := sweep.Best(found.list); ok {
					rates[i] = best.Method.LearningRate
				}
			}
		}
		l.jobs.afterwards(func() error {
			err := l.edit(func(s *scene.Scene) {
				for i, rate := range rates {
					s.Methods[i].LearningRate = rate
				}
			})
			l.findings.tuning = caveat
			l.replay()
			return err
		})
		return nil
	})
	return nil
}

// runTrial makes the selected racer repeat a trial.
func (l *Lab) runTrial(t sweep.Trial) error {
	defer l.replay()
	return l.edit(func(s *scene.Scene) {
		if s.Methods[l.racer] = t.Method; len(s.Starts) == 0 {
			s.Starts = append(s.Starts, l.subject.named(l.subject.example))
		}
	})
}

package lab

import (
	"cmp"
	"fmt"
	"slices"

	"downhill/core/descent"
	"downhill/core/fit"
	"downhill/core/optimizer"
	"downhill/core/scene"
	"downhill/core/sweep"
	"downhill/core/words"
)

// tolerance is how near a minimum, as a share of the view, a ball must be to have converged.
const tolerance = 1e-4

// engine runs one rule and schedule on a subject, at any rate.
type engine struct {
	*descent.Runner
	usualRate float64
	explainer *explainer
	spares    map[string]*descent.Runner
}

// racer is one of the scene's methods, with its rate decided.
type racer struct {
	*engine
	method optimizer.Method
	steps  int
	key    string
}

func (sub *subject) racers(s scene.Scene) ([]*racer, error) {
	racers := make([]*racer, len(s.Methods))
	for i, m := range s.Methods {
		e, err := sub.engine(m)
		if err != nil {
			return nil, err
		}
		m.LearningRate = cmp.Or(m.LearningRate, e.usualRate)
		steps := min(cmp.Or(s.Steps, scene.UsualSteps), descent.MaxPathValues/len(e.Update.State)-2)
		if sub.fit != nil && sub.fit.Spec.Epochs > 0 {
			most := min(scene.MaxSteps, descent.MaxPathValues/len(e.Update.State)-2) / sub.fit.BatchesPerEpoch()
			if steps = sub.fit.Spec.Epochs * sub.fit.BatchesPerEpoch(); sub.fit.Spec.Epochs > most {
				return nil, words.Say("The lab keeps every step, so it runs at most %v epochs of these batches. Use larger batches, or the JavaScript API.", most)
			}
		}
		racers[i] = &racer{e, m, steps, fmt.Sprintf("%v %#v %v", sub.serial, m, steps)}
	}
	return racers, nil
}

func (sub *subject) engine(m optimizer.Method) (*engine, error) {
	const mostEngines = 4 * scene.MaxMethods
	if _, err := m.Recipe(); err != nil {
		return nil, err
	}
	key := m.Kind()
	if sub.engines[key] == nil {
		runner, err := descent.NewRunner(sub.problem, m)
		if err != nil {
			return nil, err
		}
		if len(sub.engines) == mostEngines {
			clear(sub.engines)
		}
		e := &engine{Runner: runner, spares: map[string]*descent.Runner{}}
		e.usualRate = sub.usualRate(sub.spare("rate", e, m))
		sub.engines[key] = e
	}
	return sub.engines[key], nil
}

// usualRate is one that shows the optimizer well on this subject, and does not blow up.
func (sub *subject) usualRate(runner *descent.Runner) float64 {
	rule, rate := runner.Update.Rule, runner.Update.RateInView(slices.Min(sub.scale), sub.rate)
	if runner.Update.Uses("newton") {
		return rate
	}
	for range 20 {
		trial := optimizer.Method{LearningRate: sweep.Round(rate)}
		result, _ := runner.Run(sub.example, trial, descent.Options{Steps: 40, Exactly: true, Scale: sub.scale, Terse: true})
		u, v := sub.plane.Place(result.Params)
		if (sub.surface != nil || sub.fit != nil) && rule.Name == "gd" || result.Bottomless || result.Status != descent.Diverged && max(u, v, 1-u, 1-v) < 3 {
			return trial.LearningRate
		}
		rate /= 2
	}
	return sweep.Round(sub.rate)
}

// spare returns a runner on the drawn surface for the named job alone, since a job pauses in the
// middle of a run.
func (sub *subject) spare(job string, e *engine, m optimizer.Method) *descent.Runner {
	if own := *sub.drawn; e.spares[job] == nil && sub.drawn == sub.problem {
		e.spares[job] = &descent.Runner{Problem: &own, Update: e.Update}
	} else if e.spares[job] == nil {
		e.spares[job], _ = descent.NewRunner(&own, m) // the engine has accepted the method
	}
	return e.spares[job]
}

// train runs a method of the racer's kind, for the named job.
func (sub *subject) train(job string, r *racer, start []float64, m optimizer.Method, o descent.Options) (fit.Run, error) {
	if sub.fit != nil {
		return sub.fitFor(job).Train(start, m, o)
	}
	result, err := sub.spare(job, r.engine, m).Run(start, m, o)
	return fit.Run{Result: result}, err
}

// options are those of every run in a lab, so that a point on a sweep is exactly the ball it stands for.
func (sub *subject) options(r *racer) descent.Options {
	return descent.Options{Steps: r.steps, Exactly: sub.fit != nil && sub.fit.Spec.Epochs > 0, Tolerance: tolerance, Scale: sub.scale}
}

// rates is the range that the slider and the sweeps cover.
func (r *racer) rates() (least, most float64) {
	return descent.RoundDown(r.usualRate / 100), descent.RoundDown(r.usualRate * 50)
}

func (r *racer) title() words.Phrase {
	if !r.Update.HasRate() {
		return r.Update.Rule.Title
	}
	return words.Say("%v, rate %v", r.Update.Rule.Title, r.method.LearningRate)
}

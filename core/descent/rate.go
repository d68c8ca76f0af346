package descent

import (
	"math"

	"downhill/core/numeric"
	"downhill/core/words"
)

// RoundDown returns the largest of 1, 2 or 5 times a power of ten that is at most x.
func RoundDown(x float64) float64 {
	for exponent := int(math.Floor(math.Log10(x))) + 1; exponent > -300; exponent-- {
		for _, lead := range []float64{5, 2, 1} {
			round := lead * math.Pow10(exponent)
			if exponent < 0 {
				round = lead / math.Pow10(-exponent) // 10^-n is not exact, but 10^n is
			}
			if round <= x {
				return round
			}
		}
	}
	return x
}

// advise adds to a failed run's verdict a lower rate that works, having tried it.
func (r *run) advise(result *Result) {
	if result.Status != Diverged && result.Status != Oscillating && result.Status != Undefined || !numeric.IsFinite(result.Cost) || !r.Update.HasRate() {
		return
	}
	if r.Batches != nil && result.Status == Oscillating && result.Cost < r.startCost {
		return // noise outlasts any constant rate, as the verdict says
	}
	result.Unadvised = result.Message
	rate := r.method.LearningRate / 2
	if limit := r.Update.StableRate(r.method, r.Steepest(r.start)); limit > 0 && limit < r.method.LearningRate && !result.Bottomless {
		if r.Batches == nil {
			result.Message = result.Message.Then(words.Say("The curvature at the start allows rates below %v only.", words.Digits(limit, 3)))
		}
		rate = min(rate, 0.9*limit)
	}
	trial, o := r.method, r.Options
	o.Terse, o.MostRows, o.Exactly, o.Steps = true, 256, false, max(min(o.Steps, 20_000, 256*r.rest), min(2000, 16*r.rest))
	o.Room, o.Watch, o.Pulse = nil, nil, func(float64) error { return r.pulse() }
	for try := 0; try < 12 && rate > 0; try++ {
		trial.LearningRate = RoundDown(rate)
		outcome, err := r.Run(r.start, trial, o)
		if err != nil {
			panic(interruption{err})
		}
		// Where there is no bottom or the domain ends, any small rate puts the failure off.
		putsOff := result.Bottomless || result.Status == Undefined || outcome.Bottomless
		goesOn := outcome.Status == Unfinished || outcome.Status == Stalled || outcome.Status == Oscillating && r.Batches != nil
		switch {
		case outcome.Status == Converged:
			result.BetterRate = trial.LearningRate
			result.Message = result.Message.Then(words.Say("A rate of %v works: it converges in %v.", trial.LearningRate, Count(outcome.Path.Steps)))
			return
		case putsOff && try > 5:
			return
		case putsOff && outcome.Status == Unfinished: // it may have leapt over a minimum that a lower rate finds
		case result.Status == Oscillating && outcome.Status == Oscillating && try == 3,
			result.Status == Oscillating && outcome.Status == Unfinished && try > 0 && outcome.Cost >= result.Cost:
			result.Message = result.Message.Then(words.Say("A lower rate only makes the swings smaller. Let the rate decay with a schedule."))
			return
		case goesOn && outcome.Cost < r.startCost:
			result.BetterRate = trial.LearningRate
			result.Message = result.Message.Then(words.Say("A rate of %v works: the cost falls to %v in %v.", trial.LearningRate, outcome.Cost, Count(outcome.Path.Steps)))
			return
		}
		rate = trial.LearningRate / float64(2+try*try)
	}
}

// UsualRate suggests a rate for a start: the optimizer's own, or else one that the curvature allows.
func (r *Runner) UsualRate(start []float64) float64 {
	if rate := r.Update.Rule.Rate; rate > 0 {
		return rate
	}
	// Where the surface is straight, a step should still not be long.
	bound := max(r.Steepest(start), largest(r.Slopes(start)[0])/max(1, largest(start)))
	if !(bound > 0) || !numeric.IsFinite(1/bound) || !numeric.IsFinite(bound) {
		return 0.01
	}
	return RoundDown(1 / bound)
}

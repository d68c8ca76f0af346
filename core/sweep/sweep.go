// Package sweep runs one descent at many rates and settings, to compare and to tune them.
package sweep

import (
	"math"
	"strconv"

	"downhill/core/descent"
	"downhill/core/optimizer"
)

// Trial is how one run ended.
type Trial struct {
	Method optimizer.Method
	Status descent.Status
	Steps  int
	Cost   float64
}

func trialOf(m optimizer.Method, r descent.Result) Trial {
	return Trial{m, r.Status, r.Path.Steps, r.Cost}
}

// Round keeps two significant digits, so that a rate can be read out and typed in again.
func Round(rate float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(rate, 'e', 1, 64), 64)
	return rounded
}

// Rates returns count rates, evenly spaced on a logarithmic scale, at the centres of their cells.
func Rates(least, most float64, count int) []float64 {
	rates := make([]float64, count)
	for i := range rates {
		rates[i] = Round(least * math.Pow(most/least, (float64(i)+0.5)/float64(count)))
	}
	return rates
}

// Run tries each method in turn.
func Run(methods []optimizer.Method, run func(optimizer.Method) (descent.Result, error)) ([]Trial, error) {
	trials := make([]Trial, len(methods))
	for i, m := range methods {
		result, err := run(m)
		if err != nil {
			return nil, err
		}
		trials[i] = trialOf(m, result)
	}
	return trials, nil
}

// Best returns the trial that converged soonest or, if none did, the one that got lowest without
// breaking down. It reports false if all broke down.
func Best(trials []Trial) (best Trial, ok bool) {
	for _, t := range trials {
		converged, hadConverged := t.Status == descent.Converged, best.Status == descent.Converged
		switch {
		case t.Status == descent.Diverged, t.Status == descent.Undefined:
		case !ok, converged && (!hadConverged || t.Steps < best.Steps), !hadConverged && t.Cost < best.Cost:
			best, ok = t, true
		}
	}
	return best, ok
}

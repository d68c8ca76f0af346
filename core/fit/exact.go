package fit

import (
	"math"
	"slices"

	"downhill/core/descent"
	"downhill/core/numeric"
)

// Exact is the minimum of a least-squares cost, found by algebra and not by descent.
type Exact struct {
	Params []float64 // in the user's units
	Cost   float64
	Unique bool // or else it is one of many that are as good
}

// MaxExactParams is the most parameters for which the exact answer is worked out.
const MaxExactParams = 64

// bowl is a quadratic cost, in scaled coordinates.
type bowl struct {
	bottom []float64 // nil if the cost is no such thing
	cost   float64
	axes   []descent.Axis // those along which it curves
}

// solve solves the normal equations on standardised features. Solving again for the gradient that
// is left wins back the digits which forming those equations loses.
func (f *Fit) solve() *bowl {
	if f.bowl != nil {
		return f.bowl
	}
	b := &bowl{}
	if len(f.Model.Params) <= MaxExactParams && f.isQuadratic() {
		b = solveQuadratic(f.scaledFrame().cost, f.sizes(f.scaledFrame()))
	}
	f.bowl = b
	return b
}

func solveQuadratic(p *descent.Problem, sizes []float64) *bowl {
	const level = 1e-14 // of the largest curvature
	at := make([]float64, len(p.Params))
	axes := p.Axes(at)
	if len(axes) == 0 || axes[len(axes)-1].Curvature < -1e-9*axes[0].Curvature {
		return &bowl{}
	}
	steepest := axes[0].Curvature
	axes = slices.DeleteFunc(axes, func(a descent.Axis) bool { return !(a.Curvature > level*steepest) })
	for round, left := 0, 1.0; round < 12 && left > 1e-13; round++ {
		change := 0.0
		for i, step := range descent.NewtonStep(p.Slopes(at)[0], axes) {
			at[i] += step
			change = max(change, math.Abs(step)/max(math.Abs(at[i]), sizes[i]))
		}
		if len(axes) > 0 {
			left = change * min(1, level*steepest/axes[len(axes)-1].Curvature)
		}
	}
	cost := p.Costs(at)[0]
	if !numeric.IsFinite(cost) || len(axes) < len(at) && !groundAt(p, at, sizes, descent.DefaultTolerance).IsMinimum() {
		return &bowl{} // rounding hid a direction that matters
	}
	return &bowl{at, cost, axes}
}

// Exact returns the least-squares answer on the training rows, with any L2 penalty. There is one if
// the model is linear in its parameters and the loss is a squared error.
func (f *Fit) Exact() (Exact, bool) {
	b := f.solve()
	if b.bottom == nil {
		return Exact{}, false
	}
	return Exact{f.scaledFrame().ToUser(b.bottom), b.cost, len(b.axes) == len(b.bottom)}, true
}

package descent

import (
	"math"
	"slices"
)

// SlopeCheck sets a slope from the chain rule beside one measured from two nearby costs.
type SlopeCheck struct {
	Exact         float64
	Nudge         float64
	Behind, Ahead float64 // the costs one nudge to either side
	Measured      float64 // (Ahead - Behind) / 2 Nudge
	Agrees        bool    // to within what rounding and the nudge's size allow
}

// CheckSlopes checks the gradient at a point by central differences. Nudges are a small part of
// each parameter's scale.
func (p *Problem) CheckSlopes(at, scale []float64) []SlopeCheck {
	checks := make([]SlopeCheck, len(at))
	for i, exact := range p.Slopes(at)[0] {
		nudge := math.Pow10(int(math.Floor(float64(math.Log10(scale[i]))+0.5)) - 6)
		points := make([][]float64, 4)
		for j, by := range []float64{-1, 1, -2, 2} {
			points[j] = slices.Clone(at)
			points[j][i] += float64(by * nudge)
		}
		costs := p.Costs(points...)
		measured, coarser := (costs[1]-costs[0])/(2*nudge), (costs[3]-costs[2])/(4*nudge)
		allowed := float64(1e-6*math.Abs(exact)) + math.Abs(measured-coarser) + 1e-14*largest(costs)/nudge
		checks[i] = SlopeCheck{exact, nudge, costs[0], costs[1], measured, math.Abs(measured-exact) <= allowed}
	}
	return checks
}

package descent

import (
	"math"
	"slices"

	"downhill/core/numeric"
)

// Pit is a minimum, located to full precision.
type Pit struct {
	At    []float64
	Cost  float64
	Level bool // whether its floor is level in some direction, so that it is one of many
	floor *floor
}

// Polish finds the minimum that lies within a radius of a point, if there is one.
// reach is as for Examine.
func (p *Problem) Polish(from, radius, reach []float64) (Pit, bool) {
	const finest = 1e-9 // of the radius
	at, cost, size := from, p.Costs(from)[0], 0.25
	isBowl := false
	for try := 0; try < 200 && !isBowl && size > finest && numeric.IsFinite(cost); try++ {
		if to, ok := p.newtonPoint(at, radius); ok && distance(to, at, radius) < 1 {
			// Near the bottom, rounding hides the fall in cost, but the steps still shrink.
			step := distance(to, at, radius)
			if lower := p.Costs(to)[0]; lower < cost || step < 1e-3 && lower <= cost+float64(1e-13*math.Abs(cost)) {
				at, cost, isBowl = to, lower, step < finest
				continue
			}
		}
		at, cost = p.footOfWall(at, radius, cost)
		span := scaled(size, radius)
		d := p.survey(at, span, true).downhill
		if d == nil {
			size /= 16
			continue
		}
		trials := make([][]float64, 6)
		for i := range trials {
			trials[i] = moved(at, math.Ldexp(1, i-2), times(d, span))
		}
		costs, improved := p.Costs(trials...), false
		for i, lower := range costs {
			if lower < cost {
				at, cost, improved = trials[i], lower, true
			}
		}
		if !improved {
			size /= 16
		}
		if distance(at, from, radius) > 1.5 {
			return Pit{}, false
		}
	}
	if !numeric.IsFinite(cost) || distance(at, from, radius) > 1 {
		return Pit{}, false
	}
	// Zero is the one value that approaching never reaches.
	snapped := slices.Clone(at)
	for i := range snapped {
		if math.Abs(snapped[i]) < 1e-7*radius[i] {
			snapped[i] = 0
		}
	}
	if lower := p.Costs(snapped)[0]; lower <= cost+float64(1e-15*math.Abs(cost)) {
		at, cost = snapped, lower
	}
	if isBowl && p.isCurvedEveryWay(at, radius) {
		return Pit{At: at, Cost: cost}, true
	}
	ground := p.Examine(at, scaled(1e-3, radius), reach)
	return Pit{at, cost, ground == Floor, &floor{}}, ground.IsMinimum() && !p.isPole(at, radius)
}

// isCurvedEveryWay tells a true bowl from a floor or a ledge, which Newton's steps also close in on.
func (p *Problem) isCurvedEveryWay(at, radius []float64) bool {
	axes := p.axesIn(radius, at)
	if len(axes) == 0 {
		return false
	}
	least := axes[len(axes)-1]
	beside := times(p.Slopes(moved(at, 1e-3, times(least.Direction, radius)))[0], radius)
	return least.Curvature > 1e-9*axes[0].Curvature && numeric.Dot(beside, least.Direction) < 2e-3*least.Curvature
}

// newtonPoint returns the bottom of the bowl that fits the surface here, if that is a bowl.
func (p *Problem) newtonPoint(at, units []float64) ([]float64, bool) {
	axes := p.axesIn(units, at)
	if len(axes) == 0 || !(axes[len(axes)-1].Curvature > 1e-15*axes[0].Curvature) {
		return nil, false
	}
	at = afterNewtonStep(at, p.Slopes(at)[0], units, axes)
	return at, allFinite(at)
}

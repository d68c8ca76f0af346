package descent

import (
	"math"
	"slices"

	"downhill/core/numeric"
)

// followValley judges a point at which every straight line climbs, but a bent valley may fall, as from
// the origin of (y - x²)(y - 2x²), or stay level, as in a ring. That takes next to no curvature one way.
func (p *Problem) followValley(at, radius, reach []float64, axes []Axis) Ground {
	if len(at) < 2 || len(axes) < len(at) || p.Rows() > 0 {
		return Minimum
	}
	walls, flattest := axes[:len(at)-1], axes[len(at)-1]
	stride := times(flattest.Direction, radius)
	far := 1e-2 / distance(stride, make([]float64, len(at)), reach)
	if !(flattest.Curvature*far < walls[len(walls)-1].Curvature) {
		return Minimum
	}
	valley := make([][]float64, 7)
	for i, share := range []float64{-1, -0.5, -0.25, 0, 0.25, 0.5, 1} {
		valley[i] = moved(at, share*far, stride)
	}
	costs := p.slideDown(walls, radius, valley)
	_, margin := p.levelAt(at, radius)
	falls := func(near, middle, end float64) bool {
		return near <= costs[3] && middle <= near && end < middle-margin
	}
	level := float64(1e-9*margin) + float64(1e-15*math.Abs(costs[3]))
	near, whole := slices.Max(costs[2:5])-slices.Min(costs[2:5]), slices.Max(costs)-slices.Min(costs)
	switch {
	case falls(costs[2], costs[1], costs[0]) || falls(costs[4], costs[5], costs[6]):
		return Saddle
	case whole <= level, near <= level && whole > 1e12*level: // the outer points may have missed a hairpin bend
		return Floor
	}
	return Minimum
}

// slideDown moves points to the foot of a valley's walls, and returns the costs there.
func (p *Problem) slideDown(walls []Axis, units []float64, points [][]float64) []float64 {
	directions, here := make([][]float64, len(walls)), slices.Clone(walls)
	for k, wall := range walls {
		directions[k] = times(wall.Direction, units)
	}
	for range 6 {
		for i, slope := range p.Slopes(points...) {
			// Where the valley bends, a wall's curvature changes along it.
			for k, bent := range p.bend(points[i], directions) {
				here[k].Curvature = max(numeric.Dot(bent, directions[k]), walls[k].Curvature/4)
			}
			points[i] = afterNewtonStep(points[i], slope, units, here)
		}
	}
	return p.Costs(points...)
}

// footOfWall goes straight down a valley's wall, so as not to wander along its floor, if that is near and lower.
func (p *Problem) footOfWall(at, radius []float64, cost float64) ([]float64, float64) {
	if len(at) < 2 || p.Rows() > 0 {
		return at, cost
	}
	if axes := p.axesIn(radius, at); len(axes) == len(at) && axes[len(at)-2].Curvature > 0 {
		foot := [][]float64{at}
		if lower := p.slideDown(axes[:len(at)-1], radius, foot)[0]; lower < cost && distance(foot[0], at, radius) < 1 {
			return foot[0], lower
		}
	}
	return at, cost
}

// isPole reports whether the cost falls no less with each step closer to a point, so that it has no bottom.
func (p *Problem) isPole(at, radius []float64) bool {
	for _, side := range []float64{1, -1} {
		aside := scaled(side, times(radius, scattered(len(at), 0)))
		costs := p.Costs(moved(at, 1e-4, aside), moved(at, 1e-5, aside), moved(at, 1e-6, aside))
		outer, inner := costs[0]-costs[1], costs[1]-costs[2]
		if outer > 1e-9*math.Abs(costs[0]) && inner > 0.95*outer && costs[2]-p.Costs(at)[0] > inner {
			return true
		}
	}
	return false
}

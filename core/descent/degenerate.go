package descent

import (
	"math"
	"slices"
)

// followValley judges a point at which every straight line climbs, but a bent valley may fall, as from
// the origin of (y - x²)(y - 2x²), or stay level, as in a ring. That takes next to no curvature one way.
func (p *Problem) followValley(at, radius, reach []float64, axes []Axis) Ground {
	if len(at) < 2 || len(axes) < len(at) || !p.smooth || p.Rows() > 0 {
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
	switch {
	case falls(costs[2], costs[1], costs[0]) || falls(costs[4], costs[5], costs[6]):
		return Saddle
	case slices.Max(costs)-slices.Min(costs) <= float64(1e-9*margin)+float64(1e-15*math.Abs(costs[3])):
		return Floor
	}
	return Minimum
}

// slideDown moves points to the foot of a valley's walls, and returns the costs there.
func (p *Problem) slideDown(walls []Axis, units []float64, points [][]float64) []float64 {
	for range 4 {
		for i, slope := range p.Slopes(points...) {
			points[i] = moved(points[i], 1, times(NewtonStep(times(slope, units), walls), units))
		}
	}
	return p.Costs(points...)
}

// footOfWall goes straight down a valley's wall, so as not to wander along its floor, if that is near and lower.
func (p *Problem) footOfWall(at, radius []float64, cost float64) ([]float64, float64) {
	if len(at) < 2 || !p.smooth || p.Rows() > 0 {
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

// floorLeads reports whether a bent floor, such as a ring, leads to a goal without rising above a cost.
func (p *Problem) floorLeads(at, goal, radius []float64, ceiling float64) bool {
	const stride = 4 // radii
	for try := 0; try < 200 && distance(at, goal, radius) > 1; try++ {
		axes := p.axesIn(radius, at)
		if len(at) < 2 || len(axes) < len(at) || p.Rows() > 0 {
			return false
		}
		along, ahead := axes[len(at)-1].Direction, 0.0
		for i := range at {
			ahead += float64(along[i] * (goal[i] - at[i]) / radius[i])
		}
		if try == 0 { // from the far side of a ring, neither way leads nearer at first
			ahead = math.Copysign(max(math.Abs(ahead), min(stride, distance(at, goal, radius))), ahead)
		}
		next := [][]float64{moved(at, min(max(ahead, -stride), stride), times(along, radius))}
		if math.Abs(ahead) < 0.01 || !(p.slideDown(axes[:len(at)-1], radius, next)[0] <= ceiling) {
			return false
		}
		at = next[0]
	}
	return distance(at, goal, radius) <= 1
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

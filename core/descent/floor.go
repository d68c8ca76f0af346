package descent

import (
	"math"
	"slices"

	"downhill/core/numeric"
)

// floor is the line of a level floor through a minimum, once it has been followed.
type floor struct{ line [][]float64 }

// The strides along a floor, in radii.
const longestStride, shortestStride = 8, 1.0 / 64

// Same reports whether two minima are one: nearer than the radius, or on one level floor.
// It remembers the floor of a, so the one that is asked about again and again should come first.
func (p *Problem) Same(a, b Pit, radius []float64) bool {
	if distance(a.At, b.At, radius) <= 1 {
		return true
	}
	if !a.Level { // b may be in a bend so tight that it passed for a bowl
		return false
	}
	_, margin := p.levelAt(a.At, radius)
	if !(math.Abs(b.Cost-a.Cost) <= margin) {
		return false
	}
	gap, ceiling := moved(b.At, -1, a.At), a.Cost+margin
	if slices.Max(p.Costs(moved(a.At, 0.3, gap), moved(a.At, 0.5, gap), moved(a.At, 0.8, gap))) <= ceiling {
		return true
	}
	switch {
	case len(a.At) < 2 || p.Rows() > 0:
		return false
	case len(a.At) > 2 || a.floor == nil: // such a floor may be a sheet, so head for the goal
		return passes(p.followFloor(a.At, gap, b.At, radius, ceiling), b.At, radius)
	case a.floor.line == nil:
		along := times(scattered(2, 0), radius)
		back := p.followFloor(a.At, scaled(-1, along), nil, radius, ceiling)
		slices.Reverse(back)
		a.floor.line = slices.Concat(back, p.followFloor(a.At, along, nil, radius, ceiling))
	}
	return passes(a.floor.line, b.At, radius)
}

// followFloor walks along a bent floor without rising above a cost. It keeps as near as it can to its
// latest heading, or to the way to a goal if it has one.
func (p *Problem) followFloor(at, heading, goal, radius []float64, ceiling float64) [][]float64 {
	const mostEffort = 50_000_000 // which only a formula of hundreds of terms reaches
	line, stride, before := [][]float64{at}, 1.0, p.Effort()
	for try := 0; try < 500 && stride > shortestStride && p.Effort()-before < mostEffort; try++ {
		if goal != nil && try > 0 {
			if heading = moved(goal, -1, at); distance(at, goal, radius) <= 1 {
				break
			}
			stride = min(stride, distance(at, goal, radius))
		}
		// From the far side of a ring, no way leads nearer the goal at first.
		d := unit(p.alongFloor(at, moved(over(heading, radius), 1e-9, scattered(len(at), 1)), radius))
		if d == nil {
			break
		}
		aim := moved(at, stride, times(d, radius))
		next := aim
		for range 4 {
			next = afterNewtonStep(next, p.Slopes(next)[0], radius, p.wallsAt(next, radius))
		}
		if !(distance(next, aim, radius) < 0.5 && distance(next, at, radius) > stride/8 && p.Costs(next)[0] <= ceiling) {
			stride /= 2
			continue
		}
		heading, at, line, stride = moved(next, -1, at), next, append(line, next), min(1.5*stride, longestStride)
	}
	return line
}

// wallsAt returns the axes along which a valley curves upwards.
func (p *Problem) wallsAt(at, radius []float64) []Axis {
	axes := p.axesIn(radius, at)
	return slices.DeleteFunc(slices.Clone(axes[:max(len(axes)-1, 0)]), func(a Axis) bool { return !(a.Curvature > 0.05*axes[0].Curvature) })
}

// alongFloor takes from a direction whatever would climb a wall.
func (p *Problem) alongFloor(at, direction, radius []float64) []float64 {
	for _, wall := range p.wallsAt(at, radius) {
		direction = moved(direction, -numeric.Dot(direction, wall.Direction), wall.Direction)
	}
	return direction
}

// passes reports whether a line comes within a radius of a point.
func passes(line [][]float64, at, radius []float64) bool {
	for i := 0; i+1 < len(line); i++ {
		from, to := line[i], line[i+1]
		if strides := distance(from, at, radius) / (longestStride + 2); strides > 1 {
			i += int(min(strides, float64(len(line)))) - 1
			continue
		}
		piece := over(moved(to, -1, from), radius)
		share := min(max(numeric.Dot(over(moved(at, -1, from), radius), piece)/max(numeric.Dot(piece, piece), 1e-9), 0), 1)
		if distance(moved(from, share, times(piece, radius)), at, radius) <= 1 {
			return true
		}
	}
	return false
}

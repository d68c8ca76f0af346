package descent

import (
	"math"
	"slices"

	"downhill/core/numeric"
)

// Ground is the kind of place that a point is in.
type Ground uint8

// The kinds of Ground.
const (
	Hillside Ground = iota
	Minimum
	Floor // a minimum that is level in some direction
	Saddle
	Peak
	Plateau
)

// IsMinimum reports whether no lower ground is near.
func (g Ground) IsMinimum() bool { return g == Minimum || g == Floor }

// survey is what the slopes say at a small distance around a point. Judging by their signs holds
// for a cost of any size, at a kink, and in a minimum too flat to have any curvature.
type survey struct {
	downhill []float64   // a direction in which the ground still falls at that distance, or nil
	level    [][]float64 // directions in which it neither falls nor rises
	rises    bool
	axes     []Axis
	bottom   []float64 // the way to the bottom, if the place is taken for a smooth bowl
}

// roundingShare is the part of the surrounding slopes below which a slope counts as level.
const roundingShare = 1e-8

// survey looks one radius around a point. Directions are in units of the radius.
// If hasty, it stops at the first direction that leads down.
func (p *Problem) survey(at, radius []float64, hasty bool) survey {
	var s survey
	steepest := make([]float64, len(at))
	probe := func(directions ...[]float64) [][]float64 {
		points := make([][]float64, len(directions))
		for i, d := range directions {
			points[i] = moved(at, 1, times(d, radius))
		}
		slopes := p.Slopes(points...)
		for i := range slopes {
			if slopes[i] = times(slopes[i], radius); allFinite(slopes[i]) {
				for j, slope := range slopes[i] {
					steepest[j] = max(steepest[j], math.Abs(slope))
				}
			}
		}
		for i, d := range directions {
			noise := 0.0
			for j := range d {
				noise += float64(roundingShare * math.Abs(d[j]) * steepest[j])
			}
			switch rise := numeric.Dot(slopes[i], d); {
			case rise < -noise && s.downhill == nil:
				s.downhill = d
			case math.Abs(rise) <= noise:
				s.level = append(s.level, d)
			case !(rise < 0): // the edge of the domain is a wall
				s.rises = true
			}
		}
		return slopes
	}

	gradient := times(p.Slopes(at)[0], radius)
	if d := unit(scaled(-1, gradient)); d != nil && hasty {
		if slope := probe(d)[0]; s.downhill != nil && numeric.Dot(slope, d) < numeric.Dot(gradient, d)/2 {
			return s
		}
		s = survey{}
	}
	s.axes = p.axesIn(radius, at)
	// Each probe is a pass over the data, and in a smooth bowl one or two tell all.
	if bottom, ok := bowlBottom(gradient, s.axes); ok && p.isCostly() && p.smooth {
		if flattest := s.axes[len(at)-1].Direction; numeric.Dot(bottom, bottom) > 1 {
			if probe(unit(bottom)); s.downhill != nil {
				s.bottom, s.rises = bottom, true
				return s
			}
		} else if probe(flattest, scaled(-1, flattest)); s.downhill == nil && s.level == nil {
			return s
		}
		s = survey{axes: s.axes}
	}
	var directions [][]float64
	for _, axis := range s.axes {
		directions = append(directions, axis.Direction, scaled(-1, axis.Direction))
	}
	for seed := 0; seed < 6 && (len(at) > 1 || len(directions) == 0); seed++ {
		directions = append(directions, scattered(len(at), seed), scaled(-1, scattered(len(at), seed)))
	}
	slopes := probe(directions...)

	// Along a crease every fixed direction climbs a wall. Shrinking the directions in which the
	// slope jumps, as BFGS does, leaves the one along it.
	tries := 6
	if !p.smooth {
		tries = min(16*len(at), 256)
	} else if len(at) > maxAxes {
		return s
	}
	slope, metric := slopes[0], identity(len(at))
	size := largest(slope)
	for try := 0; try < tries && s.downhill == nil && unit(slope) != nil; try++ {
		step := scaled(-1/size, applied(metric, slope))
		if !(largest(step) > roundingShare) || !allFinite(step) { // the slope may be too faint to divide by
			break
		}
		next := probe(unit(step))[0]
		updateInverse(metric, step, scaled(1/size, moved(next, -1, slope)))
		slope = next
	}
	return s
}

// bowlBottom returns Newton's step, if the surface clearly curves upwards in every direction.
func bowlBottom(gradient []float64, axes []Axis) ([]float64, bool) {
	if len(axes) < len(gradient) || !(axes[len(axes)-1].Curvature > roundingShare*axes[0].Curvature) {
		return nil, false
	}
	step := NewtonStep(gradient, axes)
	return step, allFinite(step)
}

// NewtonStep returns the way to where the gradient is zero along each of the axes.
func NewtonStep(gradient []float64, axes []Axis) []float64 {
	step := make([]float64, len(gradient))
	for _, axis := range axes {
		step = moved(step, -numeric.Dot(gradient, axis.Direction)/axis.Curvature, axis.Direction)
	}
	return step
}

// isStationary reports whether Newton's step to a point of zero gradient is within the radius.
func isStationary(gradient []float64, axes []Axis) bool {
	return largest(gradient) == 0 || axes != nil && !slices.ContainsFunc(axes, func(a Axis) bool {
		return math.Abs(numeric.Dot(gradient, a.Direction)) > math.Abs(a.Curvature)+float64(roundingShare*largest(gradient))
	})
}

// Examine says what kind of place lies within a radius of a point. reach is the size of the
// surroundings, in each parameter, that are searched for lower ground if the place is level.
func (p *Problem) Examine(at, radius, reach []float64) Ground {
	if p.isCostly() && p.isOpenSlope(at, radius) {
		return p.examineSlope(at, radius, reach)
	}
	s := p.survey(at, radius, false)
	if s.downhill == nil {
		if ground := p.followValley(at, radius, reach, s.axes); ground == Saddle || len(s.level) == 0 {
			return ground
		}
		if ground, ok := p.examineRavine(at, radius, reach, s.axes); ok {
			return ground
		}
		level := s.level[:min(len(s.level), 8)]
		fall, climbs := p.lookOut(at, radius, reach, level)
		if fall > 0 || !s.rises && !climbs || climbs && p.smooth && p.fadesAway(at, radius, reach, level) {
			return Plateau
		}
		return Floor
	}
	if s.bottom != nil && distance(times(s.bottom, radius), make([]float64, len(at)), reach) < 1 {
		return Hillside
	}
	gradient := p.Slopes(at)[0]
	if isStationary(times(gradient, radius), s.axes) && (p.survey(at, scaled(100, radius), true).downhill != nil || p.followValley(at, radius, reach, s.axes) == Saddle) {
		if s.rises || len(s.level) > 0 {
			return Saddle
		}
		return Peak
	}
	return p.examineSlope(at, radius, reach)
}

// isOpenSlope reports whether the gradient changes so little in one radius downhill that it cannot
// be zero within a radius. That takes two passes over the data, where a survey takes hundreds.
func (p *Problem) isOpenSlope(at, radius []float64) bool {
	gradient := times(p.Slopes(at)[0], radius)
	d := unit(scaled(-1, gradient))
	if d == nil {
		return false
	}
	change := moved(times(p.Slopes(moved(at, 1, times(d, radius)))[0], radius), -1, gradient)
	return largest(change) < largest(gradient)/float64(2*len(at))
}

// examineSlope tells a hillside from a plateau, where the ground further on falls far more than the slope suggests.
func (p *Problem) examineSlope(at, radius, reach []float64) Ground {
	gradient := p.Slopes(at)[0]
	if d := unit(scaled(-1, times(gradient, radius))); d != nil {
		if fall, _ := p.lookOut(at, radius, reach, [][]float64{d}); fall > 100*float64(len(at))*largest(times(gradient, reach)) {
			return Plateau
		}
	}
	return Hillside
}

// examineRavine tells a very narrow bowl from a level floor: its faint curvature holds far out.
func (p *Problem) examineRavine(at, radius, reach []float64, axes []Axis) (Ground, bool) {
	if len(axes) < len(at) || !(axes[len(axes)-1].Curvature > 1e-14*axes[0].Curvature) {
		return Hillside, false
	}
	flattest, gradient := axes[len(axes)-1], times(p.Slopes(at)[0], radius)
	stride := times(flattest.Direction, radius)
	far := 1e-3 / distance(stride, make([]float64, len(at)), reach)
	slopes := p.Slopes(moved(at, far, stride), moved(at, -far, stride))
	if measured := numeric.Dot(moved(slopes[0], -1, slopes[1]), stride) / (2 * far); !(math.Abs(measured/flattest.Curvature-1) < 0.25) {
		return Hillside, false
	}
	if bottom := NewtonStep(gradient, axes); numeric.Dot(bottom, bottom) > float64(len(at)) {
		return Hillside, true
	}
	return Minimum, true
}

// fadesAway reports whether the ground climbs one way and stays level the other. Without a kink,
// no true floor does that: it is a slope that goes on for ever, too faint to measure.
func (p *Problem) fadesAway(at, radius, reach []float64, level [][]float64) bool {
	here, margin := p.levelAt(at, radius)
	return slices.ContainsFunc(level, func(d []float64) bool {
		stride := times(d, radius)
		far := 1 / distance(stride, make([]float64, len(at)), reach)
		costs := p.Costs(moved(at, far, stride), moved(at, -far, stride))
		return math.Abs(costs[0]-here) <= margin && costs[1] > here+float64(1e4*margin)
	})
}

// levelAt returns the cost at a point, and how much another may differ and still count as level
// with it: rounding moves a point off a floor, and a little way up the wall beside it.
func (p *Problem) levelAt(at, radius []float64) (cost, margin float64) {
	aside := times(radius, scattered(len(at), 0))
	costs := p.Costs(at, moved(at, 1, aside), moved(at, -1, aside))
	return costs[0], float64(1e-12*math.Abs(costs[0])) + float64(1e-3*math.Abs(max(costs[1], costs[2])-costs[0]))
}

// lookOut returns how far the ground falls along the directions before it climbs, and whether it does.
func (p *Problem) lookOut(at, radius, reach []float64, directions [][]float64) (fall float64, climbs bool) {
	const stops = 48
	here, margin := p.levelAt(at, radius)
	for _, d := range directions {
		stride := times(d, radius)
		stride = scaled(2/distance(stride, make([]float64, len(at)), reach)/(stops*stops), stride)
		points := make([][]float64, stops)
		for i := range points {
			points[i] = moved(at, float64((i+1)*(i+1)), stride)
		}
		for _, cost := range p.Costs(points...) {
			if !(cost <= here+margin) {
				climbs = true
				break
			} else if cost < here-margin {
				fall = max(fall, here-cost)
			}
		}
	}
	return fall, climbs
}

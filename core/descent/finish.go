package descent

import (
	"math"
	"slices"

	"downhill/core/numeric"
	"downhill/core/optimizer"
)

// Finish carries a run on, for up to o.Steps more, with steps that learn the curvature from
// successive gradients (BFGS). They follow ravines and creases in which no fixed rate makes headway.
// It goes as far as rounding allows, and then gives the verdict at o.Tolerance.
func (r *Runner) Finish(begun Result, o Options) (result Result, err error) {
	o.Exactly, o.Room = false, nil
	run := r.begin(slices.Clone(begun.Path.Row(0)[:len(begun.Params)]), optimizer.Method{}, o)
	run.path = begun.Path
	err = r.Watched(run.pulse, func() {
		run.startCost = run.costAt(run.start)
		ground, last := Hillside, run.path.Steps+o.Steps
		// What was learnt on the way can mislead near the end, so a fresh start may get further.
		for try := 0; try < 4 && !ground.IsMinimum(); try++ {
			before := run.path.Steps
			until := last
			if !r.smooth { // a kink that has been left behind would hold the steps short for thousands more
				until = min(last, before+100+30*len(run.start))
			}
			if run.learnCurvature(until, last); try > 0 && run.path.Steps == before {
				break
			}
			if run.path.Steps == until && until < last {
				try = -1
				continue
			}
			ground = r.Examine(run.end(), run.radius(run.end()), run.reach(run.end()))
		}
		switch {
		case largest(run.end()) > runaway*run.size() && run.costAt(run.end()) < min(run.startCost, 0):
			result = run.result(run.diverged())
		case ground == Hillside:
			result = run.result(run.unfinished())
		default:
			result = run.result(run.restingVerdict(ground))
		}
	})
	return result, err
}

// footing is a point with its cost and gradient.
type footing struct {
	at, slope []float64
	cost      float64
}

func (r *run) footingAt(at []float64) footing { return footing{at, r.Slopes(at)[0], r.costAt(at)} }

// learnCurvature takes BFGS steps until they get nowhere, or until a step that is at most the last.
func (r *run) learnCurvature(until, last int) {
	here := r.footingAt(slices.Clone(r.end()))
	steepest := r.Steepest(here.at)
	// A slope below this is rounding, and following it would wander off along a level floor.
	noise := 1e-15 * steepest * largest(here.at)
	inverse := identity(len(here.at)) // of the matrix of second derivatives, as far as it is known
	for i := range inverse {
		inverse[i][i] = 1 / max(steepest, largest(here.slope)/largest(r.reach(here.at)))
	}
	row := make([]float64, r.path.Width)
	for tiny, idle := 0, 0; tiny < 3+len(here.at) && idle < 30 && r.path.Steps < until && largest(here.slope) > noise; {
		r.progress = 1 - float64(last-r.path.Steps)/float64(r.Steps)
		r.beat()
		next, ok := r.searchLine(here, scaled(-1, applied(inverse, here.slope)))
		if !ok && !r.smooth { // on a kink the gradient is no guide, but a look around is
			next, ok = r.leaveKink(here)
		}
		if !ok {
			return
		}
		updateInverse(inverse, moved(next.at, -1, here.at), moved(next.slope, -1, here.slope))
		if tiny++; distance(next.at, here.at, r.reach(next.at)) > 1e-12 {
			tiny = 0
		}
		if idle++; next.cost < here.cost-float64(1e-13*math.Abs(here.cost)) {
			idle = 0
		}
		here = next
		copy(row, here.at)
		r.path.extend(row, r.MostRows)
		if here.cost < 0 && largest(here.at) > runaway*r.size() {
			return
		}
	}
}

// leaveKink takes a short step in a direction that leads down, if there is one.
func (r *run) leaveKink(from footing) (footing, bool) {
	radius := r.radius(from.at)
	d := r.survey(from.at, radius, false).downhill
	if d == nil {
		return from, false
	}
	// Just beside a crease, the gradient shows its walls, so that the next steps can learn them.
	for aside := 1e-3; aside > 1e-10; aside /= 100 {
		if to := r.footingAt(moved(from.at, 1, times(moved(d, aside, scattered(len(d), 0)), radius))); to.cost < from.cost {
			for further := to; further.cost <= to.cost && largest(further.at) < runaway*r.size(); {
				to, further = further, r.footingAt(moved(further.at, 1, moved(further.at, -1, from.at)))
			}
			return to, true
		}
	}
	return from, false
}

// searchLine finds a step along a direction that lowers the cost enough, and is not so short that
// the slope is unchanged (the weak Wolfe conditions, which also suit kinks).
func (r *run) searchLine(from footing, direction []float64) (best footing, ok bool) {
	descent := numeric.Dot(from.slope, direction)
	short, long, length := 0.0, math.Inf(1), 1.0
	for try := 0; try < 50 && descent < 0; try++ {
		to := r.footingAt(moved(from.at, length, direction))
		slope := numeric.Dot(to.slope, direction)
		falls := to.cost < from.cost+float64(1e-4*length*descent)
		// Near the bottom, rounding hides the fall in cost but not the change of slope.
		levelsOff := to.cost <= from.cost+float64(1e-11*math.Abs(from.cost)) && slope <= -0.8*descent
		switch {
		case !falls && !levelsOff || !numeric.IsFinite(to.cost) || !numeric.IsFinite(slope):
			long = length
		case slope >= 0.9*descent:
			return to, true
		default:
			if short = length; falls {
				best, ok = to, true
			}
		}
		length = min((short+long)/2, 4*length)
	}
	return best, ok
}

// updateInverse makes the matrix turn the latest change of gradient into the step that caused it.
func updateInverse(inverse [][]float64, step, change []float64) {
	bend := numeric.Dot(step, change)
	if !(bend > 0) {
		return
	}
	expected := applied(inverse, change)
	along := moved(scaled((1+numeric.Dot(change, expected)/bend)/(2*bend), step), -1/bend, expected)
	for i, row := range inverse {
		for j := range row {
			row[j] += float64(along[i]*step[j]) + float64(step[i]*along[j])
		}
	}
}

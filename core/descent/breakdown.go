package descent

import (
	"slices"
	"sort"

	"downhill/core/numeric"
	"downhill/core/words"
)

// runaway is how many times its own size a ball must fly uphill to have diverged beyond doubt.
const runaway = 1e9

// breakdown ends the run at the last sound step if the chunk ran away or left the formula's domain.
func (r *run) breakdown() (Verdict, bool) {
	limit := runaway * r.size()
	// A cost takes a pass over the data. Where it has no value the gradient has none either, which the steps show.
	if at := r.point(-1); r.isCostly() && r.chunk.Steps > 0 && r.path.Steps+r.chunk.Steps < r.Steps && largest(at) <= limit {
		return Verdict{}, false
	}
	isLost := func(row int) bool {
		at := r.point(row)
		cost := r.costAt(at)
		return !allFinite(at) || !numeric.IsFinite(cost) || largest(at) > limit && cost > r.startCost
	}
	if !isLost(-1) {
		return Verdict{}, false
	}
	if r.chunk.Steps == 0 {
		fault := r.FaultAt(r.start)
		return Verdict{Status: Undefined, Message: words.Say("The cost has no value at the start, %v: %v.", r.Place(r.start), fault.Reason)}, true
	}
	lost := 1 + sort.Search(r.chunk.Steps-1, func(i int) bool { return isLost(i + 1) })
	at := r.point(lost)
	if allFinite(at) && numeric.IsFinite(r.Costs(at)[0]) {
		r.keep(lost)
		return r.diverged(), true
	}

	r.keep(lost - 1)
	if !numeric.IsFinite(r.costAt(r.end())) { // it was lost in an earlier chunk
		at = r.retreat()
	}
	if !allFinite(at) {
		return r.brokenStep(r.end()), true
	}
	fault := r.FaultAt(at)
	if fault.Overflow || largest(at) > limit {
		return r.diverged(), true
	}
	return Verdict{Status: Undefined, Message: words.Say(
		"Step %v would land at %v, outside the formula's domain: %v.", r.path.Steps+1, r.Place(at), fault.Reason)}, true
}

// retreat cuts the path back to a row whose cost is finite, and returns the point after it.
func (r *run) retreat() []float64 {
	point := func(row int) []float64 { return r.path.Row(row)[:len(r.start)] }
	sound := sort.Search(r.path.Len()-1, func(i int) bool { return !numeric.IsFinite(r.costAt(point(i + 1))) })
	lost := slices.Clone(point(sound + 1))
	r.path.cut(r.path.StepOf(sound), r.path.Row(sound))
	return lost
}

// brokenStep explains why no step can be taken from a point whose cost is finite.
func (r *run) brokenStep(at []float64) Verdict {
	if fault := r.FaultAt(at); fault != nil {
		if fault.Overflow {
			return r.diverged()
		}
		if ground := r.Examine(at, r.radius(at), r.reach(at)); ground.IsMinimum() {
			return r.restingVerdict(ground)
		}
		return Verdict{Status: Undefined, Message: words.Say("The run cannot go on from %v: %v.", r.Place(at), fault.Reason)}
	}
	u := r.Update
	values := slices.Concat(r.stateAt(r.path.Steps), u.Values(r.method, r.Steps), []float64{float64(r.path.Steps + 1)})
	evaluate := r.evaluationAt(append(slices.Concat(u.State, u.Uniforms), u.Clock), values)
	fault := r.findFault(u.Next[:len(at)], evaluate, nil)
	switch {
	case fault.Overflow:
		return r.diverged()
	case u.Uses("newton"):
		return Verdict{Status: Undefined, Message: words.Say(
			"Newton's method has no step from %v: in some direction the surface slopes but does not curve.", r.Place(at))}
	}
	return Verdict{Status: Undefined, Message: words.Say(
		"The rule or its schedule has no value on step %v: %v.", r.path.Steps+1, fault.Reason)}
}

// stateAt replays the run, since the path may hold the parameters alone.
func (r *run) stateAt(step int) []float64 {
	o := r.Options
	o.Exactly, o.Room = false, nil
	replay := r.begin(r.start, r.method, o)
	for done := 0; done < step; done += replay.chunk.Steps {
		replay.chunk = replay.advance(replay.state, done, min(r.rest, step-done), replay.chunk.Values)
	}
	return replay.state
}

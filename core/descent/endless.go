package descent

import (
	"math"

	"downhill/core/words"
)

// endlessVerdict looks far ahead of a long run that is still going downhill. It reports false unless
// the cost falls all the way to the largest numbers, or for as long as rounding lets that be seen.
func (r *run) endlessVerdict() (Verdict, bool) {
	if r.path.Steps < 1000 || r.Rows() > 0 || r.Batches != nil {
		return Verdict{}, false
	}
	at := r.end()
	heading := scaled(float64(r.path.Steps)/float64(4*r.chunk.Steps), moved(at, -1, r.point(0)))
	size := largest(heading)
	for i := range heading {
		if math.Abs(heading[i]) < 1e-6*size { // this parameter has settled
			heading[i] = 0
		}
	}
	falls, lowest, ok := r.fallsAhead(at, heading)
	if !ok {
		return Verdict{}, false
	}
	v := r.unfinished()
	v.Endless = true
	switch last := len(falls) - 1; {
	case !(falls[last] > 0.95*falls[last-1]):
		if !r.smooth { // it may end in a true floor
			return v, false
		}
		v.Message = v.Message.Then(words.Say("It never will: this way the cost sinks ever more slowly towards %v, and has no minimum.", lowest))
	case distance(at, r.start, r.reach(r.start)) > 1:
		v = r.bottomless()
	default:
		v.Message = v.Message.Then(words.Say("This way the cost falls without end, however slowly."))
	}
	return v, true
}

// fallsAhead returns how much the cost falls between points ever further along a line, and where it ends.
func (r *run) fallsAhead(at, heading []float64) (falls []float64, lowest float64, ok bool) {
	far, lowest := runaway*r.size(), r.costAt(at)
	for length := 0.25; ; {
		point := moved(at, length, heading)
		// Rounding in the heading moves a point off the floor of a valley, and this far up its wall.
		costs := r.Costs(point, moved(point, 1e-12, times(point, scattered(len(at), 0))))
		fall, noise := lowest-costs[0], math.Abs(costs[1]-costs[0])
		isFar := largest(point) > far && len(falls) > 2
		switch {
		case largest(point) > 1e150 || math.IsInf(costs[0], -1) || isFar && noise > math.Abs(fall)/100 && noise > 1e-12*math.Abs(lowest):
			return falls, lowest, len(falls) > 2 && lowest < r.costAt(at)
		case !(fall >= -1e-15*math.Abs(lowest)) || largest(heading) == 0:
			return nil, 0, false
		}
		// Short strides at first, so as not to jump over a valley.
		if falls, lowest, length = append(falls, fall), costs[0], 1.2*length; isFar {
			length *= 16
		}
	}
}

package descent

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// size is how large the parameters are expected to be.
func (r *run) size() float64 { return max(1, largest(r.start), largest(r.Scale), largest(r.Least)) }

// reach is the size of each parameter's surroundings.
func (r *run) reach(at []float64) []float64 {
	if r.Scale != nil {
		return r.Scale
	}
	// A run that stays far below 1 has its own small scale.
	least := min(1, cmp.Or(max(largest(r.start), largest(at)), 1))
	reach := make([]float64, len(at))
	for i := range reach {
		if r.Least != nil {
			least = r.Least[i]
		}
		reach[i] = max(math.Abs(at[i]), least)
	}
	return reach
}

// radius is how near, in each parameter, counts as the same place.
func (r *run) radius(at []float64) []float64 { return scaled(r.Tolerance, r.reach(at)) }

// isAtRest reports whether the step after those done stays within the radius. If batches differ, many steps must.
func (r *run) isAtRest(done int) bool {
	at := r.point(-1)
	radius := r.radius(at)
	if r.Batches != nil && distance(r.point(max(0, r.chunk.Steps-1)), at, radius) > 100 {
		return false
	}
	return staysPut(r.advance(slices.Clone(r.state), done, r.stepsToRest(), nil), radius)
}

// restsAt is isAtRest for an earlier row of the chunk.
func (r *run) restsAt(row int) bool {
	end, width := row+r.stepsToRest()+1, r.chunk.Width
	return end <= r.chunk.Len() && staysPut(Path{Values: r.chunk.Values[row*width : end*width], Width: width}, r.radius(r.point(row)))
}

func (r *run) stepsToRest() int {
	if r.Batches == nil {
		return 1
	}
	return min(max(r.epoch(), 32), 1024)
}

func staysPut(p Path, radius []float64) bool {
	return !slices.ContainsFunc(p.Rows(), func(row []float64) bool { return !(distance(row, p.Row(0), radius) <= 1) })
}

// endsEarly stops a run that has converged, or that will get no further.
func (r *run) endsEarly() (Verdict, bool) {
	at := r.point(-1)
	radius := r.radius(at)
	if r.isAtRest(r.path.Steps+r.chunk.Steps) && (r.survey(at, radius, true).downhill == nil || r.isStuck(radius)) {
		ground := r.Examine(at, radius, r.reach(at))
		if ground.IsMinimum() || r.isStuck(radius) {
			r.keep(r.arrival(ground, radius))
			return r.restingVerdict(ground), true
		}
	}
	if r.Batches != nil && r.path.Steps >= max(4096, 16*r.epoch()) && r.hovers(r.path, r.chunk) {
		r.keep(r.chunk.Steps)
		return r.hovering(), true
	}
	if r.chunk.Steps >= 1024 && r.Batches == nil && r.Update.IsSteady() && r.trend(r.chunk) == swinging {
		r.keep(r.chunk.Steps)
		return r.oscillating(), true
	}
	return Verdict{}, false
}

// arrival finds the row of the chunk at which the ball came to rest.
func (r *run) arrival(ground Ground, radius []float64) int {
	first := r.chunk.Steps
	if len(radius) > maxAxes || r.isCostly() && !r.smooth {
		return first // looking around is too slow to do again and again
	}
	for first > 0 && distance(r.point(first-1), r.point(-1), radius) <= 2 {
		first--
	}
	switch {
	case ground.IsMinimum():
		return first + sort.Search(r.chunk.Steps-first, func(i int) bool {
			return r.restsAt(first+i) && r.survey(r.point(first+i), r.radius(r.point(first+i)), true).downhill == nil
		})
	case r.path.Steps+first == 0 || ground == Hillside:
		return max(first, min(r.chunk.Steps, 1))
	}
	return first
}

// isStuck reports whether the steps are too small to leave the radius in the time left, and are
// not growing, as they would on the way off a saddle.
func (r *run) isStuck(radius []float64) bool {
	half := r.chunk.Steps / 2
	if half < 8 {
		return false
	}
	first, middle, last := r.point(r.chunk.Steps-2*half), r.point(r.chunk.Steps-half), r.point(-1)
	for i := range last {
		earlier, later := math.Abs(middle[i]-first[i]), math.Abs(last[i]-middle[i])
		if later > 1.01*earlier || later*float64(r.Steps)/float64(half) > radius[i] {
			return false
		}
	}
	return distance(r.point(-2), last, radius)*float64(r.Steps) <= 100
}

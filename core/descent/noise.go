package descent

import (
	"math"

	"downhill/core/words"
)

// epoch counts the steps in which the batches add up to all the rows.
func (r *run) epoch() int { return (r.Rows() + r.Batches.Size() - 1) / r.Batches.Size() }

// judgeNoisy is judge for a run on mini-batches, where one step that climbs or turns back means nothing.
func (r *run) judgeNoisy(recent Path) Verdict {
	if cost := r.costAt(r.end()); cost > r.startCost {
		ahead, blown := r.lookAhead()
		if blown && r.overflows(ahead) || !blown && r.Costs(ahead.Row(-1))[0]-r.startCost > 1e6*(cost-r.startCost) {
			return r.diverged()
		}
	}
	if r.path.Steps >= 32 && r.hovers(r.path, recent) {
		return r.hovering()
	}
	return r.unfinished()
}

// hovers reports whether the last two quarters of a path are one cloud, which neither drifts,
// shrinks nor grows. The recent steps show the movement that thinning can hide.
func (r *run) hovers(p, recent Path) bool {
	if !r.Update.IsSteady() && r.Update.Schedule.Name != "warmup" || p.Len() < 16 {
		return false
	}
	quarter, radius := p.Len()/4, r.radius(r.end())
	var earlier, later, moving float64
	for i := range radius {
		before, spreadBefore := p.cloud(i, p.Len()-2*quarter, quarter)
		after, spreadAfter := p.cloud(i, p.Len()-quarter, quarter)
		latest := min(recent.Len(), r.epoch()+1)
		_, spreadNow := recent.cloud(i, recent.Len()-latest, latest)
		if !(math.Abs(after-before) <= max(spreadAfter, spreadNow)/2) {
			return false
		}
		earlier, later = earlier+max(spreadBefore/radius[i], 1), later+max(spreadAfter/radius[i], 1)
		moving = max(moving, spreadNow/radius[i])
	}
	return moving > 1 && 1.5*later > earlier && later < 1.5*earlier
}

// cloud returns the mean and the standard deviation of one value over some rows, or a sample of them.
func (p *Path) cloud(value, first, rows int) (mean, spread float64) {
	origin := p.Row(first)[value]
	var count, sum, squares float64
	for i := first; i < first+rows; i += rows/512 | 1 {
		x := p.Values[i*p.Width+value] - origin
		count, sum, squares = count+1, sum+x, squares+float64(x*x)
	}
	mean = sum / count
	return origin + mean, math.Sqrt(max(squares/count-float64(mean*mean), 0))
}

func (r *run) hovering() Verdict {
	return Verdict{Status: Oscillating, Message: words.Say(
		"Oscillating after %v, with cost %v: each batch pulls the ball its own way, so it wanders without settling. Let the rate decay with a schedule, or use larger batches.",
		Count(r.path.Steps), r.costAt(r.end()))}
}

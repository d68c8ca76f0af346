package golf

import (
	"downhill/core/descent"
	"downhill/core/words"
)

// Fault is a way to miss.
type Fault string

// The faults.
const (
	Overshot Fault = "overshot"
	Crawled  Fault = "crawled"
	Trapped  Fault = "trapped"
	Stalled  Fault = "stalled"
	Rattled  Fault = "rattled" // by the noise of small batches
)

// Miss names what went wrong, and says why. Its zero value finds no fault.
type Miss struct {
	Fault Fault
	Why   words.Phrase
}

// Title is the fault in a word or a few.
func (f Fault) Title() words.Phrase {
	return map[Fault]words.Phrase{
		Overshot: words.Say("Overshot"), Crawled: words.Say("Crawled"), Trapped: words.Say("Trapped"),
		Stalled: words.Say("Stalled on a saddle"), Rattled: words.Say("Rattled by noise"),
	}[f]
}

// Remark judges the latest stroke by what the ball has felt, so it gives nothing away.
func (r *Round) Remark() Miss {
	if len(r.Legs) == 0 || r.Holed {
		return Miss{}
	}
	return r.judge(r.Legs[len(r.Legs)-1])
}

// Miss says why a round that has had a stroke did not reach the hole.
func (r *Round) Miss() Miss {
	if len(r.Legs) == 0 || r.Holed {
		return Miss{}
	}
	leg := r.Legs[len(r.Legs)-1]
	if len(r.Legs) > 1 && !leg.Out && leg.Tee == nil && 2*len(leg.Path) <= r.Steps(leg.Club) { // the budget cut it short
		leg = r.Legs[len(r.Legs)-2]
	}
	miss := r.judge(leg)
	switch {
	case leg.Out || miss.Fault == Trapped || miss.Fault == Stalled:
	case r.drainsElsewhere(r.Ball):
		miss = Miss{Trapped, words.Say("The ball ended in a valley whose bottom is not the lowest, and the gradient only leads further in.")}
	case miss.Fault != "":
	case r.passedHole(leg) && leg.Rows != nil:
		miss = rattled()
	case leg.Rows == nil && r.gaitOf(leg.Path).reversals > 0.5 && r.isRound(r.Ball):
		miss = jumpedAcross()
	case r.passedHole(leg):
		miss = Miss{Overshot, words.Say("The ball reached the hole too fast to drop, and ran on past it.")}
	default:
		miss = Miss{Crawled, words.Say("The ball was still on its way, and longer steps would have brought it further.")}
	}
	return miss
}

func jumpedAcross() Miss {
	return Miss{Overshot, words.Say("The rate was so high that each step jumped across the valley to its other side.")}
}

func rattled() Miss {
	return Miss{Rattled, words.Say("Each small batch pulls its own way, and only a lower rate or a larger batch calms the ball.")}
}

// passedHole reports whether a stroke's last steps took the ball further from the hole than it had been.
func (c *Course) passedHole(leg Leg) bool {
	last := c.toHole(c.Place(leg.Path[len(leg.Path)-1]))
	for _, p := range leg.Path {
		if away := c.toHole(c.Place(p)); away < min(0.9*last, 4*c.Cup) {
			return true
		}
	}
	return false
}

// drainsElsewhere reports whether water from a point would gather in a minimum that is not the hole.
func (c *Course) drainsElsewhere(p Point) bool {
	stride, cost := 0.01, c.Costs(p)[0]
	for step := 0; step < 2000 && stride > 1e-5; step++ {
		slope := pointOf(c.problem.Slopes(c.params(p))[0])
		share := stride / c.Apart(c.Place(p), c.Place(Point{p[0] - slope[0], p[1] - slope[1]}))
		next := Point{p[0] - float64(share*slope[0]), p[1] - float64(share*slope[1])}
		if lower := c.Costs(next)[0]; lower < cost {
			p, cost, stride = next, lower, min(1.5*stride, 0.01)
		} else {
			stride /= 2
		}
	}
	return c.isByFalsePit(p, 0.03)
}

func (c *Course) isByFalsePit(p Point, within float64) bool {
	pit, ok := c.pitNear(p, within)
	return ok && !c.isInCup(pointOf(pit.At))
}

func (c *Course) isBySaddle(p Point) bool {
	axes := c.problem.Axes(c.params(p))
	if len(axes) < 2 || !(axes[0].Curvature > 0 && axes[1].Curvature < 0) {
		return false
	}
	step := descent.NewtonStep(c.problem.Slopes(p[:])[0], axes)
	return c.Apart(c.Place(p), c.Place(Point{p[0] + step[0], p[1] + step[1]})) < 0.04
}

// gait describes the later part of a stroke.
type gait struct {
	length, net float64 // along the path, and from its start to its end
	reversals   float64 // the share of its steps that turn back on the one before
	climbs      bool    // the cost rose in some step
}

func (c *Course) gaitOf(path []Point) (g gait) {
	path = path[max(min(len(path)/3, len(path)-4), 0):]
	costs := c.Costs(path...)
	for i := 1; i < len(path); i++ {
		here, before := c.Place(path[i]), c.Place(path[i-1])
		g.length += c.Apart(before, here)
		g.climbs = g.climbs || costs[i] > costs[i-1]
		if i > 1 && c.Apart(c.Place(path[i-2]), here) < c.Apart(c.Place(path[i-2]), before) {
			g.reversals += 1 / float64(len(path)-2)
		}
	}
	g.net = c.Apart(c.Place(path[0]), c.Place(path[len(path)-1]))
	return g
}

func (c *Course) judge(leg Leg) Miss {
	if leg.Out && leg.Momentum > 0 && len(leg.Path) > 3 {
		return Miss{Overshot, words.Say("The rate and the momentum built up so much speed that the ball left the course.")}
	} else if leg.Out {
		return Miss{Overshot, words.Say("The rate was too high for this slope, and threw the ball off the course.")}
	}
	end, g := leg.Path[len(leg.Path)-1], c.gaitOf(leg.Path)
	s, _ := c.stepper(leg.Club) // it has been played
	limit := s.StableRate(c.Method(leg.Club), c.problem.Steepest(c.params(end)))
	wanders := g.length > 2.5*g.net && g.length > 2*c.Cup
	isSlow := g.net < 0.05 || c.Apart(c.Place(end), c.Place(leg.Path[len(leg.Path)-2])) < 0.002
	switch {
	case isSlow && c.isByFalsePit(end, 0.025):
		return Miss{Trapped, words.Say("This hollow is only a local minimum: every way out is uphill, so the gradient cannot leave it.")}
	case isSlow && !wanders && c.isBySaddle(end):
		return Miss{Stalled, words.Say("The ground is level here, yet it falls away to the sides, where the gradient does not point.")}
	case wanders && leg.Rows != nil && (limit == 0 || leg.Rate < limit/2):
		return rattled()
	case wanders && leg.Momentum > 0 && g.climbs && g.reversals < 0.5:
		return Miss{Overshot, words.Say("Momentum carried the ball past the bottom and back, where less of it would have settled.")}
	case wanders && (g.climbs || g.reversals > 0.5):
		return jumpedAcross()
	case wanders || g.net > 0.07 && c.Apart(c.Place(end), c.Place(leg.Path[0])) > 0.2:
		return Miss{}
	case limit > 0 && leg.Rate > limit/4 && c.isRound(end):
		return Miss{}
	case limit > 0 && leg.Rate > 0.6*limit:
		return Miss{Crawled, words.Say("The steep walls allow no higher rate, and along the floor the slope is slight.")}
	case c.Apart(c.Place(end), c.Place(c.descend(end, leg.Club, 1, c.batches(leg.Club, 0, 1))[1])) > 0.04:
		return Miss{} // its steps shrank by a schedule or by its memory, and not for want of rate
	}
	return Miss{Crawled, words.Say("The rate was too low for ground this gentle, so the steps were tiny.")}
}

// isRound reports whether the ground curves about as much one way as the other.
func (c *Course) isRound(p Point) bool {
	axes := c.problem.Axes(c.params(p))
	return len(axes) > 0 && axes[len(axes)-1].Curvature > axes[0].Curvature/5
}

// Summary says how a round ended, in a sentence or two.
func (r *Round) Summary() words.Phrase {
	if r.Holed {
		return words.Say("Holed for %v, where par is %v. Stars: %v of 3.", r.Spent, r.Par.Score, r.Stars())
	}
	miss := r.Miss()
	return words.Say("%v. %v", miss.Fault.Title(), miss.Why)
}

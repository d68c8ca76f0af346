package descent

import (
	"slices"

	"downhill/core/numeric"
	"downhill/core/words"
)

// Status is how a run ended.
type Status string

// Every run ends with one of these.
const (
	Converged   Status = "converged"
	Unfinished  Status = "unfinished"
	Diverged    Status = "diverged"
	Oscillating Status = "oscillating"
	Stalled     Status = "stalled"
	Undefined   Status = "undefined"
)

// Verdict is a status with its explanation.
type Verdict struct {
	Status     Status
	Message    words.Phrase
	Ground     Ground       // where a run that came to rest is
	Bottomless bool         // it diverged downwards
	Endless    bool         // it is unfinished, and has no minimum ahead of it
	BetterRate float64      // one that was tried and works, if this one did not
	Unadvised  words.Phrase // the Message before it said which rates to use
}

// Count writes a number of steps.
func Count(steps int) words.Phrase {
	if steps == 1 {
		return words.Say("1 step")
	}
	return words.Say("%v steps", steps)
}

func (r *run) end() []float64 { return r.path.Row(-1)[:len(r.start)] }

// judge gives the verdict on a run that has used all its steps. Where the last steps leave room for
// doubt, it runs on unrecorded to see what would happen.
func (r *run) judge() Verdict {
	at := r.end()
	recent := r.chunk
	if r.isAtRest(r.path.Steps) {
		if ground := r.Examine(at, r.radius(at), r.reach(at)); ground != Hillside {
			return r.restingVerdict(ground)
		}
	}
	if r.Batches != nil {
		return r.judgeNoisy(recent)
	}
	risen := r.costAt(at) > r.startCost || r.costAt(at) > r.Costs(recent.Row(max(0, recent.Steps-1)))[0]
	if !risen && !turnsBack(recent, r.reach(at)) {
		if verdict, ok := r.endlessVerdict(); ok {
			return verdict
		}
		return r.unfinished()
	}

	ahead, blown := r.lookAhead()
	if blown && risen && r.overflows(ahead) {
		return r.diverged()
	}
	if !blown {
		switch trend := r.trend(ahead); {
		case trend == escalating && risen:
			return r.diverged()
		case trend == swinging && r.hasBegunSwinging(ahead, at):
			return r.oscillating()
		}
	}
	return r.unfinished()
}

// lookAhead runs on from the end, and reports whether the ball is then lost.
func (r *run) lookAhead() (ahead Path, blown bool) {
	ahead = r.advance(slices.Clone(r.state), r.path.Steps, max(32, min(1024, 16*r.rest)), nil)
	return ahead, !(largest(ahead.Row(-1)[:len(r.start)]) <= runaway*r.size())
}

// overflows tells a path that blows up from one that leaves the formula's domain.
func (r *run) overflows(p Path) bool {
	return slices.ContainsFunc(p.Rows(), func(row []float64) bool {
		return allFinite(row) && largest(row[:len(r.start)]) > 1e4*r.size()
	})
}

// hasBegunSwinging reports whether a point already lies among the swings that a path ends in.
func (r *run) hasBegunSwinging(p Path, at []float64) bool {
	units := r.reach(at)
	late := r.spellOf(p.Rows()[p.Len()/2:], units)
	return distance(at, late.centre, units) <= 2*late.extent
}

// turnsBack reports whether the last steps cover much more distance than ground.
func turnsBack(p Path, units []float64) bool {
	first, travelled := max(0, p.Steps-64), 0.0
	for i := first; i < p.Steps; i++ {
		travelled += distance(p.Row(i), p.Row(i+1), units)
	}
	return p.Steps == 1 || travelled > 1.5*distance(p.Row(first), p.Row(-1), units)
}

// AtMinimum is the verdict on a run that has come to rest in a bowl.
func AtMinimum(steps int, place string, cost float64) Verdict {
	return Verdict{Status: Converged, Ground: Minimum, Message: words.Say("Converged in %v to a minimum at %v, with cost %v.", Count(steps), place, cost)}
}

func (r *run) restingVerdict(ground Ground) Verdict {
	steps, place, cost := Count(r.path.Steps), r.Place(r.end()), r.costAt(r.end())
	v := Verdict{Status: Stalled, Ground: ground}
	switch {
	case ground == Minimum:
		return AtMinimum(r.path.Steps, place, cost)
	case ground == Floor:
		v.Status, v.Message = Converged, words.Say("Converged in %v at %v, with cost %v. The floor is level there, so nearby points are just as good.", steps, place, cost)
	case ground == Saddle && len(r.start) == 1:
		v.Message = words.Say("Stalled on a ledge at %v. The slope is zero there, but the curve falls further on one side.", place)
	case ground == Saddle:
		v.Message = words.Say("Stalled on a saddle at %v. The gradient is zero there, but it is no minimum: the ground falls away in another direction.", place)
	case ground == Peak:
		v.Message = words.Say("Stalled on a peak at %v. The gradient is zero there, so it gives no direction, although every way leads down.", place)
	case ground == Plateau:
		v.Message = words.Say("Stalled on a plateau at %v. The ground is too flat there for the gradient to move the ball.", place)
	default:
		v.Status, v.Message = Unfinished, words.Say("Unfinished: the ball is still on a slope at %v, but its steps are too small to move it.", place).Then(r.whyStuck())
	}
	return v
}

// whyStuck says what keeps a ball on a slope.
func (r *run) whyStuck() words.Phrase {
	switch limit := r.Update.StableRate(r.method, r.Steepest(r.end())); {
	case !r.Update.IsSteady():
		return words.Say("Raise the rate, or let it decay more slowly.")
	case r.Update.Uses("weightDecay"):
		return words.Say("Weight decay pulls it towards zero as hard as the slope pulls it down.")
	case limit > 0 && r.method.LearningRate > limit/100:
		return words.Say("It is in a ravine, whose walls a much higher rate would overshoot. Rescale the parameters.")
	}
	return words.Say("Raise the rate.")
}

func (r *run) unfinished() Verdict {
	message := words.Say("Unfinished after %v: the cost has gone from %v to %v, and the ball has not settled yet.", Count(r.path.Steps), r.startCost, r.costAt(r.end()))
	v := Verdict{Status: Unfinished, Message: message, Unadvised: message}
	if !r.Exactly && !r.Terse && r.Batches == nil && r.Update.HasRate() && r.Update.IsSteady() {
		if limit := r.Update.StableRate(r.method, max(r.Steepest(r.start), r.Steepest(r.end()))); limit > 50*r.method.LearningRate {
			v.Message = message.Then(words.Say("Raise the rate."))
		}
	}
	return v
}

func (r *run) oscillating() Verdict {
	return Verdict{Status: Oscillating, Message: words.Say(
		"Oscillating after %v: the ball keeps stepping back and forth without settling, because its steps are too long.", Count(r.path.Steps))}
}

func (r *run) bottomless() Verdict {
	return Verdict{Status: Diverged, Bottomless: true, Message: words.Say(
		"Diverged after %v: the cost falls without end in this direction, so there is no minimum to reach that way.", Count(r.path.Steps))}
}

func (r *run) diverged() Verdict {
	costs := r.Costs(r.start, r.path.Row(max(0, r.path.Len()-2)), r.end())
	if costs[2] < costs[1] && costs[1] <= costs[0] && costs[2] < 0 {
		return r.bottomless()
	}
	if momentum := r.method.Settings["momentum"]; momentum >= 1 && r.Update.Uses("momentum") {
		return Verdict{Status: Diverged, Message: words.Say(
			"Diverged after %v: with momentum %v nothing slows the ball down. Keep the momentum below 1.", Count(r.path.Steps), momentum)}
	}
	rate := r.method.LearningRate
	if !r.Update.HasRate() {
		return Verdict{Status: Diverged, Message: words.Say(
			"Diverged after %v: the cost has gone from %v to %v. The learning rate has no effect on these steps.", Count(r.path.Steps), costs[0], costs[2])}
	}
	if costs[2] > costs[0] && numeric.Dot(r.Slopes(r.start)[0], moved(r.path.Row(1)[:len(r.start)], -1, r.start)) > 0 && r.path.Stride == 1 && r.Batches == nil {
		return Verdict{Status: Diverged, Message: words.Say(
			"Diverged after %v: at rate %v this rule steps uphill, and the cost has grown from %v to %v.", Count(r.path.Steps), rate, costs[0], costs[2])}
	}
	message := words.Say("Diverged after %v: at rate %v each step overshoots the valley and lands higher up the other side.", Count(r.path.Steps), rate)
	if costs[2] > costs[0] {
		message = message.Then(words.Say("The cost has grown from %v to %v.", costs[0], costs[2]))
	}
	return Verdict{Status: Diverged, Message: message}
}

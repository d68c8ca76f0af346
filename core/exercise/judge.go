package exercise

import (
	"math"

	"downhill/core/descent"
	"downhill/core/words"
)

// Run is how a ball's descent ended.
type Run struct {
	descent.Verdict
	Start, Method int // their places in the scene
	Steps         int
	Minimum       int     // the number of the one that it reached, or -1
	Cost          float64 // at its end
	HeldOut       bool    // that is the loss on the validation rows
}

// Outcome says whether a goal is met, and in one sentence why.
type Outcome struct {
	Solved  bool
	Message words.Phrase
	Starts  []int // of the runs that meet it
}

func miss(message words.Phrase) Outcome { return Outcome{Message: message} }

// Ending says what a ball does, to follow "the ball".
func Ending(status descent.Status) words.Phrase {
	switch status {
	case descent.Converged:
		return words.Say("settles in a minimum")
	case descent.Diverged:
		return words.Say("diverges")
	case descent.Oscillating:
		return words.Say("swings back and forth without settling")
	case descent.Stalled:
		return words.Say("stalls where there is no minimum")
	case descent.Undefined:
		return words.Say("reaches a point where no step can be taken")
	}
	return words.Say("runs out of steps before it settles")
}

// Judge holds runs against a goal that is no question. If none meets it, the outcome is about the last.
func (e *Exercise) Judge(runs []Run) (outcome Outcome) {
	for _, r := range runs {
		if outcome = e.judgeOne(r, runs); outcome.Solved {
			outcome.Starts = append(outcome.Starts, r.Start)
			break
		}
	}
	return outcome
}

func (e *Exercise) judgeOne(r Run, all []Run) Outcome {
	ending, settled := Ending(r.Status), r.Status == descent.Converged
	switch {
	case e.Goal == Below:
		return e.judgeCost(r)
	case e.Goal == Diverge && r.Status == descent.Diverged:
		return Outcome{Solved: true, Message: words.Say("The ball diverges.")}
	case e.Goal == Diverge:
		return miss(words.Say("This ball %v; to diverge, its steps must keep growing.", ending))
	case e.Goal == Stall && r.Status == descent.Stalled:
		return Outcome{Solved: true, Message: r.Message}
	case e.Goal == Stall:
		return miss(words.Say("This ball %v; look for level ground that is not the bottom of a valley.", ending))
	case !settled && r.Status == descent.Unfinished:
		return miss(words.Say("This ball %v, so it needs to cover ground faster.", ending))
	case !settled:
		return miss(words.Say("This ball %v, and only one that settles in a minimum counts.", ending))
	case e.Goal == Minima:
		return judgePair(r, all)
	case r.Steps == 0:
		return miss(words.Say("This ball starts in the minimum, and it must get there by descending."))
	case r.Steps > e.Steps:
		return miss(words.Say("This ball takes %v to converge, and the most allowed is %v.", descent.Count(r.Steps), e.Steps))
	}
	return Outcome{Solved: true, Message: words.Say("The ball converges in %v.", descent.Count(r.Steps))}
}

func (e *Exercise) judgeCost(r Run) Outcome {
	if r.Status == descent.Diverged || r.Status == descent.Undefined {
		return miss(words.Say("This ball %v.", Ending(r.Status)))
	}
	message := words.Say("The cost is %v.", words.Digits(r.Cost, 5))
	if r.HeldOut {
		message = words.Say("The validation loss is %v.", words.Digits(r.Cost, 5))
	}
	return Outcome{Solved: r.Cost < e.Cost, Message: message}
}

// judgePair looks among the runs of the same method, so that only the start can explain the difference.
func judgePair(r Run, all []Run) Outcome {
	outcome := miss(words.Say("This ball has found one minimum, so now start another elsewhere."))
	for _, other := range all {
		switch {
		case other.Method != r.Method || other.Start == r.Start || other.Status != descent.Converged:
		case other.Minimum != r.Minimum:
			return Outcome{true, words.Say("Two starts reach different minima."), []int{other.Start}}
		default:
			outcome.Message = words.Say("These balls reach the same minimum, so try a start on the far side of a ridge.")
		}
	}
	return outcome
}

// Move is one parameter's part in a step.
type Move struct {
	Name        string
	From, Slope float64
	By          float64
}

// leeway is how far a step by hand may be off, as a share of each parameter's move.
const leeway = 0.01

// JudgeStep holds the values worked out by hand against the true step. It never tells the answer.
func JudgeStep(moves []Move, answer []float64) Outcome {
	if len(answer) != len(moves) {
		return miss(words.Say("Give a number for each parameter."))
	}
	// firstOff finds the first parameter that has not moved as given.
	firstOff := func(share float64, by func(Move) float64) int {
		for i, m := range moves {
			if !(math.Abs(answer[i]-m.From-by(m)) <= float64(share*math.Abs(by(m)))+float64(1e-9*math.Abs(m.From))+1e-14) {
				return i
			}
		}
		return -1
	}
	times := func(factor float64) func(Move) float64 {
		return func(m Move) float64 { return float64(factor * m.By) }
	}
	wrong := firstOff(leeway, times(1))
	switch {
	case wrong < 0:
		return Outcome{Solved: true, Message: words.Say("That is where the step lands.")}
	case firstOff(leeway, times(-1)) < 0:
		return miss(words.Say("Check your signs: descent subtracts the gradient."))
	case firstOff(leeway, func(m Move) float64 { return -m.Slope }) < 0:
		return miss(words.Say("You subtracted the whole gradient, and left out the learning rate."))
	case firstOff(leeway, times(2)) < 0 || firstOff(leeway, times(0.5)) < 0:
		return miss(words.Say("The direction is right, but check the constant factors in your derivative."))
	case firstOff(10*leeway, times(1)) < 0:
		return miss(words.Say("That is close: keep more digits, and take every slope before any parameter changes."))
	case wrong > 0:
		return miss(words.Say("%v is right but %v is not: take every slope before any parameter changes.", moves[wrong-1].Name, moves[wrong].Name))
	}
	return miss(words.Say("%v is not right: find the slope along it at this point, and then apply the rule.", moves[0].Name))
}

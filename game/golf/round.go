package golf

import (
	"math"

	"downhill/core/numeric"
	"downhill/core/words"
)

// Move is a stroke. With Tee, the ball is first put there, which after the first stroke is a restart.
type Move struct {
	Tee *Spot `json:"tee,omitempty"`
	Club
}

// Leg is what a stroke did.
type Leg struct {
	Move
	Path  []Point   // the start, and the point after each step
	Spent []int     // in all, at each of those
	Rows  [][]int32 // of each step's batch, if it had one
	Out   bool      // the last step left the course, so the ball goes back to the start, for a restart's price
}

// Round is one attempt at a course.
type Round struct {
	*Course
	Legs  []Leg
	Ball  Point
	Spent int
	Holed bool

	settled int // what has been spent since the ball entered the cup
}

// NewRound begins with the ball in the middle of the tee.
func (c *Course) NewRound() *Round { return &Round{Course: c, Ball: c.Start(Middle)} }

// Replay plays moves from the beginning.
func (c *Course) Replay(moves []Move) (*Round, error) {
	r := c.NewRound()
	for i, m := range moves {
		if err := r.Play(m); err != nil {
			return nil, words.Say("Stroke %v: %v", i+1, err)
		}
	}
	return r, nil
}

// Moves lists the round's strokes.
func (r *Round) Moves() []Move {
	moves := make([]Move, len(r.Legs))
	for i, leg := range r.Legs {
		moves[i] = leg.Move
	}
	return moves
}

// IsOver reports whether the ball has dropped, or the budget will not buy another step.
func (r *Round) IsOver() bool { return r.Holed || !r.affords(0, r.cheapest()) }

// CanRestart reports whether the budget would buy a step after a restart.
func (r *Round) CanRestart() bool {
	return len(r.Legs) > 0 && !r.Holed && r.affords(r.Restart, r.cheapest())
}

func (r *Round) cheapest() int {
	if r.CountsRows() {
		return r.BatchSizes[0]
	}
	return 1
}

func (r *Round) affords(fee, step int) bool { return r.Spent+fee+step <= r.Budget }

// Fee is what a move costs before its first step.
func (r *Round) Fee(m Move) int {
	if m.Tee != nil && len(r.Legs) > 0 {
		return r.Restart
	}
	return 0
}

// Price is the most that a move's steps can cost, which is 0 if the budget will not buy one.
func (r *Round) Price(m Move) int { return r.stepsOf(m) * max(m.Batch, 1) }

func (r *Round) stepsOf(m Move) int {
	return max(min(r.Steps(m.Club), (r.Budget-r.Spent-r.Fee(m))/max(m.Batch, 1)), 0)
}

// From returns the point at which a move begins.
func (r *Round) From(m Move) Point {
	if m.Tee != nil {
		return r.Start(*m.Tee)
	}
	return r.Ball
}

// Aim returns where a move's first step would land. Its club must be on offer.
func (r *Round) Aim(m Move) Point {
	return r.descend(r.From(m), m.Club, 1, r.batches(m.Club, len(r.Legs), 1))[1]
}

// Play makes a move, unless the rules forbid it.
func (r *Round) Play(m Move) error {
	switch {
	case r.IsOver():
		return words.Say("The round is already over.")
	case m.Tee != nil && m.Tee.Within() != *m.Tee:
		return words.Say("The start is outside the tee.")
	case m.Club != r.Nearest(m.Club):
		return words.Say("This level does not offer those settings.")
	case r.stepsOf(m) == 0:
		return words.Say("What is left of the budget does not pay for this batch. Choose a smaller one.")
	}
	r.play(m)
	return nil
}

func (r *Round) play(m Move) {
	steps := r.stepsOf(m)
	batches := r.batches(m.Club, len(r.Legs), steps)
	if r.Spent += r.Fee(m); m.Tee != nil {
		m.Tee, r.settled = new(*m.Tee), 0
	}
	leg := Leg{Move: m, Path: r.descend(r.From(m), m.Club, steps, batches), Spent: append(make([]int, 0, steps+1), r.Spent)}
	wasIn := r.isInCup(leg.Path[0])
	for step := 1; step <= steps && !r.Holed && !leg.Out; step++ {
		price, first := max(m.Batch, 1), int32(0)
		if batches != nil && r.CountsRows() { // an epoch's last batch may be short
			if step > 1 {
				first = batches.Ends[step-2]
			}
			leg.Rows = append(leg.Rows, batches.Rows[first:batches.Ends[step-1]])
			price = len(leg.Rows[step-1])
		}
		r.Spent += price
		leg.Spent, leg.Out = append(leg.Spent, r.Spent), !r.isOnCourse(leg.Path[step])
		isIn := !leg.Out && r.isInCup(leg.Path[step])
		if r.settled += price; !wasIn || !isIn {
			r.settled = 0
		}
		wasIn, r.Holed = isIn, r.settled >= r.Settle
	}
	leg.Path = leg.Path[:len(leg.Spent)]
	if r.Ball = leg.Path[len(leg.Path)-1]; leg.Out {
		r.Ball, r.Spent = leg.Path[0], min(r.Spent+r.Restart, r.Budget)
	}
	r.Legs = append(r.Legs, leg)
}

// isOnCourse reports whether a point is in view, and has a cost.
func (c *Course) isOnCourse(p Point) bool {
	at := c.Place(p)
	return at.isInView() && (!math.IsNaN(c.Field.Height(at.U, at.V)) || numeric.IsFinite(c.Costs(p)[0]))
}

func (c *Course) isInCup(p Point) bool { return c.toHole(c.Place(p)) <= c.Cup }

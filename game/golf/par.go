package golf

import (
	"slices"

	"downhill/core/words"
)

// Par is the score to match, and a play that makes it.
type Par struct {
	Score int
	Moves []Move
}

// SetPar takes a play as par, and works out its score.
func (c *Course) SetPar(moves []Move) error {
	r, err := c.Replay(moves)
	if err != nil {
		return err
	}
	if !r.Holed {
		return words.Say("The ball does not reach the hole.")
	}
	c.Par = Par{r.Spent, slices.Clone(moves)}
	return nil
}

// Allowance is the most that may be spent for one, two or three stars.
func (c *Course) Allowance(stars int) int {
	return [...]int{c.Budget, min(2*c.Par.Score+c.Stroke/2, (c.Par.Score+c.Budget)/2), c.Par.Score}[stars-1]
}

// Stars is 0 unless the ball has dropped.
func (r *Round) Stars() int {
	stars := 0
	for r.Holed && stars < 3 && r.Spent <= r.Allowance(stars+1) {
		stars++
	}
	return stars
}

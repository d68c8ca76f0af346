package levels

import (
	"fmt"
	"math/rand/v2"
	"time"

	"downhill/core/descent"
	"downhill/core/words"
	"downhill/game/golf"
)

const (
	dailyPrefix = "daily/"
	endlessForm = "endless/%d/%d"
	hardest     = 9
)

// MostSeed is the greatest seed of the endless mode.
const MostSeed = 999_999_999

// Daily is the level of a day, by the calendar of the time's own zone.
func Daily(day time.Time) Level { return Level{ID: dailyPrefix + day.Format(time.DateOnly)} }

// Endless is a hole of a seed's endless course, counted from 1.
func Endless(seed, number int) Level { return Level{ID: fmt.Sprintf(endlessForm, seed, number)} }

// Endless is the inverse of the function of that name.
func (l Level) Endless() (seed, number int, ok bool) {
	_, err := fmt.Sscanf(l.ID, endlessForm, &seed, &number)
	return seed, number, err == nil && 0 <= seed && seed <= MostSeed && 1 <= number && number <= MostSeed && Endless(seed, number) == l
}

func daily(date string, pulse descent.Pulse) (*golf.Course, error) {
	day, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return nil, words.Say("A daily level needs a date such as %v.", "2027-01-31")
	}
	return generate(uint64(day.Unix()), 0, 2+(int(day.Weekday())+6)%7, pulse) // harder from Monday to Sunday
}

// generate draws landscapes until the solver wins one on which the usual club does not make par.
// They grow gentler as it goes on.
func generate(seed, stream uint64, difficulty int, pulse descent.Pulse) (*golf.Course, error) {
	random := rand.New(rand.NewPCG(seed, stream))
	for try := 0; ; try++ {
		c, err := golf.Open(draw(dice{random}, max(difficulty-try/2, 0)))
		if err != nil || c.Apart(c.Place(c.Start(golf.Middle)), c.Holes[0]) < 0.45 {
			continue
		}
		won, err := c.Solve(pulse)
		if err != nil {
			return nil, err
		}
		if won && 2*c.Par.Score <= c.Budget && c.Follow(golf.Plan{Tee: golf.Middle, Clubs: []golf.Club{c.Usual}}).Stars() < 3 {
			return c, nil
		}
	}
}

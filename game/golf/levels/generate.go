package levels

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"downhill/core/descent"
	"downhill/core/scene"
	"downhill/core/terrain"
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

// IsDaily reports whether the level is some day's.
func (l Level) IsDaily() bool { return strings.HasPrefix(l.ID, dailyPrefix) }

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
		c, err := golf.Open(landscape(random, max(difficulty-try/2, 0)))
		if err != nil || c.Apart(c.Place(c.Start(golf.Middle)), c.Holes[0]) < 0.4 {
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

// landscape is a winding valley with hollows and hills. It draws only whole numbers, so it is the
// same on every machine.
func landscape(random *rand.Rand, difficulty int) scene.Scene {
	between := func(least, most int) int { return least + random.IntN(most-least+1) }
	tenths := func(least, most int) float64 { return float64(between(least, most)) / 10 }
	along, across := "x", "y"
	tee := [2]terrain.Interval{{0.08, 0.2}, {0, 0}}
	side := between(15, 55)
	tee[1] = terrain.Interval{float64(side) / 100, float64(side+30) / 100}
	if random.IntN(2) == 0 {
		along, tee[0] = "-x", terrain.Interval{0.8, 0.92}
	}
	if random.IntN(2) == 0 {
		along, across, tee[0], tee[1] = strings.Replace(along, "x", "y", 1), "x", tee[1], tee[0]
	}

	var cost strings.Builder
	fmt.Fprintf(&cost, "a = %v - %v\nb = %v + (%v) + %v*sin(%v*a + %v)\n", along, tenths(12, 34), across, tenths(-14, 14), tenths(3, 9+difficulty), tenths(4, 8), tenths(0, 62))
	fmt.Fprintf(&cost, "%v + a^2/%v + %v*sqrt(1 + b^2) - %v*exp(-(a^2 + b^2)/2)", tenths(10, 50), between(20, 26+3*difficulty), tenths(4+difficulty, 8+2*difficulty), tenths(6, 10))
	for bump := range 2 + difficulty/2 {
		fmt.Fprintf(&cost, " %v %v*exp(-((a + %v)^2 + (b + (%v))^2)/%v)", []string{"-", "+"}[bump%2], tenths(4, 8+difficulty), tenths(20, 60), tenths(-22, 22), tenths(5, 14))
	}
	return scene.Scene{Cost: cost.String(), Range: map[string]terrain.Interval{"x": {-5, 5}, "y": {-5, 5}},
		Level: &scene.Level{Tee: &tee, Stroke: 12, Budget: 84, Restart: 3, Cup: 0.02, Rates: &terrain.Interval{0.005, 5},
			Optimizers: []string{"gd", "momentum", "rmsprop", "adam"}, Schedules: []string{"constant", "cosine"}}}
}

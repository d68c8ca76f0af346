package golf

import (
	"math/rand/v2"
	"slices"
)

// Plan is a way to play that never looks at the ball: a start, and a club for each stroke. The last
// club is kept to the end.
type Plan struct {
	Tee   Spot
	Clubs []Club // all on offer
}

// Follow plays a plan until the round is over, or until it can only repeat itself.
func (c *Course) Follow(p Plan) *Round {
	r := c.NewRound()
	for stroke := 0; !r.IsOver(); stroke++ {
		m := Move{Club: p.Clubs[min(stroke, len(p.Clubs)-1)]}
		if stroke == 0 {
			m.Tee = &p.Tee
		}
		if r.stepsOf(m) == 0 {
			break
		}
		if r.play(m); r.Legs[stroke].Out && stroke >= len(p.Clubs)-1 && r.Legs[stroke].Rows == nil {
			break
		}
	}
	return r
}

func anyOf[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

func (c *Course) anyClub(random *rand.Rand) Club {
	club := Club{Optimizer: anyOf(random, c.Optimizers), Schedule: anyOf(random, c.Schedules), Momentum: anyOf(random, Momenta)}
	if club.Rate = anyOf(random, c.Ladder(club.Optimizer)); c.CountsRows() {
		club.Batch = anyOf(random, c.BatchSizes)
	}
	return c.Nearest(club)
}

// RandomPlan starts anywhere in the tee. Half the time it keeps one random club, and otherwise it
// draws a new one for every stroke.
func (c *Course) RandomPlan(random *rand.Rand) Plan {
	p := Plan{Tee: Spot{random.IntN(Spots), random.IntN(Spots)}}
	for range anyOf(random, []int{1, c.Budget/c.Stroke + 1}) {
		p.Clubs = append(p.Clubs, c.anyClub(random))
	}
	return p
}

// nudged moves a value along its list by up to some rungs either way.
func nudged[T int | float64](random *rand.Rand, list []T, x T, rungs int) T {
	return list[min(max(Rung(list, x)+random.IntN(2*rungs+1)-rungs, 0), len(list)-1)]
}

// shaken is a plan as a person might play it: the start and each rate are a little off.
func (c *Course) shaken(p Plan, random *rand.Rand) Plan {
	p.Tee, p.Clubs = Spot{p.Tee[0] + random.IntN(7) - 3, p.Tee[1] + random.IntN(7) - 3}.Within(), slices.Clone(p.Clubs)
	for i, club := range p.Clubs {
		p.Clubs[i].Rate = nudged(random, c.Ladder(club.Optimizer), club.Rate, 1)
	}
	return p
}

// varied is a plan with one change, which may be large.
func (c *Course) varied(p Plan, random *rand.Rand) Plan {
	const mostClubs = 3
	p.Clubs = slices.Clone(p.Clubs[:min(len(p.Clubs), mostClubs)])
	i, change := random.IntN(len(p.Clubs)), random.IntN(9)
	if change < 2 && len(p.Clubs) < mostClubs {
		p.Clubs = slices.Insert(p.Clubs, i, p.Clubs[i])
		i += change
	}
	switch club := &p.Clubs[i]; {
	case change == 2:
		p.Tee = Spot{p.Tee[0] + random.IntN(13) - 6, p.Tee[1] + random.IntN(13) - 6}.Within()
	case change == 3:
		*club = c.anyClub(random)
	case change == 4 && club.Momentum > 0:
		club.Momentum = nudged(random, Momenta, club.Momentum, 2)
	case change == 5 && c.CountsRows():
		club.Batch = nudged(random, c.BatchSizes, club.Batch, 1)
	case change == 6 && len(c.Schedules) > 1:
		club.Schedule = anyOf(random, c.Schedules)
	case change == 7: // the same club throughout, but for its rate
		for j := range p.Clubs {
			same := *club
			same.Rate = p.Clubs[j].Rate
			p.Clubs[j] = c.Nearest(same)
		}
	default:
		club.Rate = nudged(random, c.Ladder(club.Optimizer), club.Rate, anyOf(random, []int{1, 3, 8}))
	}
	return p
}

package golf

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"

	"downhill/core/descent"
	"downhill/core/scene"
	"downhill/core/words"
)

// The solver's effort. It makes the same draws on every machine, so par is the same everywhere.
const (
	randomPlays = 1000
	shortlist   = 24 // of those, the best, whose forgiveness is tried
	finalists   = 4  // of those, the best, which are improved
	variations  = 40 // of each
	shakes      = 9
	examples    = 120 // of the best, from which the ghost's is chosen
	allPlays    = randomPlays + examples + shakes*(shortlist+finalists*variations)

	// On a costly surface there are fewer plays, so as to stay near this many operations.
	mostWork   = 1e9
	mostThrift = 20
	// Par is within reach of at most this many random plays in a thousand.
	luckyPlays = 30
)

// trial is a plan with the result of playing it. A miss ranks by how near it ended.
type trial struct {
	Plan
	rank float64
}

func byRank(a, b trial) int { return cmp.Compare(a.rank, b.rank) }

type solver struct {
	*Course
	random *rand.Rand
	pulse  descent.Pulse
	thrift int // by which the effort is divided
	played int
	holed  map[int]Plan // for each score that was made, the simplest plan
	err    error
}

// Solve finds par, and reports whether the course can be won at all.
//
// Par is no lucky shot. Plans are judged by their median score when the start and the rates are
// shaken, as by a human hand, and par allows a third more than the best, and a quarter of a stroke.
// It is lowered, if need be, until the usual club misses it and random play seldom makes it.
func (c *Course) Solve(pulse descent.Pulse) (bool, error) {
	s := &solver{Course: c, random: rand.New(rand.NewPCG(1, 1)), pulse: pulse, holed: map[int]Plan{}}
	work := c.work()
	if s.thrift = 1 + int(min(allPlays*work/mostWork, mostThrift-1)); allPlays*work > 3*mostThrift*mostWork {
		return false, words.Say("A round of this level would take too long to work out. Use a shorter formula, fewer rows or a smaller budget.")
	}

	trials := make([]trial, randomPlays/s.thrift)
	for i := range trials {
		trials[i] = s.try(c.RandomPlan(s.random))
	}
	slices.SortStableFunc(trials, byRank)
	tooEasy := trials[len(trials)*luckyPlays/1000].rank

	trials = trials[:max(shortlist/s.thrift, finalists)]
	for i, t := range trials {
		trials[i] = s.typical(Plan{t.Tee, t.Clubs[:min(len(t.Clubs), 3)]})
	}
	slices.SortStableFunc(trials, byRank)
	for i := range finalists {
		for range variations / s.thrift {
			if t := s.typical(c.varied(trials[i].Plan, s.random)); t.rank < trials[i].rank {
				trials[i] = t
			}
		}
	}
	if s.err != nil || len(s.holed) == 0 {
		return false, s.err
	}
	best := slices.MinFunc(trials[:finalists], byRank)
	usualRank := s.try(Plan{Middle, []Club{c.Usual}}).rank
	limit := min(best.rank*4/3+float64(c.Stroke/4), tooEasy-1, usualRank-1, float64(c.Budget))
	ghost := c.Follow(s.example(best.Plan, int(limit)))
	return true, cmp.Or(s.err, c.SetPar(ghost.Moves()))
}

// work estimates the operations in a round with the dearest optimizer.
func (c *Course) work() (most float64) {
	for _, name := range c.Optimizers {
		s, _ := c.stepper(Club{Optimizer: name, Schedule: c.Schedules[0]}) // it was compiled when it was offered
		most = max(most, float64(c.Budget/max(c.Usual.Batch, 1))*float64(s.trace.Work(cmp.Or(c.Usual.Batch, c.problem.Rows()))))
	}
	return most
}

// example returns the plan whose score is nearest below a limit: a more cautious form of the best
// plan if there is one, or else any. If none is below the limit, it returns the lowest.
func (s *solver) example(best Plan, limit int) Plan {
	all := s.holed
	s.holed = map[int]Plan{}
	for i := range examples / s.thrift {
		p := s.shaken(best, s.random)
		for j, club := range p.Clubs {
			ladder := s.Ladder(club.Optimizer)
			p.Clubs[j].Rate = ladder[max(Rung(ladder, club.Rate)-s.random.IntN(1+i%4), 0)]
		}
		s.try(p)
	}
	if scores := slices.Collect(maps.Keys(s.holed)); len(scores) > 0 && slices.Min(scores) <= limit {
		all = s.holed
	}
	scores := slices.Sorted(maps.Keys(all))
	beyond, _ := slices.BinarySearch(scores, limit+1)
	return all[scores[max(beyond-1, 0)]]
}

func (s *solver) try(p Plan) trial {
	if s.played++; s.err == nil {
		s.err = s.pulse.Beat(float64(s.played*s.thrift) / allPlays)
	}
	if s.err != nil {
		return trial{Plan: p}
	}
	r := s.Follow(p)
	if !r.Holed {
		return trial{p, float64(float64(s.Budget) * (1.2 + s.toHole(s.Place(r.Ball))))}
	}
	used := Plan{p.Tee, p.Clubs[:min(len(p.Clubs), len(r.Legs))]}
	// A ghost that goes out of bounds would set a poor example.
	if old, ok := s.holed[r.Spent]; (!ok || fuss(used) <= fuss(old)) && !slices.ContainsFunc(r.Legs, func(l Leg) bool { return l.Out }) {
		s.holed[r.Spent] = used
	}
	return trial{p, float64(r.Spent)}
}

// fuss counts the changes of club in a plan. A change of anything but the rate counts double.
func fuss(p Plan) (changes int) {
	for i, club := range p.Clubs[1:] {
		if club != p.Clubs[i] {
			changes++
		}
		if club.Rate = p.Clubs[i].Rate; club != p.Clubs[i] {
			changes++
		}
	}
	return changes
}

// typical ranks a plan by its median when shaken. The mean breaks ties, and fuss counts against it.
func (s *solver) typical(p Plan) trial {
	ranks, sum := make([]float64, shakes), 0.0
	for i := range ranks {
		ranks[i] = s.try(s.shaken(p, s.random)).rank
		sum += ranks[i]
	}
	slices.Sort(ranks)
	return trial{p, float64(ranks[shakes/2]*float64(20+fuss(p))/20) + sum/float64(3*shakes*s.Budget)}
}

// Prepare opens a scene and finds its par. If the scene has no rules of its own and cannot be won,
// strokes are made longer, and at last Newton's method is offered.
func Prepare(s scene.Scene, pulse descent.Pulse) (*Course, error) {
	c, err := Open(s)
	if err != nil {
		return nil, err
	}
	level, stroke := *cmp.Or(s.Level, &scene.Level{}), c.Stroke
	for try := 0; ; try++ {
		if won, err := c.Solve(pulse); won || err != nil {
			return c, err
		}
		switch {
		case try == 0 && level.Stroke == 0 && level.Budget == 0 && c.Steps(c.Nearest(Club{})) <= MostStrokeSteps/4:
			c.Stroke, c.Budget = 4*stroke, 24*stroke
		case level.Optimizers == nil && !slices.Contains(c.Optimizers, "newton") && c.offersNewton():
			c.Optimizers = append(c.Optimizers, "newton")
		default:
			return nil, words.Say("No way was found from the tee to the hole. Start nearer to it, or give the level a larger budget.")
		}
	}
}

func (c *Course) offersNewton() bool {
	_, err := c.stepper(Club{Optimizer: "newton", Schedule: c.Schedules[0]})
	return err == nil
}

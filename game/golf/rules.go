package golf

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"downhill/core/fit"
	"downhill/core/numeric"
	"downhill/core/optimizer"
	"downhill/core/terrain"
	"downhill/core/words"
)

// Limits of a level.
const (
	MostStrokes     = 20
	MostStrokeSteps = 1000
	mostChoices     = 16
)

// Spots is how many places there are along each side of the tee. A start is a whole number of them,
// so that a replay is exact.
const Spots = 21

// Spot is a place in the tee, counted from 0 across and along.
type Spot [2]int

// Middle is where the ball lies until the player moves it.
var Middle = Spot{Spots / 2, Spots / 2}

// Within returns the nearest spot that is in the tee.
func (s Spot) Within() Spot { return Spot{min(max(s[0], 0), Spots-1), min(max(s[1], 0), Spots-1)} }

// Start returns the point at a spot.
func (c *Course) Start(s Spot) Point {
	return c.point(Place{c.Tee[0].At(float64(s[0]) / (Spots - 1)), c.Tee[1].At(float64(s[1]) / (Spots - 1))})
}

// SpotAt returns the spot that is nearest to a place.
func (c *Course) SpotAt(at Place) Spot {
	along := func(side terrain.Interval, share float64) int {
		if side.Size() == 0 {
			return Spots / 2
		}
		return int(math.Round(min(max(side.Share(share), 0), 1) * (Spots - 1)))
	}
	return Spot{along(c.Tee[0], at.U), along(c.Tee[1], at.V)}
}

// CountsRows reports whether the budget is in rows of data, and not in whole gradients.
func (c *Course) CountsRows() bool { return len(c.BatchSizes) > 0 }

func (c *Course) chooseBatches() error {
	if c.Fit != nil && c.Scene.Level == nil && c.Fit.BatchesPerEpoch() > 1 && c.Fit.Problem.Rows() <= fit.SurfaceRows {
		c.BatchSizes = []int{1, c.Fit.Spec.BatchSize, c.Fit.Problem.Rows()}
	}
	if !c.CountsRows() {
		return nil
	}
	if c.Fit == nil || c.Fit.Problem.Rows() > fit.SurfaceRows {
		return words.In("batchSizes", words.Say("Batches need a fit to at most %v rows.", fit.SurfaceRows))
	}
	c.problem, c.BatchSizes = c.Fit.Problem, slices.Compact(slices.Sorted(slices.Values(c.BatchSizes)))
	if rows := c.problem.Rows(); c.BatchSizes[0] < 1 || slices.Max(c.BatchSizes) > rows {
		return words.In("batchSizes", words.Say("It must be from %v to %v.", 1, rows))
	}
	return nil
}

// chooseRules fills in what the level leaves out, and checks the rest.
func (c *Course) chooseRules() error {
	least, most, stroke := 1, 1, 12 // what one step costs
	if c.CountsRows() {
		least, most = c.BatchSizes[0], slices.Max(c.BatchSizes)
		stroke = 3 * most
	}
	c.Stroke, c.Cup = cmp.Or(c.Stroke, stroke), cmp.Or(c.Cup, 0.02)
	c.Budget, c.Restart, c.Settle = cmp.Or(c.Budget, 6*c.Stroke), cmp.Or(c.Restart, max(c.Stroke/4, 1)), cmp.Or(c.Settle, max(most/4, 1))
	for _, n := range []struct {
		field              string
		value, least, most float64
	}{
		{"stroke", float64(c.Stroke), float64(most), float64(least * MostStrokeSteps)},
		{"budget", float64(c.Budget), float64(c.Stroke), float64(c.Stroke) * MostStrokes},
		{"restart", float64(c.Restart), 1, float64(c.Budget)}, {"settle", float64(c.Settle), 1, float64(c.Stroke)}, {"cup", c.Cup, 0.001, 0.2},
	} {
		if !(n.least <= n.value && n.value <= n.most) {
			return words.In(n.field, words.Say("It must be from %v to %v.", n.least, n.most))
		}
	}
	if utf8.RuneCountInString(c.Title) > 80 || utf8.RuneCountInString(c.Hint) > 200 {
		return words.Say("A title can have at most %v characters, and a hint %v.", 80, 200)
	}
	if max(len(c.Optimizers), len(c.Schedules), len(c.BatchSizes)) > mostChoices {
		return words.Say("A list of choices can have at most %v entries.", mostChoices)
	}
	return cmp.Or(c.chooseTee(), c.chooseClubs())
}

// chooseTee lays the tee round the scene's start, unless that is too near the hole.
func (c *Course) chooseTee() error {
	if c.Tee == nil {
		const half = 0.06
		u, v := c.ground.Plane.Place(c.ground.Start)
		candidates := []Place{{u, v}, {0.15, 0.15}, {0.85, 0.15}, {0.15, 0.85}, {0.85, 0.85}, {0.5, 0.5}}
		for i := range candidates {
			at := &candidates[i]
			if at.U, at.V = min(max(at.U, 2*half), 1-2*half), min(max(at.V, 2*half), 1-2*half); c.IsCurve() {
				at.V = 0.5
			}
		}
		room := func(at Place) float64 {
			if !numeric.IsFinite(c.Costs(c.point(at))[0]) {
				return 0
			}
			return min(c.toHole(at), 0.2)
		}
		at := slices.MaxFunc(candidates, func(a, b Place) int { return cmp.Compare(room(a), room(b)) })
		c.Tee = &[2]terrain.Interval{{at.U - half, at.U + half}, {at.V - half, at.V + half}}
	}
	for _, side := range c.Tee {
		if !(0 <= side[0] && side[0] <= side[1] && side[1] <= 1) {
			return words.In("tee", words.Say("Each side must be two shares of the view from 0 to 1, the lower first."))
		}
	}
	if c.IsCurve() {
		c.Tee = &[2]terrain.Interval{c.Tee[0], {0.5, 0.5}}
	}
	return nil
}

// chooseClubs offers the usual optimizers and schedules, and those of the scene's own methods.
func (c *Course) chooseClubs() (err error) {
	optimizers, schedules := []string{"gd", "momentum", "rmsprop", "adam"}, []string{"constant", "cosine"}
	methods := c.Scene.Clone().Methods
	for _, m := range methods {
		optimizers, schedules = append(optimizers, m.Optimizer), append(schedules, m.Schedule)
	}
	if c.Optimizers, err = spelt(c.Optimizers, optimizers, optimizer.ReadRule); err != nil {
		return words.In("optimizers", err)
	}
	if c.Schedules, err = spelt(c.Schedules, schedules, optimizer.ReadSchedule); err != nil {
		return words.In("schedules", err)
	}
	for _, name := range c.Optimizers {
		if _, err := c.stepper(Club{Optimizer: name, Schedule: c.Schedules[0]}); err != nil {
			return words.In("optimizers", err)
		}
	}
	if c.Rates = cmp.Or(c.Rates, &terrain.Interval{c.ground.Rate / 30, c.ground.Rate * 30}); !(1e-30 <= c.Rates[0] && 2*c.Rates[0] <= c.Rates[1] && c.Rates[1] <= 1e6*c.Rates[0] && c.Rates[1] <= 1e30) {
		return words.In("rates", words.Say("Give two rates from 1e−30 to 1e30, the second 2 to a million times the first."))
	}

	first := methods[0]
	c.Usual = Club{Optimizer: c.Optimizers[0], Schedule: c.Schedules[0], Momentum: cmp.Or(first.Settings["momentum"], 0.9)}
	if rule, _ := optimizer.ReadRule(first.Optimizer); slices.Contains(c.Optimizers, cmp.Or(rule.Name, rule.Text)) {
		c.Usual.Optimizer, c.Usual.Rate = cmp.Or(rule.Name, rule.Text), first.LearningRate
	}
	if c.CountsRows() {
		c.Usual.Batch = cmp.Or(c.Fit.Spec.BatchSize, c.problem.Rows())
	}
	c.Usual = c.Nearest(c.Usual)
	return nil
}

// spelt lists the given rules or schedules, or else the usual ones, each once and by its own name.
func spelt(given, usual []string, read func(string) (optimizer.Program, error)) (list []string, err error) {
	if len(given) == 0 {
		given = usual
	}
	for _, text := range given {
		program, err := read(text)
		if err != nil {
			return nil, err
		}
		if name := cmp.Or(program.Name, text); !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list, nil
}

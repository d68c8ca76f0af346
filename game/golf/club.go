package golf

import (
	"math"
	"slices"
	"strconv"

	"downhill/core/descent"
	"downhill/core/kernel"
	"downhill/core/optimizer"
	"downhill/core/words"
)

// Club is all that the player chooses for one stroke. Stored replays hold it.
type Club struct {
	Optimizer string  `json:"optimizer,omitempty"`
	Rate      float64 `json:"rate,omitempty"`
	Momentum  float64 `json:"momentum,omitempty"` // 0 unless the optimizer has any
	Schedule  string  `json:"schedule,omitempty"`
	Batch     int     `json:"batch,omitempty"` // 0 unless the budget is in rows
}

// Momenta are the amounts of momentum on offer.
var Momenta = []float64{0.3, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95}

// Ladder lists the rates on offer for an optimizer: ten to each power of ten. The list is shared.
func (c *Course) Ladder(name string) []float64 {
	if c.ladders[name] == nil {
		least, most := c.Rates[0], c.Rates[1]
		if preset, _ := optimizer.Find(optimizer.Optimizers, name); preset.Stride > 0 { // its steps are about as long as its rate
			least, most = c.ranges[0].Size()/3000, c.ranges[0].Size()/3
		} else if preset.Rate > 0 {
			least, most = preset.Rate/500, 2*preset.Rate
		}
		for power := -110; power <= 100; power++ {
			for _, lead := range []string{"1", "1.2", "1.5", "2", "2.5", "3", "4", "5", "6", "8"} {
				if size := math.Pow10(power); size > most || 10*size < least {
					break
				}
				if rate, _ := strconv.ParseFloat(lead+"e"+strconv.Itoa(power), 64); least <= rate && rate <= most {
					c.ladders[name] = append(c.ladders[name], rate)
				}
			}
		}
	}
	return c.ladders[name]
}

// Rung returns the position of the value in a rising list that is nearest to x.
func Rung[T int | float64](list []T, x T) int {
	i, _ := slices.BinarySearch(list, x)
	if i == len(list) || i > 0 && x-list[i-1] < list[i]-x {
		return i - 1
	}
	return i
}

// HasMomentum reports whether an optimizer on offer reads the momentum.
func (c *Course) HasMomentum(name string) bool {
	s, err := c.stepper(Club{Optimizer: name, Schedule: c.Schedules[0]})
	return err == nil && s.hasMomentum
}

// Nearest returns the club on offer that is most like the given one. No rate stands for a middling one.
func (c *Course) Nearest(club Club) Club {
	if !slices.Contains(c.Optimizers, club.Optimizer) {
		club.Optimizer = c.Optimizers[0]
	}
	if !slices.Contains(c.Schedules, club.Schedule) {
		club.Schedule = c.Schedules[0]
	}
	if ladder := c.Ladder(club.Optimizer); club.Rate > 0 {
		club.Rate = ladder[Rung(ladder, club.Rate)]
	} else {
		club.Rate = ladder[len(ladder)/2]
	}
	if club.Momentum = Momenta[Rung(Momenta, club.Momentum)]; !c.HasMomentum(club.Optimizer) {
		club.Momentum = 0
	}
	if !c.CountsRows() {
		club.Batch = 0
	} else {
		club.Batch = c.BatchSizes[Rung(c.BatchSizes, club.Batch)]
	}
	return club
}

// Steps counts those of a whole stroke.
func (c *Course) Steps(club Club) int { return c.Stroke / max(club.Batch, 1) }

// Method is a club as the lab knows it. A schedule runs its course within each stroke.
func (c *Course) Method(club Club) optimizer.Method {
	m := optimizer.Method{Optimizer: club.Optimizer, LearningRate: club.Rate, Schedule: club.Schedule, Settings: map[string]float64{}}
	if club.Momentum > 0 {
		m.Settings["momentum"] = club.Momentum
	}
	switch steps := float64(c.Steps(club)); club.Schedule {
	case "cosine":
		m.Settings["period"] = steps
	case "step", "warmup", "1/t":
		m.Settings["period"] = math.Ceil(steps / 4)
	case "exponential":
		m.Settings["decay"] = 1 - 3/(steps+3)
	}
	return m
}

// stepper is one rule and schedule, compiled for a course.
type stepper struct {
	*optimizer.Update
	trace       *kernel.Trace
	hasMomentum bool
	state, rows []float64
}

func (c *Course) stepper(club Club) (*stepper, error) {
	key := [2]string{club.Optimizer, club.Schedule}
	if c.steppers[key] == nil {
		runner, err := descent.NewRunner(c.problem, optimizer.Method{Optimizer: club.Optimizer, Schedule: club.Schedule})
		if err != nil {
			return nil, err
		}
		u := runner.Update
		c.steppers[key] = &stepper{Update: u, trace: kernel.NewTrace(u.Loop, len(c.problem.Params)),
			hasMomentum: slices.Contains(u.Rule.Free, "momentum"), state: make([]float64, len(u.State))}
	}
	return c.steppers[key], nil
}

// batches returns the rows of a stroke's steps, or nil for all. Each stroke draws with the next seed.
func (c *Course) batches(club Club, stroke, steps int) *kernel.Batches {
	if c.CountsRows() {
		if drawn := c.Fit.Draw(club.Batch, c.Fit.Spec.Seed+stroke); drawn != nil {
			return drawn.Take(0, steps)
		}
	}
	rows := c.problem.Rows()
	if rows == 0 || rows == len(c.problem.Data[0]) {
		return nil
	}
	part := &kernel.Batches{Rows: slices.Repeat(c.problem.RowList(), steps)}
	for step := range steps {
		part.Ends = append(part.Ends, int32((step+1)*rows))
	}
	return part
}

// descend takes steps with a club that is on offer, and returns the start and the point after each.
func (c *Course) descend(from Point, club Club, steps int, batches *kernel.Batches) []Point {
	s, _ := c.stepper(club) // the level's rules and schedules were checked when it was opened
	width := len(c.problem.Params)
	clear(s.state)
	copy(s.state, c.params(from))
	s.rows = slices.Grow(s.rows[:0], steps*width)[:steps*width]
	s.trace.Set(s.Values(c.Method(club), c.Steps(club)))
	s.trace.Run(s.state, 0, steps, batches, s.rows)
	path := append(make([]Point, 0, steps+1), from)
	for row := range slices.Chunk(s.rows, width) {
		path = append(path, pointOf(row))
	}
	return path
}

// OptimizerTitle names an optimizer, or says that it is a rule of the level's own.
func OptimizerTitle(name string) words.Phrase {
	rule, _ := optimizer.ReadRule(name)
	return rule.Title
}

// ScheduleTitle does the same for a schedule.
func ScheduleTitle(name string) words.Phrase {
	schedule, _ := optimizer.ReadSchedule(name)
	return schedule.Title
}

package fit

import (
	"sort"
	"time"

	"downhill/core/descent"
)

// loaded is what times are measured from. A time.Time in a Run would link in all that formats dates.
var loaded = time.Now()

// clock remembers when some of a run's steps were done.
type clock struct {
	began   time.Duration
	steps   []int
	seconds []float64
}

func newClock() clock { return clock{began: time.Since(loaded)} }

func (c *clock) note(step int) {
	if step == 0 { // the run has begun again
		c.steps, c.seconds = c.steps[:0], c.seconds[:0]
	}
	c.steps, c.seconds = append(c.steps, step), append(c.seconds, (time.Since(loaded)-c.began).Seconds())
}

// at interpolates, since steps are far too quick to be timed one by one.
func (c *clock) at(step int) float64 {
	i := sort.SearchInts(c.steps, step)
	switch {
	case len(c.steps) == 0:
		return 0
	case i == 0 || i == len(c.steps):
		return c.seconds[max(i-1, 0)]
	}
	return c.seconds[i-1] + (c.seconds[i]-c.seconds[i-1])*float64(step-c.steps[i-1])/float64(c.steps[i]-c.steps[i-1])
}

// Entry is a line of the training log.
type Entry struct {
	Step, Epoch, Batch int
	Loss               float64 // on the step's batch, before its update
	Seconds            float64 // from the start of training until after it
}

// Log describes a run's steps, or at most so many of them, evenly spread.
func (f *Fit) Log(run Run, most int) []Entry {
	var log []Entry
	for _, row := range spread(run.Path.Len()-1, most) {
		entry, rows := Entry{Step: run.Path.StepOf(row) + 1}, f.Training
		if f.sampler != nil {
			rows = f.Batch(entry.Step)
		}
		entry.Epoch, entry.Batch = f.Position(entry.Step)
		entry.Loss, entry.Seconds = f.LossOn(rows).Costs(run.Path.Row(row))[0], run.clock.at(entry.Step)
		log = append(log, entry)
	}
	return log
}

// Curves are the mean loss, without any penalty, after some of a run's steps.
type Curves struct {
	Steps                []int
	Training, Validation []float64 // the second is nil without validation rows
}

// Curves follows a path at up to so many evenly spread steps, the first and the last among them.
// Each takes a pass over the data.
func (f *Fit) Curves(path descent.Path, most int) Curves {
	var c Curves
	var points [][]float64
	for _, row := range spread(path.Len(), most) {
		c.Steps, points = append(c.Steps, path.StepOf(row)), append(points, path.Row(row))
	}
	if c.Training = f.LossOn(f.Training).Costs(points...); f.Validation != nil {
		c.Validation = f.LossOn(f.Validation).Costs(points...)
	}
	return c
}

// spread picks at most so many of the numbers below count, from the first to the last.
func spread(count, most int) []int {
	picked := make([]int, min(count, max(most, 0)))
	for i := range picked {
		picked[i] = i * (count - 1) / max(len(picked)-1, 1)
	}
	return picked
}

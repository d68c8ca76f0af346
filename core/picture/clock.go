package picture

import "math"

// Playback starts slowly enough to follow each step, and speeds up so that no run takes long.
const (
	firstPace    = 2.5 // steps a second
	acceleration = 0.85
)

// StepAt returns how many steps a ball has taken some seconds after it was dropped.
func StepAt(seconds float64) float64 {
	step := math.Expm1(acceleration*min(max(seconds, 0), 30)) * firstPace / acceleration
	if whole := math.Round(step); math.Abs(step-whole) < 1e-6 {
		return whole
	}
	return step
}

// TimeAt is the inverse of StepAt.
func TimeAt(step float64) float64 { return math.Log1p(step*acceleration/firstPace) / acceleration }

// Clock says how far each ball has got.
type Clock struct {
	Time    float64   // seconds
	Speed   float64   // 0 while paused
	End     float64   // the time at which everything has arrived
	Dropped []float64 // when each start's balls were
	Rained  float64   // when the rain was
}

// Advance lets real seconds pass. The clock stops at its end.
func (c *Clock) Advance(seconds float64) {
	if c.Speed == 0 {
		return
	}
	if c.Time += seconds * c.Speed; c.Time >= c.End {
		c.Time, c.Speed = c.End, 0
	}
}

// Step returns the step, with its fraction, that a run of the given length from a start has reached.
func (c *Clock) Step(start, steps int) float64 {
	return min(StepAt(c.Time-c.Dropped[start]), float64(steps))
}

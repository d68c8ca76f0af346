package fit

import (
	"cmp"

	"downhill/core/descent"
	"downhill/core/optimizer"
	"downhill/core/words"
)

// Run is a finished training.
type Run struct {
	descent.Result                  // in the problem's coordinates
	Method         optimizer.Method // with whatever Downhill chose filled in
	Choice         words.Phrase     // what it chose, if anything
	// Finishing counts the last steps that were not Method's, but those of descent.Runner.Finish.
	Finishing int

	clock clock
}

// Runner returns the problem's runner for a method's rule and schedule.
func (f *Fit) Runner(m optimizer.Method) (*descent.Runner, error) {
	key := m.Kind()
	if runner := f.runners[key]; runner != nil {
		_, err := m.Recipe()
		return runner, err
	}
	runner, err := descent.NewRunner(f.Problem, m)
	if err != nil {
		return nil, err
	}
	if len(f.runners) > 32 {
		clear(f.runners)
	}
	f.runners[key] = runner
	return runner, nil
}

// StepLimit is the cap on a run that goes on until it converges. It is lower on many rows.
func (f *Fit) StepLimit() int {
	const rowsSeen = 2_000_000_000
	perStep := max(1, f.Problem.Rows()/f.BatchesPerEpoch())
	return max(min(descent.DefaultSteps, rowsSeen/perStep), min(10*f.BatchesPerEpoch(), descent.MaxSteps))
}

// Train descends from a start. If o gives no steps, the spec's epochs are run exactly, or else the
// run goes on until it converges. If m gives no rate, Downhill chooses what m leaves open.
func (f *Fit) Train(start []float64, m optimizer.Method, o descent.Options) (Run, error) {
	openEnded := o.Steps == 0 && !o.Exactly && f.Spec.Epochs == 0
	switch {
	case openEnded:
		o.Steps = f.StepLimit()
	case o.Steps > 0 || o.Exactly:
	case f.Spec.Epochs > descent.MaxSteps/f.BatchesPerEpoch():
		return Run{}, words.In("epochs", words.Say("A run can have at most %v steps, which here is %v epochs.", descent.MaxSteps, descent.MaxSteps/f.BatchesPerEpoch()))
	default:
		o.Steps, o.Exactly = f.Spec.Epochs*f.BatchesPerEpoch(), o.Tolerance == 0
	}
	if f.sampler != nil {
		o.Batches = f.sampler
	}
	t := &training{Fit: f, start: start, options: o, Run: Run{Method: m, clock: newClock()}}
	t.options.Least, t.options.Watch = f.sizes(f.frame), t.watch

	runner, err := f.Runner(m)
	switch {
	case err != nil:
	case m.LearningRate > 0 || !runner.Update.HasRate():
		err = t.descend(t.options)
	case openEnded && m.Optimizer == "" && m.Schedule == "" && !m.OneByOne && f.sampler == nil && f.Spec.Patience == 0:
		err = t.reachOptimum()
	default:
		err = t.descendAtChosenRate()
	}
	if err == nil {
		err = t.watched(t.review)
	}
	return t.Run, err
}

// training is a Run in progress.
type training struct {
	*Fit
	Run
	start    []float64
	options  descent.Options
	progress float64
	best     descent.Stop // the epoch's end with the lowest validation loss
	lowest   float64
}

// descend runs the method from the start.
func (t *training) descend(o descent.Options) error {
	runner, err := t.Runner(t.Method)
	if err != nil {
		return err
	}
	o.Pulse = t.pulse(0, 1, o.Pulse)
	t.Result, err = runner.Run(t.start, t.Method, o)
	return err
}

// pulse reports a stage's progress as the share from first to last of the whole, and never goes back.
func (t *training) pulse(first, last float64, whole descent.Pulse) descent.Pulse {
	return func(done float64) error {
		t.progress = max(t.progress, first+float64(done*(last-first)))
		return whole.Beat(t.progress)
	}
}

// watched lets the pulse interrupt work on the cost.
func (t *training) watched(work func()) error {
	return t.Watched(func(float64) error { return t.options.Pulse.Beat(t.progress) }, work)
}

// Watched calls a pulse between the passes over the data that work makes, such as those of Exact.
// An error from the pulse ends the work.
func (f *Fit) Watched(pulse descent.Pulse, work func()) error {
	var errs [3]error
	beat := func() error { return pulse.Beat(1) }
	errs[0] = f.Problem.Watched(beat, func() {
		errs[1] = f.loss.Watched(beat, func() { errs[2] = f.scaledFrame().cost.Watched(beat, work) })
	})
	return cmp.Or(errs[:]...)
}

// watch keeps the time, and stops early if the spec says so.
func (t *training) watch(done int, steps descent.Path) *descent.Stop {
	t.clock.note(done + steps.Steps)
	if t.Spec.Patience == 0 {
		return nil
	}
	perEpoch, validation := t.BatchesPerEpoch(), t.LossOn(t.Validation)
	for row := (perEpoch - done%perEpoch) % perEpoch; row <= steps.Steps; row += perEpoch {
		step := done + row
		if loss := validation.Costs(steps.Row(row))[0]; step == 0 || loss < t.lowest {
			t.best.Step, t.best.Row, t.lowest = step, append(t.best.Row[:0], steps.Row(row)...), loss
		} else if (step-t.best.Step)/perEpoch >= t.Spec.Patience {
			t.best.Message = words.Say("Stopped early, and went back to the end of epoch %v. The validation loss was %v there, and no lower by epoch %v.",
				t.best.Step/perEpoch, t.lowest, step/perEpoch)
			return &t.best
		}
	}
	return nil
}

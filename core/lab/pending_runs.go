package lab

import (
	"errors"
	"slices"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/scene"
	"downhill/core/words"
)

// scheduleRuns works out the first pending run, and then shows it. Showing takes longer than a short
// run, so those that follow go with it if they are done in time.
func (l *Lab) scheduleRuns() {
	if l.part != nil {
		l.part.schedule()
	}
	i := slices.IndexFunc(l.balls, func(b *ball) bool { return b.pending })
	if i < 0 {
		l.jobs.want("runs", nil, nil)
		return
	}
	sub, balls, racers := l.subject, l.balls[i:], l.racers
	l.jobs.want("runs", balls[0].key, func(pulse descent.Pulse) error {
		var finished []*run
		beat, hurried := pulse, impatient(pulse)
		for _, b := range balls {
			if !b.pending {
				continue
			}
			done, err := sub.descend("runs", racers[b.racer], b.at(0), b.key, beat)
			if errors.Is(err, errSlow) {
				break
			} else if err != nil {
				return err
			}
			finished, beat = append(finished, done), hurried
		}
		l.jobs.afterwards(func() error { return l.showRuns(finished) })
		return nil
	})
}

// showRuns puts finished runs in place of the pending ones, and sets off the balls that were waiting for them.
func (l *Lab) showRuns(finished []*run) error {
	var awaited []int
	for _, b := range l.balls {
		if b.pending && l.clock.Dropped[b.start] != longAgo && slices.ContainsFunc(finished, func(r *run) bool { return r.key == b.key }) {
			awaited = append(awaited, b.start)
		}
	}
	l.findings.runs = finished
	err := l.derive(l.scene)
	l.findings.runs = nil
	for _, start := range slices.Compact(awaited) {
		l.release(start)
	}
	return err
}

func (l *Lab) trainingProgress() *control.Control {
	bar := l.progress("runs", words.Say("Training"))
	if bar == nil {
		return nil
	}
	return control.Of(control.Row, "training-progress", bar, button("cancel-runs", words.Say("Cancel"), func() error {
		return l.edit(func(s *scene.Scene) {
			s.Starts = nil
			for i, start := range l.scene.Starts {
				if !slices.ContainsFunc(l.balls, func(b *ball) bool { return b.start == i && b.pending }) {
					s.Starts = append(s.Starts, start)
				}
			}
		})
	}))
}

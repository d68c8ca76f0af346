package lab

import (
	"slices"
	"time"

	"downhill/core/descent"
	"downhill/core/exercise"
	"downhill/core/scene"
	"downhill/core/word2vec"
	"downhill/core/words"
)

// Marker verifies results by replaying them in a lab of its own, on the lecturer's scene.
type Marker struct {
	lab   *Lab
	scene scene.Scene
}

// Mark is the verdict on one result. Name is whatever the student typed.
type Mark struct {
	Name    string       `json:"name"`
	Solved  bool         `json:"solved"`
	Message words.Phrase `json:"message"`
}

// NewMarker opens a scene that has an exercise. Close it if a pulse has cut it short.
func NewMarker(s scene.Scene) (*Marker, error) {
	if s.Exercise == nil {
		return nil, words.Say("This scene has no exercise. Open the scene that the exercise was set in.")
	}
	s.Show = nil // so that only runs are worked out
	l, err := New(s, Viewer{Still: true})
	return &Marker{l, l.scene}, err
}

// Close ends any run that a pulse cut short.
func (m *Marker) Close() { m.lab.Close() }

// Verify marks a result's file, whatever it holds. Only the pulse can make it fail.
func (m *Marker) Verify(file []byte, pulse descent.Pulse) (Mark, error) {
	r, err := exercise.Read(file)
	if err == nil && r.Exercise != m.lab.sitting.fingerprint {
		err = words.Say("This result is for another exercise, or for a changed copy of this one.")
	}
	if err == nil && m.set(r) != nil {
		err = words.Say("This result changes something that the exercise fixes, or cannot be run.")
	}
	if err != nil {
		return Mark{Name: r.Name, Message: verbatim(err)}, nil //nolint:nilerr // a bad result is a mark, and stops no others
	}
	if err := m.run(pulse); err != nil {
		return Mark{}, err
	}
	l, outcome := m.lab, exercise.Outcome{}
	if !l.conceals() {
		outcome = l.judge()
	} else if outcome.Message = l.stepFault(); outcome.Message.IsZero() {
		outcome = l.judgeAnswer(r.Answer)
	}
	if outcome.Message.IsZero() {
		outcome.Message = words.Say("This result has no ball.")
	}
	return Mark{r.Name, outcome.Solved, outcome.Message}, nil
}

// set edits the lecturer's scene as a result asks, under the rules that held for the student.
func (m *Marker) set(r exercise.Result) error {
	l, wanted := m.lab, withResult(m.scene, r)
	l.scene = m.scene
	if kept, err := l.confine(wanted); err != nil || (leave{}).fixed(kept) != (leave{}).fixed(wanted) {
		return errFixed
	}
	return l.derive(wanted)
}

func withResult(s scene.Scene, r exercise.Result) scene.Scene {
	wanted := s.Clone()
	wanted.Methods, wanted.Starts = r.Methods, r.Starts
	if d := wanted.Data; d != nil {
		d.Scale, d.BatchSize, d.Epochs = r.Scale, r.BatchSize, r.Epochs
	}
	if word2vec.Linked && wanted.Word2vec != nil && r.Word2vec != nil {
		wanted.Word2vec = new(*wanted.Word2vec)
		wanted.Word2vec.Settings = *r.Word2vec
	}
	return wanted
}

// run waits for every ball to arrive.
func (m *Marker) run(pulse descent.Pulse) error {
	l := m.lab
	for err := pulse.Beat(0); ; err = pulse.Beat(0) {
		l.scheduleRuns()
		if l.finish(); err != nil || l.jobs.running("train") == nil && !slices.ContainsFunc(l.balls, func(b *ball) bool { return b.pending }) {
			return err
		}
		l.jobs.work(10 * time.Millisecond)
	}
}

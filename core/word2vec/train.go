package word2vec

import (
	"math"

	"downhill/core/descent"
	"downhill/core/words"
)

// Prepare reads a text, and draws the starting vectors.
func Prepare(text string, s Settings, pulse descent.Pulse) (*Trainer, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	s = s.Filled(len(text))
	c, err := Read(text, s.MinCount, pulse)
	if err != nil {
		return nil, err
	}
	return NewTrainer(c, s)
}

// Train runs to the end, and returns the mean loss of each epoch.
func (t *Trainer) Train(pulse descent.Pulse) ([]float64, error) {
	tallies, losses := make([]Tally, t.Settings.Epochs), make([]float64, t.Settings.Epochs)
	for !t.IsOver() {
		if err := pulse.Beat(t.Epochs() / float64(t.Settings.Epochs)); err != nil {
			return nil, err
		}
		epoch := t.epoch
		tally, err := t.learn(t.batch)
		if err != nil {
			return nil, err
		}
		tallies[epoch].Add(tally)
		losses[epoch] = tallies[epoch].Mean()
	}
	return losses, nil
}

// BlankLoss is that of vectors that know nothing, and so score every pair 0. It is only for showing.
func (m *Model) BlankLoss() float64 {
	if m.Settings.Softmax {
		return math.Log(float64(len(m.Words)))
	}
	return float64(1+m.Settings.Negatives) * math.Ln2
}

// Verdict says what a run has come to, given its last loss.
func (m *Model) Verdict(pairs int, loss float64) words.Phrase {
	done := words.Say("After %v updates the loss is %v; vectors that know nothing would have %v.", pairs, words.Digits(loss, 3), words.Digits(m.BlankLoss(), 3))
	if loss > 1.01*m.BlankLoss() {
		return done.Then(words.Say("The updates overshoot, so lower the rate."))
	}
	return done
}

package word2vec

import (
	"sort"

	"downhill/core/descent"
)

// A recording keeps as many checkpoints as fit in so many numbers, within these bounds.
const (
	checkpointNumbers = 12_000_000
	mostCheckpoints   = 160
	leastCheckpoints  = 1
)

// Recording is a run that can be wound to any update that it has reached. Its trainer is at that update.
type Recording struct {
	*Trainer
	Curve []Sample
	Err   error // why it can go no further

	checkpoints []*Checkpoint // from the start on, closer together where the vectors change fastest
	planned     int
	head        *Checkpoint // the furthest point, unless the trainer is there and recording
	last        *Update
	tally       Tally // since the curve's last sample
}

// Sample is a point of the loss curve: the mean since the one before.
type Sample struct {
	Done         int
	Epochs, Loss float64
}

// NewRecording takes over a trainer that has yet to begin.
func NewRecording(t *Trainer) *Recording {
	r := &Recording{Trainer: t, head: t.Save(), planned: min(max(checkpointNumbers/(2*len(t.vectors)), leastCheckpoints), mostCheckpoints)}
	r.checkpoints, r.Curve = []*Checkpoint{r.head}, []Sample{{Loss: t.BlankLoss()}}
	if first := t.Next(); first != nil {
		r.Curve[0].Loss = first.Loss
	} else if t.IsOver() {
		r.Err = noPairs()
	}
	return r
}

// Work estimates the time of the whole run, as a count of multiplications.
func (r *Recording) Work() float64 {
	return r.WorkOf(2 * r.Settings.Window * r.Length * r.Settings.Epochs)
}

// WorkOf is the same for some updates.
func (r *Recording) WorkOf(updates int) float64 {
	return float64(updates) * float64(r.rows*(r.width+30))
}

// Reached counts the updates that have been recorded.
func (r *Recording) Reached() int {
	if r.head == nil {
		return r.done
	}
	return r.head.done
}

// Furthest returns the vectors after those updates.
func (r *Recording) Furthest() *Model {
	if r.head == nil {
		return r.Model
	}
	return r.head.Model()
}

// IsComplete reports whether there is no more to record.
func (r *Recording) IsComplete() bool {
	return r.Err != nil || r.head != nil && r.head.epoch == r.Settings.Epochs
}

// Record trains on until the run ends, or the pulse fails. It may be called again after that.
func (r *Recording) Record(pulse descent.Pulse) (err error) {
	r.Restore(r.head)
	r.head = nil
	for epochs := float64(r.Settings.Epochs); !r.IsOver() && r.Err == nil && err == nil; err = pulse.Beat(r.Epochs() / epochs) {
		if share := float64(len(r.checkpoints)) / float64(r.planned); share < 1 && r.Epochs() >= float64(share*share*epochs) {
			r.checkpoints = append(r.checkpoints, r.Save())
		}
		r.recordBatch()
	}
	r.head = r.Save()
	return err
}

func (r *Recording) recordBatch() {
	// The early updates go one by one, or nearly, so that checkpoints and a divergence can fall among them.
	most, before, from := 1+r.done/8, r.done, r.sampleAt(r.Epochs())
	if left := len(r.pairing.pairs) - r.pair; r.epoch == r.Settings.Epochs-1 && r.stretch == len(r.pairing.stretches)-2 {
		if most = min(most, max(left-1, 1)); left == 1 {
			r.last = r.Next()
		}
	}
	tally, err := r.learn(most)
	if r.Err = err; err != nil {
		r.Restore(r.checkpointFor(before))
		for r.done < before {
			r.Step(before - r.done)
		}
	}
	if r.tally.Add(tally); r.tally.Pairs > 0 && (err != nil || r.sampleAt(r.Epochs()) > from) {
		r.Curve, r.tally = append(r.Curve, Sample{r.done, r.Epochs(), r.tally.Mean()}), Tally{}
	}
}

// sampleAt numbers the curve's samples. If there are epochs enough, each is whole epochs, so that the
// curve does not trace which parts of the text are easy.
func (r *Recording) sampleAt(epochs float64) int {
	switch total := r.Settings.Epochs; {
	case total < 20:
		return int(epochs * float64(100/total))
	case epochs == float64(total):
		return total
	default:
		return int(epochs) / (1 + total/500)
	}
}

func (r *Recording) checkpointFor(done int) *Checkpoint {
	if r.head != nil && r.head.done <= done {
		return r.head
	}
	return r.Past(done)[len(r.Past(done))-1]
}

// Past lists the checkpoints up to an update.
func (r *Recording) Past(done int) []*Checkpoint {
	return r.checkpoints[:sort.Search(len(r.checkpoints), func(i int) bool { return r.checkpoints[i].done > done })]
}

// Wind brings the trainer to just after so many updates. It must not be called while recording.
func (r *Recording) Wind(done int, pulse descent.Pulse) error {
	done = min(done, r.Reached())
	if nearest := r.checkpointFor(done); r.done > done || r.done < nearest.done {
		r.Restore(nearest)
	}
	for from := r.done; r.done < done; {
		r.Step(done - r.done)
		if err := pulse.Beat(float64(r.done-from) / float64(done-from)); err != nil {
			return err
		}
	}
	return nil
}

// Update returns the next one, or at the end of the run the last, which subsampling may have hidden.
func (r *Recording) Update() *Update {
	if r.IsOver() || r.done == r.Reached() && r.Err == nil && r.IsComplete() {
		return r.last
	}
	return r.Next()
}

// EpochsAt estimates how many epochs some updates are, and DoneAt is its inverse.
func (r *Recording) EpochsAt(done int) float64 { return float64(done) / r.pairsPerEpoch() }

// DoneAt estimates how many updates some epochs are.
func (r *Recording) DoneAt(epochs float64) int { return int(epochs * r.pairsPerEpoch()) }

func (r *Recording) pairsPerEpoch() float64 {
	if len(r.Curve) < 2 {
		return float64(2 * r.Settings.Window * r.Length)
	}
	last := r.Curve[len(r.Curve)-1]
	return float64(last.Done) / max(last.Epochs, 1e-9)
}

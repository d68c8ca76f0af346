package word2vec

import (
	"math"
	"slices"

	"downhill/core/kernel"
	"downhill/core/splitmix"
	"downhill/core/words"
)

// Trainer takes one update for each pair of a word and a context word, in the order of the text.
// What an update does depends only on its number, so a run can be cut up, rewound and replayed.
type Trainer struct {
	*Model
	place
	pairing  *pairing
	schedule *kernel.Map
	rate     float64
	dots     *kernel.Dots
	rows     int
	noise    []slot

	batch, lossStride int
	picks             []int32
	draws             []uint64
	losses            []float64
}

// place is how far a run has got. It is always at a pair, unless the run is over.
type place struct{ done, epoch, stretch, pair int }

// NewTrainer draws the starting vectors. The settings must be filled.
func NewTrainer(c *Corpus, s Settings) (*Trainer, error) {
	t := &Trainer{rows: 1 + s.Negatives}
	switch count := len(c.Words); {
	case s.Softmax && count > MaxSoftmaxWords:
		return nil, words.Say("Full softmax takes at most %v words, and this text has %v. Use negative sampling, or raise the minimum count.", MaxSoftmaxWords, count)
	case count*s.Dimensions > MaxNumbers:
		return nil, words.Say("%v words can have at most %v dimensions. Use fewer, or raise the minimum count.", count, MaxNumbers/count)
	case s.Softmax:
		t.rows = 1 + count
	default:
		t.noise = aliasTable(c.Noise())
	}
	var err error
	if t.schedule, err = compileSchedule(s); err != nil {
		return nil, err
	}
	t.Model, t.pairing = newModel(c, s), newPairing(c, s)
	t.dots = newObjective(s.Softmax, t.rows).compile(t.rows, t.width)

	// A batch takes about a millisecond, and its picks stay in the cache.
	t.batch = min(max(500_000/(t.rows*t.width), 1), 1024)
	// The loss costs as much as the update, and 100,000 pairs tell an epoch's mean well enough.
	t.lossStride = min(1+2*s.Window*c.Length/100_000, 16)
	t.picks, t.losses = make([]int32, t.batch*(1+t.rows)), make([]float64, t.batch)
	if s.Softmax {
		for i := range t.picks {
			t.picks[i] = int32(i%(1+t.rows) - 2) // every word in turn, after the pair's own
		}
	} else {
		t.draws = make([]uint64, t.batch*s.Negatives)
	}
	t.enterStretch()
	return t, nil
}

// Done counts the updates so far.
func (t *Trainer) Done() int { return t.done }

// IsOver reports whether every epoch is done.
func (t *Trainer) IsOver() bool { return t.epoch == t.Settings.Epochs }

// Epochs counts those done, with the share of the text that the present one has passed.
func (t *Trainer) Epochs() float64 {
	if t.IsOver() || t.pair == len(t.pairing.pairs) {
		return t.epochsAt(t.pairing.stretches[t.stretch])
	}
	return t.epochsAt(int(t.pairing.pairs[t.pair].word))
}

func (t *Trainer) epochsAt(token int) float64 {
	return float64(t.epoch) + float64(token)/float64(len(t.Tokens))
}

// enterStretch finds the pairs and the rate of the stretch that the run has come to.
func (t *Trainer) enterStretch() {
	if t.IsOver() {
		return
	}
	t.pairing.pairUp(t.epoch, t.stretch)
	t.rate = t.schedule.At([]float64{1 + t.epochsAt(t.pairing.stretches[t.stretch])}, 1)[0]
	t.dots.Set([]float64{t.rate})
}

// pick lists the vectors of the next few updates, as the kernel takes them.
func (t *Trainer) pick(count int) []int32 {
	size := 1 + t.rows
	picks, tokens := t.picks[:count*size], t.Tokens
	if !t.Settings.Softmax {
		k := t.Settings.Negatives
		stream := splitmix.New(t.Settings.Seed, forNegatives, 0).After(t.done * k)
		stream.Fill(t.draws[:count*k])
		for j := range k { // a few long loops are quicker in WebAssembly than many short ones
			drawWords(picks[2+j:], size, t.noise, t.draws[j:count*k], k)
		}
	}
	for i, p := range t.pairing.pairs[t.pair:][:count] {
		picks[i*size], picks[i*size+1] = tokens[p.word], tokens[p.context]
	}
	return picks
}

// Tally adds up the losses of some pairs, each from just before its update.
type Tally struct {
	Sum   float64
	Pairs int
}

// Add counts another's pairs too.
func (t *Tally) Add(other Tally) { t.Sum, t.Pairs = t.Sum+other.Sum, t.Pairs+other.Pairs }

// Mean is NaN if there are no pairs.
func (t Tally) Mean() float64 { return t.Sum / float64(t.Pairs) }

// Step takes a few updates of one epoch, at most the given number. If subsampling has left a stretch
// of the text no pairs, it only passes that.
func (t *Trainer) Step(most int) { t.step(most, t.batch) }

func (t *Trainer) step(most, lossStride int) (tally Tally) {
	count := min(most, t.batch, len(t.pairing.pairs)-t.pair)
	if count > 0 {
		t.dots.Run(t.vectors, t.contexts, t.pick(count), t.losses, lossStride)
		tally.Pairs = (count + lossStride - 1) / lossStride
		for _, loss := range t.losses[:tally.Pairs] {
			tally.Sum += loss
		}
	}
	if t.done, t.pair = t.done+count, t.pair+count; t.pair == len(t.pairing.pairs) {
		if t.pair, t.stretch = 0, t.stretch+1; t.stretch == len(t.pairing.stretches)-1 {
			t.stretch, t.epoch = 0, t.epoch+1
		}
		t.enterStretch()
	}
	return tally
}

// hopeless is a mean loss that only vectors on their way to infinity reach. Guessing costs under 40.
const hopeless = 1000

// learn is Step for a run's first time through. It measures the loss, and
// refuses a run that has gone wrong.
func (t *Trainer) learn(most int) (Tally, error) {
	epoch, rate := t.epoch+1, t.rate
	if !(rate >= 0 && rate <= math.MaxFloat64) {
		return Tally{}, words.In("schedule", words.Say("In epoch %v it gives a rate of %v. A rate must be 0 or more.", epoch, rate))
	}
	tally := t.step(most, t.lossStride)
	switch {
	case !(tally.Sum <= float64(hopeless*tally.Pairs)) || t.IsOver() && !t.isModest():
		return Tally{}, words.Say("Training diverged in epoch %v, because a rate of %v makes the vectors overshoot and grow. Try a rate of %v.", epoch, rate, min(rate/4, 0.05))
	case t.IsOver() && t.done == 0:
		return Tally{}, noPairs()
	}
	return tally, nil
}

func noPairs() error {
	return words.Say("Subsampling left no pairs to learn from. Raise its frequency, or set it to 0.")
}

// Checkpoint is a moment of a run, to come back to.
type Checkpoint struct {
	place
	model Model
}

// Done counts the updates before it.
func (c *Checkpoint) Done() int { return c.done }

// Model is the vectors as they were.
func (c *Checkpoint) Model() *Model { return &c.model }

// Save copies the vectors.
func (t *Trainer) Save() *Checkpoint {
	c := &Checkpoint{t.place, *t.Model}
	c.model.vectors, c.model.contexts = slices.Clone(t.vectors), slices.Clone(t.contexts)
	return c
}

// Restore goes back, or on, to a checkpoint of the same run.
func (t *Trainer) Restore(c *Checkpoint) {
	t.place = c.place
	copy(t.vectors, c.model.vectors)
	copy(t.contexts, c.model.contexts)
	t.enterStretch()
}

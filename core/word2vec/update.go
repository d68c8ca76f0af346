package word2vec

import (
	"slices"

	"downhill/core/elementary"
	"downhill/core/kernel"
)

// Update is the next one, taken apart.
type Update struct {
	Epoch         int     // from 0
	At, ContextAt int     // the pair's places among the corpus's tokens
	Window        []int32 // the places that the window holds; subsampling has dropped any others between them
	Word          int
	Rate, Loss    float64
	Rows          []Row // the true context first, and each word once
	Before, After []float64
}

// Row is a context vector's part in an update.
type Row struct {
	Word          int
	IsTrue        bool
	Draws         int // as a negative
	Score, Chance float64
	Slope         float64 // of the loss by the score
	Before, After []float64
}

// Next works out the next update with the kernel that trains, on copies. It is nil if there is none in sight.
func (t *Trainer) Next() *Update {
	const mostPassed = 100 // stretches that subsampling has emptied
	for passed := 0; passed < mostPassed && !t.IsOver() && len(t.pairing.pairs) == 0; passed++ {
		t.Step(0)
	}
	if t.IsOver() || len(t.pairing.pairs) == 0 {
		return nil
	}
	pair, picks := t.pairing.pairs[t.pair], slices.Clone(t.pick(1))
	u := &Update{Epoch: t.epoch, At: int(pair.word), ContextAt: int(pair.context), Word: int(picks[0]), Rate: t.rate, Window: []int32{pair.word}}
	for _, other := range t.pairing.pairs {
		if other.word == pair.word {
			u.Window = append(u.Window, other.context)
		}
	}
	slices.Sort(u.Window)

	var contexts, scores []float64
	u.Before, picks[0] = slices.Clone(t.Vector(u.Word)), 0
	rowOf := map[int32]int{}
	for i, word := range picks[1:] {
		if _, met := rowOf[word]; !met {
			rowOf[word], contexts = len(u.Rows), append(contexts, t.contexts[int(word)*t.width:][:t.width]...)
			scores = append(scores, kernel.Dot(u.Before, t.Context(int(word))))
			u.Rows = append(u.Rows, Row{Word: int(word), IsTrue: i == 0, Before: slices.Clone(t.Context(int(word)))})
		}
		if picks[1+i] = int32(rowOf[word]); i > 0 && !t.Settings.Softmax {
			u.Rows[rowOf[word]].Draws++
		}
	}
	vector := slices.Clone(t.vectors[u.Word*t.width:][:t.width])
	t.dots.Run(vector, contexts, picks, t.losses, 1)
	u.Loss, u.After = t.losses[0], vector[:len(u.Before)]

	for i, chance := range t.chances(scores) {
		r := &u.Rows[i]
		r.Score, r.Chance, r.After = scores[i], chance, contexts[i*t.width:][:len(u.Before)]
		r.Slope = r.slope(t.Settings.Softmax)
	}
	return u
}

// slope is as a student works it out: for each time that the word takes part, its chance less its target.
func (r *Row) slope(softmax bool) float64 {
	times, target := float64(r.Draws), 0.0
	if r.IsTrue {
		times, target = times+1, 1
	}
	if softmax {
		times = 1
	}
	return float64(times*r.Chance) - target
}

// chances are the model's probabilities that words with these scores are the true context.
func (t *Trainer) chances(scores []float64) []float64 {
	if !t.Settings.Softmax {
		return mapOf(elementary.Sigmoid)(scores)
	}
	chances := mapOf(elementary.Exp)(scores)
	total := sum(chances)
	for i := range chances {
		chances[i] /= total
	}
	return chances
}

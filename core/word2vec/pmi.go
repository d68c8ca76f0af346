package word2vec

import (
	"cmp"
	"math"
	"slices"

	"downhill/core/descent"
	"downhill/core/elementary"
	"downhill/core/graph"
	"downhill/core/kernel"
)

// A pair is well observed if an epoch has it at least WellObserved times. Of the pairs among the
// commonest words, a Link has the commonest.
const (
	WellObserved = 5
	linkWords    = 500
	linkPairs    = 1000
)

// Link is what Levy and Goldberg (2014) predict from counting alone. With enough dimensions, the loss
// of negative sampling is lowest where each pair's dot product is ln P(c|w) − ln(k Q(c)), for noise Q.
// That is PMI − ln k, if Q stands for the context's own frequency. Under softmax it is the logarithm
// of the predicted probability that tends to ln P(c|w).
type Link []Observed

// Observed is a pair of words.
type Observed struct {
	Word, Context int
	Count         float64 // in an epoch, on average
	Predicted     float64
}

// eachPair visits the pairs that a run trains on, and returns how many epochs that took. If
// subsampling makes the epochs differ, it takes up to two million tokens' worth.
func (m *Model) eachPair(pulse descent.Pulse, visit func(word, context int)) (epochs int, err error) {
	p := newPairing(m.Corpus, m.Settings)
	if epochs = 1; p.keeps != nil {
		epochs = min(m.Settings.Epochs, 1+2_000_000/m.Length)
	}
	stretches := len(p.stretches) - 1
	for i := range epochs * stretches {
		if err := pulse.Beat(float64(i) / float64(epochs*stretches)); err != nil {
			return 0, err
		}
		p.pairUp(i/stretches, i%stretches)
		for _, pair := range p.pairs {
			visit(int(m.Tokens[pair.word]), int(m.Tokens[pair.context]))
		}
	}
	return epochs, nil
}

// ContextsOf counts how often each word is a word's context.
func (m *Model) ContextsOf(word int, pulse descent.Pulse) ([]float64, error) {
	counts := make([]float64, len(m.Words))
	_, err := m.eachPair(pulse, func(w, context int) {
		if w == word {
			counts[context]++
		}
	})
	return counts, err
}

// Link counts the pairs. It does not depend on the vectors.
func (m *Model) Link(pulse descent.Pulse) (Link, error) {
	size := min(len(m.Words), linkWords)
	counts, totals := make([]float64, size*size), make([]float64, len(m.Words))
	epochs, err := m.eachPair(pulse, func(word, context int) {
		if totals[word]++; word < size && context < size {
			counts[word*size+context]++
		}
	})
	if err != nil {
		return nil, err
	}
	link, noise := Link{}, m.Noise()
	for i, count := range counts {
		if word, context := i/size, i%size; count >= float64(WellObserved*epochs) {
			odds := count / totals[word]
			if !m.Settings.Softmax {
				odds /= float64(m.Settings.Negatives) * noise[context]
			}
			link = append(link, Observed{word, context, count / float64(epochs), odds})
		}
	}
	slices.SortFunc(link, func(a, b Observed) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), a.Word-b.Word, a.Context-b.Context)
	})
	link = slices.Clone(link[:min(len(link), linkPairs)])
	logarithm := mapOf(elementary.Log)
	for i := range link {
		link[i].Predicted = logarithm([]float64{link[i].Predicted})[0]
	}
	return link, nil
}

// mapOf compiles a function, to be taken of each number in a list.
func mapOf(function func(*graph.Node) *graph.Node) func([]float64) []float64 {
	x := graph.New().Input("x")
	compiled := kernel.NewMap(kernel.Shared{}, []*graph.Node{x}, []*graph.Node{function(x)})
	return func(xs []float64) []float64 {
		ys := make([]float64, len(xs))
		compiled.Run([][]float64{xs}, [][]float64{ys})
		return ys
	}
}

// Learned returns, for each pair, the model's own number to set beside the predicted one.
func (l Link) Learned(m *Model) []float64 {
	learned := make([]float64, len(l))
	for i, pair := range l {
		learned[i] = kernel.Dot(m.Vector(pair.Word), m.Context(pair.Context))
	}
	if !m.Settings.Softmax {
		return learned
	}
	exponential, logarithm := mapOf(elementary.Exp), mapOf(elementary.Log)
	normalisers, scores := map[int]float64{}, make([]float64, len(m.Words))
	for i, pair := range l {
		if _, known := normalisers[pair.Word]; !known {
			for context := range scores {
				scores[context] = kernel.Dot(m.Vector(pair.Word), m.Context(context))
			}
			normalisers[pair.Word] = logarithm([]float64{sum(exponential(scores))})[0]
		}
		learned[i] -= normalisers[pair.Word]
	}
	return learned
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

// Correlation is Pearson's, between the predicted numbers and the learned. It is NaN if either is constant.
func (l Link) Correlation(learned []float64) float64 {
	centred := func(values []float64) []float64 {
		mean := sum(values) / float64(len(values))
		for i := range values {
			values[i] -= mean
		}
		return values
	}
	predicted := make([]float64, len(l))
	for i, pair := range l {
		predicted[i] = pair.Predicted
	}
	x, y := centred(predicted), centred(slices.Clone(learned))
	return kernel.Dot(x, y) / math.Sqrt(kernel.Dot(x, x)*kernel.Dot(y, y))
}

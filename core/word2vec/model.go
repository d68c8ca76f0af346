package word2vec

import (
	"bufio"
	"io"
	"math"
	"slices"
	"strconv"

	"downhill/core/kernel"
	"downhill/core/splitmix"
)

// Model gives each word two vectors: its own, and one for when it is another word's context.
type Model struct {
	*Corpus
	Settings          Settings // filled
	width             int      // of a row in the tables, which a zero pads to an even length
	vectors, contexts []float64
}

// newModel starts every number near 0. The context vectors could start at 0 itself, but then the
// first updates would show nothing.
func newModel(c *Corpus, s Settings) *Model {
	m := &Model{Corpus: c, Settings: s, width: s.Dimensions + s.Dimensions%2}
	m.vectors, m.contexts = make([]float64, len(c.Words)*m.width), make([]float64, len(c.Words)*m.width)
	stream, draws, reach := splitmix.New(s.Seed, forStart, 0), make([]uint64, s.Dimensions), 1/float64(s.Dimensions)
	for word := range c.Words {
		stream.Fill(draws)
		vector, context := m.Vector(word), m.Context(word)
		for i, draw := range draws {
			vector[i], context[i] = float64(int32(draw>>32))/(1<<31)*reach, float64(int32(draw))/(1<<31)*reach
		}
	}
	return m
}

// Vector returns a word's own vector, which is not a copy.
func (m *Model) Vector(word int) []float64 { return m.vectors[word*m.width:][:m.Settings.Dimensions] }

// Context returns a word's context vector, which is not a copy.
func (m *Model) Context(word int) []float64 { return m.contexts[word*m.width:][:m.Settings.Dimensions] }

// Tables returns each word's vector in turn, and each word's context vector. They may not be copies.
func (m *Model) Tables() (vectors, contexts []float64) {
	if m.width == m.Settings.Dimensions {
		return m.vectors, m.contexts
	}
	for word := range m.Words {
		vectors, contexts = append(vectors, m.Vector(word)...), append(contexts, m.Context(word)...)
	}
	return vectors, contexts
}

// isModest reports whether no number is on its way to infinity.
func (m *Model) isModest() bool {
	return kernel.Dot(m.vectors, m.vectors)+kernel.Dot(m.contexts, m.contexts) < 1e6*float64(len(m.Words))
}

// Neighbour is a word, and the cosine of the angle between its vector and another.
type Neighbour struct {
	Word   int
	Cosine float64
}

// Nearest lists the words whose vectors point most nearly as a word's does.
func (m *Model) Nearest(word, count int) []Neighbour { return m.nearestTo(m.Vector(word), count, word) }

// Analogy answers "a is to b as c is to what?" It lists the words nearest to b − a + c, each scaled
// to length 1. Those three are left out, as is usual: b or c would often come first.
func (m *Model) Analogy(a, b, c, count int) []Neighbour {
	return m.nearestTo(m.AnalogyPoint(a, b, c), count, a, b, c)
}

// AnalogyPoint is b − a + c, each scaled to length 1.
func (m *Model) AnalogyPoint(a, b, c int) []float64 {
	point, from, to := m.Direction(c), m.Direction(a), m.Direction(b)
	for i := range point {
		point[i] += to[i] - from[i]
	}
	return point
}

// Direction returns a word's vector at length 1.
func (m *Model) Direction(word int) []float64 {
	direction := slices.Clone(m.Vector(word))
	length := Length(direction)
	for i := range direction {
		direction[i] /= length
	}
	return direction
}

// Length is a vector's, and never quite 0, so that it can divide.
func Length(vector []float64) float64 { return max(math.Sqrt(kernel.Dot(vector, vector)), 1e-150) }

func (m *Model) nearestTo(point []float64, count int, leftOut ...int) (best []Neighbour) {
	length := Length(point)
	for word := range m.Words {
		vector := m.Vector(word)
		cosine := min(max(kernel.Dot(point, vector)/(length*Length(vector)), -1), 1)
		rank := len(best)
		for rank > 0 && best[rank-1].Cosine < cosine {
			rank--
		}
		if rank < count && !slices.Contains(leftOut, word) {
			best = slices.Insert(best[:min(len(best), count-1)], rank, Neighbour{word, cosine})
		}
	}
	return best
}

// WriteText writes the word vectors in word2vec's text format: the number of words and of dimensions,
// and then a line for each word. The numbers read back exactly.
func (m *Model) WriteText(to io.Writer) error {
	w := bufio.NewWriter(to)
	line := []byte(strconv.Itoa(len(m.Words)) + " " + strconv.Itoa(m.Settings.Dimensions) + "\n")
	for word, spelling := range m.Words {
		line = append(line, spelling...)
		for _, number := range m.Vector(word) {
			line = strconv.AppendFloat(append(line, ' '), number, 'g', -1, 64)
		}
		if _, err := w.Write(append(line, '\n')); err != nil {
			return err
		}
		line = line[:0]
	}
	return w.Flush()
}

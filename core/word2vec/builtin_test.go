package word2vec_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/word2vec"
)

var seeds = flag.Int("seeds", 4, "how many seeds to learn the built-in corpus with")

func learned(t *testing.T, s word2vec.Settings) *word2vec.Model {
	trainer := prepared(t, word2vec.BuiltIn, s)
	stepTo(trainer, math.MaxInt)
	return trainer.Model
}

func correlation(t *testing.T, m *word2vec.Model) float64 {
	link, err := m.Link(nil)
	require.NoError(t, err)
	require.Greater(t, len(link), 150)
	numbers, off := link.Learned(m), 0.0
	for i, pair := range link {
		off += (numbers[i] - pair.Predicted) / float64(len(link))
	}
	assert.InDelta(t, 0, off, 0.2, "a correlation would not see a wrong shift")
	return link.Correlation(numbers)
}

func TestGroupsAnalogiesAndPMIEmergeWithEverySeed(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := learned(t, word2vec.Settings{Seed: seed})
			for _, group := range word2vec.Groups() {
				members, err := m.FindAll(group.Words...)
				require.NoError(t, err)
				for _, word := range members {
					assert.Contains(t, group.Words, m.Words[m.Nearest(word, 1)[0].Word], m.Words[word])
				}
			}
			for _, analogy := range word2vec.Analogies() {
				at, err := m.FindAll(analogy...)
				require.NoError(t, err)
				assert.Equal(t, analogy[3], m.Words[m.Analogy(at[0], at[1], at[2], 1)[0].Word])
			}
			r := correlation(t, m)
			t.Logf("correlation %.4f", r)
			assert.Greater(t, r, 0.95)
		})
	}
}

func TestSoftmaxLearnsTheContextsProbabilities(t *testing.T) {
	assert.Greater(t, correlation(t, learned(t, word2vec.Settings{Softmax: true, Epochs: 20})), 0.95)
}

// The counts here are taken from the text, with none of Downhill's code.
func TestTheLinkIsPMILessLnKAgainstTheNoise(t *testing.T) {
	pairs, asWord, counts, noise := map[[2]string]float64{}, map[string]float64{}, map[string]float64{}, 0.0
	for line := range strings.Lines(strings.ToLower(strings.ReplaceAll(word2vec.BuiltIn, ".", ""))) {
		sentence := strings.Fields(line)
		for i, word := range sentence {
			counts[word]++
			for _, context := range slices.Concat(sentence[max(i-2, 0):i], sentence[i+1:min(i+3, len(sentence))]) {
				pairs[[2]string{word, context}]++
				asWord[word]++
			}
		}
	}
	for _, count := range counts {
		noise += math.Pow(count, 0.75)
	}
	m := prepared(t, word2vec.BuiltIn, word2vec.Settings{Window: 2, Negatives: 7}).Model
	link, err := m.Link(nil)
	require.NoError(t, err)
	require.NotEmpty(t, link)
	for _, pair := range link {
		word, context := m.Words[pair.Word], m.Words[pair.Context]
		count := pairs[[2]string{word, context}]
		assert.Equal(t, count, pair.Count)
		assert.InDelta(t, math.Log(count/asWord[word]/(math.Pow(counts[context], 0.75)/noise))-math.Log(7), pair.Predicted, 1e-12)
	}
}

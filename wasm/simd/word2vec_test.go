package simd_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/word2vec"
)

// The seeds cover each way in which rows and dimensions are left over from a module's blocks.
const word2vecSeeds = 30

func learnWords(t *testing.T, seed int) []float64 {
	s := word2vec.Settings{Seed: seed, Dimensions: 1 + seed*7%37, Negatives: 1 + seed%14, Softmax: seed%4 == 3, Epochs: 2, Subsample: 0.01 * float64(seed%2)}
	text := word2vec.BuiltIn[:200+10*seed]
	switch seed {
	case 0: // long enough that only some losses are measured
		text, s.Window, s.Epochs = word2vec.BuiltIn, 50, 1
	case 3: // more rows than the evaluator has lanes
		text, s.Epochs = word2vec.BuiltIn, 1
	}
	trainer, err := word2vec.Prepare(text, s, nil)
	require.NoError(t, err)
	losses, err := trainer.Train(nil)
	require.NoError(t, err)
	vectors, contexts := trainer.Tables()
	return slices.Concat(losses, vectors, contexts)
}

// If this hash has to change, so have the vectors in scenes that people have stored.
func TestWord2vecGivesTheRecordedBits(t *testing.T) {
	hash := sha256.New()
	for seed := range word2vecSeeds {
		hash.Write(fmt.Append(nil, bits(learnWords(t, seed))))
	}
	assert.Equal(t, "46c9f7169a5b4446294a78a7d6a202c0", fmt.Sprintf("%.16x", hash.Sum(nil)))
}

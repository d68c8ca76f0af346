package jit_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/kernel"
	"downhill/core/word2vec"
	"downhill/game/jit"
)

// The seeds cover each way in which rows and dimensions are left over from a module's blocks.
func TestMachineCodeGivesThePortableBits(t *testing.T) {
	defer kernel.UseGuests(nil, 0)
	for seed := range 24 {
		learn := func() []float64 {
			s := word2vec.Settings{Seed: seed, Dimensions: 1 + seed*7%37, Negatives: 1 + seed%14, Softmax: seed%4 == 3, Epochs: 2, Subsample: 0.01 * float64(seed%2)}
			trainer, err := word2vec.Prepare(word2vec.BuiltIn[:200+100*seed], s, nil)
			require.NoError(t, err)
			losses, err := trainer.Train(nil)
			require.NoError(t, err)
			vectors, contexts := trainer.Tables()
			return slices.Concat(losses, vectors, contexts)
		}
		kernel.UseGuests(nil, 0)
		want := learn()
		var compiled kernel.Guest
		kernel.UseGuests(func(module []byte) kernel.Guest { compiled = jit.Compile(module); return compiled }, 0)
		require.Equal(t, want, learn(), "seed %v", seed)
		require.NotNil(t, compiled, "seed %v", seed)
	}
}

func TestWhatIsNoModuleIsRefused(t *testing.T) { assert.Nil(t, jit.Compile([]byte("not a module"))) }

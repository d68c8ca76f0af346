//go:build js

package simd_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"downhill/core/formula/formulatest"
	"downhill/core/kernel"
	"downhill/core/optimizer"
	"downhill/wasm/simd"
)

// witness counts what the engine really does, since a refused module falls back without a sign.
type witness struct {
	simd.Host
	refused, calls int
}

type witnessed struct {
	kernel.Compiled
	by *witness
}

func (w *witness) Compile(module []byte) kernel.Compiled {
	if compiled := w.Host.Compile(module); compiled != nil {
		return witnessed{compiled, w}
	}
	w.refused++
	return nil
}

func (w witnessed) Run(frame *uint32) int {
	w.by.calls++
	return w.Compiled.Run(frame)
}

// bothWays checks that the work gives the same bits with modules as without.
func bothWays(t *testing.T, work func() []float64) *witness {
	want, w := bits(work()), &witness{}
	kernel.UseHost(w, 0)
	defer kernel.UseHost(nil, 0)
	got := bits(work())
	require.Len(t, got, len(want))
	for i := range want {
		if want[i] != got[i] {
			require.Failf(t, "The back ends differ.", "result %v: portable %x, module %x", i, want[i], got[i])
		}
	}
	return w
}

func TestModulesGiveThePortableBits(t *testing.T) {
	for name, run := range runs {
		t.Run(name, func(t *testing.T) {
			for seed := range run.seeds {
				w := bothWays(t, func() []float64 { return run.do(t, seeded(seed)) })
				require.Zero(t, w.refused, "seed %v", seed)
				require.Positive(t, w.calls, "seed %v", seed)
			}
		})
	}
}

func TestFormulasAtTheLimitsFitTheStack(t *testing.T) {
	for name, text := range formulatest.AtTheLimits() {
		t.Run(name, func(t *testing.T) {
			bothWays(t, func() []float64 {
				return traced(t, objective(text, nil), optimizer.Method{Optimizer: "adam", LearningRate: 0.01}, []float64{0.5, 1}, 3, nil)
			})
		})
	}
}

func TestHostRefusesWhatTheEngineDoes(t *testing.T) {
	require.Nil(t, new(simd.Host).Compile([]byte("not a module")))
}

package exercise_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/descent"
	"downhill/core/exercise"
	"downhill/core/optimizer"
)

func TestEachSlipInAStepGetsItsOwnSentence(t *testing.T) {
	moves := []exercise.Move{{Name: "x", From: 2, Slope: 4, By: -0.4}, {Name: "y", From: 1, Slope: 2, By: -0.2}}
	for told, answer := range map[string][]float64{
		"where the step lands": {1.603, 0.799}, "signs": {2.4, 1.2}, "learning rate": {-2, -1}, "constant factors": {1.8, 0.9},
		"close": {1.61, 0.8}, "x is right but y": {1.6, 1}, "x is not right": {2, 1}, "each parameter": {1.6},
	} {
		outcome := exercise.JudgeStep(moves, answer)
		assert.Contains(t, outcome.Message.String(), told)
		assert.Equal(t, told == "where the step lands", outcome.Solved)
	}
	tiny := []exercise.Move{{Name: "x", From: 0.3, Slope: -3000, By: 3e-4}}
	assert.False(t, exercise.JudgeStep(tiny, []float64{0.3}).Solved, "staying put is no answer to a small step")
}

func TestRunsThatOnlyLookLikeSolutions(t *testing.T) {
	converged := descent.Verdict{Status: descent.Converged}
	minima, converge := exercise.Exercise{Goal: exercise.Minima}, exercise.Exercise{Goal: exercise.Converge, Steps: 5}
	assert.False(t, minima.Judge([]exercise.Run{{Verdict: converged}, {Verdict: converged, Start: 1, Method: 1, Minimum: 1}}).Solved)
	assert.False(t, minima.Judge([]exercise.Run{{Verdict: converged}, {Verdict: descent.Verdict{Status: descent.Stalled}, Start: 1, Minimum: -1}}).Solved)
	for steps, solved := range map[int]bool{0: false, 1: true, 5: true, 6: false} {
		assert.Equal(t, solved, converge.Judge([]exercise.Run{{Verdict: converged, Steps: steps}}).Solved, steps)
	}
}

func TestNoChangedByteGivesAnotherResult(t *testing.T) {
	file := exercise.Result{Name: "Ada", Exercise: "0123", Methods: []optimizer.Method{{LearningRate: 0.25}}, Starts: []map[string]float64{{"x": -1.5}}}.File()
	original, err := exercise.Read(append([]byte("\ufeff"), file...))
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		changed := []byte(string(file))
		changed[random.IntN(len(file))] = byte(' ' + random.IntN(95))
		if r, err := exercise.Read(changed); err == nil {
			require.Equal(t, original, r)
		}
	}
}

func TestSenselessExercisesAreRefused(t *testing.T) {
	for told, e := range map[string]exercise.Exercise{
		"no goal win":  {Goal: "win"},
		"from 1":       {Goal: exercise.Converge},
		"nothing free": {Goal: exercise.Step, Free: []exercise.Freedom{exercise.Rate}},
		"change cost":  {Goal: exercise.Stall, Free: []exercise.Freedom{"cost"}},
		"at most":      {Goal: exercise.Stall, Task: strings.Repeat("a", exercise.MaxText+1)},
	} {
		assert.ErrorContains(t, e.Check(), told)
	}
}

package fit

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/descent"
	"downhill/core/optimizer"
	"downhill/core/table"
)

// lasso solves for the bias and the weights one at a time, each exactly.
func lasso(features []table.Column, target []float64, penalty float64) []float64 {
	theta, errors, rows := make([]float64, 1+len(features)), append([]float64{}, target...), float64(len(target))
	for range 5000 {
		for j := range theta {
			input, shrink := func(int) float64 { return 1 }, 0.0
			if j > 0 {
				input, shrink = func(row int) float64 { return features[j-1].Values[row] }, penalty
			}
			pull, size := 0.0, 0.0
			for row, e := range errors {
				pull, size = pull+input(row)*(e+theta[j]*input(row))/rows, size+input(row)*input(row)/rows
			}
			best := math.Copysign(max(math.Abs(pull)-shrink, 0), pull) / size
			for row := range errors {
				errors[row] -= (best - theta[j]) * input(row)
			}
			theta[j] = best
		}
	}
	return theta
}

func TestAnL1PenaltyReachesTheLassoFromItsKinks(t *testing.T) {
	random := rand.New(rand.NewPCG(41, 5))
	for try := range 36 {
		features, target := make([]table.Column, 1+try%12), make([]float64, 20)
		for j := range features {
			features[j].Name = string(rune('a' + j))
			weight := random.NormFloat64()
			for row := range target {
				x := 1 + float64(1+j)*random.NormFloat64()
				features[j].Values, target[row] = append(features[j].Values, x), target[row]+weight*x+1+random.NormFloat64()/3
			}
		}
		data, err := table.New(append(features, table.Column{Name: "y", Values: target})...)
		require.NoError(t, err)
		penalty := math.Pow(10, 4*random.Float64()-1.5)
		f, err := New(data, Spec{L1: penalty, Scale: true})
		require.NoError(t, err)
		run, err := f.Train(f.Start(), optimizer.Method{}, descent.Options{})
		require.NoError(t, err)
		assert.Equal(t, descent.Converged, run.Status, "%v: %v", try, run.Message)
		assert.InDeltaSlice(t, lasso(features, target, penalty), f.ToUser(run.Params), 1e-4, try)
	}
}

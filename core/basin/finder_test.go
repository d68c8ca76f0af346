package basin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"downhill/core/optimizer"
)

// Rows are labelled from the bottom up, so the first balls to be searched from lie just out of reach.
func TestLabelsDoNotDependOnWhichBallFindsAMinimum(t *testing.T) {
	const size = 512
	for _, cost := range []string{"(x - 1.013)^2 + y^2", "(x + 0.031)^2 + 3y^2", "(x - 2.37)^2 + y^2/2"} {
		labels := find(t, cost, optimizer.Method{LearningRate: 0.02}, size, 20).Labels
		assert.Contains(t, labels, int32(0))
		for row := range size / 2 {
			assert.Equal(t, labels[(size-1-row)*size:][:size], labels[row*size:][:size], "%v, row %v", cost, row)
		}
	}
}

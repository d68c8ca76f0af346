package basin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"downhill/core/optimizer"
)

func TestAFloorIsOneMinimumHoweverItBends(t *testing.T) {
	for _, c := range []struct {
		cost   string
		rate   float64
		floors int
	}{
		{"(y - x^2)^2", 0.002, 1}, {"(y - 3x^2)^2", 0.0002, 1}, {"(y - sin(2x))^2", 0.01, 1}, {"(y - x^3)^2", 0.00005, 1},
		{"(y - abs(x))^2", 0.1, 1}, {"(x^2/9 + 4y^2 - 1)^2", 0.0002, 1}, {"(x*y - 1)^2", 0.005, 2}, {"(y^2 - 1)^2", 0.002, 2},
		{"((x^2 + y^2 - 1)(x^2 + y^2 - 9))^2/100", 0.00005, 2}, {"((y - x^2/4)^2 - 1)^2", 0.0005, 2}, {"1e9 + 1e3(y - x^2)^2", 2e-6, 1},
		{"(x^2/16 + 9y^2 - 1)^2", 0.0001, 1}, {"(x^2 + y^2 - 4)^2 + max(0, x - 3)", 0.001, 1},
		{"1e-12(y - x^2)^2", 2e9, 1}, {"((x - 2)^2 + y^2 - 1)^2((x + 2)^2 + y^2 - 1)^2/1000", 0.0002, 2},
	} {
		assert.Len(t, find(t, c.cost, optimizer.Method{LearningRate: c.rate}, 24, 1000).Minima, c.floors, c.cost)
	}
}

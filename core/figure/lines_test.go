package figure

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAVeryLongStepIsDrawnWhereItPassesTheFigure(t *testing.T) {
	points := [][2]float64{{-1e9, 100}, {3e9, 100}, {3e9, 1e9}}
	line, _ := Polyline(len(points), func(i int) (float64, float64) { return points[i][0], points[i][1] })
	var strokes [][]float32
	for i := 0; i+3 < len(line); i += 2 {
		if !math.IsNaN(float64(line[i] + line[i+2])) {
			strokes = append(strokes, line[i:i+4])
		}
	}
	assert.Equal(t, [][]float32{{-5000, 100, 5000, 100}}, strokes)
}

package figure

import (
	"math"

	"downhill/core/palette"
)

// farOff bounds coordinates, because renderers lose lines that end very far outside the figure.
const farOff = 1e4

// Polyline joins count points, leaving out those too close to see. It also returns the points that
// are far enough apart to be marked.
func Polyline(count int, point func(i int) (x, y float64)) (line, marks []float32) {
	var lastX, lastY, olderX, olderY float64
	for i := range count {
		x, y := point(i)
		gap := max(math.Abs(x-lastX), math.Abs(y-lastY))
		if i > 0 && i < count-1 && gap < 0.75 {
			continue
		}
		if i > 2 && i < count-2 && math.Abs(x-olderX)+math.Abs(y-olderY) < 0.05 {
			continue // a swing back to exactly the same place
		}
		if i > 0 && gap > farOff {
			// Of a very long step, only the part that passes the figure is drawn.
			dx, dy, lift := (x-lastX)/gap, (y-lastY)/gap, float32(math.NaN())
			nearest := -(lastX*dx + lastY*dy) / (dx*dx + dy*dy)
			from, to := min(max(nearest-farOff/2, 0), gap), min(max(nearest+farOff/2, 0), gap)
			if math.Hypot(lastX+from*dx, lastY+from*dy) < 2*farOff {
				line = append(line, lift, 0, float32(lastX+from*dx), float32(lastY+from*dy), float32(lastX+to*dx), float32(lastY+to*dy))
			}
			line = append(line, lift, 0)
		}
		if line = append(line, float32(x), float32(y)); gap > 4 && gap < farOff {
			marks = append(marks, float32(x), float32(y))
		}
		olderX, olderY, lastX, lastY = lastX, lastY, x, y
	}
	return line, marks
}

// Series joins count points whose x rises. Of those in one column of pixels it keeps the extremes.
func Series(count int, point func(i int) (x, y float64)) []float32 {
	var line []float32
	for i := 0; i < count; {
		x, first := point(i)
		low, high, last, end := first, first, first, x
		for i++; i < count; i++ {
			nextX, y := point(i)
			if nextX >= x+1 {
				break
			}
			low, high, last, end = min(low, y), max(high, y), y, nextX
		}
		add := func(x, y float64) { line = append(line, float32(x), float32(min(max(y, -farOff), farOff))) }
		if add(x, first); low < min(first, last) || high > max(first, last) {
			add(x, low)
			add(x, high)
		}
		if end > x {
			add(end, last)
		}
	}
	return line
}

// Arrow draws from one pixel to another.
func Arrow(x1, y1, x2, y2, width float64, colour, outline palette.Colour) []Shape {
	length := math.Hypot(x2-x1, y2-y1)
	if !(length > 1) {
		return nil
	}
	head := min(5+2*width, length)
	dx, dy := (x2-x1)/length*head, (y2-y1)/length*head
	return []Shape{
		Stroke(colour, width, x1, y1, x2-dx, y2-dy).Rimmed(outline),
		{Kind: Polygon, Colour: colour, Outline: outline, Points: Points(x2, y2, x2-dx-dy/2, y2-dy+dx/2, x2-dx+dy/2, y2-dy-dx/2)},
	}
}

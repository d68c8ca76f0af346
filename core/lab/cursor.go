package lab

import (
	"math"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/words"
)

// cursorOn returns the keyboard's cursor if it is on the figure, and otherwise nil.
func (l *Lab) cursorOn(id string) *control.Cursor {
	if l.pointer.keyed != id {
		return nil
	}
	return &l.pointer.cursor
}

// offerStops names the pixels on a figure that the keyboard's cursor can jump to.
func (l *Lab) offerStops(id string, count int, pixel func(i int) (x, y float64)) {
	cursor := l.cursorOn(id)
	if cursor == nil {
		return
	}
	cursor.Stops = nil
	for i := range count {
		if x, y := pixel(i); cursor.Box.Contains(x, y) {
			cursor.Stops = append(cursor.Stops, math.Round(10*x)/10, math.Round(10*y)/10)
		}
	}
}

// readAloud joins the labels among some shapes.
func readAloud(shapes []figure.Shape) (reading words.Phrase) {
	for _, shape := range shapes {
		if shape.Text != "" {
			reading = reading.Then(words.Say("%v.", shape.Text))
		}
	}
	return reading
}

// showCursor hands the keyboard's cursor to its figure.
func (l *Lab) showCursor() {
	if c := l.controls.Find(l.pointer.keyed); c != nil {
		c.Cursor = new(l.pointer.cursor)
		if c.Cursor.Keys = words.Say("Arrows move. Enter clicks. Space holds."); len(c.Cursor.Stops) > 0 {
			c.Cursor.Keys = c.Cursor.Keys.Then(words.Say("N jumps on."))
		}
	}
}

// coordinates is the readout of a figure that shows none to a pointer, which can see its axes.
func (l *Lab) coordinates(id string, plot figure.Plot, what func(x, y float64) words.Phrase) *figure.Layer {
	if l.cursorOn(id) == nil {
		return noLayer
	}
	return l.hover(id, func(x, y float64) []figure.Shape {
		across, up := plot.Values(x, y)
		notes := []figure.Note{{Text: plot.X.Label + " = " + words.Number(across)}, {Text: plot.Y.Label + " = " + words.Number(up)}}
		if thing := what(x, y); !thing.IsZero() {
			notes = append(notes, figure.Note{Text: thing.String()})
		}
		return plot.Callout(x, y, notes...)
	})
}

// cursorLayer stops at the handles and at the points that can be moved, and names them.
func (f scatter) cursorLayer() *figure.Layer {
	if f.cursorOn("data") == nil {
		return noLayer
	}
	var handles [][2]float64
	var xs, ys []float64
	if f.hasHandles() {
		handles = new(f.handles())[:]
	}
	if f.isEditable() {
		xs, ys = f.plottedValues()
	}
	f.offerStops("data", len(handles)+len(xs), func(i int) (float64, float64) {
		if i < len(xs) {
			return f.Pixel(xs[i], ys[i])
		}
		return handles[i-len(xs)][0], handles[i-len(xs)][1]
	})
	return f.coordinates("data", f.Plot, func(x, y float64) words.Phrase {
		for _, handle := range handles {
			if math.Hypot(handle[0]-x, handle[1]-y) < reach {
				return words.Say("handle of the starting line")
			}
		}
		if xs != nil && f.rowAt(x, y) >= 0 {
			return words.Say("row %v", f.rowAt(x, y)+1)
		}
		return words.Phrase{}
	})
}

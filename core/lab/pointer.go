package lab

import (
	"downhill/core/control"
	"downhill/core/figure"
)

// pointer is where the hand is on a figure.
type pointer struct {
	over, pressed string // figures' ids
	x, y          float64
	carrying      int    // what is being dragged, numbered from 1 as the figure likes
	keyed         string // the figure that has the keyboard's cursor
	cursor        control.Cursor
}

// track follows the pointer over a figure, and passes presses and drags inside the box to act.
func (l *Lab) track(plot figure.Plot, act func(in control.Input) error) func(control.Input) error {
	return func(in control.Input) error {
		l.pointer.over, l.pointer.x, l.pointer.y = "", in.X, in.Y
		if in.Phase != control.Move || in.ID != l.pointer.pressed {
			l.pointer.carrying = 0
		}
		if in.Phase == control.Press {
			l.pointer.pressed = in.ID
		}
		if l.pointer.keyed = ""; in.Keyed && in.Phase != control.Leave {
			l.pointer.keyed, l.pointer.cursor = in.ID, control.Cursor{Box: plot.Box}
		}
		inside := plot.Box.Contains(in.X, in.Y)
		if inside && in.Phase != control.Leave {
			l.pointer.over = in.ID
		}
		if act != nil && (in.Phase == control.Press && inside || in.Phase == control.Move && l.pointer.carrying > 0) {
			return act(in)
		}
		return nil
	}
}

// hover draws what the pointer is over, if it is over this figure.
func (l *Lab) hover(id string, draw func(x, y float64) []figure.Shape) *figure.Layer {
	if l.pointer.over != id || l.pointer.carrying > 0 && l.cursorOn(id) == nil {
		return noLayer
	}
	shapes := draw(l.pointer.x, l.pointer.y)
	if cursor := l.cursorOn(id); cursor != nil {
		cursor.Reading = readAloud(shapes)
	}
	return &figure.Layer{Shapes: shapes}
}

var noLayer = &figure.Layer{}

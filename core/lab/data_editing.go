package lab

import (
	"math"
	"slices"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/scene"
	"downhill/core/table"
	"downhill/core/words"
)

// editor is the state of the hand on the data's figure.
type editor struct {
	axes       [2]figure.Axis
	framed     *dataset // that the axes were chosen for
	keepsFrame bool     // the next dataset differs only by a point
	deleting   bool
	class      int       // of new points
	query      []float64 // inputs to predict from
}

// What is carried on the data's figure: one of the two handles, or else a row.
const (
	firstHandle = 1
	firstRow    = 3
)

const reach = 11 // pixels

func (l *Lab) isEditable() bool {
	return l.subject.table.Rows() <= mostPlotted && l.subject.dataView() != matchView && l.scene.Exercise == nil && !names(l.scene.Controls.Lock, "points")
}

func (l *Lab) editingTools() []*control.Control {
	if !l.isEditable() {
		return nil
	}
	tools := []*control.Control{switchField("delete-points", words.Say("Delete points"), l.editor.deleting, func(on bool) error {
		l.editor.deleting = on
		return nil
	})}
	if l.subject.dataView() == boundaryView {
		class := button("point-class", words.Say("New points: %v", l.subject.className(l.editor.class)), func() error {
			l.editor.class = 1 - l.editor.class
			return nil
		})
		class.Colour = classColours[l.editor.class]
		tools = append(tools, class)
	}
	return []*control.Control{control.Of(control.Row, "tools", tools...)}
}

// hasHandles reports whether the model is a straight line that two handles can set.
func (f scatter) hasHandles() bool {
	m := f.subject.fit.Model
	return f.view == curveView && m.Preset == "linear" && len(m.Params) == 2 && !f.viewer.Print && !f.isHidden("handles") && f.mayMoveStarts()
}

// handles returns the pixels of two points on the starting line, kept within reach at the plot's edge.
func (f scatter) handles() (pixels [2][2]float64) {
	xs := []float64{f.X.Value(0.04), f.X.Value(0.96)}
	for i, predicted := range f.predict(f.sweepStart(), xs) {
		x, y := f.Pixel(xs[i], predicted)
		pixels[i] = [2]float64{x, min(max(y, f.Box.Y+6), f.Box.Y+f.Box.Height-6)}
	}
	return pixels
}

// edit acts on a press or a drag: on a handle, on a point, or on empty space, where it adds a point.
func (f scatter) edit(in control.Input) error {
	x, y := f.Values(min(max(in.X, f.Box.X), f.Box.X+f.Box.Width), min(max(in.Y, f.Box.Y), f.Box.Y+f.Box.Height))
	if in.Phase == control.Move {
		if f.pointer.carrying < firstRow {
			return f.moveLine(f.pointer.carrying-firstHandle, y)
		}
		return f.setRow(f.pointer.carrying-firstRow, x, y)
	}
	for i := 0; i < 2 && f.hasHandles(); i++ {
		if handle := f.handles()[i]; math.Hypot(handle[0]-in.X, handle[1]-in.Y) < reach {
			f.pointer.carrying = firstHandle + i
			return nil
		}
	}
	if !f.isEditable() {
		return nil
	}
	switch row := f.rowAt(in.X, in.Y); {
	case f.editor.deleting && row >= 0:
		return f.replaceTable(func(c table.Column) []float64 { return slices.Delete(slices.Clone(c.Values), row, row+1) })
	case f.editor.deleting:
		return nil
	case row >= 0:
		f.pointer.carrying = firstRow + row
		return nil
	}
	f.pointer.carrying = firstRow + f.subject.table.Rows()
	return f.setRow(f.subject.table.Rows(), x, y)
}

// moveLine starts the selected ball from the line through one handle's new height and the other's old one.
func (f scatter) moveLine(handle int, y float64) error {
	xs := []float64{f.X.Value(0.04), f.X.Value(0.96)}
	ys := f.predict(f.sweepStart(), xs)
	ys[handle] = y
	slope := (ys[1] - ys[0]) / (xs[1] - xs[0])
	point := f.subject.fromUser([]float64{ys[0] - slope*xs[0], slope})
	if len(f.balls) == 0 {
		return f.drop(point)
	}
	return f.moveStart(f.start, point)
}

// plottedColumns names the columns along the two axes.
func (f scatter) plottedColumns() (across, up string) { return f.X.Label, f.Y.Label }

func (f scatter) plottedValues() (xs, ys []float64) {
	t := f.subject.table
	across, up := f.plottedColumns()
	return t.Columns[slices.Index(t.Names(), across)].Values, t.Columns[slices.Index(t.Names(), up)].Values
}

// rowAt returns the table's row that is plotted nearest a pixel, or -1.
func (f scatter) rowAt(x, y float64) int {
	xs, ys := f.plottedValues()
	nearest, least := -1, float64(reach)
	for row := range xs {
		px, py := f.Pixel(xs[row], ys[row])
		if away := math.Hypot(px-x, py-y); away < least {
			nearest, least = row, away
		}
	}
	return nearest
}

// setRow moves a point, or adds one after the last row.
func (f scatter) setRow(row int, x, y float64) error {
	across, up := f.plottedColumns()
	target := f.subject.fit.Data.Target
	if f.view == curveView && (f.subject.fit.Model.Preset == "logistic" || target.Labels != nil) {
		y = min(max(math.Round(y), 0), 1)
	} else {
		y = roundTo(y, f.Y.Range.Size())
	}
	return f.replaceTable(func(c table.Column) []float64 {
		values := slices.Clone(c.Values)
		if row >= len(values) {
			if row, values = len(values), append(values, math.NaN()); c.Name == target.Name {
				values[row] = float64(f.editor.class)
			}
		}
		switch c.Name {
		case across:
			values[row] = roundTo(x, f.X.Range.Size())
		case up:
			values[row] = y
		}
		return values
	})
}

// roundTo drops the digits that a pointer cannot mean on an axis of the given length.
func roundTo(value, length float64) float64 {
	places := max(3-int(math.Floor(math.Log10(length))), 0)
	return math.Round(value*math.Pow10(places)) / math.Pow10(places)
}

// replaceTable changes every column, and keeps both views still, so that one sees the surface move.
func (l *Lab) replaceTable(change func(table.Column) []float64) error {
	sub := l.subject
	var columns []table.Column
	for _, c := range sub.table.Columns {
		columns = append(columns, table.Column{Name: c.Name, Kind: c.Kind, Labels: c.Labels, Values: change(c)})
	}
	edited, err := table.New(columns...)
	if err != nil {
		return err
	}
	err = l.edit(func(s *scene.Scene) {
		s.Data.Table, s.Data.Synthetic, s.Data.Example = &scene.Table{Table: edited}, nil, ""
		sub.holdView(s)
	})
	l.editor.keepsFrame = err == nil
	l.finish()
	return err
}

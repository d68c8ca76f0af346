package lab

import (
	"math"
	"slices"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/kernel"
	"downhill/core/palette"
	"downhill/core/terrain"
	"downhill/core/words"
)

// dataView is how a fit is plotted.
type dataView uint8

const (
	curveView    dataView = iota // the target against the one feature
	boundaryView                 // two classes over the two features
	matchView                    // the target against the prediction
)

const mostPlotted = 1500 // points

var classColours = [2]palette.Colour{palette.Mark(1), palette.Mark(0)}

// scatter is the figure of the data and the hypothesis.
type scatter struct {
	figure.Plot
	*Lab
	view dataView
}

func (d *dataset) dataView() dataView {
	switch features := len(d.fit.Data.Features); {
	case features == 1:
		return curveView
	case features == 2 && d.fit.Model.Preset == "logistic":
		return boundaryView
	}
	return matchView
}

func (l *Lab) dataControl() *control.Control {
	sub, s := l.subject, l.sheet("data")
	if sub.fit == nil {
		return nil
	}
	width, height := l.sizeOf("data")
	f := scatter{Lab: l, view: sub.dataView()}
	if l.editor.framed != sub.dataset && !l.editor.keepsFrame {
		l.editor.axes = f.axes()
	}
	l.editor.framed, l.editor.keepsFrame = sub.dataset, false
	f.Plot = s.plot.get(keyOf(l.editor.axes, width, height, l.viewer.Theme), func() figure.Plot {
		return figure.NewPlot(width, height, l.editor.axes[0], l.editor.axes[1], 0, l.viewer.Theme)
	})

	var moment any = sub
	if b := l.selected(); b != nil {
		moment = keyOf(b.run, l.stepOf(b))
	}
	result := &control.Control{ID: "data", Kind: control.Figure, Label: words.Say("The data"), Text: f.caption(), Children: l.editingTools(), Act: l.track(f.Plot, f.edit)}
	if f.hasHandles() {
		handles := f.handles()
		result.Grips = append(handles[0][:], handles[1][:]...)
	}
	var raster *figure.Raster
	if f.view == boundaryView {
		raster = s.raster.get(keyOf(f.Plot, moment), f.odds)
	}
	result.Figure = f.Figure(raster, s.layer("axes", f.view, func() *figure.Layer { return f.Axes(f.view != boundaryView) }),
		s.layer("model", keyOf(moment, f.showsExact(), f.hasHandles()), f.model), s.layer("points", keyOf(sub, f.pointsFollow(moment)), f.points), f.cursorLayer())
	return result
}

// pointsFollow returns the moment if the points look different at each step.
func (f scatter) pointsFollow(moment any) any {
	if f.view == matchView || f.subject.isStochastic() {
		return moment
	}
	return nil
}

func (f scatter) axes() [2]figure.Axis {
	data := f.subject.fit.Data
	along := func(label string, values []float64) figure.Axis {
		span := figure.Spanning(slices.Min(values), slices.Max(values))
		return figure.Axis{Label: label, Range: terrain.Interval{span.At(-0.05), span.At(1.05)}}
	}
	target := along(data.Target.Name, data.Target.Values)
	switch f.view {
	case curveView:
		// A line through the origin, where descent usually begins, should be in sight.
		if r := target.Range; r[0] > 0 && r[0] < r.Size() {
			target.Range[0] = -r[1] / 20
		}
		return [2]figure.Axis{along(data.Features[0].Name, data.Features[0].Values), target}
	case boundaryView:
		return [2]figure.Axis{along(data.Features[0].Name, data.Features[0].Values), along(data.Features[1].Name, data.Features[1].Values)}
	}
	return [2]figure.Axis{{Label: words.Say("predicted %v", target.Label).String(), Range: target.Range}, target}
}

func (f scatter) caption() words.Phrase {
	sub := f.subject
	var caption words.Phrase
	switch {
	case f.view == boundaryView:
		caption = words.Say("Discs are %v and diamonds %v. The line is where the model gives even odds.", sub.className(1), sub.className(0))
	case f.view == matchView:
		caption = words.Say("A perfect model would put every point on the diagonal.")
	case f.hasHandles() && f.scene.Still:
		caption = words.Say("Drag a square to move the line.")
	case f.hasHandles():
		caption = words.Say("Drag a square to move the starting line.")
	}
	if f.view == curveView && f.showsExact() {
		caption = caption.Then(words.Say("The exact fit is dashed."))
	}
	if sub.fit.Training != nil {
		caption = caption.Then(words.Say("Pale points are held out."))
	}
	if sub.fit.Data.Rows > mostPlotted {
		caption = caption.Then(words.Say("One row in %v is shown.", f.stride()))
	}
	return caption
}

// showsExact reports whether the least-squares answer is drawn.
func (l *Lab) showsExact() bool { return l.subject.exact != nil && !l.isHidden("exact") }

func (f scatter) stride() int { return (f.subject.fit.Data.Rows + mostPlotted - 1) / mostPlotted }

// predict applies the model at a point of the landscape.
func (f scatter) predict(at []float64, columns ...[]float64) []float64 {
	return f.subject.fit.Model.Predict(f.subject.fit.ToUser(at), columns)
}

// plotted returns the rows that are drawn, with their features and their predictions.
func (f scatter) plotted() (rows []int, features [][]float64, predicted []float64) {
	data := f.subject.fit.Data
	for row := 0; row < data.Rows; row += f.stride() {
		rows = append(rows, row)
	}
	features = kernel.Columns(len(data.Features), len(rows))
	for i, column := range features {
		for k, row := range rows {
			column[k] = data.Features[i].Values[row]
		}
	}
	return rows, features, f.predict(f.hypothesis(), features...)
}

func (f scatter) points() *figure.Layer {
	fit, layer := f.subject.fit, f.Inside()
	rows, features, predicted := f.plotted()
	size := min(max(90/math.Sqrt(float64(len(rows))), 3), 8)
	var batch []int32
	if b := f.selected(); b != nil && f.subject.isStochastic() && !f.hasArrived(b) {
		batch = fit.Batch(f.stepOf(b) + 1)
	}
	rings := figure.Shape{Kind: figure.Dots, Colour: batchColour, Width: size + 9}
	var shapes [4]figure.Shape // by class, and by whether held out
	for k, row := range rows {
		x, y, class := features[0][k], fit.Data.Target.Values[row], 1
		switch f.view {
		case matchView:
			x = predicted[k]
		case boundaryView:
			class, y = int(math.Round(y)), features[1][k]
		}
		px, py := f.Pixel(x, y)
		if !f.Box.Contains(px, py) {
			continue
		}
		if slices.Contains(batch[:min(len(batch), 256)], int32(row)) {
			rings.Points = append(rings.Points, figure.Points(px, py)...)
		}
		shape, colour := &shapes[class], f.Theme.Ink
		if f.view == boundaryView {
			colour = classColours[class]
		}
		if _, trains := slices.BinarySearch(fit.Training, int32(row)); !trains && fit.Training != nil {
			shape, colour = &shapes[2+class], colour.Mix(f.Theme.Paper, 0.65)
		}
		if shape.Kind, shape.Colour, shape.Outline, shape.Width = figure.Dots, colour, f.Theme.Paper, size; class == 0 {
			r := 0.75 * size
			shape.Kind, shape.Width = figure.Polygon, 1
			shape.Points = append(shape.Points, figure.Points(px-r, py, px, py-r, px+r, py, px, py+r, px-r, py, math.NaN(), 0)...)
		} else {
			shape.Points = append(shape.Points, figure.Points(px, py)...)
		}
	}
	layer.Add(rings, shapes[2], shapes[3], shapes[0], shapes[1])
	return layer
}

// model draws the hypothesis at the cursor, with its residuals.
func (f scatter) model() *figure.Layer {
	layer, sub, colour := f.Inside(), f.subject, palette.Mark(0)
	if f.view == boundaryView {
		layer.Add(f.boundary())
		return layer
	}
	if b := f.selected(); b != nil {
		colour = f.trailColour(b)
	}
	if rows, features, predicted := f.plotted(); len(rows) <= 300 {
		residuals := figure.Shape{Kind: figure.Segments, Colour: colour.Fade(0.6), Width: 1.2}
		for k, row := range rows {
			x := features[0][k]
			if f.view == matchView {
				x = predicted[k]
			}
			px, from := f.Pixel(x, sub.fit.Data.Target.Values[row])
			_, to := f.Pixel(x, predicted[k])
			residuals.Points = append(residuals.Points, figure.Points(px, from, px, min(max(to, -1e4), 1e4))...)
		}
		layer.Add(residuals)
	}
	if f.view == matchView {
		layer.Add(figure.Stroke(colour, 2, f.Box.X, f.Box.Y+f.Box.Height, f.Box.X+f.Box.Width, f.Box.Y))
		return layer
	}
	if f.showsExact() {
		layer.Add(f.curve(sub.optimum, f.Theme.Muted, 1.3).InDashes())
	}
	layer.Add(f.curve(f.hypothesis(), colour, 2.6))
	if f.hasHandles() {
		layer.Add(f.curve(f.sweepStart(), colour.Fade(0.55), 1.2))
		for _, handle := range f.handles() {
			square := figure.Box(figure.Rect{X: handle[0] - 5, Y: handle[1] - 5, Width: 10, Height: 10}, f.Theme.Paper).Rimmed(colour)
			square.Width = 2
			layer.Add(square)
		}
	}
	return layer
}

func (f scatter) curve(at []float64, colour palette.Colour, width float64) figure.Shape {
	xs := terrain.Corners(120)
	for i, share := range xs {
		xs[i] = f.X.Value(share)
	}
	ys := f.predict(at, xs)
	return figure.Shape{Kind: figure.Line, Colour: colour, Width: width, Points: figure.Series(len(xs), func(i int) (float64, float64) { return f.Pixel(xs[i], ys[i]) })}
}

const oddsGrid = 65

func (f scatter) probabilities(shares []float64) []float64 {
	columns := kernel.Columns(2, len(shares)*len(shares))
	terrain.Slice([]float64{0, 0}, 0, 1, [2]terrain.Interval{f.X.Range, f.Y.Range}).FillGrid(columns, shares, shares)
	return f.predict(f.hypothesis(), columns...)
}

// odds shades each place by the class that the model expects there, and by how sure it is.
func (f scatter) odds() *figure.Raster {
	raster := &figure.Raster{Box: f.Box, Columns: oddsGrid, Rows: oddsGrid}
	for _, p := range f.probabilities(terrain.Centres(oddsGrid)) {
		colour := f.Theme.Paper
		if p >= 0 {
			colour = colour.Mix(classColours[int(p+0.5)], 0.6*math.Abs(p-0.5))
		}
		raster.Pixels = append(raster.Pixels, colour.R, colour.G, colour.B, 255)
	}
	return raster
}

func (f scatter) boundary() figure.Shape {
	odds := f.probabilities(terrain.Corners(oddsGrid))
	for i, p := range odds {
		odds[i] = math.Log(p / (1 - p)) // which is straight where p has a sharp step
	}
	line := terrain.Scale{Low: -40, High: 40}.Field(oddsGrid, odds).Contours()[terrain.Bands/2]
	shape := figure.Shape{Kind: figure.Segments, Colour: f.Theme.Ink, Width: 2}
	for i := 0; i < len(line); i += 2 {
		shape.Points = append(shape.Points, figure.Points(f.At(float64(line[i]), float64(line[i+1])))...)
	}
	return shape
}

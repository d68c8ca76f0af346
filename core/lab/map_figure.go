package lab

import (
	"math"
	"slices"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/core/picture"
	"downhill/core/terrain"
	"downhill/core/words"
)

// chart is a figure of the land on which balls roll: the contour map, or for one parameter the curve.
type chart struct {
	figure.Plot
	*Lab
}

func (l *Lab) mapControl() *control.Control {
	sub, s := l.subject, l.sheet("map")
	width, height := l.sizeOf("map")
	c := chart{s.plot.get(keyOf(sub, width, height, l.viewer.Theme), func() figure.Plot { return l.mapPlot(width, height) }), l}
	result := &control.Control{ID: "map", Kind: control.Figure, Label: words.Say("Contour map"), Act: l.track(c.Plot, c.place)}

	var raster *figure.Raster
	land := c.curve
	if sub.plane.IsCurve() {
		result.Label = words.Say("Cost curve")
	} else {
		land, raster = c.contours, s.raster.get(keyOf(c.Plot, l.field(), l.tint()), c.ground)
	}
	if _, trueToScale := sub.depth(); !trueToScale && !l.scene.Still {
		result.Text = words.Say("The axes have different scales, so paths do not cross the contours at right angles.")
	}
	result.Text = result.Text.Then(sub.standInNote)
	layers := []*figure.Layer{s.layer("land", keyOf(l.field(), l.tint()), land), s.layer("axes", 0, func() *figure.Layer { return c.Axes(false) }),
		s.layer("basins", keyOf(l.basins()), c.basinTags), s.layer("rain", keyOf(l.rain(), l.rainStep()), c.rain)}
	for i, b := range l.balls {
		step := l.stepOf(b)
		layers = append(layers, s.layer(i, keyOf(b.run, step, l.trailColour(b), len(l.racers)), func() *figure.Layer { return c.trail(b, step) }))
	}
	l.offerStops("map", len(l.scene.Starts), func(i int) (float64, float64) { return c.pixel(l.balls[i*len(l.racers)], 0) })
	if b := l.selected(); b != nil && l.mayMoveStarts() {
		if x, y := c.pixel(b, 0); c.Box.Contains(x, y) {
			result.Grips = []float64{x, y}
		}
	}
	result.Figure = c.Figure(raster, append(layers, c.actors(), l.hover("map", c.readout))...)
	return result
}

func (l *Lab) mapPlot(width, height float64) figure.Plot {
	sub := l.subject
	x := figure.Axis{Label: sub.labels[0].String(), Range: sub.plane.Ranges[0]}
	if sub.plane.IsCurve() {
		cost := figure.Axis{Label: words.Say("cost").String(), Range: figure.Spanning(sub.field.Scale.Low, sub.field.Scale.High)}
		return figure.NewPlot(width, height, x, cost, 0, l.viewer.Theme)
	}
	depth, _ := sub.depth()
	return figure.NewPlot(width, height, x, figure.Axis{Label: sub.labels[1].String(), Range: sub.plane.Ranges[1]}, depth, l.viewer.Theme)
}

// pixel returns where a ball is drawn at a step.
func (c chart) pixel(b *ball, step int) (x, y float64) {
	if c.subject.plane.IsCurve() {
		x, y = c.Pixel(b.at(step)[0], b.costs[step])
		return min(max(x, -1e12), 1e12), min(max(y, -1e12), 1e12)
	}
	return c.At(float64(b.places[3*step]), float64(b.places[3*step+1]))
}

// place drops a ball, or picks up the start under the pointer, and then carries it.
func (c chart) place(in control.Input) error {
	u, v := c.Shares(in.X, in.Y)
	point := c.subject.plane.Point(min(max(u, 0), 1), min(max(v, 0), 1))
	if in.Phase == control.Move {
		return c.moveStart(c.pointer.carrying-1, point)
	}
	for _, b := range slices.Backward(c.balls) {
		if x, y := c.pixel(b, 0); math.Hypot(x-in.X, y-in.Y) < 10 {
			c.start, c.pointer.carrying = b.start, b.start+1
			return nil
		}
	}
	err := c.drop(point)
	c.pointer.carrying = c.start + 1
	return err
}

// ground shades the map as the landscape is shaded.
func (c chart) ground() *figure.Raster {
	return shaded(c.Plot, c.field(), c.drawn.light.get(c.field(), c.field().Light), c.tint())
}

func shaded(c figure.Plot, field *terrain.Field, light []float32, tint *picture.Tint) *figure.Raster {
	size := max(field.Size-1, tint.Size)
	raster := &figure.Raster{Box: c.Box, Columns: size, Rows: size, Pixels: make([]byte, 4*size*size)}
	for row := range size {
		corners := row * (field.Size - 1) / size * field.Size
		for column := range size {
			k := corners + column*(field.Size-1)/size
			height := (field.Heights[k] + field.Heights[k+1] + field.Heights[k+field.Size] + field.Heights[k+field.Size+1]) / 4
			colour, lit := c.Theme.Grid, 0.45+0.275*(light[k]+light[k+field.Size+1])
			switch {
			case math.IsNaN(float64(height)):
				lit = 1
			case tint.Size > 0:
				p := tint.Pixels[4*(row*tint.Size/size*tint.Size+column*tint.Size/size):]
				colour, lit = palette.Colour{R: p[0], G: p[1], B: p[2]}, 0.6+0.4*lit
			default:
				colour = c.Theme.Ground(height)
			}
			colour = colour.Lit(lit)
			p := raster.Pixels[4*(row*size+column):]
			p[0], p[1], p[2], p[3] = colour.R, colour.G, colour.B, 255
		}
	}
	return raster
}

func (c chart) contours() *figure.Layer {
	lines := c.drawn.contours.get(c.field(), func() [][]float32 {
		lines := c.field().Contours()
		if c.subject.isBowl && c.batchShown() == 0 {
			lines[1] = append(lines[1], c.field().FloorContours()...)
		}
		return lines
	})
	return contourLayer(c.Plot, lines)
}

func contourLayer(c figure.Plot, lines [][]float32) *figure.Layer {
	shapes := [3]figure.Shape{
		{Kind: figure.Line, Colour: palette.Night.Fade(0.2), Width: 0.8},
		{Kind: figure.Line, Colour: palette.Night.Fade(0.42), Width: 1},
		{Kind: figure.Line, Colour: c.Theme.Ink.Fade(0.3), Width: 0.8}, // for valleys, where a dark theme's ground is dark too
	}
	for level, line := range lines {
		shape := &shapes[0]
		if level < terrain.IndexEvery {
			shape = &shapes[2]
		} else if level%terrain.IndexEvery == 0 {
			shape = &shapes[1]
		}
		pixels := make([]float32, 0, len(line))
		for i := 0; i < len(line); i += 2 {
			x, y := c.At(float64(line[i]), float64(line[i+1]))
			pixels = append(pixels, float32(x), float32(y))
		}
		shape.Points = append(shape.Points, figure.Joined(pixels)...)
	}
	return &figure.Layer{Shapes: shapes[:]}
}

func (c chart) curve() *figure.Layer {
	layer, sub, us := c.Inside(), c.subject, terrain.Corners(int(c.Box.Width))
	costs, _ := c.surfaceShown().CostGrid(sub.plane, us, us[:1], nil)
	line := figure.Shape{Kind: figure.Line, Colour: c.Theme.Accent, Width: 2.5}
	for i, u := range us {
		x, y := c.At(u, min(max(c.Y.Share(costs[i]), -1), 2))
		line.Points = append(line.Points, float32(x), float32(y))
	}
	tint := c.tint()
	for i := range tint.Size {
		p, width := tint.Pixels[4*i:], c.Box.Width/float64(tint.Size)
		layer.Add(figure.Box(figure.Rect{X: c.Box.X + float64(i)*width, Y: c.Box.Y + c.Box.Height - 8, Width: width + 0.5, Height: 8}, palette.Colour{R: p[0], G: p[1], B: p[2], A: 255}))
	}
	layer.Add(line)
	return layer
}

func (c chart) trail(b *ball, step int) *figure.Layer {
	line, marks := figure.Polyline(step+1, func(i int) (float64, float64) { return c.pixel(b, i) })
	layer, colour, rim := c.Inside(), c.trailColour(b), palette.Night.Fade(0.55)
	layer.Add(figure.Shape{Kind: figure.Line, Points: line, Colour: colour, Width: 1.6, Outline: c.Theme.Ink.Fade(0.55)},
		figure.Shape{Kind: figure.Dots, Points: marks, Colour: colour.Mix(palette.White, 0.75), Width: 3, Outline: rim})
	layer.Add(tagLine(c.Plot, c.racerTag(b.racer), line, b.racer, len(c.racers))...)
	return layer
}

func (l *Lab) rainStep() float64 {
	if rain := l.rain(); len(rain.Steps) > 0 && !l.subject.plane.IsCurve() {
		return min(picture.StepAt(l.clock.Time-l.clock.Rained), float64(rain.Steps[len(rain.Steps)-1]))
	}
	return -1
}

// rain draws one drop in three, which is as many as a map has room for.
func (c chart) rain() *figure.Layer {
	layer, rain := c.Inside(), c.Lab.rain()
	if c.rainStep() < 0 {
		return layer
	}
	from, to, share := rain.Between(c.rainStep())
	for i, count := 0, len(rain.Colours); i < count; i += 3 {
		x, y := c.At(float64(from[i]+share*(to[i]-from[i])), float64(from[count+i]+share*(to[count+i]-from[count+i])))
		k := slices.IndexFunc(layer.Shapes, func(s figure.Shape) bool { return s.Colour == rain.Colours[i] })
		if k < 0 {
			k = len(layer.Shapes)
			layer.Add(figure.Shape{Kind: figure.Dots, Colour: rain.Colours[i], Width: 3})
		}
		if c.Box.Contains(x, y) {
			layer.Shapes[k].Points = append(layer.Shapes[k].Points, float32(x), float32(y))
		}
	}
	return layer
}

// actors draws the starts, the balls, the names of their minima, and the selected ball's strokes.
func (c chart) actors() *figure.Layer {
	layer, named := c.Inside(), map[int]bool{}
	if sub := c.subject; c.showsExact() && !sub.plane.IsCurve() {
		x, y := c.At(sub.plane.Place(sub.optimum))
		layer.Add(figure.Shape{Kind: figure.Segments, Colour: palette.White, Width: 1.6, Outline: palette.Night, Points: figure.Points(x-4, y-4, x+4, y+4, x-4, y+4, x+4, y-4)})
	}
	for _, b := range c.balls {
		if x, y := c.pixel(b, 0); b.racer == 0 {
			layer.Add(figure.Dot(x, y, 8, palette.White, palette.Night), figure.Dot(x, y, 4, b.colour, palette.Colour{}))
		}
	}
	if b := c.selected(); b != nil && !c.conceals() {
		layer.Add(c.strokeShapes(c.pixel(b, c.stepOf(b)))...)
	}
	for _, b := range c.balls {
		x, y := c.pixel(b, c.stepOf(b))
		layer.Add(figure.Dot(x, y, 10, b.colour, palette.Night))
		if b.pit >= 0 && c.hasArrived(b) && !named[b.pit] {
			named[b.pit] = true
			layer.Add(figure.Text(pitName(b.pit), x+8, y-10, 1.1*c.TextSize(), 0, c.Theme.Ink).Rimmed(c.Theme.Paper))
		}
	}
	return layer
}

func (c chart) strokeShapes(x, y float64) []figure.Shape {
	var shapes []figure.Shape
	if c.subject.plane.IsCurve() {
		m := c.moment()
		shapes = tangent(c.Plot, m.at[0], m.cost, c.subject.quick.Slopes(m.at)[0][0])
	}
	rim := palette.Night.Fade(0.7)
	for _, s := range c.strokes() {
		var xy []float64
		for i := 0; i < len(s.Offsets); i += 2 {
			xy = append(xy, x+float64(s.Offsets[i])*c.Box.Width, y-float64(s.Offsets[i+1])*c.Box.Height)
		}
		if s.IsArrow {
			shapes = append(shapes, figure.Arrow(xy[0], xy[1], xy[2], xy[3], 0.75*s.Width, s.Colour, rim)...)
		} else {
			shapes = append(shapes, figure.Stroke(s.Colour, 0.75*s.Width, xy...).Rimmed(rim))
		}
		if s.Tag != "" {
			tagX, tagY := s.TagAt(xy[0], xy[1], xy[2], xy[3], c.TextSize())
			shapes = append(shapes, tagAt(c.Plot, s.Tag, tagX, tagY))
		}
	}
	return shapes
}

// readout gives the exact cost under the pointer.
func (c chart) readout(x, y float64) []figure.Shape {
	point := c.subject.plane.Point(c.Shares(x, y))
	value := c.surfaceShown().Costs(point)[0]
	cost := words.Say("cost %v", words.Digits(value, 6))
	if math.IsNaN(value) {
		cost = words.Say("outside the formula's domain")
	}
	notes := []figure.Note{{Text: c.subject.problem.Place(point)}, {Text: cost.String()}}
	if c.cursorOn("map") != nil && !math.IsNaN(value) && c.batchShown() == 0 {
		notes = append(notes, figure.Note{Text: words.Say("slope %v", c.slopeAt(point)).String()})
	}
	if b := c.basins(); b != nil {
		notes = append(notes, figure.Note{Text: words.Say("basin %v", b.tagAt(c.Shares(x, y))).String()})
	}
	return c.Callout(x, y, notes...)
}

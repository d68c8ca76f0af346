package raster

import (
	"image"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/vector"

	"downhill/core/figure"
	"downhill/core/palette"
)

// pixel places a point. A diverging run's coordinates are huge, so they are bounded as in the SVG.
func (c Canvas) pixel(points []float32, i int) (x, y float64) {
	bounded := func(length float32) float64 { return c.Scale * min(max(float64(length), -1e6), 1e6) }
	return bounded(points[i]), bounded(points[i+1])
}

// around returns the pixels of the canvas that lie within a margin of the points' bounds.
func (c Canvas) around(points []float32, margin float64) (box image.Rectangle) {
	for i := 0; i < len(points); i += 2 {
		if x, y := c.pixel(points, i); !math.IsNaN(x + y) {
			box = box.Union(image.Rect(int(x-margin-2), int(y-margin-2), int(x+margin+2), int(y+margin+2)))
		}
	}
	return box.Intersect(c.Image.Rect)
}

func (c Canvas) polygon(points []float32, colour palette.Colour) {
	box := c.around(points, 0)
	if box.Empty() || colour.A == 0 {
		return
	}
	path := vector.NewRasterizer(box.Dx(), box.Dy())
	to := path.MoveTo
	for i := 0; i < len(points); i += 2 {
		if x, y := c.pixel(points, i); !math.IsNaN(x + y) {
			to(float32(x)-float32(box.Min.X), float32(y)-float32(box.Min.Y))
			to = path.LineTo
		}
	}
	path.ClosePath()
	path.Draw(c.Image, box, image.NewUniform(colour), image.Point{})
}

// stroke covers every pixel within half the width of a line, which gives round caps, round joins
// and dots alike. x/image/vector fills paths, but does not stroke them.
func (c Canvas) stroke(s figure.Shape, colour palette.Colour, width float64) {
	if colour.A == 0 {
		return
	}
	p := pen{radius: width * c.Scale / 2}
	p.mask = image.NewAlpha(c.around(s.Points, p.radius))
	fromX, fromY, travelled := math.NaN(), 0.0, 0.0
	for i := 0; i < len(s.Points); i += 2 {
		x, y := c.pixel(s.Points, i)
		switch {
		case math.IsNaN(x + y):
		case s.Kind == figure.Dots:
			p.line(x, y, x, y)
		case math.IsNaN(fromX+fromY) || s.Kind == figure.Segments && i%4 == 0:
			travelled = 0
		case s.Dashed:
			travelled = p.dashes(fromX, fromY, x, y, travelled, c.Scale)
		default:
			p.line(fromX, fromY, x, y)
		}
		fromX, fromY = x, y
	}
	c.through(p.mask, image.Point{}, colour)
}

type pen struct {
	mask   *image.Alpha
	radius float64
}

// dashes goes on with the pattern from so far along a line, and returns how far along it ends.
func (p pen) dashes(x0, y0, x1, y1, travelled, scale float64) float64 {
	length, dash, period := math.Hypot(x1-x0, y1-y0), figure.Dash*scale, (figure.Dash+figure.Gap)*scale
	for start := -math.Mod(travelled, period); start < length && length > 0; start += period {
		if from, to := max(start, 0)/length, min(start+dash, length)/length; from < to {
			p.line(x0+from*(x1-x0), y0+from*(y1-y0), x0+to*(x1-x0), y0+to*(y1-y0))
		}
	}
	return travelled + length
}

func (p pen) line(x0, y0, x1, y1 float64) {
	box, reach := p.mask.Rect, p.radius+0.5
	dx, dy := x1-x0, y1-y0
	perSquare := 1 / max(dx*dx+dy*dy, 1e-12)
	for row := max(int(min(y0, y1)-reach), box.Min.Y); row < min(int(max(y0, y1)+reach)+1, box.Max.Y); row++ {
		y, left, right := float64(row)+0.5-y0, 0.0, dx
		if dy != 0 { // only the part of the line that is within reach of this row
			left, right = dx*unit((y-reach)/dy), dx*unit((y+reach)/dy)
		}
		for column := max(int(x0+min(left, right)-reach), box.Min.X); column < min(int(x0+max(left, right)+reach)+1, box.Max.X); column++ {
			x := float64(column) + 0.5 - x0
			along := unit((x*dx + y*dy) * perSquare)
			away := math.Sqrt((x-along*dx)*(x-along*dx) + (y-along*dy)*(y-along*dy))
			cover := &p.mask.Pix[p.mask.PixOffset(column, row)]
			*cover = max(*cover, uint8(255*unit(min(away+p.radius, 0.5)-max(away-p.radius, -0.5))))
		}
	}
}

func unit(x float64) float64 { return min(max(x, 0), 1) }

// Box fills a rectangle with round corners. If rim is not 0, it paints only so much inside the edge.
func (c Canvas) Box(r figure.Rect, radius, rim float64, colour palette.Colour) {
	box := c.Pixels(r)
	shown := box.Intersect(c.Image.Rect)
	if colour.A == 0 || shown.Empty() {
		return
	}
	if radius == 0 && rim == 0 {
		draw.Draw(c.Image, shown, image.NewUniform(colour), image.Point{}, draw.Over)
		return
	}
	halfWidth, halfHeight := float64(box.Dx())/2, float64(box.Dy())/2
	radius = min(radius*c.Scale, halfWidth, halfHeight)
	if rim = math.Round(rim*c.Scale + 0.1); rim == 0 {
		rim = math.Inf(1)
	}
	mask := image.NewAlpha(shown)
	for row := shown.Min.Y; row < shown.Max.Y; row++ {
		y := math.Abs(float64(row-box.Min.Y)+0.5-halfHeight) - halfHeight + radius
		for column := shown.Min.X; column < shown.Max.X; column++ {
			x := math.Abs(float64(column-box.Min.X)+0.5-halfWidth) - halfWidth + radius
			depth := radius - max(x, y)
			if x > 0 && y > 0 {
				depth = radius - math.Sqrt(x*x+y*y)
			}
			mask.Pix[mask.PixOffset(column, row)] = uint8(255 * (unit(depth+0.5) - unit(depth+0.5-rim)))
		}
	}
	c.through(mask, image.Point{}, colour)
}

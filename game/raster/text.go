package raster

import (
	"image"
	"math"
	"sync"
	"sync/atomic"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"downhill/core/palette"
)

// stamp is a glyph at a size in pixels, moved right by some quarters of one.
type stamp struct {
	glyph    *glyph
	font     Font
	quarters int
}

var (
	stamps     sync.Map // of stamp to *image.Alpha
	stampCount atomic.Int64
)

// Text writes from a point on the baseline.
func (c Canvas) Text(text string, x, y float64, font Font, colour palette.Colour) {
	x, y, font.Size = x*c.Scale, math.Round(y*c.Scale), font.Size*c.Scale
	for _, r := range text {
		g, whole := font.Face.glyph(r), math.Floor(x)
		if !(whole-font.Size < float64(c.Image.Rect.Max.X)) {
			return
		}
		c.through(stamp{g, font, int(4 * (x - whole))}.mask(), image.Pt(int(whole), int(math.Round(y))), colour)
		if font.Upwards {
			y -= g.advance * font.Size
		} else {
			x += g.advance * font.Size
		}
	}
}

func (s stamp) mask() *image.Alpha {
	if known, ok := stamps.Load(s); ok {
		return known.(*image.Alpha)
	}
	const mostKept = 20_000
	if stampCount.Add(1)%mostKept == 0 {
		stamps.Clear()
	}
	mask := s.rasterise()
	stamps.Store(s, mask)
	return mask
}

func (s stamp) place(p fixed.Point26_6) (x, y float32) {
	x, y = float32(float64(p.X)*s.font.Size/em), float32(float64(p.Y)*s.font.Size*(1+s.font.Taller)/em)
	if s.font.Upwards {
		x, y = y, -x
	}
	return x + float32(s.quarters)/4, y
}

func (s stamp) rasterise() *image.Alpha {
	ink := s.glyph.outline.Bounds()
	x0, y0 := s.place(ink.Min)
	x1, y1 := s.place(ink.Max)
	mask := image.NewAlpha(image.Rect(int(x0), int(y0), int(x1), int(y1)).Inset(-1))
	path := vector.NewRasterizer(mask.Rect.Dx(), mask.Rect.Dy())
	for _, segment := range s.glyph.outline {
		var x, y [3]float32
		for i, point := range segment.Args {
			x[i], y[i] = s.place(point)
			x[i], y[i] = x[i]-float32(mask.Rect.Min.X), y[i]-float32(mask.Rect.Min.Y)
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			path.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			path.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo:
			path.QuadTo(x[0], y[0], x[1], y[1])
		case sfnt.SegmentOpCubeTo:
			path.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	path.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}

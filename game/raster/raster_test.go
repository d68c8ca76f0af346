package raster_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/game/raster"
)

// inked returns the area that shapes cover, in CSS pixels, and its bounds.
func inked(scale float64, shapes ...figure.Shape) (area float64, bounds image.Rectangle) {
	picture := raster.Picture(&figure.Figure{Width: 200, Height: 200, Layers: []*figure.Layer{{Shapes: shapes}}}, scale, palette.Colour{})
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if alpha := picture.RGBAAt(x, y).A; alpha > 0 {
				area, bounds = area+float64(alpha)/255/scale/scale, bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area, bounds
}

func TestAStrokeCoversItsArea(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		at := func() float64 { return 20 + 160*random.Float64() }
		x0, y0, x1, y1, width := at(), at(), at(), at(), 0.5+8*random.Float64()
		area, _ := inked(1+random.Float64(), figure.Stroke(palette.Night, width, x0, y0, x1, y1))
		assert.InEpsilon(t, width*math.Hypot(x1-x0, y1-y0)+math.Pi*width*width/4, area, 0.03)
	}
}

func TestEachKindCoversItsArea(t *testing.T) {
	segments := figure.Stroke(palette.Night, 2, 10, 10, 110, 10, 10, 50, 110, 50)
	segments.Kind = figure.Segments
	for want, shape := range map[float64]figure.Shape{
		100 * math.Pi:      figure.Dot(50, 50, 20, palette.Night, palette.Colour{}),
		1200:               figure.Box(figure.Rect{X: 10.5, Y: 20, Width: 40, Height: 30}, palette.Night),
		400 + 2*math.Pi:    segments,
		100 + math.Pi:      figure.Stroke(palette.Night, 2, 10, 10, 60, 10, math.NaN(), 0, 10, 50),
		20 * (8 + math.Pi): figure.Stroke(palette.Night, 2, 10, 10, 52, 10, 190, 10).InDashes(),
		400:                figure.Stroke(palette.Night, 2, math.Inf(-1), 10, 1e30, 10),
	} {
		area, _ := inked(2, shape)
		assert.InEpsilon(t, want, area, 0.02)
	}
}

func TestALabelIsAnchored(t *testing.T) {
	label := figure.Text("Hθ∇H", 100, 100, 20, 0.5, palette.Night)
	_, level := inked(1, label)
	label.Upwards = true
	_, upright := inked(1, label)
	assert.InDelta(t, raster.Font{Size: 20}.Width(label.Text), level.Dx(), 5)
	assert.InDelta(t, level.Dx(), upright.Dy(), 2)
	for _, box := range []image.Rectangle{level, upright} {
		assert.InDelta(t, 200, box.Min.X+box.Max.X, 3)
		assert.InDelta(t, 200, box.Min.Y+box.Max.Y, 3)
	}
}

func TestARastersFirstRowIsAtTheBottom(t *testing.T) {
	cells := &figure.Raster{Box: figure.Rect{Width: 10, Height: 10}, Columns: 1, Rows: 2, Pixels: []byte{255, 0, 0, 255, 0, 0, 255, 255}, Crisp: true}
	picture := raster.Picture(&figure.Figure{Width: 10, Height: 10, Raster: cells}, 1, palette.White)
	assert.Equal(t, [2]uint8{0, 255}, [2]uint8{picture.RGBAAt(5, 0).R, picture.RGBAAt(5, 9).R})
}

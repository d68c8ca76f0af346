// Package lettering draws text with ebiten. Each text is rasterised once, at the screen's own
// resolution. ebiten's text package would add a shaping engine to the download.
package lettering

import (
	"cmp"
	"image"
	"math"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"downhill/core/palette"
	"downhill/core/words"
)

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, err := opentype.Parse(goregular.TTF)
	if err != nil {
		panic(err)
	}
	return parsed
})

type key struct {
	text string
	size int
}

// Pen remembers what it has written. The zero value is ready to use.
type Pen struct {
	Font *opentype.Font // in place of Go Regular

	faces   map[int]font.Face
	written map[key]*ebiten.Image
}

// Face returns the typeface at a size in pixels.
func (p *Pen) Face(size float64) font.Face {
	pixels := int(math.Round(size))
	if p.faces[pixels] == nil {
		face, err := opentype.NewFace(cmp.Or(p.Font, typeface()), &opentype.FaceOptions{Size: float64(pixels), DPI: 72})
		if err != nil {
			panic(err)
		}
		if p.faces == nil {
			p.faces = map[int]font.Face{}
		}
		p.faces[pixels] = face
	}
	return p.faces[pixels]
}

func (p *Pen) image(text string, size float64) *ebiten.Image {
	const mostRemembered = 1000
	k := key{text, int(math.Round(size))}
	if p.written[k] == nil {
		if p.written == nil || len(p.written) == mostRemembered {
			p.written = map[key]*ebiten.Image{}
		}
		face := p.Face(size)
		canvas := image.NewRGBA(image.Rect(0, 0, min(font.MeasureString(face, text).Ceil(), 4000)+2, k.size*3/2))
		(&font.Drawer{Dst: canvas, Src: image.White, Face: face, Dot: fixed.P(1, k.size*11/10)}).DrawString(text)
		p.written[k] = ebiten.NewImageFromImage(canvas)
	}
	return p.written[k]
}

// Width measures a text.
func (p *Pen) Width(text string, size float64) float64 {
	return float64(p.image(text, size).Bounds().Dx())
}

// Write draws a text centred on y. anchor is the share of its width that lies left of x.
func (p *Pen) Write(on *ebiten.Image, text string, size, x, y, anchor float64, colour palette.Colour) {
	written := p.image(text, size)
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(math.Round(x-anchor*float64(written.Bounds().Dx())), math.Round(y-float64(written.Bounds().Dy())/2))
	options.ColorScale.Scale(float32(colour.R)/255, float32(colour.G)/255, float32(colour.B)/255, 1)
	options.ColorScale.ScaleAlpha(float32(colour.A) / 255)
	on.DrawImage(written, &options)
}

// Wrap breaks a text into lines that fit a width.
func (p *Pen) Wrap(text string, size, width float64) []string {
	return words.Wrap(text, func(line string) bool { return float64(font.MeasureString(p.Face(size), line).Ceil()) <= width })
}

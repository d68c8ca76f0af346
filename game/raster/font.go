package raster

import (
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"codeberg.org/go-fonts/latin-modern/lmmath"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Face is a typeface. A character that one lacks comes from the first that has it.
type Face uint8

// The typefaces.
const (
	Sans Face = iota
	Maths
	Mono
	Bold
)

var faces = sync.OnceValue(func() (parsed []*sfnt.Font) {
	for _, file := range [][]byte{Sans: dejavusans.TTF, Maths: lmmath.TTF, Mono: dejavusansmono.TTF, Bold: dejavusansbold.TTF} {
		face, err := sfnt.Parse(file)
		if err != nil {
			panic(err)
		}
		parsed = append(parsed, face)
	}
	return parsed
})

// Font is a typeface at a size in CSS pixels.
type Font struct {
	Face    Face
	Size    float64
	Taller  float64 // by this share, for a bracket round something tall
	Upwards bool    // the text reads from the bottom up
}

// glyph is a character's outline, with y downwards from the baseline, in units of which em make the font's size.
type glyph struct {
	outline      sfnt.Segments
	advance      float64 // in ems, as are those below
	above, below float64
	overhang     float64 // of an italic letter, past its advance
}

const em = 1024 << 6

type character struct {
	face Face
	rune rune
}

var glyphs sync.Map // of character to *glyph

func (f Face) glyph(r rune) *glyph {
	if known, ok := glyphs.Load(character{f, r}); ok {
		return known.(*glyph)
	}
	face, index := faces()[f], sfnt.GlyphIndex(0)
	for _, other := range []Face{f, Sans, Maths} {
		if index, _ = faces()[other].GlyphIndex(nil, max(r, ' ')); index != 0 {
			face = faces()[other]
			break
		}
	}
	// These fail only for a damaged font.
	outline, _ := face.LoadGlyph(nil, index, em, nil)
	advance, _ := face.GlyphAdvance(nil, index, em, font.HintingNone)
	ems, ink := func(length fixed.Int26_6) float64 { return float64(length) / em }, outline.Bounds()
	g := &glyph{outline, ems(advance), -ems(ink.Min.Y), ems(ink.Max.Y), max(ems(ink.Max.X-advance), 0)}
	glyphs.Store(character{f, r}, g)
	return g
}

// Width measures a text.
func (f Font) Width(text string) (width float64) {
	for _, r := range text {
		width += f.Face.glyph(r).advance
	}
	return width * f.Size
}

// Ink measures how far a text reaches above and below its baseline, and past its width.
func (f Font) Ink(text string) (above, below, overhang float64) {
	for _, r := range text {
		g := f.Face.glyph(r)
		above, below, overhang = max(above, g.above*f.Size), max(below, g.below*f.Size), g.overhang*f.Size
	}
	return above, below, overhang
}

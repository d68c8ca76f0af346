package render

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"math"
	"slices"

	"downhill/core/palette"
)

// colourCounts says how many pixels have each colour, written 0xRRGGBB.
type colourCounts map[uint32]int

func packed(pixel []byte) uint32 {
	return uint32(pixel[0])<<16 | uint32(pixel[1])<<8 | uint32(pixel[2])
}

func (c colourCounts) add(frame *image.RGBA) {
	for i := 0; i < len(frame.Pix); i += 4 * 3 {
		c[packed(frame.Pix[i:])]++
	}
}

// unchanged is the transparent entry of a palette, through which the frame before shows.
const unchanged = 0

// palette adds, one after another, the colour that is most missed. That keeps paper, text and lines
// exact. A count weighs as its root, or the land would leave no entries for the balls, as median cut does.
func (c colourCounts) palette() color.Palette {
	type candidate struct {
		palette.Colour
		weight, miss float64 // the latter is the squared distance to the nearest entry
	}
	var candidates []candidate
	for _, colour := range slices.Sorted(maps.Keys(c)) {
		candidates = append(candidates, candidate{palette.Hex(colour), math.Sqrt(float64(c[colour])), 1 << 20})
	}
	colours := color.Palette{unchanged: color.Transparent}
	for len(colours) <= min(len(candidates), 255) {
		next := slices.MaxFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.weight*a.miss, b.weight*b.miss) })
		colours = append(colours, next.Colour)
		for i, other := range candidates {
			r, g, b := int(other.R)-int(next.R), int(other.G)-int(next.G), int(other.B)-int(next.B)
			candidates[i].miss = min(other.miss, float64(r*r+g*g+b*b))
		}
	}
	return colours
}

// reel is a GIF in the making, in which a frame holds only the pixels that have changed.
type reel struct {
	gif.GIF
	colours color.Palette
	nearest []uint8 // to each colour, once it has been looked for
	latest  []byte  // the frame before
	shown   []uint8 // and its entries
	changes *image.Paletted
}

func newReel(size image.Point, colours color.Palette) *reel {
	return &reel{GIF: gif.GIF{Config: image.Config{ColorModel: colours, Width: size.X, Height: size.Y}},
		colours: colours, nearest: make([]uint8, 1<<24), latest: make([]byte, 4*size.X*size.Y), shown: make([]uint8, size.X*size.Y),
		changes: image.NewPaletted(image.Rectangle{Max: size}, colours)}
}

// dither hides the bands in smooth shading. It is fixed to the screen, so that what is still stays unchanged.
var dither = [4][4]int{{-4, 0, -3, 1}, {2, -2, 3, -1}, {-2, 2, -3, 1}, {4, 0, 3, -1}}

func (r *reel) entry(pixel []byte, x, y int) uint8 {
	colour := palette.Hex(packed(pixel))
	if entry := r.nearestTo(colour); r.colours[entry].(palette.Colour) == colour {
		return entry
	}
	nudged := func(channel uint8) uint8 { return uint8(min(max(int(channel)+dither[y%4][x%4], 0), 255)) }
	return r.nearestTo(palette.Colour{R: nudged(colour.R), G: nudged(colour.G), B: nudged(colour.B), A: 255})
}

func (r *reel) nearestTo(colour palette.Colour) uint8 {
	entry := &r.nearest[packed([]byte{colour.R, colour.G, colour.B})]
	if *entry == unchanged {
		*entry = 1 + uint8(r.colours[1:].Index(colour))
	}
	return *entry
}

func (r *reel) add(frame *image.RGBA, delay int) {
	var changed image.Rectangle
	clear(r.changes.Pix)
	for y := range frame.Rect.Dy() {
		row, before := frame.Pix[y*frame.Stride:][:frame.Stride], r.latest[y*frame.Stride:][:frame.Stride]
		if bytes.Equal(row, before) {
			continue
		}
		first, last := len(row), -1
		for x := range frame.Rect.Dx() {
			if [4]byte(row[4*x:]) == [4]byte(before[4*x:]) {
				continue
			}
			if i, entry := y*r.changes.Stride+x, r.entry(row[4*x:], x, y); entry != r.shown[i] {
				r.shown[i], r.changes.Pix[i], first, last = entry, entry, min(first, x), x
			}
		}
		if copy(before, row); last >= 0 {
			changed = changed.Union(image.Rect(first, y, last+1, y+1))
		}
	}
	if changed.Empty() {
		r.Delay[len(r.Delay)-1] += delay
		return
	}
	kept := image.NewPaletted(changed, r.colours)
	for y := changed.Min.Y; y < changed.Max.Y; y++ {
		copy(kept.Pix[kept.PixOffset(changed.Min.X, y):][:changed.Dx()], r.changes.Pix[r.changes.PixOffset(changed.Min.X, y):])
	}
	r.Image, r.Delay, r.Disposal = append(r.Image, kept), append(r.Delay, delay), append(r.Disposal, gif.DisposalNone)
}

func (r *reel) encode() []byte {
	var file bytes.Buffer
	_ = gif.EncodeAll(&file, &r.GIF) // its frames are within its size, and a buffer takes everything
	return file.Bytes()
}

// Package palette holds the colours of every view.
package palette

import "strconv"

// Colour is sRGB with straight alpha. The zero value paints nothing.
type Colour struct{ R, G, B, A uint8 }

// Hex makes an opaque colour from 0xRRGGBB.
func Hex(rgb uint32) Colour { return Colour{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255} }

// Fade scales the opacity.
func (c Colour) Fade(opacity float64) Colour {
	c.A = uint8(float64(c.A) * min(max(opacity, 0), 1))
	return c
}

// Mix goes a share of the way to another colour.
func (c Colour) Mix(to Colour, share float64) Colour {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a)) + 0.5) }
	return Colour{mix(c.R, to.R), mix(c.G, to.G), mix(c.B, to.B), mix(c.A, to.A)}
}

// Lit brightens or darkens the colour, where 1 leaves it as it is. Shade turns slightly blue, as it
// does under the sky.
func (c Colour) Lit(light float32) Colour {
	lit := func(channel uint8, by float32) uint8 { return uint8(min(float32(channel)*by, 255)) }
	return Colour{lit(c.R, light), lit(c.G, 0.06+0.94*light), lit(c.B, 0.2+0.8*light), c.A}
}

// RGBA implements color.Color.
func (c Colour) RGBA() (r, g, b, a uint32) {
	a = uint32(c.A) * 0x101
	return uint32(c.R) * a / 255, uint32(c.G) * a / 255, uint32(c.B) * a / 255, a
}

func (c Colour) String() string {
	rgba := uint64(1)<<32 | uint64(c.R)<<24 | uint64(c.G)<<16 | uint64(c.B)<<8 | uint64(c.A)
	text := "#" + strconv.FormatUint(rgba, 16)[1:]
	if c.A == 255 {
		return text[:7]
	}
	return text
}

// MarshalText gives the colour as CSS.
func (c Colour) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// White and Night outline marks, so that they stand out on any ground.
var (
	White = Hex(0xffffff)
	Night = Hex(0x14232b)
)

// marks begin with Okabe and Ito's colours, which stay distinct under colour blindness.
var marks = []Colour{
	Hex(0xe8590c), Hex(0x1f6fd6), Hex(0xf2b705), Hex(0xc94f9b), Hex(0x56c1f0),
	Hex(0x009e73), Hex(0x7048c9), Hex(0x9c5a2b), Hex(0xff9d8a), Hex(0x9bbf1f),
}

// Mark returns the colour of minimum or racer number i.
func Mark(i int) Colour { return marks[i%len(marks)] }

// Unsettled is the colour of a ball that reaches no minimum.
var Unsettled = Hex(0x6b7480)

// Theme is the colours that depend on the room and the page.
type Theme struct {
	Paper, Ink, Muted, Grid, Accent Colour
	Wall                            Colour    // the cut sides of the land
	Ramp                            [6]Colour // from the lowest ground to the highest
	TextScale                       float64
}

// Ground returns the colour of land at a height from 0 to 1.
func (t *Theme) Ground(height float32) Colour {
	at := min(max(float64(height), 0), 0.9999) * float64(len(t.Ramp)-1)
	return t.Ramp[int(at)].Mix(t.Ramp[int(at)+1], at-float64(int(at)))
}

var daylight = [6]Colour{Hex(0x2f7f8c), Hex(0x5fa99b), Hex(0xa3c9a0), Hex(0xdcdcab), Hex(0xecd3a4), Hex(0xfaf1e2)}

// Themes lists them by name. The ramps rise steadily in lightness, so height reads without colour.
var Themes = map[string]Theme{
	"light": {Hex(0xfbfaf6), Hex(0x1d2b33), Hex(0x56646c), Hex(0xe3e2da), Hex(0x0f6674), Hex(0xdccfb6), daylight, 1},
	"dark": {Hex(0x11191f), Hex(0xe9eef0), Hex(0xa3b0b7), Hex(0x28343c), Hex(0x6fd0dc), Hex(0x4d5a60),
		[6]Colour{Hex(0x1d5470), Hex(0x2a7c86), Hex(0x55a08f), Hex(0x94ba94), Hex(0xcbc99c), Hex(0xefe4c8)}, 1},
	"projector": {White, Hex(0x000000), Hex(0x2e373c), Hex(0xcfd2d2), Hex(0x00505e), Hex(0xd6c8ac), daylight, 1.3},
}

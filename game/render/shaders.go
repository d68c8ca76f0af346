package render

import (
	"math"

	"downhill/core/picture"
	"downhill/core/terrain"
	"downhill/game/diorama"
)

// These are the shaders of package landscape, which only a graphics card can run. tests/cli.test.js
// holds the two to the same picture.

type rgb [3]float32

var (
	contourInk = rgb{0.09, 0.2, 0.22}
	outlineInk = rgb{0.08, 0.14, 0.17}
)

func (c rgb) mix(to rgb, share float32) rgb {
	return rgb{c[0] + share*(to[0]-c[0]), c[1] + share*(to[1]-c[1]), c[2] + share*(to[2]-c[2])}
}

func (c rgb) lit(light, shine float32) rgb {
	return rgb{c[0]*light + shine, c[1]*light + shine, c[2]*light + shine}
}

func rgbOf(pixel []byte) rgb {
	return rgb{float32(pixel[0]) / 255, float32(pixel[1]) / 255, float32(pixel[2]) / 255}
}

func (c rgb) store(pixel []byte) {
	for i, channel := range c {
		pixel[i] = byte(255*clamp(channel) + 0.5)
	}
}

func clamp(x float32) float32 {
	if x > 1 {
		return 1
	} else if x > 0 {
		return x
	}
	return 0
}

func abs(x float32) float32  { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// shadeLand is land.kage.
func shadeLand(f *fragment, tint *picture.Tint, lineWidth float32) rgb {
	colour, height, light, isSide := rgb(f.at[2:5]), f.at[5], f.at[7], f.at[8]
	var ink float32
	if steepness := root(f.across[5]*f.across[5] + f.down[5]*f.down[5]); height >= 0.004 && height <= 0.996 {
		line := func(count, width float32) float32 {
			level, perPixel := height*count, steepness*count
			away := abs(level - float32(int(level+0.5)))
			if perPixel < 0.00001 || away > perPixel*(width/2+0.5) {
				return 0
			}
			return clamp(width/2+0.5-away/perPixel) * clamp(1.6-perPixel*lineWidth*4)
		}
		ink = max(0.2*line(terrain.Bands, lineWidth), 0.42*line(float32(terrain.Bands)/terrain.IndexEvery, 1.35*lineWidth)) * (1 - 0.6*isSide)
	}
	if tint.Size > 0 {
		colour, ink = tintAt(tint, f.at[0], f.at[1]).lit(0.25+0.75*light, 0).mix(colour, isSide), 0.7*ink
	}
	return colour.mix(contourInk, ink)
}

func tintAt(tint *picture.Tint, x, y float32) rgb {
	column, row := int(x+0.5)-1, int(y+0.5)-1
	at := func(i, j int) rgb {
		return rgbOf(tint.Pixels[4*(min(max(row+j, 0), tint.Size-1)*tint.Size+min(max(column+i, 0), tint.Size-1)):])
	}
	across := x - 0.5 - float32(column)
	return at(0, 0).mix(at(1, 0), across).mix(at(0, 1).mix(at(1, 1), across), y-0.5-float32(row))
}

// shadeMark is mark.kage.
func shadeMark(f *fragment, land float32) (paint rgb, opacity float32) {
	x, y, near, radius, style, outline := f.at[0], f.at[1], f.at[6], f.at[7], f.at[8], f.at[9]
	away := root(x*x + y*y)
	paint, cover := rgb(f.at[2:5]), clamp(radius+0.5-away)
	switch {
	case style < diorama.SoftStyle+0.5:
		share := clamp(1 - away/radius)
		cover = share * share * (3 - 2*share)
	case style < diorama.OutlinedStyle+0.5:
		paint = paint.mix(outlineInk, 0.75*clamp(away-radius+outline+0.5))
	default:
		paint = shadeBall(paint, x/radius, y/radius, radius, style, outline).mix(outlineInk, 0.8*clamp(away-0.86*radius+0.3))
	}
	return rgb{clamp(paint[0]), clamp(paint[1]), clamp(paint[2])}, f.at[5] * cover * clamp((near-land)*200+1)
}

func shadeBall(paint rgb, x, y, radius, turn, course float32) rgb {
	z := root(max(1-x*x-y*y, 0))
	sinTurn, cosTurn := math.Sincos(float64(turn))
	sinCourse, cosCourse := math.Sincos(float64(course))
	toPole := (x*float32(cosCourse)+y*float32(sinCourse))*float32(cosTurn) - z*float32(sinTurn)
	sun := -0.48*x - 0.56*y + 0.68*z
	banded := paint.mix(rgb{1, 1, 1}, 0.9*clamp((0.2-abs(toPole))*radius+0.5))
	return banded.lit(0.62+0.46*sun, 0.45*float32(math.Pow(float64(max(sun, 0)), 24)))
}

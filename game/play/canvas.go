package play

import (
	"image"
	"math"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"

	"downhill/core/palette"
	"downhill/game/diorama"
	"downhill/game/lettering"
)

type xy = diorama.XY

// rect is in the canvas's points.
type rect struct{ x, y, w, h float64 }

func (r rect) centre() xy { return xy{X: r.x + r.w/2, Y: r.y + r.h/2} }

func (r rect) holds(x, y float64) bool { return r.x <= x && x <= r.x+r.w && r.y <= y && y <= r.y+r.h }

func (r rect) grown(by float64) rect { return rect{r.x - by, r.y - by, r.w + 2*by, r.h + 2*by} }

// column is one of count equal parts, side by side.
func (r rect) column(i, count int) rect {
	const gap = 8
	w := (r.w - gap*float64(count-1)) / float64(count)
	return rect{r.x + float64(i)*(w+gap), r.y, w, r.h}
}

// style is a size of text, in points.
type style struct {
	size float64
	bold bool
}

var (
	small   = style{12, false}
	body    = style{14, false}
	strong  = style{15, true}
	heading = style{24, true}
)

func (s style) leading() float64 { return 1.32 * s.size }

// sprite is a text or an icon, in pixels.
type sprite struct {
	text         string
	icon         icon
	style        style
	x, y, anchor float64
	scale        float64 // of an icon
	colour       palette.Colour
}

// layer has its sprites above its marks.
type layer struct {
	diorama.Sketch
	sprites []sprite
}

// canvas describes one frame. It is laid out in points, of which a phone has 360 across.
type canvas struct {
	size          image.Point
	unit          float64 // pixels to a point
	width, height float64
	time          float64 // seconds, for what pulses; it stands still while the game rests
	pens          [2]lettering.Pen
	wrapped       map[wrapping][]string

	stage  *stage // behind everything, if there is one
	layers []*layer
	used   int
	*layer
	points []xy
	controls
}

type wrapping struct {
	text  string
	style style
	width float64
}

func (c *canvas) init() {
	c.pens[1].Font, _ = opentype.Parse(gobold.TTF) // it is sound
}

// resize makes everything larger in a large window, and smaller in one below a phone's size.
func (c *canvas) resize(size image.Point, unit float64) bool {
	long, short := float64(max(size.X, size.Y))/unit, float64(min(size.X, size.Y))/unit
	unit *= min(clamp(min(long/1100, short/660), 1, 2.5), long/560, short/340)
	if size == c.size && unit == c.unit {
		return false
	}
	c.size, c.unit, c.width, c.height, c.wrapped = size, unit, float64(size.X)/unit, float64(size.Y)/unit, nil
	return true
}

func (c *canvas) isWide() bool { return c.width > 1.15*c.height }

func (c *canvas) begin() {
	c.used, c.stage, c.list, c.panels = 0, nil, c.list[:0], c.panels[:0]
	c.newLayer()
}

func (c *canvas) newLayer() {
	if c.used == len(c.layers) {
		c.layers = append(c.layers, &layer{})
	}
	c.layer, c.used = c.layers[c.used], c.used+1
	c.Clear()
	c.sprites = c.sprites[:0]
}

func (c *canvas) pixel(x, y float64) xy { return xy{X: x * c.unit, Y: y * c.unit} }

func (c *canvas) box(r rect, radius float64, colour palette.Colour) {
	if r.w > 0 {
		c.Box(c.pixel(r.x, r.y), c.pixel(r.x+r.w, r.y+r.h), radius*c.unit, colour)
	}
}

// panel is a box that the land cannot be touched through.
func (c *canvas) panel(r rect) {
	c.box(r, 18, night.Fade(0.86))
	c.panels = append(c.panels, r)
}

func (c *canvas) disc(at xy, radius, outline float64, colour palette.Colour) {
	c.Disc(c.pixel(at.X, at.Y), radius*c.unit, outline*c.unit, colour)
}

func (c *canvas) glow(at xy, across, down float64, colour palette.Colour) {
	c.Glow(c.pixel(at.X, at.Y), across*c.unit, down*c.unit, colour)
}

func (c *canvas) line(width, outline float64, colour palette.Colour, points ...xy) {
	c.points = c.points[:0]
	for _, p := range points {
		c.points = append(c.points, c.pixel(p.X, p.Y))
	}
	c.Line(width/2*c.unit, outline*c.unit, colour, c.points...)
}

func (c *canvas) wedge(base, tip xy, width, outline float64, colour palette.Colour) {
	c.Wedge(c.pixel(base.X, base.Y), c.pixel(tip.X, tip.Y), width/2*c.unit, outline*c.unit, colour)
}

// ellipse draws the outline of one.
func (c *canvas) ellipse(at xy, across, down, width float64, colour palette.Colour) {
	var points [34]xy
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 32)
		points[i] = xy{X: at.X + across*cos, Y: at.Y + down*sin}
	}
	c.line(width, 0, colour, points[:]...)
}

func (c *canvas) pen(s style) *lettering.Pen {
	if s.bold {
		return &c.pens[1]
	}
	return &c.pens[0]
}

func (c *canvas) measure(text string, s style) float64 {
	return c.pen(s).Width(text, s.size*c.unit) / c.unit
}

// text is centred on y. anchor is the share of its width that lies left of x.
func (c *canvas) text(text string, s style, x, y, anchor float64, colour palette.Colour) {
	c.sprites = append(c.sprites, sprite{text: text, style: style{s.size * c.unit, s.bold}, x: x * c.unit, y: y * c.unit, anchor: anchor, colour: colour})
}

// fitted is text that is set smaller, and at last cut short, to stay within a width.
func (c *canvas) fitted(text string, s style, x, y, anchor, width float64, colour palette.Colour) {
	for s.size > 11 && c.measure(text, s) > width {
		s.size--
	}
	if letters := []rune(text); c.measure(text, s) > width {
		text = string(letters[:max(int(float64(len(letters))*width/c.measure(text, s))-2, 0)]) + "…"
	}
	c.text(text, s, x, y, anchor, colour)
}

func (c *canvas) wrap(text string, s style, width float64) []string {
	key := wrapping{text, s, width}
	if c.wrapped == nil || len(c.wrapped) > 200 {
		c.wrapped = map[wrapping][]string{}
	}
	if c.wrapped[key] == nil {
		c.wrapped[key] = c.pen(s).Wrap(text, s.size*c.unit, width*c.unit)
	}
	return c.wrapped[key]
}

// lines writes from a top down, and returns the bottom.
func (c *canvas) lines(lines []string, s style, x, top float64, colour palette.Colour) float64 {
	for _, line := range lines {
		c.text(line, s, x, top+s.leading()/2, 0, colour)
		top += s.leading()
	}
	return top
}

// tag is a word on a pill.
func (c *canvas) tag(text string, at xy, fill, ink palette.Colour) {
	s := style{12, true}
	w := c.measure(text, s) + 14
	at.X = clamp(at.X, w/2+4, c.width-w/2-4)
	c.box(rect{at.X - w/2, at.Y - 10, w, 20}, 10, fill)
	c.text(text, s, at.X, at.Y, 0.5, ink)
}

func (c *canvas) icon(i icon, at xy, size, scale float64, colour palette.Colour) {
	c.sprites = append(c.sprites, sprite{icon: i, style: style{size: size * c.unit}, x: at.X * c.unit, y: at.Y * c.unit, scale: scale, colour: colour})
}

// stars draws three, of which some are won.
func (c *canvas) stars(at xy, size float64, won int) {
	for i := range 3 {
		colour := amber
		if i >= won {
			colour = paper.Fade(0.22)
		}
		c.icon(star, xy{X: at.X + float64(i-1)*size, Y: at.Y}, size, 1, colour)
	}
}

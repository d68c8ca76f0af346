package diorama

import (
	"math"

	"downhill/core/picture"
)

// tag is a racer's number or an arrow's letter, for those who cannot tell the colours apart.
type tag struct {
	text string
	x, y float64
}

func (v *View) tagSize() float64 { return 11 * v.unit * v.land.Theme.TextScale }

// tagBall gives each racer its own side of the ball, since racers often end in one place.
func (v *View) tagBall(p *pose) {
	if text := v.cast.Balls[p.ball].Tag; text != "" {
		sin, cos := math.Sincos(float64(text[0]-'1') * math.Pi / 4)
		away := v.ballRadius() + 1.2*v.tagSize()
		v.tags = append(v.tags, tag{text, p.centre.x - away*cos, p.centre.y + away*sin})
	}
}

func (v *View) tagStroke(s picture.Stroke, from, to spot) {
	if s.Tag != "" {
		x, y := s.TagAt(from.x, from.y, to.x, to.y, 1.5*v.tagSize())
		v.tags = append(v.tags, tag{s.Tag, x, y})
	}
}

func (v *View) writeTags(on Layer) {
	if len(v.tags) == 0 {
		return
	}
	size := v.tagSize()
	for _, t := range v.tags {
		v.marks.card(spot{t.x, t.y, inFront}, t.y, max(v.painter.Width(t.text, size)-0.6*size, 1), 0.65*size, v.land.Theme.Paper)
	}
	v.flush(on)
	for _, t := range v.tags {
		v.painter.Write(on, t.text, size, t.x, t.y, 0.5, v.land.Theme.Ink)
	}
}

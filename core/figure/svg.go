package figure

import (
	"math"
	"strconv"
	"strings"

	"downhill/core/palette"
	"downhill/core/words"
)

var escapeMarkup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// longestLabel is more than any figure has room for. A name from a file may be far longer, and slow to set.
const longestLabel = 300

type svg struct{ bytes []byte }

// SVG writes the layer as one element.
func (l *Layer) SVG() []byte {
	var s svg
	end := "</g>"
	if c := l.Clip; c.Width > 0 {
		// An inner svg element clips without needing an id.
		s.text(`<svg x="`).number(c.X).text(`" y="`).number(c.Y).text(`" width="`).number(c.Width).text(`" height="`).number(c.Height)
		s.text(`" viewBox="`).number(c.X).text(" ").number(c.Y).text(" ").number(c.Width).text(" ").number(c.Height).text(`"`)
		end = "</svg>"
	} else {
		s.text("<g")
	}
	s.text(` fill="none" stroke-linecap="round" stroke-linejoin="round">`)
	for i := range l.Shapes {
		s.shape(&l.Shapes[i])
	}
	return s.text(end).bytes
}

func (s *svg) text(text string) *svg {
	s.bytes = append(s.bytes, text...)
	return s
}

// number writes a tenth of a pixel, by way of an integer, which is many times quicker.
func (s *svg) number(x float64) *svg {
	tenths := int64(math.Floor(min(max(x, -1e6), 1e6)*10 + 0.5))
	if tenths < 0 {
		s.bytes, tenths = append(s.bytes, '-'), -tenths
	}
	if s.bytes = strconv.AppendInt(s.bytes, tenths/10, 10); tenths%10 != 0 {
		s.bytes = append(s.bytes, '.', '0'+byte(tenths%10))
	}
	return s
}

func (s *svg) stroke(colour palette.Colour, width float64) {
	s.text(` stroke="`).text(colour.String()).text(`" stroke-width="`).number(width).text(`"`)
}

func (s *svg) shape(shape *Shape) {
	if len(shape.Points) == 0 {
		return
	}
	switch shape.Kind {
	case Label:
		s.label(shape)
	case Polygon:
		if s.path(shape).text(`Z" fill="`).text(shape.Colour.String()).text(`"`); shape.Outline.A > 0 {
			s.stroke(shape.Outline, max(shape.Width, 1))
		}
		s.text("/>")
	default:
		if shape.Outline.A > 0 {
			s.line(shape, shape.Outline, shape.Width+Rim)
		}
		s.line(shape, shape.Colour, shape.Width)
	}
}

func (s *svg) line(shape *Shape, colour palette.Colour, width float64) {
	if s.path(shape).text(`"`).stroke(colour, width); shape.Dashed {
		s.text(` stroke-dasharray="`).number(Dash).text(" ").number(Gap).text(`"`)
	}
	s.text("/>")
}

func (s *svg) path(shape *Shape) *svg {
	s.text(`<path d="`)
	lifted := true
	for i := 0; i < len(shape.Points); i += 2 {
		x, y := float64(shape.Points[i]), float64(shape.Points[i+1])
		if math.IsNaN(x + y) {
			lifted = true
			continue
		}
		if lifted || shape.Kind == Dots || shape.Kind == Segments && i%4 == 0 {
			s.text("M")
		} else {
			s.text(" ")
		}
		if s.number(x).text(" ").number(y); shape.Kind == Dots {
			s.text("h0")
		}
		lifted = false
	}
	return s
}

func (s *svg) label(shape *Shape) {
	s.text(`<text transform="translate(`).number(float64(shape.Points[0])).text(" ").number(float64(shape.Points[1])).text(")")
	if shape.Upwards {
		s.text("rotate(-90)")
	}
	s.text(`" dy=".35em" font-size="`).number(shape.Width).text(`" fill="`).text(shape.Colour.String())
	if s.text(`" text-anchor="`).text([]string{"start", "middle", "end"}[int(2*shape.Anchor)]).text(`"`); shape.Outline.A > 0 {
		s.text(` paint-order="stroke"`).stroke(shape.Outline, 3)
	}
	s.text(">").text(escapeMarkup.Replace(words.Clipped(shape.Text, longestLabel))).text("</text>")
}

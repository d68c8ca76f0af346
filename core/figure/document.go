package figure

import (
	"strings"

	"downhill/core/palette"
)

// Document writes the figure as an SVG file. A raster is left as an image with an empty href, into
// which the caller puts its pixels, encoded in the order in which they come.
func (f *Figure) Document(title string, paper palette.Colour) string {
	var s svg
	s.text(`<svg xmlns="http://www.w3.org/2000/svg" width="`).number(f.Width).text(`" height="`).number(f.Height)
	s.text(`" viewBox="0 0 `).number(f.Width).text(" ").number(f.Height).text(`" font-family="system-ui, Helvetica, Arial, sans-serif">`)
	s.text("<title>").text(escapeMarkup.Replace(title)).text(`</title><rect width="100%" height="100%" fill="`).text(paper.String()).text(`"/>`)
	if r := f.Raster; r != nil {
		s.text(`<image href="" transform="translate(`).number(r.Box.X).text(" ").number(r.Box.Y + r.Box.Height).text(`) scale(1 -1)" width="`)
		if s.number(r.Box.Width).text(`" height="`).number(r.Box.Height).text(`" preserveAspectRatio="none"`); r.Crisp {
			s.text(` style="image-rendering:pixelated"`)
		}
		s.text("/>")
	}
	for _, layer := range f.Layers {
		s.bytes = append(s.bytes, layer.SVG()...)
	}
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' || r == 0xfffe || r == 0xffff { // XML has no way to write these
			return ' '
		}
		return r
	}, string(s.text("</svg>\n").bytes))
}

package render

import (
	"slices"
	"strings"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/core/words"
	"downhill/game/raster"
)

// entry is a note, after a dot if it has a colour.
type entry struct {
	text   string
	colour palette.Colour
}

// entries are what a page shows beside the figures, without which they could be misread.
func (s *Sheet) entries(controls *control.Control) (entries []entry) {
	rows := []string{"racers"}
	if slices.Contains(s.figures, "landscape") || slices.Contains(s.figures, "map") {
		rows = append(rows, "legend")
	}
	for _, id := range rows {
		if row := controls.Find(id); row != nil {
			for _, c := range row.Children {
				entries = append(entries, entry{c.Label.Then(c.Text).String(), c.Colour})
			}
		}
	}
	for _, name := range s.figures {
		// The graph's text stands in for its picture, and a landscape's is about the pointer.
		if c := controls.Find(idOf(name)); c != nil && c.Figure != nil && !c.Text.IsZero() && name != "graph" {
			entries = append(entries, entry{text: c.Text.String()})
		}
	}
	return entries
}

// key lays out the entries in lines, with the step on the right if it counts. It is nil if empty.
func (s *Sheet) key(controls *control.Control, width float64, counts bool) *figure.Figure {
	if s.Bare {
		return nil
	}
	font, layer := raster.Font{Size: 12.5 * s.Theme.TextScale}, &figure.Layer{}
	line, room := 1.6*font.Size, width
	x, y := 0.0, line/2
	if cursor := controls.Find("cursor"); counts && cursor != nil && !cursor.Disabled {
		layer.Add(figure.Text(cursor.Label.Then(cursor.Text).String(), width-1, y, font.Size, 1, s.Theme.Ink))
		room -= font.Width(strings.Repeat("0", len(cursor.Label.Then(words.Say("%v of %v", int(cursor.Most), int(cursor.Most))).String())))
	}
	for _, e := range s.entries(controls) {
		indent, ink := 0.0, s.Theme.Muted
		if e.colour.A > 0 {
			indent, ink = 1.3*font.Size, s.Theme.Ink
		}
		for i, text := range words.Wrap(e.text, func(text string) bool { return indent+font.Width(text) <= room }) {
			if x > 0 && x+indent+font.Width(text) > room {
				x, y = 0, y+line
			}
			if i == 0 && indent > 0 {
				layer.Add(figure.Dot(x+font.Size/2, y, 0.8*font.Size, e.colour, palette.Night))
			}
			layer.Add(figure.Text(text, x+indent, y, font.Size, 0, ink))
			x += indent + font.Width(text) + 1.5*font.Size
		}
	}
	if len(layer.Shapes) == 0 {
		return nil
	}
	return &figure.Figure{Width: width, Height: y + line/2, Layers: []*figure.Layer{layer}}
}

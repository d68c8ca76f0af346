package widget

import (
	"strings"

	"downhill/core/control"
	"downhill/core/palette"
	"downhill/game/raster"
)

// look is a theme with the colours and sizes of wasm/src/box.css.
type look struct {
	palette.Theme
	field, edge, alarm palette.Colour
	em                 float64
}

func lookOf(t palette.Theme) look {
	if t.Paper.G < 128 {
		return look{t, palette.Hex(0x1a252d), palette.Hex(0x66757e), palette.Hex(0xff9c94), 14 * t.TextScale}
	}
	return look{t, palette.White, palette.Hex(0x8b959a), palette.Hex(0xb3261e), 14 * t.TextScale}
}

func (l *look) plain(ems float64) raster.Font { return raster.Font{Size: ems * l.em} }
func (l *look) bold(ems float64) raster.Font  { return raster.Font{Face: raster.Bold, Size: ems * l.em} }
func (l *look) mono() raster.Font             { return raster.Font{Face: raster.Mono, Size: 0.92 * l.em} }

// inkOf fades the colours of a control that is disabled.
func inkOf(c *control.Control, colour palette.Colour) palette.Colour {
	if c.Disabled {
		return colour.Fade(0.55)
	}
	return colour
}

// style is how one control departs from its kind, as wasm/src/lab.css says for the page. Lengths are in ems.
type style struct {
	basis, grow float64 // its width in a row, and its share of what is spare
	gap         float64 // between its children
	columns     float64 // its children form a grid, with columns at least so wide
	align       float64 // of a row's children: 0 at the bottom, 1 at the top
	text        float64 // its size
	primary     bool    // the button to press next
	quiet       bool    // a button with no edge until it is pointed at
	inline      bool    // a slider between its label and its reading; a status with no box; mathematics whose lines run on
	prose       bool    // a field or a table of words
	ownHeight   bool    // a figure that takes the height it needs
	oneLine     bool    // a field in which Enter presses the dialogue's primary button
}

// styles are by id, less any number at its end or anything after a colon.
var styles = map[string]style{
	"stage": {gap: 0.45}, "legend": {gap: 1}, "playback": {gap: 0.3, align: 0.5}, "minima": {gap: 0.15},
	"play": {primary: true}, "cursor": {basis: 17, grow: 1, inline: true},
	"rates": {gap: 0.8, align: 1}, "exact-rate": {basis: 5.8},
	"figures": {columns: 19}, "sweep-figures": {columns: 19}, "data-figures": {columns: 19},
	"step-columns": {gap: 3, align: 1}, "report-columns": {gap: 3, align: 1},

	"task": {text: 1.3}, "outcome": {inline: true}, "standing": {align: 0.5}, "goal": {basis: 4.5, grow: 5},
	"givens": {gap: 2.5, align: 1}, "given-data": {gap: 2.5, align: 1}, "guess": {basis: 22},
	"commit": {primary: true}, "to-hand-in": {primary: true}, "save-result": {primary: true}, "set-exercise": {primary: true},
	"student": {basis: 22, prose: true}, "task-text": {prose: true}, "hints-text": {prose: true}, "marks": {prose: true},

	"graph-buttons": {align: 0.5}, "graph-next": {primary: true, basis: 5.5}, "graph-row": {basis: 14},
	"graph-columns": {columns: 30}, "graph-figure": {ownHeight: true}, "graph-working": {gap: 0.3}, "graph-line-": {inline: true},

	"word": {prose: true}, "analogy-": {prose: true}, "analogy-words": {align: 1}, "pasted-text": {prose: true},

	"header": {gap: 0.2, align: 0.5}, "tool": {quiet: true}, "entries": {gap: 0.01}, "entry": {quiet: true, grow: 1},
	"confirm": {primary: true, basis: 6}, "line": {oneLine: true}, "keys": {prose: true},
}

func styleOf(c *control.Control) style {
	name, _, _ := strings.Cut(c.ID, ":")
	name = strings.TrimRight(name, "0123456789")
	s := styles[name]
	if s.basis == 0 && (c.Kind == control.Number || c.Kind == control.Select || c.Kind == control.Slider || c.Kind == control.Text) {
		s.basis, s.grow = 4.5, 1
	}
	return s
}

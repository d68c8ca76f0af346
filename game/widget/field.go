package widget

import (
	"math"
	"sort"
	"strings"
	"time"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/words"
	"downhill/game/raster"
	"downhill/game/textedit"
)

const typingPause = 200 * time.Millisecond

// field is the text of a Text or a Number, as it is being typed.
type field struct {
	textedit.Editor
	control *control.Control
	heard   string // the control's value when it was last taken over
	edited  bool   // since it got the focus, so that nothing overwrites it
	behind  bool   // a value has come since the last edit, and waits for the field to be left
	unsent  bool
	typedAt time.Duration
	follow  bool // the caret is to be scrolled into view

	font    raster.Font
	wrapped wrapping
	starts  []int // of its lines
}

type wrapping struct {
	text        string
	width, size float64
}

// labelled puts a label above a field, and below it why its input was refused.
func (u *UI) labelled(c *control.Control, box figure.Rect, field func(*control.Control, figure.Rect) float64) float64 {
	if c.Kind == control.Number {
		box.Width = min(box.Width, 20*u.em)
	}
	height := u.heading(c, box)
	height += field(c, below(box, height))
	m := c.Mistake
	if m == nil {
		return height
	}
	height += 0.35 * u.em
	if m.Before+m.At+m.After != "" {
		fault := run{m.At, u.mono(), u.alarm}
		if strings.TrimSpace(m.At) == "" {
			fault.text = "▁"
		}
		_, quoted := u.flow(below(box, height), run{m.Before, u.mono(), u.Ink}, fault, run{m.After, u.mono(), u.Ink})
		height += quoted
	}
	_, message := u.flow(below(box, height), run{m.Message.String(), u.plain(1), u.alarm})
	if height += message; m.Mended == "" {
		return height
	}
	mend := &control.Control{ID: "mend " + c.ID, Kind: control.Button, Label: words.Say("→ %v", m.Mended)}
	height += 0.3*u.em + u.button(mend, below(box, height+0.3*u.em))
	u.targets[len(u.targets)-1].handle = u.pressed(func() {
		f := u.fields[c.ID]
		f.Select(0, len(f.Text))
		f.Replace(m.Mended)
		u.act(c, control.Input{Value: m.Mended}, false)
	})
	return height
}

func (u *UI) fieldOf(c *control.Control) *field {
	f := u.fields[c.ID]
	if f == nil {
		f = &field{}
		u.fields[c.ID] = f
	}
	f.edited, f.behind = f.edited && u.focus == c.ID, f.behind || c.Value != f.heard
	if f.behind && !f.edited {
		if f.behind = false; c.Value != f.Text {
			f.Reset(c.Value)
		}
	}
	f.control, f.heard, f.font = c, c.Value, u.mono()
	if f.isOneLine() || styleOf(c).prose {
		f.font = u.plain(1)
	}
	return f
}

func (f *field) isOneLine() bool {
	return f.control.Kind == control.Number || styleOf(f.control).oneLine
}

func (f *field) wrap(width float64) {
	if f.isOneLine() {
		width = math.Inf(1)
	}
	if now := (wrapping{f.Text, width, f.font.Size}); now != f.wrapped {
		f.wrapped, f.starts = now, []int{0}
		for line, rest := cutLine(f.Text, f.font, width); rest != "" || strings.HasSuffix(line, "\n"); line, rest = cutLine(rest, f.font, width) {
			f.starts = append(f.starts, len(f.Text)-len(rest))
		}
	}
}

// line returns the ends of one, without its newline.
func (f *field) line(i int) (from, to int) {
	if from, to = f.starts[i], len(f.Text); i+1 < len(f.starts) {
		to = from + len(strings.TrimSuffix(f.Text[from:f.starts[i+1]], "\n"))
	}
	return from, to
}

// spot returns the line of a place in the text, and how far along it that is.
func (f *field) spot(place int) (line int, x float64) {
	line = sort.SearchInts(f.starts, place+1) - 1
	return line, f.font.Width(f.Text[f.starts[line]:place])
}

// placeAt is the reverse of spot.
func (f *field) placeAt(line int, x float64) int {
	if line < 0 {
		return 0
	} else if line >= len(f.starts) {
		return len(f.Text)
	}
	from, to := f.line(line)
	for i, r := range f.Text[from:to] {
		width := f.font.Width(string(r))
		// The end of a wrapped line is the start of the next.
		if x -= width; x < -width/2 || line+1 < len(f.starts) && from+i+len(string(r)) == f.starts[line+1] {
			return from + i
		}
	}
	return to
}

func (u *UI) textField(c *control.Control, box figure.Rect) float64 {
	const mostLines = 10
	f, pane, across := u.fieldOf(c), c.ID+" text", 0.55*u.em
	line := leading * f.font.Size
	down := (u.fieldHeight() - line) / 2
	f.wrap(box.Width - 2*across)
	box.Height = line*float64(min(len(f.starts), mostLines)) + 2*down
	u.fieldFrame(c, box)

	inner, focused := inset(box, across, down), u.focus == c.ID
	caretLine, caretX := f.spot(f.Caret)
	if !f.isOneLine() && f.follow {
		u.offsets[pane] = min(max(u.offsets[pane], line*float64(caretLine+1)-inner.Height), line*float64(caretLine))
	}
	slide := 0.0
	if f.follow = false; f.isOneLine() && focused {
		slide = min(max(u.offsets[pane+" slide"], caretX-inner.Width), max(caretX-u.em, 0), max(f.font.Width(f.Text)-inner.Width, 0))
		u.offsets[pane+" slide"] = slide
	}
	offset := min(max(u.offsets[pane], 0), line*float64(len(f.starts))-inner.Height)
	u.offer(c, box, 0.45*u.em, Beam, func(e Event) bool {
		e.X, e.Y = e.X-e.box.X-across+slide, (e.Y-e.box.Y-down+offset)/line
		return u.edit(f, e)
	})

	content := u.begin()
	for i := int(offset / line); i < min(int(offset/line)+mostLines+1, len(f.starts)); i++ {
		from, to := f.line(i)
		x, y := inner.X-slide, inner.Y+line*float64(i)
		if first, last := f.Selection(); focused && max(first, from) < min(last, to) {
			first, last = max(first, from), min(last, to)
			u.fill(rect(x+f.font.Width(f.Text[from:first]), y, f.font.Width(f.Text[first:last]), line), 0, u.Accent.Fade(0.3))
		}
		u.write(f.Text[from:to], x, y+line/2, f.font, inkOf(c, u.Ink))
	}
	if focused { // it does not blink, so that an idle window draws nothing
		u.fill(rect(inner.X-slide+caretX-0.5, inner.Y+line*float64(caretLine)+1, 1.5, line-2), 0, u.Ink)
	}
	// The field itself, which lies beneath, takes the clicks that its pane would.
	u.scroll(pane, content, inset(box, 1, 1), line*float64(len(f.starts))+2*down-2, false)
	content.clip(inset(box, 2, 1))
	if at := content.targets; at < len(u.targets) && !c.Disabled {
		u.targets[at-1], u.targets[at] = u.targets[at], u.targets[at-1]
	}
	return box.Height
}

func (u *UI) commit(f *field) {
	if f.unsent {
		f.unsent = false
		u.act(f.control, control.Input{Value: f.Text}, f.control.Kind == control.Text)
	}
}

package widget

import (
	"image"
	"image/draw"
	"slices"

	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/game/raster"
)

// mark is something painted: a text, an icon, a figure, a hole for the landscape, or else a box.
// Marks are compared to find what has changed.
type mark struct {
	box, clip   figure.Rect // a text's baseline is in the middle of its box
	colour      palette.Colour
	radius, rim float64
	text, icon  string
	font        raster.Font
	sheet       *sheet
	edition     int // of the sheet
	isHole      bool
}

var everywhere = figure.Rect{X: -1e7, Y: -1e7, Width: 2e7, Height: 2e7}

func (u *UI) add(m mark) {
	m.clip = everywhere
	u.marks = append(u.marks, m)
}

func (u *UI) fill(box figure.Rect, radius float64, colour palette.Colour) {
	u.add(mark{box: box, radius: radius, colour: colour})
}

func (u *UI) outline(box figure.Rect, radius, rim float64, colour palette.Colour) {
	u.add(mark{box: box, radius: radius, rim: rim, colour: colour})
}

func (u *UI) framed(box figure.Rect, radius float64, inside, edge palette.Colour) {
	u.fill(box, radius, inside)
	u.outline(box, radius, 1, edge)
}

func (u *UI) divider(x, y, width float64) { u.fill(rect(x, y, width, 1), 0, u.Grid) }

// dot is a swatch centred on y.
func (u *UI) dot(x, y float64, colour palette.Colour) {
	u.framed(rect(x, y-0.48*u.em, 0.96*u.em, 0.96*u.em), u.em, colour, palette.Night.Fade(0.5))
}

// writeOn sets a text on a baseline, and returns its width.
func (u *UI) writeOn(text string, x, baseline float64, font raster.Font, colour palette.Colour) float64 {
	width, reach := font.Width(text), 1.1*font.Size*(1+font.Taller)
	if text != "" {
		u.add(mark{box: rect(x, baseline-reach, width, 2*reach), text: text, font: font, colour: colour})
	}
	return width
}

// write sets a text centred on y, and returns its width.
func (u *UI) write(text string, x, y float64, font raster.Font, colour palette.Colour) float64 {
	return u.writeOn(text, x, y+0.35*font.Size, font, colour)
}

// span is all that has been laid out since some moment.
type span struct {
	ui             *UI
	marks, targets int
}

func (u *UI) begin() span { return span{u, len(u.marks), len(u.targets)} }

func (s span) each(change func(box, clip *figure.Rect)) {
	for i := s.marks; i < len(s.ui.marks); i++ {
		change(&s.ui.marks[i].box, &s.ui.marks[i].clip)
	}
	for i := s.targets; i < len(s.ui.targets); i++ {
		change(&s.ui.targets[i].box, &s.ui.targets[i].clip)
	}
}

func (s span) move(dx, dy float64) {
	s.each(func(box, clip *figure.Rect) { box.X, box.Y, clip.X, clip.Y = box.X+dx, box.Y+dy, clip.X+dx, clip.Y+dy })
}

func (s span) clip(to figure.Rect) {
	s.each(func(_, clip *figure.Rect) { *clip = intersect(*clip, to) })
}

func (s span) discard() { s.ui.marks, s.ui.targets = s.ui.marks[:s.marks], s.ui.targets[:s.targets] }

// back puts a box behind it.
func (s span) back(box figure.Rect, radius float64, colour palette.Colour) {
	s.ui.marks = slices.Insert(s.ui.marks, s.marks, mark{box: box, clip: everywhere, radius: radius, colour: colour})
}

func rect(x, y, width, height float64) figure.Rect {
	return figure.Rect{X: x, Y: y, Width: width, Height: height}
}

func inset(r figure.Rect, across, down float64) figure.Rect {
	return rect(r.X+across, r.Y+down, r.Width-2*across, r.Height-2*down)
}

func intersect(a, b figure.Rect) figure.Rect {
	x, y := max(a.X, b.X), max(a.Y, b.Y)
	return rect(x, y, max(min(a.X+a.Width, b.X+b.Width)-x, 0), max(min(a.Y+a.Height, b.Y+b.Height)-y, 0))
}

// Paint brings the image up to date, and returns the parts that have changed. It is transparent
// where the landscape shows.
func (u *UI) Paint() (*image.RGBA, []image.Rectangle) {
	if u.layOut(); slices.Equal(u.marks, u.painted) {
		return u.canvas.Image, nil
	}
	changes := u.changes()
	for _, area := range changes {
		for i := range u.marks {
			if m := &u.marks[i]; u.reach(m).Overlaps(area) {
				m.paint(u.canvas.Within(area.Intersect(u.reach(m))))
			}
		}
	}
	u.painted = u.marks
	return u.canvas.Image, changes
}

// reach is the pixels that a mark may touch. Letters and strokes overhang their boxes.
func (u *UI) reach(m *mark) image.Rectangle {
	return u.canvas.Pixels(intersect(inset(m.box, -1-m.font.Size/4, -1), m.clip)).Intersect(u.canvas.Image.Rect)
}

func (u *UI) changes() (areas []image.Rectangle) {
	balance := make(map[mark]int, len(u.marks))
	for _, m := range u.marks {
		balance[m]++
	}
	for _, m := range u.painted {
		balance[m]--
	}
	for m, count := range balance {
		area := u.reach(&m)
		if count == 0 || area.Empty() {
			continue
		}
		isNear := func(other image.Rectangle) bool { return other.Overlaps(area.Inset(-8)) }
		for i := slices.IndexFunc(areas, isNear); i >= 0; i = slices.IndexFunc(areas, isNear) {
			area = area.Union(areas[i])
			areas = slices.Delete(areas, i, i+1)
		}
		areas = append(areas, area)
	}
	return areas
}

func (m *mark) paint(on raster.Canvas) {
	switch {
	case m.text != "":
		on.Text(m.text, m.box.X, m.box.Y+m.box.Height/2, m.font, m.colour)
	case m.icon != "":
		paintIcon(on, m.icon, m.box, m.colour)
	case m.sheet != nil:
		draw.Draw(on.Image, on.Pixels(m.box), m.sheet.picture(on.Scale, m.colour), image.Point{}, draw.Src)
	case m.isHole:
		on.Within(on.Pixels(m.box)).Fill(palette.Colour{})
	default:
		on.Box(m.box, m.radius, m.rim, m.colour)
	}
}

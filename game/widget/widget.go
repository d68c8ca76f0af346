// Package widget shows a tree of controls as the page's HTML does, but in pixels, and turns raw
// input into control.Input. It needs no display: the window only uploads what it paints.
//
// Each frame in which anything has changed is laid out afresh, as a list of marks to paint and a
// list of targets that take input. Only the places where the marks differ are painted again.
package widget

import (
	"image"
	"slices"
	"time"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/game/gesture"
	"downhill/game/raster"
)

// Host is what the widgets act on.
type Host interface {
	// Act passes on input. If it is continuous, later input to that control may stand in for it.
	Act(c *control.Control, in control.Input, continuous bool)
	// Steer passes on input to the landscape, in pixels from its corner.
	Steer(gesture.Event)
	Copy(text string)
	Paste() string
}

// Screen is the trees on show. With no header, scenery fills the window.
type Screen struct {
	Header, Lab, Dialog *control.Control
}

// UI is one window's widgets.
type UI struct {
	host   Host
	screen Screen
	look
	size   figure.Rect
	canvas raster.Canvas
	stale  bool
	now    time.Duration

	marks, painted []mark
	targets        []target
	attention

	// By the controls' ids.
	offsets map[string]float64 // of what scrolls
	fields  map[string]*field
	sheets  map[string]*sheet
}

// New returns a UI that shows nothing yet.
func New(host Host) *UI {
	return &UI{host: host, offsets: map[string]float64{}, fields: map[string]*field{}, sheets: map[string]*sheet{}}
}

// Show replaces the trees. A dialogue takes the focus when it opens.
func (u *UI) Show(s Screen) {
	opens := s.Dialog != nil && (u.screen.Dialog == nil || u.screen.Dialog.ID != s.Dialog.ID)
	if u.screen, u.stale = s, true; opens {
		u.menu = menu{}
		u.layOut()
		u.focusFirstField()
	}
}

// Dress sets the size in pixels, how many of those make a CSS pixel, and the theme.
func (u *UI) Dress(size image.Point, scale float64, theme palette.Theme) {
	if u.canvas.Image == nil || u.canvas.Image.Rect.Size() != size || u.canvas.Scale != scale || u.Theme != theme {
		u.size = figure.Rect{Width: float64(size.X) / scale, Height: float64(size.Y) / scale}
		u.canvas, u.look = raster.Canvas{Image: image.NewRGBA(image.Rectangle{Max: size}), Scale: scale}, lookOf(theme)
		u.painted, u.stale = nil, true
	}
}

// Advance lets time pass, and sends what has been typed once the typing pauses.
func (u *UI) Advance(elapsed time.Duration) {
	u.now += elapsed
	if f := u.fields[u.focus]; f != nil && f.control.Kind == control.Text && u.now-f.typedAt > typingPause {
		u.commit(f)
	}
}

// Box returns the pixels of a control that takes input, and the part of them that can be seen.
func (u *UI) Box(id string) (whole, seen image.Rectangle) {
	u.layOut()
	if t := u.target(id); t != nil {
		return u.canvas.Pixels(t.box), u.canvas.Pixels(intersect(t.box, t.clip))
	}
	return whole, seen
}

// Hole returns the landscape's pixels, some of which may have scrolled out of view.
func (u *UI) Hole() image.Rectangle {
	if i := slices.IndexFunc(u.marks, func(m mark) bool { return m.isHole }); i >= 0 {
		// Its size does not change with how its edges round, or scrolling would draw the land afresh.
		box := u.marks[i].box
		if box == u.size {
			return u.canvas.Image.Rect
		}
		return u.canvas.Pixels(rect(0, 0, box.Width+1, box.Height+1)).Add(u.canvas.Pixels(box).Min)
	}
	return image.Rectangle{}
}

// IsAllHole reports whether nothing but scenery is on show.
func (u *UI) IsAllHole() bool { return len(u.marks) == 1 && u.marks[0].isHole }

func (u *UI) layOut() {
	if !u.stale {
		return
	}
	u.marks, u.targets, u.stale = nil, nil, false
	u.window()
	u.dropUnseenSheets()
	u.reportSizes()
}

func (u *UI) act(c *control.Control, in control.Input, continuous bool) {
	in.ID = c.ID
	u.host.Act(c, in, continuous)
}

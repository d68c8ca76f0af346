// Package diorama makes a picture into triangles and text for a painter, and turns gestures on it into events.
//
// It works in layers, each redrawn only when it must be: the land with its depth, the ground (the
// land with the trails so far), and in each frame the balls and flags.
package diorama

import (
	"image"
	"math"
	"slices"

	"downhill/core/picture"
	"downhill/core/words"
	"downhill/game/camera"
	"downhill/game/gesture"
)

// staleness says which layer must be redrawn, with all those above it.
type staleness uint8

const (
	fresh staleness = iota
	staleActors
	staleGround
	staleColours
	staleShape
)

type sight uint8

const (
	unknown sight = iota
	seen
	hidden
)

// View is one landscape.
type View struct {
	report func(picture.Event)
	land   *picture.Land
	cast   *picture.Cast
	rain   *picture.Rain
	cue    *picture.Cue
	clock  picture.Clock

	rig      camera.Rig
	lens     camera.Lens
	gestures gesture.Recogniser
	pointer

	size       image.Point
	unit       float64 // screen pixels to a CSS pixel
	stale      staleness
	rough      bool    // the land has jagged edges, to be smoothed once it rests
	rested     float64 // seconds
	hasHoles   bool
	isForKeeps bool

	painter  Painter
	mesh     *mesh
	tintSize int
	marks    marks
	trails   []trail
	flagSeen []sight
	caption  []string

	// Kept between frames only to spare allocations.
	poses  []pose
	points []spot
	raised []bool
	labels []string
	tags   []tag
}

// New returns a view that reports what is done to it. It draws nothing until it is shown a picture.
func New(painter Painter, report func(picture.Event)) *View {
	return &View{report: report, painter: painter, pointer: pointer{touched: -1}}
}

func (v *View) invalidate(layer staleness) {
	if v.stale = max(v.stale, layer); layer >= staleColours {
		v.rested = 0
	}
}

// Show takes a whole picture at first, and afterwards the parts that have changed.
func (v *View) Show(p picture.Picture) {
	if p.Land != nil {
		v.land, v.mesh, v.hasHoles = p.Land, newMesh(p.Land), slices.ContainsFunc(p.Land.Field.Heights, isNaN)
		v.invalidate(staleShape)
	}
	if p.Tint != nil {
		v.painter.SetTint(p.Tint)
		v.tintSize = p.Tint.Size
		v.invalidate(staleColours)
	}
	if p.Cast != nil {
		v.cast, v.flagSeen, v.trails = p.Cast, make([]sight, len(p.Cast.Flags)), v.trails[:0]
		v.invalidate(staleGround)
	}
	if p.Rain != nil {
		v.rain = p.Rain
		v.invalidate(staleActors)
	}
	if p.Cue != nil {
		v.setCue(p.Cue, p.Land != nil)
	}
}

// setCue heeds an echo only with new land, since that may be another lab's.
func (v *View) setCue(cue *picture.Cue, isNewLand bool) {
	if v.cue == nil || cue.Camera != v.cue.Camera && (isNewLand || !cue.IsEcho) {
		if v.rig.Aim(cue.Camera); v.cue == nil || cue.Still {
			v.rig.Jump()
			v.invalidate(staleShape)
		}
		v.reported = v.rig.Goal
	}
	if v.cue == nil || cue.Caption != v.cue.Caption {
		v.caption = nil
	}
	// Both sides keep time. Small differences come from the message's delay, and would show as jitter.
	time := v.clock.Time
	keepsTime := cue.Speed != 0 && cue.Speed == v.clock.Speed && math.Abs(cue.Time-time) < 0.25
	if v.cue, v.clock = cue, cue.Clock; keepsTime {
		v.clock.Time = time
	}
	v.invalidate(staleActors)
}

// Resize gives the size in screen pixels, and how many of those make a CSS pixel.
func (v *View) Resize(size image.Point, unit float64) {
	if size != v.size || unit != v.unit {
		v.size, v.unit, v.caption, v.gestures.Slack = size, unit, nil, 5*unit
		v.invalidate(staleShape)
	}
}

// Advance lets real seconds pass.
func (v *View) Advance(seconds float64) {
	if v.land == nil {
		return
	}
	if v.clock.Speed != 0 {
		v.clock.Advance(seconds)
		v.invalidate(staleActors)
	}
	if v.rig.Ease(min(seconds, 0.1)) {
		v.invalidate(staleShape)
	}
	if v.stale < staleColours {
		v.rested += seconds
	}
}

// IsIdle reports whether nothing will be drawn until there is input or a new picture.
func (v *View) IsIdle() bool {
	return v.land == nil || v.stale == fresh && !v.rough && v.clock.Speed == 0 && v.rig.Now == v.rig.Goal
}

// SkipDraft has the next Draw do without a rough first draft, for a picture that is to be kept.
func (v *View) SkipDraft() { v.isForKeeps = true }

// Draw paints the view, and reports whether it did: it leaves the screen alone if nothing has changed.
func (v *View) Draw() bool {
	smooth := v.rough && v.rested > 0.25
	if v.isForKeeps {
		smooth, v.isForKeeps = v.rough || v.stale >= staleColours, false
	}
	if v.land == nil || v.stale == fresh && !smooth {
		return false
	}
	if v.stale >= staleColours || smooth {
		v.drawLand(smooth)
	}
	if v.stale >= staleGround || smooth || v.trailsRanAhead() {
		v.painter.Copy(Ground, Bare)
		v.clearTrails()
	}
	v.extendTrails()
	v.flush(Ground)
	v.painter.Copy(Screen, Ground)
	v.markActors()
	v.labelFlags(Screen)
	v.drawCaption(Screen)
	v.stale = fresh
	return true
}

// flush paints the marks that have been collected.
func (v *View) flush(on Layer) {
	v.painter.Marks(on, v.marks.vertices, v.marks.indices)
	v.marks.vertices, v.marks.indices = v.marks.vertices[:0], v.marks.indices[:0]
}

func (v *View) fitLens() {
	text := v.unit * v.land.Theme.TextScale
	margin := camera.Margin{Left: 60 * text, Top: 40 * text, Right: 34 * text, Bottom: 44 * text}
	v.lens = camera.New(v.rig.Now, v.land, float64(v.size.X), float64(v.size.Y), margin)
}

// drawLand draws at twice the size and scales down if smooth, since painters have no multisampling.
func (v *View) drawLand(smooth bool) {
	v.rough = !smooth && v.unit < 1.75 && max(v.size.X, v.size.Y) <= 2048
	v.fitLens()
	v.mesh.project(&v.lens, 1, v.tintSize)
	if v.stale == staleShape {
		clear(v.flagSeen)
		v.painter.SetDepth(v.size, v.mesh.vertices, v.mesh.indices)
	}

	canvas, magnify := Bare, 1.0
	if smooth {
		canvas, magnify = Large, 2
		v.mesh.project(&v.lens, magnify, v.tintSize)
	}
	v.painter.Clear(canvas, v.land.Theme.Paper)
	v.drawBase(canvas, magnify)
	v.painter.Land(canvas, v.mesh.vertices, v.mesh.indices, magnify*v.unit)
	if smooth {
		v.painter.Copy(Bare, Large)
	}
	v.drawAxes(Bare)
}

func (v *View) drawCaption(on Layer) {
	if v.cue.Caption == "" {
		return
	}
	size := 15 * v.unit * v.land.Theme.TextScale
	if v.caption == nil {
		v.caption = words.Wrap(v.cue.Caption, func(line string) bool { return v.painter.Width(line, size) <= float64(v.size.X)-3*size })
	}
	at := func(line int) spot { return spot{float64(v.size.X) / 2, (1.6 + 1.5*float64(line)) * size, inFront} }
	width := 0.0
	for _, line := range v.caption {
		width = max(width, v.painter.Width(line, size))
	}
	v.marks.card(at(0), at(len(v.caption)-1).y, width+size, size, v.land.Theme.Ink.Fade(0.92))
	v.flush(on)
	for i, line := range v.caption {
		v.painter.Write(on, line, size, at(i).x, at(i).y, 0.5, v.land.Theme.Paper)
	}
}

// Package landscape draws a picture as lit terrain, and turns gestures on it into events.
//
// It works in layers, each redrawn only when it must be: the land with its depth, the ground (the
// land with the trails so far), and in each frame the balls and flags.
package landscape

import (
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"downhill/core/picture"
	"downhill/core/terrain"
	"downhill/game/camera"
	"downhill/game/gesture"
	"downhill/game/lettering"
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

	size     image.Point
	unit     float64 // screen pixels to a CSS pixel
	stale    staleness
	rough    bool    // the land has jagged edges, to be smoothed once it rests
	rested   float64 // seconds
	hasHoles bool

	shaders                          shaders
	mesh                             *mesh
	bare, ground, depth, tint, large *ebiten.Image
	landOptions                      ebiten.DrawTrianglesShaderOptions
	pen                              lettering.Pen
	marks                            marks
	trails                           []trail
	flagSeen                         []sight
	caption                          []string

	// Kept between frames only to spare allocations.
	poses  []pose
	points []spot
	raised []bool
	labels []string
	tags   []tag
}

// New returns a view that reports what is done to it. It draws nothing until it is shown a picture.
func New(report func(picture.Event)) (*View, error) {
	compiled, err := compileShaders()
	return &View{report: report, shaders: compiled, pointer: pointer{touched: -1}}, err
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
		v.setTint(p.Tint)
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
		v.setCue(p.Cue)
	}
}

func (v *View) setTint(tint *picture.Tint) {
	if tint.Size == 0 {
		v.tint = resized(v.tint, image.Point{})
	} else {
		v.tint = resized(v.tint, image.Pt(tint.Size, tint.Size))
		v.tint.WritePixels(tint.Pixels)
	}
	v.invalidate(staleColours)
}

func (v *View) setCue(cue *picture.Cue) {
	if v.cue == nil || cue.Camera != v.cue.Camera && cue.Camera != v.reported {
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

// resized returns an image of the given size, which is old if that fits, or nil for no size.
func resized(old *ebiten.Image, size image.Point) *ebiten.Image {
	if old != nil && old.Bounds().Size() == size {
		return old
	}
	if old != nil {
		old.Deallocate()
	}
	if size == (image.Point{}) {
		return nil
	}
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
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

// Draw paints the view, and reports whether it did: it leaves the screen alone if nothing has changed.
func (v *View) Draw(screen *ebiten.Image) bool {
	smooth := v.rough && v.rested > 0.25
	if v.land == nil || v.stale == fresh && !smooth {
		return false
	}
	if v.stale >= staleColours || smooth {
		v.drawLand(smooth)
	}
	if v.stale >= staleGround || smooth || v.trailsRanAhead() {
		copyImage(v.ground, v.bare)
		v.clearTrails()
	}
	v.extendTrails()
	v.marks.flush(v.ground, v.depth, v.shaders.mark)
	copyImage(screen, v.ground)
	v.markActors()
	v.labelFlags(screen)
	v.drawCaption(screen)
	v.stale = fresh
	return true
}

func copyImage(to, from *ebiten.Image) {
	to.DrawImage(from, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
}

func (v *View) fitLens() {
	text := v.unit * v.land.Theme.TextScale
	margin := camera.Margin{Left: 60 * text, Top: 40 * text, Right: 34 * text, Bottom: 44 * text}
	v.lens = camera.New(v.rig.Now, v.land, float64(v.size.X), float64(v.size.Y), margin)
}

// drawLand draws at twice the size and scales down if smooth, since ebiten has no multisampling.
func (v *View) drawLand(smooth bool) {
	v.bare, v.ground, v.depth = resized(v.bare, v.size), resized(v.ground, v.size), resized(v.depth, v.size)
	v.rough = !smooth && v.unit < 1.75 && max(v.size.X, v.size.Y) <= 2048
	tintSize, tinted := 0, 0.0
	if v.tint != nil {
		tintSize, tinted = v.tint.Bounds().Dx(), 1
	}
	v.fitLens()
	v.mesh.project(&v.lens, 1, tintSize)
	if v.stale == staleShape {
		clear(v.flagSeen)
		v.depth.Clear()
		v.depth.DrawTrianglesShader32(v.mesh.vertices, v.mesh.indices, v.shaders.depth, &ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy})
	}

	canvas, magnify := v.bare, 1.0
	if smooth {
		v.large = resized(v.large, v.size.Mul(2))
		canvas, magnify = v.large, 2
		v.mesh.project(&v.lens, magnify, tintSize)
	}
	canvas.Fill(v.land.Theme.Paper)
	v.drawBase(canvas, magnify)
	v.landOptions.Images[0], v.landOptions.Blend = v.tint, ebiten.BlendCopy
	v.landOptions.Uniforms = map[string]any{
		"Bands": float64(terrain.Bands), "IndexEvery": float64(terrain.IndexEvery), "LineWidth": magnify * v.unit, "Tinted": tinted}
	canvas.DrawTrianglesShader32(v.mesh.vertices, v.mesh.indices, v.shaders.land, &v.landOptions)
	if smooth {
		options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy, Filter: ebiten.FilterLinear, DisableMipmaps: true}
		options.GeoM.Scale(0.5, 0.5)
		v.bare.DrawImage(canvas, &options)
	}
	v.drawAxes(v.bare)
}

func (v *View) drawCaption(on *ebiten.Image) {
	if v.cue.Caption == "" {
		return
	}
	size := 15 * v.unit * v.land.Theme.TextScale
	if v.caption == nil {
		v.caption = v.pen.Wrap(v.cue.Caption, size, float64(v.size.X)-3*size)
	}
	at := func(line int) spot { return spot{float64(v.size.X) / 2, (1.6 + 1.5*float64(line)) * size, inFront} }
	width := 0.0
	for _, line := range v.caption {
		width = max(width, v.pen.Width(line, size))
	}
	v.marks.card(at(0), at(len(v.caption)-1).y, width+size, size, v.land.Theme.Ink.Fade(0.92))
	v.marks.flush(on, v.depth, v.shaders.mark)
	for i, line := range v.caption {
		v.pen.Write(on, line, size, at(i).x, at(i).y, 0.5, v.land.Theme.Paper)
	}
}

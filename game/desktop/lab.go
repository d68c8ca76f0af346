package desktop

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"downhill/core/picture"
	"downhill/game/landscape"
	"downhill/game/widget"
	"downhill/game/workbench"
)

// labScreen lays the widgets, which are painted on the CPU, over the landscape.
type labScreen struct {
	bench *workbench.Bench
	view  *landscape.View
	input input
	shown picture.Picture

	widgets, land *ebiten.Image
	landBox       image.Rectangle
	scale         float64
	covered       bool // the screen holds something else
}

var pointers = map[widget.Pointer]ebiten.CursorShapeType{
	widget.Hand: ebiten.CursorShapePointer, widget.Beam: ebiten.CursorShapeText, widget.Cross: ebiten.CursorShapeCrosshair,
}

func (s *labScreen) resize(size image.Point, scale float64) {
	s.scale = scale
	s.bench.Resize(size, scale)
}

func (s *labScreen) update(elapsed time.Duration) {
	s.view.Advance(elapsed.Seconds())
	s.input.poll(elapsed, s.bench.Feed)
	s.bench.Tick(elapsed)
	if now := s.bench.Picture(); now.Land != nil {
		s.view.Show(now.Since(s.shown))
		s.shown = now
	}
	if pointer := s.bench.Pointer(); pointer == widget.Scenery {
		ebiten.SetCursorShape(s.view.Cursor())
	} else {
		ebiten.SetCursorShape(pointers[pointer])
	}
}

// draw touches only the parts of the screen that have changed, and none when idle.
func (s *labScreen) draw(screen *ebiten.Image) {
	pixels, changes := s.bench.Paint()
	s.widgets = sized(s.widgets, pixels.Rect.Size())
	for _, area := range changes {
		s.widgets.SubImage(area).(*ebiten.Image).WritePixels(rows(pixels, area))
	}
	if s.landBox = s.bench.Hole(); !s.landBox.Empty() {
		s.land = sized(s.land, s.landBox.Size())
		if s.view.Resize(s.landBox.Size(), s.scale); s.view.Draw(s.land) {
			changes = append(changes, s.landBox)
		}
	}
	if s.covered {
		changes, s.covered = []image.Rectangle{pixels.Rect}, false
	}
	for _, area := range changes {
		part := screen.SubImage(area).(*ebiten.Image)
		if area.Overlaps(s.landBox) {
			options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
			options.GeoM.Translate(float64(s.landBox.Min.X), float64(s.landBox.Min.Y))
			part.DrawImage(s.land, &options)
		}
		part.DrawImage(s.widgets, nil)
	}
}

func sized(old *ebiten.Image, size image.Point) *ebiten.Image {
	if old != nil && old.Bounds().Size() == size {
		return old
	}
	if old != nil {
		old.Deallocate()
	}
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// rows packs a part of an image as WritePixels takes it.
func rows(from *image.RGBA, area image.Rectangle) []byte {
	packed := make([]byte, 0, 4*area.Dx()*area.Dy())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		packed = append(packed, from.Pix[from.PixOffset(area.Min.X, y):][:4*area.Dx()]...)
	}
	return packed
}

//go:build !js

package desktop

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"downhill/game/gesture"
	"downhill/game/landscape"
	"downhill/game/widget"
)

// scenery is what ebiten draws: the lab's landscape, or the game.
type scenery interface {
	Resize(size image.Point, scale float64)
	Feed(gesture.Event)
	Draw(on *ebiten.Image) (changed bool)
	Cursor() ebiten.CursorShapeType
}

// screen lays the widgets, which are painted on the CPU, over the scenery that shows through their hole.
type screen struct {
	scale   float64
	widgets *ebiten.Image
	behind  map[scenery]*ebiten.Image
}

// draw touches only the parts of the screen that have changed, and none when idle.
func (s *screen) draw(on *ebiten.Image, ui *widget.UI, shown scenery) {
	pixels, changes := ui.Paint()
	s.widgets = landscape.Resized(s.widgets, pixels.Rect.Size())
	for _, area := range changes {
		s.widgets.SubImage(area).(*ebiten.Image).WritePixels(rows(pixels, area))
	}
	hole := ui.Hole()
	if !hole.Empty() {
		s.behind[shown] = landscape.Resized(s.behind[shown], hole.Size())
		if shown.Resize(hole.Size(), s.scale); shown.Draw(s.behind[shown]) {
			changes = append(changes, hole)
		}
	}
	for _, area := range changes {
		part := on.SubImage(area).(*ebiten.Image)
		if area.Overlaps(hole) {
			options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
			options.GeoM.Translate(float64(hole.Min.X), float64(hole.Min.Y))
			part.DrawImage(s.behind[shown], &options)
		}
		if !ui.IsAllHole() {
			part.DrawImage(s.widgets, nil)
		}
	}
}

// rows packs a part of an image as WritePixels takes it.
func rows(from *image.RGBA, area image.Rectangle) []byte {
	packed := make([]byte, 0, 4*area.Dx()*area.Dy())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		packed = append(packed, from.Pix[from.PixOffset(area.Min.X, y):][:4*area.Dx()]...)
	}
	return packed
}

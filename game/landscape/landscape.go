// Package landscape shows a diorama with ebiten.
package landscape

import (
	"github.com/hajimehoshi/ebiten/v2"

	"downhill/core/picture"
	"downhill/game/diorama"
)

// View is one landscape.
type View struct {
	*diorama.View
	painter *painter
}

// New returns a view that reports what is done to it. It draws nothing until it is shown a picture.
func New(report func(picture.Event)) (*View, error) {
	compiled, err := compileShaders()
	p := &painter{shaders: compiled}
	return &View{diorama.New(p, report), p}, err
}

// Draw paints the view, and reports whether it did: it leaves the screen alone if nothing has changed.
func (v *View) Draw(screen *ebiten.Image) bool {
	v.painter.layers[diorama.Screen] = screen
	return v.View.Draw()
}

// Cursor returns the shape that suits what is under the pointer.
func (v *View) Cursor() ebiten.CursorShapeType {
	switch atStart, atLand := v.Pointing(); {
	case atStart:
		return ebiten.CursorShapeMove
	case atLand:
		return ebiten.CursorShapeCrosshair
	}
	return ebiten.CursorShapeDefault
}

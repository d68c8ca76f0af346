package render

import (
	"image"

	"downhill/core/picture"
	"downhill/game/diorama"
)

// Landscape paints a whole picture. scale is the number of pixels to a CSS pixel.
func Landscape(p picture.Picture, size image.Point, scale float64) *image.RGBA {
	return newLandscape(size, scale).paint(p, p.Cue.Time)
}

// landscape paints one picture after another, and repaints only what has changed.
type landscape struct {
	painter
	view  *diorama.View
	shown picture.Picture
}

func newLandscape(size image.Point, scale float64) *landscape {
	l := &landscape{}
	l.view = diorama.New(&l.painter, func(picture.Event) {})
	l.view.Resize(size, scale)
	return l
}

// paint returns an image that the next call overwrites. A picture that is playing knows the time only roughly.
func (l *landscape) paint(p picture.Picture, time float64) *image.RGBA {
	cue := *p.Cue
	if cue.Speed != 0 {
		cue.Time = time
	}
	cue.Speed, cue.Still, cue.Caption = 0, true, ""
	p.Cue = &cue
	l.view.Show(p.Since(l.shown))
	l.view.SkipDraft()
	l.view.Draw()
	l.shown = p
	return l.layers[diorama.Screen]
}

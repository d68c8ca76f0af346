package session

import (
	"cmp"

	"downhill/core/lab"
	"downhill/core/palette"
	"downhill/core/words"
)

// looks are how the page would have a lab drawn.
type looks struct {
	Theme   string
	Colours [5][4]uint8 // the page's own paper, ink, muted, grid and accent, unless transparent
	Zoom    float64     // of text
	Still   bool
	Flat    bool
}

func (l looks) viewer() (lab.Viewer, error) {
	theme, ok := palette.Themes[l.Theme]
	if !ok {
		return lab.Viewer{}, words.Say("There is no theme %v. Choose light, dark or projector.", l.Theme)
	}
	for i, colour := range []*palette.Colour{&theme.Paper, &theme.Ink, &theme.Muted, &theme.Grid, &theme.Accent} {
		if own := l.Colours[i]; own[3] > 0 {
			*colour = palette.Colour{R: own[0], G: own[1], B: own[2], A: 255}
		}
	}
	theme.TextScale *= cmp.Or(l.Zoom, 1)
	return lab.Viewer{Theme: theme, Still: l.Still, Flat: l.Flat}, nil
}

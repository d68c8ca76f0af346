// Package camera maps the land to the screen and back.
package camera

import (
	"math"

	"downhill/core/picture"
	"downhill/core/terrain"
)

// Limits of a point of view.
const (
	LeastPitch = 5
	MostZoom   = 8
)

// Floor is the height of the land's base.
const Floor = -0.06

// Lens is a point of view on one land in one viewport.
type Lens struct {
	Width, Depth float64 // of the land, the longer being 1
	Relief       float64
	Scale        float64 // pixels per unit of length, at the land's centre

	centreX, centreY                   float64
	sinYaw, cosYaw, sinPitch, cosPitch float64
	perspective                        float64 // the inverse of the eye's distance
}

// middle is the height that the camera turns about.
const middle = 0.35

// Margin is the room, in pixels, to leave around the land.
type Margin struct{ Left, Top, Right, Bottom float64 }

// New fits the land into a viewport.
func New(c picture.Camera, land *picture.Land, width, height float64, margin Margin) Lens {
	l := Lens{Width: min(1, 1/land.Depth), Depth: min(1, land.Depth), Relief: terrain.Relief, Scale: 1}
	if land.IsCurve {
		l.Relief = 0.5
	}
	l.sinYaw, l.cosYaw = math.Sincos(c.Yaw * math.Pi / 180)
	l.sinPitch, l.cosPitch = math.Sincos(c.Pitch * math.Pi / 180)
	l.perspective = 0.26 * l.cosPitch // none from above, which makes a true map

	// Fit the outline of the land itself, so that none of the viewport is spent on empty sky.
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	const samples = 16
	for k := range (samples + 1) * (samples + 1) {
		u, v := float64(k%(samples+1))/samples, float64(k/(samples+1))/samples
		for _, h := range [2]float64{Floor, land.Field.Height(u, v)} {
			if x, y, _ := l.Project(u, v, h); !math.IsNaN(h) {
				left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
			}
		}
	}
	width, height = max(width-margin.Left-margin.Right, width/4), max(height-margin.Top-margin.Bottom, height/4)
	fit := min(width/(right-left), height/(bottom-top))
	l.Scale = fit * c.Zoom
	l.centreX = margin.Left + width/2 - l.Scale*((left+right)/2+c.PanX)
	l.centreY = margin.Top + height/2 - l.Scale*((top+bottom)/2+c.PanY)
	return l
}

// Centre moves the picture so that a point lies at a pixel.
func (l *Lens) Centre(u, v, height, x, y float64) {
	nowX, nowY, _ := l.Project(u, v, height)
	l.centreX, l.centreY = l.centreX+x-nowX, l.centreY+y-nowY
}

// Project returns a point's pixel, and how near it is: about -1 to 1, larger towards the eye.
func (l *Lens) Project(u, v, height float64) (x, y, near float64) {
	east, north, up := (u-0.5)*l.Width, (v-0.5)*l.Depth, (height-middle)*l.Relief
	across, away := east*l.cosYaw-north*l.sinYaw, east*l.sinYaw+north*l.cosYaw
	near = up*l.sinPitch - away*l.cosPitch
	scale := l.Scale / (1 - l.perspective*near)
	return l.centreX + scale*across, l.centreY - scale*(away*l.sinPitch+up*l.cosPitch), near
}

// Unproject is the inverse of Project.
func (l *Lens) Unproject(x, y, near float64) (u, v, height float64) {
	scale := l.Scale / (1 - l.perspective*near)
	across, rise := (x-l.centreX)/scale, (l.centreY-y)/scale
	away, up := rise*l.sinPitch-near*l.cosPitch, rise*l.cosPitch+near*l.sinPitch
	east, north := across*l.cosYaw+away*l.sinYaw, away*l.cosYaw-across*l.sinYaw
	return east/l.Width + 0.5, north/l.Depth + 0.5, up/l.Relief + middle
}

// Eye returns the place on the ground below the eye.
func (l *Lens) Eye() (u, v float64) {
	away := -l.cosPitch / max(l.perspective, 1e-9)
	return away*l.sinYaw/l.Width + 0.5, away*l.cosYaw/l.Depth + 0.5
}

// Upright says how much of a vertical line is seen, from 1 at the side to 0 from above.
func (l *Lens) Upright() float64 { return l.cosPitch }

// Pick returns the place at which the line of sight through a pixel first meets the land's surface.
// It reports false if that meets nothing, or a cut side.
func (l *Lens) Pick(field *terrain.Field, x, y float64) (u, v float64, ok bool) {
	near, ok := l.firstHit(field, x, y, -1)
	if !ok {
		return 0, 0, false
	}
	u, v, height := l.Unproject(x, y, near)
	return u, v, math.Abs(field.Height(u, v)-height) < 1e-3
}

// Sees reports whether no land hides a point.
func (l *Lens) Sees(field *terrain.Field, u, v, height float64) bool {
	x, y, near := l.Project(u, v, height)
	_, hidden := l.firstHit(field, x, y, near+0.03)
	return !hidden
}

// firstHit walks from the eye into the land, no further than the given nearness.
func (l *Lens) firstHit(field *terrain.Field, x, y, furthest float64) (near float64, ok bool) {
	inside := func(near float64) bool {
		u, v, height := l.Unproject(x, y, near)
		return height >= Floor && height <= field.Height(u, v)
	}
	stride := 0.4 * min(l.Width, max(l.Depth, 0.5)) / float64(field.Size)
	for near = 0.9; near > furthest; near -= stride {
		if inside(near) {
			for range 40 {
				if stride /= 2; inside(near + stride) {
					near += stride
				}
			}
			return near, true
		}
	}
	return 0, false
}

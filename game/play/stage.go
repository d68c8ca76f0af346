package play

import (
	"cmp"
	"hash/crc32"
	"image"
	"math"
	"slices"

	"downhill/core/picture"
	"downhill/core/terrain"
	"downhill/game/camera"
	"downhill/game/diorama"
	"downhill/game/golf"
	"downhill/game/golf/fog"
)

const (
	gridSize = 81
	relief   = 0.31
)

// spot is a place with a height.
type spot struct{ u, v, height float64 }

func (s spot) place() golf.Place { return golf.Place{U: s.u, V: s.v} }

func (s spot) towards(to spot, share float64) spot {
	return spot{between(s.u, to.u, share), between(s.v, to.v, share), between(s.height, to.height, share)}
}

// shot is a point of view: what is looked at, from where, and where on the screen it is put.
type shot struct {
	focus            spot
	yaw, pitch, zoom float64
	frame            rect
}

func (s *shot) parts() [10]*float64 {
	return [...]*float64{&s.focus.u, &s.focus.v, &s.focus.height, &s.zoom, &s.yaw, &s.pitch, &s.frame.x, &s.frame.y, &s.frame.w, &s.frame.h}
}

// shotUnits are how much of each part is a large change.
var shotUnits = [10]float64{1, 1, 3, 3, 100, 100, 600, 600, 600, 600}

// stage is a course's land under its fog, and the camera on it.
type stage struct {
	course *golf.Course
	land   picture.Land
	level  picture.Land // what the camera is fitted to, since the true land's outline would give it away
	fog    *fog.Fog
	veil   *diorama.Veil
	lens   camera.Lens
	still  bool
	trees  []spot

	home             picture.Camera
	now, speed, goal shot
	magnify          float64 // the player's own zoom
	turned           bool    // by the player, since this was last cleared
	dawn, wantedDawn float64
	version          int // grows whenever the land looks different
	rested           float64
	size             image.Point
}

func newStage(course *golf.Course, country int, still bool) *stage {
	s := &stage{course: course, still: still, magnify: 1, home: *cmp.Or(course.Scene.Camera, &picture.Camera{Yaw: -20, Pitch: 50})}
	if s.home.Pitch = clamp(s.home.Pitch, 42, 62); course.IsCurve() {
		s.home.Yaw, s.home.Pitch = -8, 26
	}
	s.land = picture.Land{Field: fieldOf(course), Depth: course.Depth, Theme: themeOf(country)}
	s.level = picture.Land{Field: terrain.Field{Size: 2, Heights: []float32{0.6, 0.6, 0.6, 0.6}}, Depth: course.Depth}
	s.fog = fog.New(&s.land.Field, course.Depth)
	s.veil = diorama.NewVeil(&s.land, s.fog.Cloud)
	s.reshape()
	s.plant()
	s.goal = shot{focus: spot{0.5, 0.5, 0.4}, yaw: s.home.Yaw, pitch: s.home.Pitch, zoom: 1}
	return s
}

// fieldOf bends a course's heights so that its valleys, where the game is played, get most of them.
func fieldOf(course *golf.Course) terrain.Field {
	sorted := slices.DeleteFunc(slices.Clone(course.Field.Heights), func(h float32) bool { return math.IsNaN(float64(h)) })
	slices.Sort(sorted)
	bent := terrain.Scale{High: 1}
	for bent.Bend < 12 && bent.Height(float64(sorted[len(sorted)/2])) < 0.58 {
		bent.Bend += 0.5
	}
	// The lowest ground is raised by a secret amount, or its colour would mark the hole.
	lowest := 0.02 + 0.12*float64(crc32.ChecksumIEEE([]byte(course.Scene.Cost))%100)/100
	field, shares := terrain.Field{Size: gridSize}, terrain.Corners(gridSize)
	for _, v := range shares {
		for _, u := range shares {
			field.Heights = append(field.Heights, float32(between(lowest, 0.995, bent.Height(course.Field.Height(u, v)))))
		}
	}
	return field
}

// on returns a place on a field, or beside it at the height of its edge.
func on(field *terrain.Field, at golf.Place) spot {
	height := field.Height(clamp(at.U, 0, 1), clamp(at.V, 0, 1))
	if math.IsNaN(height) {
		height = 0.5
	}
	return spot{at.U, at.V, height}
}

// ground is the true land at a place, and surface is whatever is seen there.
func (s *stage) ground(at golf.Place) spot  { return on(&s.land.Field, at) }
func (s *stage) surface(at golf.Place) spot { return on(&s.fog.Seen, at) }

// watch looks towards a spot, as nearly as keeps the frame full of land.
func (s *stage) watch(at spot, zoom float64) {
	s.goal.zoom = zoom * s.magnify
	s.goal.focus = spot{0.5, 0.5, 0.4}.towards(at, clamp(1.5*(1-0.92/s.goal.zoom), 0, 1))
}

func (s *stage) orbit(yaw, pitch float64) {
	s.goal.yaw, s.goal.pitch, s.turned = s.goal.yaw+yaw, clamp(s.goal.pitch+pitch, 20, 85), true
	s.now.yaw, s.now.pitch = s.now.yaw+yaw, clamp(s.now.pitch+pitch, 20, 85)
	s.changed()
}

// goHome turns back by the shorter way round.
func (s *stage) goHome() {
	s.now.yaw = s.home.Yaw + math.Remainder(s.now.yaw-s.home.Yaw, 360)
	s.goal.yaw, s.goal.pitch, s.magnify = s.home.Yaw, s.home.Pitch, 1
}

func (s *stage) reshape() {
	s.veil.Shape(s.fog.Seen.Heights, s.fog.Clear, float32(s.dawn))
	s.changed()
}

func (s *stage) changed() { s.version, s.rested = s.version+1, 0 }

func (s *stage) isAtRest() bool { return s.rested > 0.2 }

func (s *stage) advance(seconds float64) bool {
	if s.still {
		seconds = 10
	}
	wasAtRest := s.isAtRest()
	s.rested += seconds
	if s.fog.Advance(seconds) || s.dawn != s.wantedDawn {
		s.dawn = clamp(s.wantedDawn, s.dawn-2.5*seconds, s.dawn+0.55*seconds)
		s.reshape()
	}
	s.ease(seconds)
	return !wasAtRest || !s.isAtRest()
}

// ease moves the camera as on a critically damped spring, so that it both starts and stops gently.
func (s *stage) ease(seconds float64) {
	const stiffness = 4.2
	if s.now == s.goal {
		return
	}
	now, speed, goal := s.now.parts(), s.speed.parts(), s.goal.parts()
	fade, left := math.Exp(-stiffness*seconds), 0.0
	for i := range now {
		gap := *now[i] - *goal[i]
		pull := (*speed[i] + stiffness*gap) * seconds
		*now[i], *speed[i] = *goal[i]+(gap+pull)*fade, (*speed[i]-stiffness*pull)*fade
		left = max(left, (math.Abs(*now[i]-*goal[i])+math.Abs(*speed[i])/stiffness)/shotUnits[i])
	}
	if left < 6e-4 {
		s.now, s.speed = s.goal, shot{}
	}
	s.changed()
}

// compose puts the land behind all else, fitted to a frame.
func (s *stage) compose(c *canvas, frame rect) {
	if c.stage, s.goal.frame = s, frame; s.now.frame.w == 0 || s.size != c.size {
		s.now.frame, s.size = frame, c.size
		s.changed()
	}
	if s.now.zoom == 0 { // it swoops in
		if s.now = s.goal; !s.still {
			s.now.zoom, s.now.yaw, s.now.pitch = 0.8, s.now.yaw-25, s.now.pitch+14
		}
	}
	f := s.now.frame
	s.lens = camera.New(picture.Camera{Yaw: s.now.yaw, Pitch: s.now.pitch, Zoom: 1}, &s.level, 1, 1, camera.Margin{})
	// The scale does not follow the yaw, or the land would pump as it turns.
	s.lens.Scale, s.lens.Relief = s.now.zoom*min(f.w/1.28, max(f.h, min(0.8*f.w, 260))/(0.22+0.9*s.lens.Depth)), relief
	s.lens.Centre(s.now.focus.u, s.now.focus.v, s.now.focus.height, f.centre().X, f.centre().Y)
}

func (s *stage) project(at spot) xy {
	x, y, _ := s.lens.Project(at.u, at.v, at.height)
	return xy{X: x, Y: y}
}

// flattening is how much a circle on level ground is squashed on the screen.
func (s *stage) flattening() float64 { return math.Sin(s.now.pitch * math.Pi / 180) }

// pick returns the place that is seen at a point on the screen.
func (s *stage) pick(x, y float64) (golf.Place, bool) {
	u, v, ok := s.lens.Pick(&s.fog.Seen, x, y)
	return golf.Place{U: u, V: v}, ok
}

// Package picture describes what the landscape draws. The lab makes pictures, and the landscape,
// which may be another program, only draws them and reports what is done to it.
package picture

import (
	"math"

	"downhill/core/palette"
	"downhill/core/terrain"
)

// Picture has parts that change at different rates. A part is never altered, only replaced.
type Picture struct {
	Land *Land
	Tint *Tint
	Cast *Cast
	Rain *Rain
	Cue  *Cue
}

// Since leaves out the parts that are the same as in an older picture.
func (p Picture) Since(old Picture) Picture {
	return Picture{changed(p.Land, old.Land), changed(p.Tint, old.Tint), changed(p.Cast, old.Cast), changed(p.Rain, old.Rain), changed(p.Cue, old.Cue)}
}

func changed[T any](now, old *T) *T {
	if now == old {
		return nil
	}
	return now
}

// Land is the surface and its axes.
type Land struct {
	Field   terrain.Field
	Depth   float64 // the v side's length, where the u side's is 1
	IsCurve bool    // it has one parameter, and is drawn as a ribbon
	Axes    [3]Axis // u, v and height
	Home    Camera  // the usual point of view
	Theme   palette.Theme
}

// Axis is a labelled edge.
type Axis struct {
	Label string // the height's may have a second line
	Ticks []terrain.Tick
}

// Tint recolours the land: a square of opaque RGBA pixels, row by row from v = 0. Size 0 is none.
type Tint struct {
	Size   int
	Pixels []byte
}

// Cast is the balls and the flags.
type Cast struct {
	Balls []Ball
	Flags []Flag
}

// Ball is one run.
type Ball struct {
	Path          []float32 // u, v and height at every step
	Start         int       // which start it is from; racers share one
	Flag          int       // the one that it raises on arrival, or -1
	Colour, Trail palette.Colour
	Tag           string // its number in a race
}

// Steps counts the steps in the ball's run.
func (b *Ball) Steps() int { return len(b.Path)/3 - 1 }

// Flag marks a minimum.
type Flag struct {
	U, V   float64
	Colour palette.Colour
	Label  string
}

// Rain is many balls, known only at some steps.
type Rain struct {
	Colours []palette.Colour // one for each drop
	Steps   []float32
	Places  []float32 // for each of Steps, the u of every drop, and then the v
}

// Between finds the two sets of places around a step, and the share of the way between them.
func (r *Rain) Between(step float64) (from, to []float32, share float32) {
	i, size := 0, 2*len(r.Colours)
	for i+2 < len(r.Steps) && float64(r.Steps[i+1]) < step {
		i++
	}
	share = min(max((float32(step)-r.Steps[i])/(r.Steps[i+1]-r.Steps[i]), 0), 1)
	return r.Places[i*size:][:size], r.Places[(i+1)*size:][:size], share
}

// Cue is what changes from moment to moment.
type Cue struct {
	Clock
	Camera   Camera
	IsEcho   bool // the landscape itself chose the camera, and may since have turned further
	Still    bool // the viewer prefers no motion
	Selected int  // a ball, or -1
	Strokes  []Stroke
	Caption  string
}

// Stroke is a line drawn at the selected ball, such as an arrow or the curvature lens.
type Stroke struct {
	Offsets []float32 // u and v from the ball, for each point
	Colour  palette.Colour
	Width   float64
	IsArrow bool
	Tag     string  // says what its colour says
	Side    float64 // of the tip, where the tag is: −1, 1, or 0 for ahead
}

// TagAt places the tag of a stroke that is drawn between two pixels.
func (s Stroke) TagAt(fromX, fromY, toX, toY, size float64) (x, y float64) {
	scale := size / max(math.Hypot(toX-fromX, toY-fromY), 1e-9)
	dx, dy := scale*(toX-fromX), scale*(toY-fromY)
	return toX + (1-math.Abs(s.Side))*dx - s.Side*dy, toY + (1-math.Abs(s.Side))*dy + s.Side*dx
}

// Camera is a point of view. Angles are in degrees.
type Camera struct {
	Yaw   float64 `json:"yaw"`
	Pitch float64 `json:"pitch"` // 90 is straight down
	Zoom  float64 `json:"zoom"`
	PanX  float64 `json:"panX,omitempty"` // in widths of the land
	PanY  float64 `json:"panY,omitempty"`
}

// The usual points of view.
var (
	Oblique = Camera{Yaw: -24, Pitch: 43, Zoom: 1}
	Side    = Camera{Yaw: -6, Pitch: 9, Zoom: 1}
	Above   = Camera{Pitch: 90, Zoom: 1}
)

// Event is something done to the landscape.
type Event struct {
	Kind   string // one of the constants below
	Start  int
	U, V   float64
	Camera Camera
}

// The kinds of Event.
const (
	Drop   = "drop"   // a new ball at U, V
	Select = "select" // a click on Start
	Drag   = "drag"   // Start is moved to U, V
	Look   = "look"   // Camera
	Toggle = "toggle" // play or pause
)

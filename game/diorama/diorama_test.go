package diorama

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/picture"
	"downhill/core/terrain"
	"downhill/game/camera"
	"downhill/game/gesture"
)

func landOf(cost func(u, v float64) float64) *picture.Land {
	var costs []float64
	for _, v := range terrain.Corners(33) {
		for _, u := range terrain.Corners(33) {
			costs = append(costs, cost(u, v))
		}
	}
	field, _ := terrain.NewField(33, costs, true)
	return &picture.Land{Field: *field, Depth: 1}
}

// nearnessAt reports false if the triangle does not cover the pixel.
func nearnessAt(a, b, c Vertex, x, y float32) (float32, bool) {
	area := func(p, q Vertex) float32 { return (p.DstX-x)*(q.DstY-y) - (p.DstY-y)*(q.DstX-x) }
	wa, wb, wc := area(b, c), area(c, a), area(a, b)
	return (wa*a.Custom0 + wb*b.Custom0 + wc*c.Custom0) / (wa + wb + wc), min(wa, wb, wc) > 0 || max(wa, wb, wc) < 0
}

func TestTheLastTrianglePaintedIsTheNearest(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	land := landOf(func(float64, float64) float64 { return random.Float64() })
	m, overlaps := newMesh(land), 0
	for range 60 {
		lens := camera.New(picture.Camera{Yaw: 360 * random.Float64(), Pitch: 5 + 85*random.Float64(), Zoom: 1}, land, 400, 400, camera.Margin{})
		m.project(&lens, 1, 0)
		for range 40 {
			x, y, last := 400*random.Float32(), 400*random.Float32(), float32(-9)
			for i := 0; i < len(m.indices); i += 3 {
				if near, covers := nearnessAt(m.vertices[m.indices[i]], m.vertices[m.indices[i+1]], m.vertices[m.indices[i+2]], x, y); covers {
					require.GreaterOrEqual(t, near, last-2e-3)
					last, overlaps = near, overlaps+1
				}
			}
		}
	}
	assert.Greater(t, overlaps, 3000)
}

func TestAnOvershootHopsAndOtherStepsRoll(t *testing.T) {
	field := &landOf(func(u, _ float64) float64 { return (u - 0.5) * (u - 0.5) }).Field
	ball := &picture.Ball{Path: []float32{0.1, 0.5, 0, 0.3, 0.5, 0, 0.8, 0.5, 0}}
	roll, hop := newFlight(field, place(field, ball, 0), place(field, ball, 1)), newFlight(field, place(field, ball, 1), place(field, ball, 2))
	for _, share := range []float64{0, 0.25, 0.5, 1} {
		u, v, height := roll.at(share)
		assert.InDelta(t, field.Height(u, v), height, 1e-12)
	}
	u, v, height := hop.at(0.5)
	assert.Greater(t, height, math.Max(hop.from[2], hop.to[2]))
	assert.Greater(t, height-field.Height(u, v), 0.3)
}

func TestRollingBallsAllocateNothing(t *testing.T) {
	cast := &picture.Cast{Flags: []picture.Flag{{U: 0.5, V: 0.5}}}
	for ball := range 10 {
		var path []float32
		for step := range 20 + 200*ball {
			sin, cos := math.Sincos(float64(ball + step))
			path = append(path, float32(0.5+sin/float64(3+step/9)), float32(0.5+cos/3), 0)
		}
		cast.Balls = append(cast.Balls, picture.Ball{Path: path})
	}
	v := &View{land: landOf(func(u, v float64) float64 { return math.Hypot(u-0.5, v-0.5) }), cast: cast, rain: &picture.Rain{},
		cue: &picture.Cue{}, unit: 1, size: image.Pt(800, 600), rig: camera.Rig{Now: picture.Oblique}}
	v.fitLens()
	most := 0
	play := func() {
		v.clock.Time, v.clock.Speed, v.clock.End = 0, 1, 8
		for v.clearTrails(); v.clock.Speed != 0; v.clock.Advance(0.02) {
			v.extendTrails()
			v.markActors()
			most = max(most, len(v.marks.vertices))
			v.marks.vertices, v.marks.indices = v.marks.vertices[:0], v.marks.indices[:0]
		}
	}
	v.clock.Dropped = []float64{0}
	assert.Zero(t, testing.AllocsPerRun(2, play))
	assert.Greater(t, most, 500)
}

func TestALateEchoDoesNotTurnTheViewBack(t *testing.T) {
	var heard []picture.Camera
	v, land := New(nil, func(e picture.Event) { heard = append(heard, e.Camera) }), landOf(math.Hypot)
	v.Resize(image.Pt(400, 300), 1)
	v.Show(picture.Picture{Land: land, Cue: &picture.Cue{Camera: picture.Oblique}})
	for _, key := range []string{"ArrowLeft", "m"} {
		v.Feed(gesture.Event{Kind: gesture.Key, Key: key})
	}
	v.Show(picture.Picture{Cue: &picture.Cue{Camera: heard[0], IsEcho: true}})
	assert.Equal(t, picture.Above, v.rig.Goal)
	v.Show(picture.Picture{Cue: &picture.Cue{Camera: picture.Oblique}})
	assert.Equal(t, picture.Oblique, v.rig.Goal, "the lab may still turn it")
	v.Show(picture.Picture{Land: land, Cue: &picture.Cue{Camera: heard[0], IsEcho: true}})
	assert.Equal(t, heard[0], v.rig.Goal, "a frame that is handed on takes its new lab's camera")
}

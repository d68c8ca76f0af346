package camera_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/picture"
	"downhill/core/terrain"
	"downhill/game/camera"
)

func hills() *picture.Land {
	var costs []float64
	for _, v := range terrain.Corners(65) {
		for _, u := range terrain.Corners(65) {
			costs = append(costs, math.Sin(9*u)*math.Cos(11*v))
		}
	}
	field, _ := terrain.NewField(65, costs, false)
	return &picture.Land{Field: *field, Depth: 0.8}
}

func TestAPickLandsUnderThePointerAndInFront(t *testing.T) {
	land, random := hills(), rand.New(rand.NewPCG(1, 2))
	exact, hidden := 0, 0
	for range 500 {
		view := picture.Camera{Yaw: 360 * random.Float64(), Pitch: 10 + 80*random.Float64(), Zoom: 1 + 3*random.Float64(), PanX: random.Float64() / 4}
		lens := camera.New(view, land, 800, 600, camera.Margin{Left: 30})
		u, v := 0.02+0.96*random.Float64(), 0.02+0.96*random.Float64()
		x, y, near := lens.Project(u, v, land.Field.Height(u, v))
		pickedU, pickedV, ok := lens.Pick(&land.Field, x, y)
		if !ok {
			continue // a cut side is in the way
		}
		pickedX, pickedY, pickedNear := lens.Project(pickedU, pickedV, land.Field.Height(pickedU, pickedV))
		require.InDelta(t, 0, math.Hypot(pickedX-x, pickedY-y), 1e-6)
		if math.Hypot(pickedU-u, pickedV-v) < 1e-9 {
			exact++
		} else if pickedNear > near {
			hidden++
		}
	}
	assert.Greater(t, exact, 330)
	assert.Greater(t, hidden, 20)
}

func TestFromAboveTheLandIsATrueMap(t *testing.T) {
	lens := camera.New(picture.Above, hills(), 1000, 400, camera.Margin{})
	for _, height := range []float64{0, 1} {
		x, y, _ := lens.Project(1, 1, height)
		assert.InDelta(t, 750, x, 1e-9)
		assert.InDelta(t, 0, y, 1e-9)
	}
}

func TestTheRigTurnsSmoothlyTheShortWayRound(t *testing.T) {
	rig := camera.Rig{Now: picture.Camera{Yaw: 170, Pitch: 40, Zoom: 1}}
	rig.Aim(picture.Camera{Yaw: -170, Pitch: 120, Zoom: 1})
	frames := 0
	for last := rig.Now; rig.Ease(1.0 / 60); last, frames = rig.Now, frames+1 {
		require.Less(t, math.Abs(rig.Now.Yaw-last.Yaw), 3.0)
	}
	assert.Equal(t, picture.Camera{Yaw: -170, Pitch: 90, Zoom: 1}, rig.Now)
	assert.InDelta(t, 55, frames, 25)
}

package camera

import (
	"math"

	"downhill/core/picture"
)

// Rig moves a camera: at once under the hand, and smoothly otherwise.
type Rig struct {
	Now, Goal picture.Camera
}

// Aim sets the goal, to be reached by the shorter way round.
func (r *Rig) Aim(goal picture.Camera) {
	goal.Yaw, goal.Pitch = math.Remainder(goal.Yaw, 360), min(max(goal.Pitch, LeastPitch), 90)
	goal.Zoom = min(max(goal.Zoom, 1), MostZoom)
	reach := 0.7 * (1 - 1/goal.Zoom) // so that zooming out centres the land again
	goal.PanX, goal.PanY = min(max(goal.PanX, -reach), reach), min(max(goal.PanY, -reach), reach)
	r.Now.Yaw = goal.Yaw + math.Remainder(r.Now.Yaw-goal.Yaw, 360)
	r.Goal = goal
}

// Jump goes to the goal at once.
func (r *Rig) Jump() { r.Now = r.Goal }

// Orbit turns the goal by some degrees.
func (r *Rig) Orbit(yaw, pitch float64) {
	goal := r.Goal
	goal.Yaw, goal.Pitch = goal.Yaw+yaw, goal.Pitch+pitch
	r.Aim(goal)
}

// Zoom magnifies the goal, keeping still the point that is x and y widths of land from the centre.
func (r *Rig) Zoom(factor, x, y float64) {
	goal := r.Goal
	goal.Zoom = min(max(goal.Zoom*factor, 1), MostZoom)
	shift := 1 - r.Goal.Zoom/goal.Zoom
	goal.PanX, goal.PanY = goal.PanX+x*shift, goal.PanY+y*shift
	r.Aim(goal)
}

// Ease lets time pass, and reports whether the camera moved.
func (r *Rig) Ease(seconds float64) bool {
	if r.Now == r.Goal {
		return false
	}
	share, left := 1-math.Exp(-7*seconds), 0.0
	for _, part := range [...]struct {
		now        *float64
		goal, unit float64
	}{
		{&r.Now.Yaw, r.Goal.Yaw, 90}, {&r.Now.Pitch, r.Goal.Pitch, 90}, {&r.Now.Zoom, r.Goal.Zoom, r.Goal.Zoom},
		{&r.Now.PanX, r.Goal.PanX, 1}, {&r.Now.PanY, r.Goal.PanY, 1},
	} {
		*part.now += share * (part.goal - *part.now)
		left = max(left, math.Abs(part.goal-*part.now)/part.unit)
	}
	if left < 1e-3 {
		r.Jump()
	}
	return true
}

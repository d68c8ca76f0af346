package scene

import (
	"math"
	"slices"

	"downhill/core/numeric"
	"downhill/core/words"
)

// Selection is the ball that arrows and numbers are shown for. Positions count from 0, and one past
// the end of its list stands for the last.
type Selection struct {
	Start  int `json:"start"`
	Method int `json:"method"`
}

// checkView refuses a camera, a slice or a selection from which nothing could be drawn.
func (s Scene) checkView() error {
	if c := s.Camera; c != nil && !(math.Abs(c.Yaw) <= 360 && 0 <= c.Pitch && c.Pitch <= 90 && 0 <= c.Zoom && c.Zoom <= 100 && math.Abs(c.PanX) <= 1 && math.Abs(c.PanY) <= 1) {
		return words.In("camera", words.Say("Its yaw must be from −360 to 360, its pitch from 0 to 90, its zoom from 0 to 100, and each pan from −1 to 1."))
	}
	if s.Selected != nil && min(s.Selected.Start, s.Selected.Method) < 0 {
		return words.In("selected", words.Say("It cannot be negative."))
	}
	if s.PausedAt != nil && *s.PausedAt < 0 {
		return words.In("pausedAt", words.Say("It cannot be negative."))
	}
	if p := s.Slice; p != nil && p.Params == nil && len(p.U) == len(p.V) {
		tooFar := func(x float64) bool { return !(math.Abs(x) < 1e300) }
		if !(math.Abs(numeric.Dot(p.U, p.U)-1)+math.Abs(numeric.Dot(p.V, p.V)-1)+math.Abs(numeric.Dot(p.U, p.V)) < 0.01) || slices.ContainsFunc(p.Origin, tooFar) {
			return words.In("slice", words.Say("Give it two params, or else a finite origin and directions u and v of length 1, at right angles."))
		}
	}
	return nil
}

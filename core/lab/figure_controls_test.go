package lab_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/control"
)

func TestAStillBallIsMovedAndRollsOnlyWhenPlayed(t *testing.T) {
	u := open(t, `{"surface": "bowl", "still": true, "starts": [{"x": 1, "y": 2}]}`)
	assert.Contains(t, u.text("verdicts"), "the cost is 5.")
	u.drop(1, 0.5)
	assert.Equal(t, []map[string]float64{{"x": 3, "y": 0}}, u.Scene().Starts)
	assert.Contains(t, u.text("verdicts"), "the cost is 9.")
	u.press("play")
	u.wait()
	assert.Contains(t, u.text("verdicts"), "Converged")
}

func TestPlayDoesNotSolveAnExerciseWithAStillBall(t *testing.T) {
	u := open(t, `{"surface": "bowl", "still": true, "starts": [{"x": 1, "y": 2}], "exercise": {"goal": "below", "cost": 1, "free": ["start"]}}`)
	require.Error(t, u.Do(control.Input{ID: "play"}))
	u.wait()
	assert.Equal(t, "Not solved yet. The cost is 5.", u.text("outcome"))
	u.drop(0.5, 0.6)
	assert.Equal(t, "Solved. The cost is 0.36.", u.text("outcome"))
}

func TestSlidersAppearOnlyWhenNamed(t *testing.T) {
	assert.Nil(t, open(t, `{"surface": "bowl", "starts": [{}]}`).Controls().Find("sliders"))
	u := open(t, `{"surface": "bowl", "starts": [{}], "controls": {"only": ["sliders"]}}`)
	u.do(control.Input{ID: "slider-1", Number: 0.30000000000000004})
	assert.Equal(t, []map[string]float64{{"x": 0, "y": 0.3}}, u.Scene().Starts)
}

func TestLockedPointsStay(t *testing.T) {
	for lock, changes := range map[string]bool{`"points"`: false, ``: true} {
		u := open(t, `{"data": {"example": "portland"}, "controls": {"lock": [`+lock+`]}}`)
		x, y := u.pixel("data", 0.3, 0.9)
		u.drag("data", x, y, x+5, y)
		assert.Equal(t, changes, u.Scene().Data.Table != nil)
	}
}

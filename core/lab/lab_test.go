package lab_test

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/control"
	"downhill/core/optimizer"
	"downhill/core/picture"
	"downhill/core/surface"
)

const bowl = `{"surface": "bowl", "starts": [{"x": 2, "y": -1}]}`

func TestBallsFindDifferentMinimaAndTakeTheirColours(t *testing.T) {
	u := open(t, `{}`)
	assert.Contains(t, u.Picture().Cue.Caption, "Click anywhere")
	u.enter("cost", "(x² − 4)²/8 + y² + x/4")
	u.drop(0.2, 0.7)
	u.drop(0.8, 0.3)
	assert.Nil(t, u.Controls().Find("minima"), "nothing is found before it arrives")
	u.wait()
	u.drop(0.1, 0.1)
	u.wait()

	assert.Equal(t, "Minima found A cost −0.5076 at x = −2.06, y = 0 B cost 0.4919 at x = 1.934, y = 0", u.text("minima"))
	cast := u.Picture().Cast
	require.Len(t, cast.Flags, 2)
	assert.Equal(t, "A  −0.508", cast.Flags[0].Label)
	assert.NotEqual(t, cast.Balls[0].Colour, cast.Balls[1].Colour)
	assert.Equal(t, cast.Balls[0].Colour, cast.Balls[2].Colour)
	assert.Equal(t, cast.Flags[cast.Balls[1].Flag].Colour, cast.Balls[1].Colour)
}

func TestAMistakeLeavesTheSceneAndOffersItsMend(t *testing.T) {
	u := open(t, bowl)
	before := u.Scene()
	require.Error(t, u.Do(control.Input{ID: "cost", Value: "x^2 + sine(y)"}))
	assert.Equal(t, before, u.Scene())
	field := u.control("cost")
	assert.Equal(t, "x^2 + sine(y)", field.Value)
	assert.Equal(t, []string{"x^2 + ", "sine", "(y)"}, []string{field.Mistake.Before, field.Mistake.At, field.Mistake.After})

	u.enter("cost", field.Mistake.Mended)
	assert.Nil(t, u.control("cost").Mistake)
	assert.Equal(t, "x2+sin(y)", u.text("reading"))
	assert.Len(t, u.Scene().Starts, 1, "the ball stays while the parameters are the same")
}

func TestPlaybackStepsThroughTheTruePath(t *testing.T) {
	u := open(t, bowl)
	u.press("step")
	u.press("rewind")
	u.press("forward")
	u.press("forward")
	u.press("back")
	assert.Contains(t, u.text("update"), "After 1 step the ball is at x = 1.6, y = −0.8, with cost 3.2.")
	assert.Contains(t, u.text("update"), "x←1.6−0.1·3.2=1.28 y←−0.8−0.1·(−1.6)=−0.64")
	assert.Contains(t, u.text("check"), "3.2 3.2 yes")

	u.do(control.Input{ID: "cursor", Number: 5})
	u.press("play")
	u.Advance(300 * time.Millisecond)
	u.press("play")
	assert.False(t, u.IsPlaying())
	assert.Equal(t, 7.0, picture.StepAt(u.Picture().Cue.Time), "a pause lands on a step")
}

func TestArrowsAddUpToTheStep(t *testing.T) {
	u := open(t, `{"surface": "himmelblau", "starts": [{"x": 1, "y": 4}], "methods": [{"optimizer": "momentum"}]}`)
	u.do(control.Input{ID: "cursor", Number: 3})
	arrows, path := u.Picture().Cue.Strokes, u.Picture().Cast.Balls[0].Path
	require.Len(t, arrows, 3)
	assert.Equal(t, "s next step m momentum −g minus the gradient drawn ×2", u.text("legend"))
	for axis := range 2 {
		assert.InDelta(t, 2*(path[12+axis]-path[9+axis]), arrows[0].Offsets[2+axis], 1e-5)
		assert.InDelta(t, arrows[0].Offsets[2+axis], arrows[1].Offsets[2+axis]+arrows[2].Offsets[2+axis], 1e-6)
	}
}

func TestDraggingAStartMovesItsWholePath(t *testing.T) {
	u := open(t, `{"surface": "himmelblau"}`)
	x, y := u.pixel("map", 0.9, 0.9)
	toX, toY := u.pixel("map", 0.1, 0.1)
	u.drag("map", x, y, toX, toY)
	require.Len(t, u.Scene().Starts, 1)
	assert.InDelta(t, -4, u.Scene().Starts[0]["x"], 1e-9)
	assert.Contains(t, u.Verdict().String(), "x = −3.78", "it is shown whole, without waiting")

	require.NoError(t, u.Report(picture.Event{Kind: picture.Drag, U: 0.9, V: 0.3}))
	assert.Contains(t, u.Verdict().String(), "x = 3.58")
}

func TestTheLimitOnTheSliderIsWhereDescentStopsConverging(t *testing.T) {
	for name, limit := range map[string]float64{"gd": 2, "momentum": 3.8, "nesterov": 3.8 / 2.8} {
		u := open(t, `{"surface": "ravine", "starts": [{"x": 2, "y": 1}], "methods": [{"optimizer": "`+name+`"}]}`)
		assert.InDelta(t, limit, math.Pow(10, u.control("rate").Limit.Number), 1e-9)
		u.enter("exact-rate", fmt.Sprint(0.98*limit))
		assert.Equal(t, "converged", u.control("verdict-0").Value, name)
		u.enter("exact-rate", fmt.Sprint(1.02*limit))
		assert.Equal(t, "diverged", u.control("verdict-0").Value, name)
		u.press("better-rate-0")
		u.wait()
		assert.Equal(t, "converged", u.control("verdict-0").Value, name)
	}
}

func TestTheDialSetsTheConditionNumber(t *testing.T) {
	u := open(t, `{"surface": "ravine", "starts": [{"x": 2, "y": 1}], "show": {"lens": true}}`)
	u.do(control.Input{ID: "dial", Number: 2})
	assert.Contains(t, u.text("legend"), "Curvatures 1 and 0.01: a bowl with condition number 100.")
	axes := u.Picture().Cue.Strokes
	assert.InDelta(t, 10, math.Abs(float64(axes[1].Offsets[0]/axes[0].Offsets[1])), 1e-4, "the lens is √κ times as long as it is wide")
}

func TestEveryOptimizerSuitsEverySurfaceAtItsUsualRate(t *testing.T) {
	for _, s := range surface.All {
		u := open(t, `{"surface": "`+s.Name+`", "steps": 300}`)
		u.press("drop")
		for _, o := range optimizer.Optimizers {
			u.enter("optimizer", o.Name)
			u.wait()
			if o.Name != "newton" { // which goes to any stationary point, wherever that is
				assert.NotContains(t, []string{"diverged", "undefined"}, u.control("verdict-0").Value, "%v on %v", o.Name, s.Name)
			}
		}
	}
}

func stepsIn(t *testing.T, text string) int {
	steps, err := strconv.Atoi(regexp.MustCompile(`(\d+) steps?`).FindStringSubmatch(text)[1])
	require.NoError(t, err)
	return steps
}

func TestARaceCanBeTuned(t *testing.T) {
	u := open(t, `{"surface": "ravine", "starts": [{"x": 2, "y": 1}], "methods": [{"learningRate": 0.2}, {"learningRate": 0.5}]}`)
	u.press("add-racer")
	u.wait()
	assert.Len(t, u.Picture().Cast.Balls, 3)
	assert.Contains(t, u.text("racers"), "Gradient descent, rate 0.2 2: Gradient descent, rate 0.5 3: Momentum")
	before := []int{stepsIn(t, u.text("verdict-0")), stepsIn(t, u.text("verdict-1")), stepsIn(t, u.text("verdict-2"))}
	assert.Greater(t, before[0], before[1])

	u.press("tune")
	u.wait()
	for i, steps := range before {
		assert.Less(t, stepsIn(t, u.text(fmt.Sprint("verdict-", i))), steps)
	}
	assert.InDelta(t, 2/(1+1.0/15), u.Scene().Methods[0].LearningRate, 0.2, "the best rate is 2/(λmax + λmin)")
}

func TestClickingASweepRunsThatVeryTrial(t *testing.T) {
	for _, id := range []string{"rate-sweep", "momentum-map"} {
		u := open(t, `{"surface": "bowl", "steps": 400, "starts": [{"x": 2, "y": -1}], "show": {"sweep": true}}`)
		x, y := u.pixel(id, 0.45, 0.52)
		u.point(id, control.Move, x, y)
		promised := regexp.MustCompile(`rate ([\d.]+)(, momentum 0.5)? converged after (\d+ steps)`).FindStringSubmatch(u.text(id))
		require.NotNil(t, promised, u.text(id))
		u.point(id, control.Press, x, y)
		u.wait()
		assert.Equal(t, promised[1], u.control("exact-rate").Value)
		assert.Contains(t, u.Verdict().String(), "Converged in "+promised[3])
	}
}

func TestTheLossCurveGivesExactValues(t *testing.T) {
	u := open(t, `{"surface": "bowl", "starts": [{"x": 2, "y": -1}], "methods": [{"learningRate": 0.25}], "show": {"log": true}}`)
	x, y := u.pixel("loss", 5/u.control("cursor").Most, 0.5)
	u.point("loss", control.Move, x, y)
	assert.Contains(t, u.text("loss"), "step 5 0.0048828125")
	assert.Contains(t, u.text("loss"), "0.0001 0.01 1")
}

func TestBasinsComeCoarseFirstAndFollowTheRate(t *testing.T) {
	u := open(t, `{"surface": "himmelblau", "steps": 150}`)
	require.NoError(t, u.Do(control.Input{ID: "basins", On: true}))
	var sizes []int
	for busy := true; busy; {
		busy = u.Work(0)
		if size := u.Picture().Tint.Size; len(sizes) == 0 || sizes[len(sizes)-1] != size {
			sizes = append(sizes, size)
		}
		if len(sizes) == 3 && u.Scene().Methods[0].LearningRate == 0 {
			require.NoError(t, u.Do(control.Input{ID: "exact-rate", Value: "0.004"}))
		}
	}
	assert.Equal(t, []int{0, 32, 96, 32, 96, 256, 512}, sizes, "the stale map is dropped unfinished")
	assert.Regexp(t, `A 2\d.\d% of starts; cost 0 at x = 3, y = 2 B`, u.text("minima"))

	u.press("borders")
	assert.Greater(t, u.Scene().Methods[0].LearningRate, 0.01)
}

func TestRainDrainsIntoTheValleys(t *testing.T) {
	u := open(t, `{"surface": "saddle"}`)
	u.press("rain")
	assert.True(t, u.IsPlaying())
	rain := u.Picture().Rain
	require.Len(t, rain.Colours, 5000)
	_, last, _ := rain.Between(1e9)
	colours := map[bool]any{}
	for drop, colour := range rain.Colours {
		v := float64(last[5000+drop])
		require.InDelta(t, 0.5, last[drop], 1e-3)
		require.InDelta(t, math.Sqrt2/4.4, math.Abs(v-0.5), 1e-3)
		require.Equal(t, rain.Places[5000+drop] > 0.5, v > 0.5)
		if colours[v > 0.5] == nil {
			colours[v > 0.5] = colour
		}
		require.Equal(t, colours[v > 0.5], colour)
	}
	assert.NotEqual(t, colours[true], colours[false])
}

func TestFiguresSayWhenTheyMislead(t *testing.T) {
	assert.Contains(t, open(t, `{"surface": "portland"}`).text("map"), "The axes have different scales")
	assert.NotContains(t, open(t, `{"surface": "camel"}`).text("map"), "different scales")
	camel := open(t, `{"surface": "camel"}`).box("map")
	assert.InDelta(t, 2.4/4, camel.Height/camel.Width, 1e-9)
	assert.Contains(t, open(t, `{"cost": "x^2 + y^2 + z^2"}`).text("legend"), "A slice of 3 parameters")
}

func TestACurveShowsItsTangent(t *testing.T) {
	u := open(t, `{"surface": "parabola", "starts": [{"θ": -2}]}`)
	u.press("rewind")
	assert.Contains(t, u.text("map"), "slope −4")
	assert.True(t, u.Picture().Land.IsCurve)
}

func TestTheMainPlaneHoldsAFlatPath(t *testing.T) {
	u := open(t, `{"cost": "x^2 + 4y^2 + 4z^2", "starts": [{"x": 4, "y": 2, "z": -3}]}`)
	u.press("main-plane")
	land, path := u.Picture().Land, u.Picture().Cast.Balls[0].Path
	for ; len(path) > 0; path = path[3:] {
		assert.InDelta(t, path[2], land.Field.Height(float64(path[0]), float64(path[1])), 0.01)
	}
}

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	u := open(t, bowl)
	for typed, rate := range map[string]float64{"0,25": 0.25, "1e-3": 0.001, "1/8": 0.125, "0,125": 0.125} {
		u.enter("exact-rate", typed)
		assert.Equal(t, rate, u.Scene().Methods[0].LearningRate)
	}
	for _, typed := range []string{"1,250", "", "fast", "-1", "1/0"} {
		assert.Error(t, u.Do(control.Input{ID: "exact-rate", Value: typed}), typed)
	}
}

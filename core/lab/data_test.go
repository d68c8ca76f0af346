package lab_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/control"
	"downhill/core/figure"
)

func openData(t *testing.T, table string) user {
	u := open(t, `{}`)
	u.press("from-data")
	u.enter("table", table)
	u.press("report")
	u.wait()
	return u
}

func (u user) load(text string) {
	u.Load("mine.csv", []byte(text))
	u.wait()
}

// figureAfter reads the number that follows some words.
func (u user) figureAfter(id, words string) float64 {
	match := regexp.MustCompile(words + ` (−?[\d.]+(e−?\d+)?)`).FindStringSubmatch(u.text(id))
	require.NotNil(u.t, match, u.text(id))
	value, err := strconv.ParseFloat(strings.TrimSuffix(strings.ReplaceAll(match[1], "−", "-"), "."), 64)
	require.NoError(u.t, err)
	return value
}

func TestScalingTurnsPortlandsRavineIntoABowl(t *testing.T) {
	u := openData(t, "portland")
	u.press("lens")
	assert.Greater(t, u.figureAfter("legend", "condition number"), 1e7)
	assert.InDelta(t, 8.41e-7, u.figureAfter("method", "stable below"), 1e-9)
	assert.Equal(t, "unfinished", u.control("verdict-0").Value)

	u.press("scale")
	u.wait()
	assert.InDelta(t, 1, u.figureAfter("legend", "condition number"), 1e-9)
	assert.NotContains(t, u.text("map"), "different scales")
	assert.Equal(t, "converged", u.control("verdict-0").Value)
	assert.Regexp(t, `θ₀ −42\.\d+ −42.78334 θ₁ 0.229\d+ 0.2296196 Cost 448.2\d+ 448.219`, u.text("parameters"))
	u.enter("query-0", "2000")
	assert.InDelta(t, 416.46, u.figureAfter("predicted", "price ="), 0.2)
}

func TestTheSixRowsGoAsInTheLecture(t *testing.T) {
	u := openData(t, "six-rows")
	assert.Equal(t, "diverged", u.control("verdict-0").Value)
	assert.Contains(t, u.text("parameters"), "w₁ −18.46221")
	assert.Contains(t, u.text("training-log"), "1 1 1 4.47746")
	u.press("step")
	u.press("rewind")
	assert.Contains(t, u.text("update"), "epoch 1, batch 1 of 6: row 1.")
	for _, result := range []string{"=0.8294", "=0.1636", "=0.2116"} {
		assert.Contains(t, u.text("update"), result)
	}
	assert.Contains(t, u.text("legend"), "A slice of 3 parameters")
}

func TestOwnFilesAreSummarisedOrRefusedWithTheCause(t *testing.T) {
	u := open(t, bowl)
	u.load("PK\x03\x04\x14\x00\x06\x00xl/workbook.xml")
	assert.Contains(t, u.text("upload"), "mine.csv was not loaded.")
	assert.Nil(t, u.Scene().Data)

	u.load("a;b\n1,250;2,500\n2,250;4,500\n3,250;6,500\n")
	assert.Contains(t, u.text("upload"), "1,250")
	u.press("decimal-comma")
	assert.Equal(t, []float64{1.25, 2.25, 3.25}, u.Scene().Data.Table.Columns[0].Values)

	u.load("Homes\n\ntown;größe;price\nA;1,5;2,5\nB;2,5;4,5\nC;?;3\nD;4;7,5\n")
	assert.Contains(t, u.text("summary"), "3 rows, and 1 dropped")
	assert.Contains(t, u.text("summary"), "town")
	assert.Contains(t, u.Verdict().String(), "θ₁ = 2")

	u.press("from-formula")
	assert.Equal(t, "bowl", u.Scene().Surface)
	u.press("from-data")
	assert.Equal(t, "mine.csv", u.Scene().Data.Name, "nothing is lost by looking at a formula")
}

func TestPointsCanBeAddedDraggedAndDeleted(t *testing.T) {
	u := openData(t, "portland")
	slope := func() string {
		return regexp.MustCompile(`θ₁ \S+ (\S+)`).FindStringSubmatch(u.text("parameters"))[1]
	}
	land := u.Picture().Land
	x, y := u.pixel("data", 0.2, 0.9)
	u.drag("data", x, y, x, y)
	assert.Equal(t, 5, u.Scene().Data.Table.Rows())
	withOutlier := slope()
	assert.NotEqual(t, "0.2296196", withOutlier)
	assert.Equal(t, land.Axes[1], u.Picture().Land.Axes[1], "the view holds still while the surface moves")

	u.drag("data", x, y, x+60, y+10)
	assert.Equal(t, 5, u.Scene().Data.Table.Rows())
	assert.NotEqual(t, withOutlier, slope())

	u.press("delete-points")
	u.point("data", control.Press, x+60, y+10)
	assert.Equal(t, "0.2296196", slope())
}

func TestTheLineAndThePointInParameterSpaceMoveEachOther(t *testing.T) {
	u := openData(t, "line")
	handle := func() (x, y float64) {
		for _, s := range shapes(u.control("data").Figure) {
			if s.Kind == figure.Polygon {
				x, y = float64(s.Points[0]+5), float64(s.Points[1]+5)
			}
		}
		return x, y
	}
	x, y := handle()
	u.drag("data", x, y, x, y-40)
	assert.Positive(t, u.Scene().Starts[0]["theta1"], "raising the right end tilts the line")
	_, moved := handle()
	assert.InDelta(t, y-40, moved, 1e-3)

	u.enter("start-1", "-1")
	_, moved = handle()
	assert.Greater(t, moved, y)
}

func TestStochasticViews(t *testing.T) {
	u := openData(t, "line")
	whole := u.Picture().Land
	u.enter("batch-size", "4")
	u.press("rewind")
	u.press("batch-surface")
	first := u.Picture().Land
	u.press("forward")
	assert.NotEqual(t, whole.Field.Heights, first.Field.Heights)
	assert.NotEqual(t, first.Field.Heights, u.Picture().Land.Field.Heights)
	assert.Contains(t, u.text("legend"), "batch 2 of 10")

	u.do(control.Input{ID: "arrows"})
	u.press("batch-slopes")
	strokes := u.Picture().Cue.Strokes
	require.Len(t, strokes, 11)
	var mean float32
	for _, s := range strokes[:10] {
		mean += s.Offsets[3] / 10
	}
	assert.InDelta(t, strokes[10].Offsets[3], mean, 1e-6, "the batches' gradients average to the whole one")

	u.press("batches")
	assert.Regexp(t, `batches of 1: .* batches of 4: .* batches of 40: `, u.text("comparison"))
	assert.Contains(t, u.text("comparison"), "0 100 200 300 400 ")
}

func TestHeldOutRowsStopTrainingEarly(t *testing.T) {
	u := open(t, `{"data": {"synthetic": {"rows": 14, "noise": 3, "seed": 2}, "model": "polynomial", "degree": 9, "scale": true,
		"validation": 0.3, "test": 0.2, "patience": 20}, "methods": [{"optimizer": "momentum"}], "starts": [{}], "show": {"report": true}}`)
	u.press("clear")
	u.press("drop")
	u.wait()
	assert.Contains(t, u.Verdict().String(), "Stopped early")
	assert.Contains(t, u.text("loss"), "Dashed: the validation rows")
	assert.Contains(t, u.text("parameters"), "Test loss")
}

func TestClassesGetABoundary(t *testing.T) {
	u := openData(t, "classes")
	assert.Contains(t, u.text("data"), "even odds")
	u.enter("query-0", "2")
	u.enter("query-1", "2")
	assert.Greater(t, u.figureAfter("predicted", "probability of"), 0.95)
	assert.NotNil(t, u.control("data").Figure.Raster)
}

func TestLongWorkShowsProgressAndCanBeCancelled(t *testing.T) {
	var file strings.Builder
	for row := range 200_000 {
		fmt.Fprintf(&file, "%v,%v,%v\n", row%977, row*7%1013, row%977-2*(row*7%1013)+row%5)
	}
	u := open(t, `{}`)
	u.Load("big.csv", []byte(file.String()))
	require.True(t, u.Work(0))
	require.NoError(t, u.Do(u.control("cancel-read").Nudged(0)))
	assert.False(t, u.Work(0))
	assert.Nil(t, u.Scene().Data)

	u.load(file.String())
	assert.Equal(t, "converged", u.control("verdict-0").Value)
	assert.InDelta(t, -2, u.figureAfter("verdicts", "θ₂ ="), 0.01)

	u.press("details")
	u.enter("steps", "20000")
	require.NoError(t, u.Do(control.Input{ID: "exact-rate", Value: "1e-6"}))
	require.True(t, u.Work(0))
	assert.Contains(t, u.text("verdicts"), "Training…")
	u.press("cancel-runs")
	assert.Empty(t, u.Scene().Starts)
}

func TestYesAndNoAreTakenForClasses(t *testing.T) {
	u := open(t, `{}`)
	u.load("hours,passed\n1,no\n2,no\n3,yes\n4,no\n5,yes\n6,yes")
	assert.Equal(t, "logistic", u.Scene().Data.Model)
}

func TestAStepIsCheckedOnItsOwnBatchAndInItsOwnUnits(t *testing.T) {
	u := open(t, `{"data": {"example": "portland", "scale": true, "batchSize": 4}, "starts": [{"theta0": 0, "theta1": 0}]}`)
	u.press("step")
	u.wait()
	u.press("rewind")
	step := regexp.MustCompile(`θ₀′←\S+?·\(?(−?[\d.]+)`).FindStringSubmatch(u.text("update"))
	require.NotNil(t, step, u.text("update"))
	slope, err := strconv.ParseFloat(strings.ReplaceAll(step[1], "−", "-"), 64)
	require.NoError(t, err)
	assert.InEpsilon(t, slope, u.figureAfter("check", `θ₀′ \S+ \S+ \S+ \S+`), 1e-3)
}

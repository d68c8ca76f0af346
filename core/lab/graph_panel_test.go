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
)

func openLecture(t *testing.T) user {
	u := openData(t, "six-rows")
	u.press("graph")
	u.press("graph-initialise")
	return u
}

func TestTheGraphReproducesTheLecture(t *testing.T) {
	u := openLecture(t)
	u.press("graph-partials")
	for _, want := range [][2]string{
		{"−0.017 w₁", "Epoch 1, batch 1 of 6"},
		{"4 x₁", "Row 1 "},
		{"−0.116 ŷ", "ŷ =w1x1+w2x2+b =−0.017·4+(−0.048·1)+0 =−0.116"},
		{"4.48 L", "L =(ŷ−y)2 =(−0.116−2)2 =4.477"},
		{"= x₁ = 4 ∂ŷ ∂w₁", "∂L∂ŷ =2(ŷ−y) =2(−0.116−2) =−4.232"},
		{"w₁ ∇ −16.9", "∂L∂w1 =∂L∂ŷ·∂ŷ∂w1 =(−4.232)·4 =−16.93"},
		{"0.829 w₁ was −0.017 4 x₁ 0.164 w₂ was −0.048 1 x₂ 0.212 b was 0", "b ←0−0.05·(−4.232) =0.2116"},
		{"0.829 w₁", "Epoch 1, batch 2 of 6"},
	} {
		u.do(control.Input{ID: "graph-figure", Phase: control.Resize, X: 700})
		assert.Contains(t, u.text("graph-figure"), want[0])
		assert.Contains(t, u.text("graph-working"), want[1])
		u.press("graph-next")
	}
}

func TestTheGraphAndTheCursorMoveEachOther(t *testing.T) {
	u := open(t, `{"surface": "himmelblau", "steps": 3, "show": {"graph": true}}`)
	assert.True(t, u.control("graph-next").Disabled)
	at := func(cursor float64, says string) {
		t.Helper()
		assert.Equal(t, cursor, u.control("cursor").Number)
		assert.Contains(t, u.text("graph-working"), says)
	}
	u.press("graph-initialise")
	assert.True(t, u.control("graph-back").Disabled)
	u.press("graph-forward")
	at(0, "Update the parameters")
	u.press("graph-next")
	at(1, "Step 2 · stage 1")
	u.press("graph-back")
	at(0, "Update the parameters")
	u.press("forward")
	at(1, "Step 2 · stage 6")
	u.press("graph-forward")
	u.press("graph-forward")
	at(3, "The run ends here")
	assert.True(t, u.control("graph-next").Disabled)
}

// The rule's last line for each parameter must give the value that the next step starts from.
func TestTheGraphShowsTheUpdateThatTheBallTakes(t *testing.T) {
	for _, optimizer := range []string{"gd", "nesterov", "adam"} {
		for _, spec := range []string{`"batchSize": 4, "l2": 0.5`, `"validation": 0.3, "l1": 0.1`} {
			u := open(t, fmt.Sprintf(`{"data": {"example": "six-rows", %v}, "methods": [{"optimizer": %q, "learningRate": 0.01}], "steps": 9, "show": {"graph": true}}`, spec, optimizer))
			u.press("graph-initialise")
			for range 4 {
				u.press("graph-forward")
				rows := u.control("graph-table").Cells[1:]
				require.Len(t, rows, 3)
				for i, row := range rows {
					after := u.figureAfter("graph-table", fmt.Sprintf(`%v \S+ \S+`, row[0]))
					assert.InEpsilon(t, after, workedValue(t, u.text("graph-working"), fmt.Sprint("θ", i)), 1e-3)
				}
			}
		}
	}
}

func TestALargeGraphIsSummedUp(t *testing.T) {
	var terms []string
	for i := range 30 {
		terms = append(terms, fmt.Sprintf("(p%v - 1)^2", i))
	}
	u := open(t, fmt.Sprintf(`{"cost": %q, "show": {"graph": true}}`, strings.Join(terms, " + ")))
	u.press("graph-initialise")
	u.press("graph-forward")
	assert.Contains(t, u.text("graph-figure"), "30 of them parameters")
	assert.Contains(t, u.text("graph-working"), "the first 16 of the 30 parameters")
}

func workedValue(t *testing.T, working, name string) float64 {
	match := regexp.MustCompile(name + ` ←\S+ =(\S+)`).FindStringSubmatch(working)
	require.NotNil(t, match, working)
	value, err := strconv.ParseFloat(strings.ReplaceAll(match[1], "−", "-"), 64)
	require.NoError(t, err)
	return value
}

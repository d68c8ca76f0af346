package mathtext_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/formula"
	"downhill/game/mathtext"
)

func parts(t *testing.T, text string) map[string]mathtext.Part {
	f, err := formula.Parse(text, formula.Vocabulary{Known: []string{"x", "theta1"}})
	require.NoError(t, err)
	byText := map[string]mathtext.Part{}
	for _, part := range mathtext.Set(f.Typeset()[0], 20).Parts {
		byText[part.Text] = part
	}
	return byText
}

func TestAFractionIsStackedAboutItsBar(t *testing.T) {
	p := parts(t, "(x + 1)/2")
	assert.Less(t, p["𝑥"].Y, p[""].Y)
	assert.Greater(t, p["2"].Y-14, p[""].Y)
	assert.InDelta(t, p[""].X+p[""].Width/2, p["2"].X+p["2"].Font.Width("2")/2, 0.01)
}

func TestScriptsAreSmallerAndOffTheLine(t *testing.T) {
	p := parts(t, "theta1^2")
	assert.Positive(t, p["1"].Y)
	assert.Negative(t, p["2"].Y)
	assert.Less(t, p["2"].Font.Size, p["𝜃"].Font.Size)
}

func TestBracketsAndRootsGrowWithTheirContent(t *testing.T) {
	assert.Zero(t, parts(t, "sin(x)")["("].Font.Taller)
	assert.Greater(t, parts(t, "sin(x/2)")["("].Font.Taller, 0.7)
	assert.Greater(t, parts(t, "sqrt(x/2)")["√"].Font.Taller, parts(t, "sqrt(x)")["√"].Font.Taller+0.7)
}

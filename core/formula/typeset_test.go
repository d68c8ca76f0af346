package formula_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/formula"
	"downhill/core/formula/formulatest"
)

// seen writes what a reader sees. Only a bar, a root or a raised position groups without brackets.
func seen(m formula.Math, gap string) string {
	var parts []string
	for _, child := range m.Children {
		parts = append(parts, seen(child, gap))
	}
	switch m.Tag {
	case "mfrac":
		return "{" + parts[0] + "}/{" + parts[1] + "}"
	case "msup":
		return parts[0] + "^{" + parts[1] + "}"
	case "msub":
		return parts[0] + "_{" + parts[1] + "}"
	case "msqrt":
		return "sqrt{" + parts[0] + "}"
	}
	if len(parts) == 3 && parts[0] == "|" {
		return "abs{" + parts[1] + "}"
	}
	return m.Text + strings.Join(parts, gap)
}

func TestTypesetReading(t *testing.T) {
	for text, want := range map[string]string{
		"1/2x": "{1}/{2}x", "1/2(x)": "{1}/{2}x", "1/(2x)": "{1}/{2x}", "a/b/c": "{a}/{bc}", "(x+1)/(y-1)": "{x+1}/{y−1}",
		"log(x)": "ln(x)", "log10(x)": "log_{10}(x)", "-x^2": "−x^{2}", "(-x)^2": "(−x)^{2}", "(x^2)^3": "(x^{2})^{3}",
		"2^3^2": "2^{3^{2}}", "x-(y-1)": "x−(y−1)", "x*-y": "x(−y)", "x - -y*2": "x−(−y·2)", "-(-x*y)": "−(−xy)",
		"2*3^x": "2·3^{x}", "(x/y)^2": "({x}/{y})^{2}", "2e-8^x": "(2×10^{−8})^{x}", "-rate*x": "−rate·x",
		"J(theta0) = pi*theta0": "J(θ_{0})=πθ_{0}", "pow(x) = x": "pow(x)=x",
	} {
		assert.Equal(t, want, seen(read(t, text).Typeset()[0], ""), text)
	}
}

func TestFilledInNumbersKeepTheirSignsApart(t *testing.T) {
	for text, want := range map[string]string{
		"a - a": "−2−(−2)", "b - a*b": "3−(−2·3)", "b*a": "3·(−2)", "a^2": "(−2)^{2}", "-a": "−(−2)", "-(a*b)": "−(−2·3)", "b/a": "{3}/{−2}",
	} {
		assert.Equal(t, want, seen(read(t, text).Statements[0].Value.Typeset(values{"a": -2, "b": 3}), ""), text)
	}
}

func TestWhatIsSeenHasTheValueOfWhatWasTyped(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	forms := []string{"? + ?", "? - ?", "?*?", "?/?", "?*?/?*?", "?/?/?", "-?", "-?*?", "?^2", "pow(?, 3)", "2^sin(?)", "abs(?)", "sqrt(abs(?))", "2e-7*?"}
	at := values{"x": -1.375, "y": 0.625, "rate": 2.125}
	for range 1000 {
		f := read(t, formulatest.Random(r, forms, 3, "x", "y", "rate"))
		want := valueAndSlopes(f, at)[0]
		for _, filled := range []values{nil, at} {
			text := seen(f.Statements[0].Value.Typeset(filled), " ")
			if got := valueAndSlopes(read(t, text), at)[0]; math.Abs(want) < 1e3 {
				require.InDelta(t, want, got, 1e-6, "%v is shown as %v", f, text)
			}
		}
	}
}

func TestMathMLKeepsTextAsText(t *testing.T) {
	assert.Equal(t, "<math><mrow><mi>&lt;b&gt;&amp;</mi><mo>&lt;</mo><mn>1</mn></mrow></math>", read(t, `"<b>&" < 1`).Typeset()[0].MathML())
}

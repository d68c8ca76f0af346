// Package formulatest makes formulas for tests.
package formulatest

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"downhill/core/formula"
	"downhill/core/graph"
)

// Each ? is an operand.
var (
	// Smooth forms have every derivative everywhere.
	Smooth = []string{
		"? + ?", "? - ?", "?*?", "-?", "?/(1 + ?^2)", "?^2", "?^3", "(2 + ?^2)^-2", "(1 + ?^2)^0.3", "(2 + sin(?))^cos(?)",
		"sin(?)", "cos(?)", "tan(tanh(?))", "exp(-?^2)", "ln(1 + ?^2)", "log2(2 + cos(?))", "log10(1 + ?^2)", "sqrt(1 + ?^2)",
		"asin(sin(?)/2)", "acos(cos(?)/2)", "atan(?)", "sinh(sin(?))", "cosh(cos(?))", "tanh(?)", "sigmoid(?)", "softplus(?)",
		"ln(sigmoid(?))", "ln(1 - sigmoid(?))", "1/(1 + exp(sin(?)))", "2?*(3?)",
	}
	// Wild forms have kinks, jumps, poles and ends to their domains.
	Wild = append([]string{
		"?/?", "?^?", "?*?/?*?", "? - ?*?", "-?*?", "?/?/?", "? - ? + ?", "?^-1", "pow(?, ?)", "(? < ?)", "(? >= ?)", "(? != ?)",
		"if(? < ?, ?, ?)", "if(?, ?, ?)", "min(?, ?)", "max(?, ?, ?)", "2e-7*?", "?*3e8",
	}, calls("abs sign floor ceil relu sqrt exp ln log2 log10 tan asin acos sinh cosh")...)
)

func calls(names string) []string {
	forms := strings.Fields(names)
	for i := range forms {
		forms[i] += "(?)"
	}
	return append(forms, Smooth...)
}

// Random nests the forms to the given depth, over the names and small numbers.
func Random(r *rand.Rand, forms []string, depth int, names ...string) string {
	if depth == 0 || depth < 3 && r.IntN(6) == 0 {
		if r.IntN(4) == 0 {
			return fmt.Sprint(float64(1+r.IntN(12)) / 4)
		}
		return names[r.IntN(len(names))]
	}
	parts := strings.Split(forms[r.IntN(len(forms))], "?")
	for i := 1; i < len(parts); i++ {
		parts[i] = "(" + Random(r, forms, depth-1, names...) + ")" + parts[i]
	}
	return strings.Join(parts, "")
}

// Build reads a formula over the given inputs, which it knows by their names.
func Build(text string, inputs ...*graph.Node) *graph.Node {
	scope, vocabulary := formula.Scope{}, formula.Vocabulary{}
	for _, input := range inputs {
		scope[input.Name], vocabulary.Known = input, append(vocabulary.Known, input.Name)
	}
	f, err := formula.Parse(text, vocabulary)
	if err != nil {
		panic(fmt.Errorf("%v: %w", text, err))
	}
	return f.Build(inputs[0].Graph(), scope)
}

// AtTheLimits lists formulas in x and y that are as deep, as long or as costly as is allowed.
func AtTheLimits() map[string]string {
	nested := func(open, closer string) string {
		return strings.Repeat(open, formula.MaxNesting) + "x" + strings.Repeat(closer, formula.MaxNesting)
	}
	filled := func(start, piece, end string) string {
		return start + strings.Repeat(piece, (formula.MaxLength-len([]rune(start+end)))/len([]rune(piece))) + end
	}
	var powers []string
	for i := range formula.MaxCalls {
		powers = append(powers, fmt.Sprintf("(x+%v)^y", i))
	}
	return map[string]string{
		"brackets": nested("(y+", ")"), "calls": nested("sin(", ")"), "bare calls": nested("sin ", ""), "signs": nested("-", ""),
		"tower": nested("y^", ""), "roots": nested("√", ""), "fractions": nested(`\frac{y}{`, "}"),
		"sum": filled("x", "+y", ""), "quotient": filled("x", "/y", ""), "words": filled("x", " "+strings.Repeat("xy", 50), ""),
		"list": "max(x" + strings.Repeat(",y", formula.MaxCalls) + ")", "lines": filled("a=x", "\n-y", ""), "sub-terms": filled("a=x", ";a=a*a+y", ""),
		"squares": filled("a=x", ";a=a^16", "+y"), "powers": strings.Join(powers, "+"),
	}
}

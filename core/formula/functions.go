package formula

import (
	"maps"
	"slices"
	"strings"

	"downhill/core/elementary"
	"downhill/core/graph"
)

type function struct {
	least, most int // arguments
	build       func(args []*graph.Node) *graph.Node
}

var functions = map[string]function{
	"sin": unary(elementary.Sin), "cos": unary(elementary.Cos), "tan": unary(elementary.Tan),
	"asin": unary(elementary.Asin), "acos": unary(elementary.Acos), "atan": unary(elementary.Atan),
	"sinh": unary(elementary.Sinh), "cosh": unary(elementary.Cosh), "tanh": unary(elementary.Tanh),
	"exp": unary(elementary.Exp), "ln": unary(elementary.Log),
	"log2": unary(elementary.Log2), "log10": unary(elementary.Log10),
	"sqrt": unary((*graph.Node).Sqrt), "abs": unary((*graph.Node).Abs), "sign": unary((*graph.Node).Sign),
	"floor": unary((*graph.Node).Floor),
	"ceil":  unary(func(x *graph.Node) *graph.Node { return x.Neg().Floor().Neg() }),
	"relu":  unary(elementary.Relu), "sigmoid": unary(elementary.Sigmoid), "softplus": unary(elementary.Softplus),
	"min": folded(elementary.Min), "max": folded(elementary.Max),
	"pow": {2, 2, func(args []*graph.Node) *graph.Node { return elementary.Pow(args[0], args[1]) }},
	"if":  {3, 3, func(args []*graph.Node) *graph.Node { return holds(args[0]).Select(args[1], args[2]) }},
}

var functionAliases = map[string]string{
	"log": "ln", "arcsin": "asin", "arccos": "acos", "arctan": "atan", "sgn": "sign", "logistic": "sigmoid",
	"fabs": "abs", "maximum": "max", "minimum": "min",
}

// absentFunctions are well known and not provided. They must not be read as products, like a·tanh.
var absentFunctions = strings.Fields("sec csc cot sech csch coth asinh acosh atanh erf elu gelu selu silu lg sum mod")

// Functions lists the functions' names.
func Functions() []string { return slices.Sorted(maps.Keys(functions)) }

func functionName(word string) (string, bool) {
	if name, ok := functionAliases[word]; ok {
		return name, true
	}
	_, ok := functions[word]
	return word, ok
}

func unary(f func(*graph.Node) *graph.Node) function {
	return function{1, 1, func(args []*graph.Node) *graph.Node { return f(args[0]) }}
}

func folded(f func(a, b *graph.Node) *graph.Node) function {
	return function{2, MaxLength, func(args []*graph.Node) *graph.Node {
		result := args[0]
		for _, arg := range args[1:] {
			result = f(result, arg)
		}
		return result
	}}
}

func (f function) usage(name string) string {
	return name + []string{1: "(x)", 2: "(a, b)", 3: "(x < 0, a, b)"}[f.least]
}

// holds turns a comparison's 1 or 0 back into a mask. Any other number but 0 counts as true.
func holds(condition *graph.Node) *graph.Node {
	if condition.Op == graph.Select && condition.Args[1].Is(1) && condition.Args[2].Is(0) {
		return condition.Args[0]
	}
	return condition.Equal(condition.Const(0)).Not()
}

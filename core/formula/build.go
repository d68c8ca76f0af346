package formula

import (
	"math"

	"downhill/core/elementary"
	"downhill/core/graph"
)

// Scope gives names their nodes.
type Scope map[string]*graph.Node

// Build adds the formula to g and returns its value. The scope must hold the free and remembered
// names, and each statement updates it.
func (f *Formula) Build(g *graph.Graph, scope Scope) *graph.Node {
	var value *graph.Node
	for _, s := range f.Statements {
		value = s.Value.Build(g, scope)
		if s.Name != "" {
			scope[s.Name] = value
		}
	}
	return value
}

// Build adds the expression to g.
func (e *Expr) Build(g *graph.Graph, scope Scope) *graph.Node {
	switch e.Kind {
	case Number:
		return g.Const(e.Value)
	case Name:
		return scope[e.Name]
	case Constant:
		if e.Name == "e" {
			return g.Const(math.E)
		}
		return g.Const(math.Pi)
	}
	args := make([]*graph.Node, len(e.Args))
	for i, arg := range e.Args {
		args[i] = arg.Build(g, scope)
	}
	switch e.Kind {
	case Power:
		return elementary.Pow(args[0], args[1])
	case Negation:
		return args[0].Neg()
	case Call:
		return functions[e.Name].build(args)
	}
	value := args[0]
	for i, operator := range e.Operators {
		value = operators[operator](value, args[i+1])
	}
	if e.Kind == Comparison {
		return value.Select(g.Const(1), g.Const(0))
	}
	return value
}

var operators = map[string]func(a, b *graph.Node) *graph.Node{
	"+": (*graph.Node).Add, "-": (*graph.Node).Sub, "*": (*graph.Node).Mul, "/": (*graph.Node).Div,
	"<": (*graph.Node).Less, "<=": (*graph.Node).LessEq, "==": (*graph.Node).Equal,
	">":  func(a, b *graph.Node) *graph.Node { return b.Less(a) },
	">=": func(a, b *graph.Node) *graph.Node { return b.LessEq(a) },
	"!=": func(a, b *graph.Node) *graph.Node { return a.Equal(b).Not() },
}

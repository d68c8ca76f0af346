package backprop

import (
	"downhill/core/elementary"
	"downhill/core/formula"
	"downhill/core/graph"
	"downhill/core/numeric"
)

// writer turns a derivative that package graph has built back into a formula, to be read.
type writer struct {
	calls     map[graph.Function]*formula.Expr // each with a blank first argument
	tanhSlope graph.Function

	own     *graph.Node // a call that goes by ownName
	ownName string
	room    int // operations left; below zero the formula is given up
}

func newWriter(ops *graph.Graph) *writer {
	x := ops.Input("x")
	w := &writer{calls: map[graph.Function]*formula.Expr{}, tanhSlope: graph.Gradient(elementary.Tanh(x), []*graph.Node{x})[0].Function}
	learn := func(e *formula.Expr) {
		if n := e.Build(ops, formula.Scope{"x": x}); n.Op == graph.Call {
			w.calls[n.Function] = e
		}
	}
	for _, name := range formula.Functions() {
		learn(call(name, named("x"), named("x"), named("x"))) // each takes as many as it needs
	}
	for power := -2.0; power <= 16; power++ {
		learn(&formula.Expr{Kind: formula.Power, Args: []*formula.Expr{named("x"), number(power)}})
	}
	return w
}

// short returns nil for a derivative that is too long, or that the formula language cannot say.
func (w *writer) short(derivative, of *graph.Node, name string) *formula.Expr {
	w.own, w.ownName, w.room = of, name, 24
	if e := w.write(derivative); w.room >= 0 {
		return e
	}
	return nil
}

func call(name string, args ...*formula.Expr) *formula.Expr {
	return &formula.Expr{Kind: formula.Call, Name: name, Args: args}
}

func negated(e *formula.Expr) *formula.Expr {
	return &formula.Expr{Kind: formula.Negation, Args: []*formula.Expr{e}}
}

func number(value float64) *formula.Expr {
	if value < 0 {
		return negated(number(-value))
	}
	return &formula.Expr{Kind: formula.Number, Value: value}
}

// joined needs no brackets round a sum in a sum, or a product in a product.
func joined(kind formula.Kind, a *formula.Expr, operator string, b *formula.Expr) *formula.Expr {
	e := &formula.Expr{Kind: kind, Args: []*formula.Expr{a}}
	if a.Kind == kind {
		e.Args, e.Operators = a.Args, a.Operators
	}
	e.Operators = append(e.Operators, operator)
	if b.Kind == kind && (operator == "+" || operator == "*") {
		e.Args, e.Operators = append(e.Args, b.Args...), append(e.Operators, b.Operators...)
	} else {
		e.Args = append(e.Args, b)
	}
	return e
}

func (w *writer) write(n *graph.Node) *formula.Expr {
	if w.room--; w.room < 0 {
		return number(0)
	}
	a, b := n.Args[0], n.Args[1]
	switch n.Op {
	case graph.Const:
		return number(n.Value)
	case graph.Input:
		return named(n.Name)
	case graph.Neg:
		return negated(w.write(a))
	case graph.Abs:
		return call("abs", w.write(a))
	case graph.Sqrt:
		return call("sqrt", w.write(a))
	case graph.Add:
		if b.Op == graph.Const && b.Value < 0 {
			return joined(formula.Sum, w.write(a), "-", number(-b.Value))
		}
		return joined(formula.Sum, w.write(a), "+", w.write(b))
	case graph.Sub:
		return joined(formula.Sum, w.write(a), "-", w.write(b))
	case graph.Mul:
		if b.Op == graph.Const || b.Op == graph.Input {
			a, b = b, a
		}
		if a.Op == graph.Input && b.Op == graph.Mul && b.Args[1].Op == graph.Const { // 2xy, and not x·2y
			a, b = b, a
		}
		return joined(formula.Product, w.write(a), "*", w.write(b))
	case graph.Div:
		return joined(formula.Product, w.write(a), "/", w.write(b))
	case graph.Less:
		return joined(formula.Comparison, w.write(a), "<", w.write(b))
	case graph.LessEq:
		return joined(formula.Comparison, w.write(a), "<=", w.write(b))
	case graph.Select:
		if b.Op == graph.Const && !numeric.IsFinite(b.Value) { // it only keeps a logarithm's slope to its domain
			return w.write(n.Args[2])
		}
		if a.Op == graph.Less && n == a.Args[1].Sign() {
			return call("sign", w.write(a.Args[1]))
		}
		return call("if", w.write(a), w.write(b), w.write(n.Args[2]))
	case graph.Call:
		switch known := w.calls[n.Function]; {
		case n == w.own:
			return named(w.ownName)
		case n.Function == w.tanhSlope:
			return w.write(n.Const(1).Sub(elementary.Pow(elementary.Tanh(a), n.Const(2))))
		case known != nil && b != nil:
			return call(known.Name, w.write(a), w.write(b))
		case known != nil && known.Kind == formula.Power:
			return &formula.Expr{Kind: formula.Power, Args: []*formula.Expr{w.write(a), known.Args[1]}}
		case known != nil:
			return call(known.Name, w.write(a))
		}
	}
	w.room = -1
	return number(0)
}

// Package backprop shows one step of descent as a computation graph: it takes a model and its loss,
// or a cost, apart into a few named nodes, works the step through in stages, and draws each.
//
// It differentiates nothing itself. Every slope is built by package graph and computed by the kernel.
package backprop

import (
	"cmp"
	"slices"
	"strconv"

	"downhill/core/descent"
	"downhill/core/fit"
	"downhill/core/formula"
)

// Role is what a node is for. It decides the node's colour and shape.
type Role uint8

// The roles.
const (
	Input Role = iota
	Parameter
	Model // the prediction, or a term on the way to it or to a cost
	Loss
)

// Limits on how far a formula is taken apart.
const (
	mostNamed  = 16 // statements; a longer formula is one node
	mostOpened = 6  // brackets, or terms of a sum
)

// Node is a value with a name. It is given, or else computed from the nodes that its edges come from.
type Node struct {
	Name  string
	Role  Role
	Edges []*Edge

	formula *formula.Formula // nil if it is given
	varies  bool             // with the parameters
	height  int              // the edges on the longest path from it to the result
	value   int              // where numbers has its value
	slope   int              // and the result's derivative by it
}

// Edge carries a value to a node that reads it.
type Edge struct {
	From, To *Node

	read    string        // what To's formula calls From
	rule    *formula.Expr // the derivative of To by From, if it is short enough to write
	partial int           // where numbers has that derivative
}

// Graph is the computation for one row of data, or of a cost. It is not safe for concurrent use.
type Graph struct {
	Nodes []*Node // each after those that it reads, so the result is last

	problem        *descent.Problem
	fit            *fit.Fit // nil for a cost
	params, inputs []*Node  // the target is the last input
	prediction     *Node
	numbers        numbers
	batches        *batches // nil for a cost
}

// OfCost takes apart a cost that was typed.
func OfCost(p *descent.Problem) *Graph {
	g, scope := &Graph{problem: p}, map[string]*Node{}
	g.params = g.give(p.Names, Parameter, scope)
	name := p.Formula.Statements[len(p.Formula.Statements)-1].Name
	g.define(g.opened(p.Formula, true), cmp.Or(name, "J"), Model, scope).Role = Loss
	g.settle()
	g.compile()
	return g
}

// OfFit takes apart a model and its loss.
func OfFit(f *fit.Fit) *Graph {
	g, scope := &Graph{problem: f.Problem, fit: f}, map[string]*Node{}
	g.params, g.inputs = g.give(f.Model.Params, Parameter, scope), g.give(f.Model.Inputs, Input, scope)
	g.prediction = g.define(g.opened(f.Model.Formula, false), "yhat", Model, scope)
	scope = map[string]*Node{"yhat": g.prediction}
	g.inputs = append(g.inputs, g.give([]string{"y"}, Input, scope)...)
	g.define(f.Loss, "L", Loss, scope)
	g.settle()
	g.compile()
	g.batches = newBatches(f)
	return g
}

func (g *Graph) result() *Node { return g.Nodes[len(g.Nodes)-1] }

func (g *Graph) has(name string) bool {
	return slices.ContainsFunc(g.Nodes, func(n *Node) bool { return n.Name == name })
}

// add puts primes after a name that is taken.
func (g *Graph) add(n *Node) *Node {
	for g.has(n.Name) {
		n.Name += "′"
	}
	g.Nodes = append(g.Nodes, n)
	return n
}

func (g *Graph) give(names []string, role Role, scope map[string]*Node) (nodes []*Node) {
	for _, name := range names {
		name = formula.Canonical(name)
		scope[name] = g.add(&Node{Name: name, Role: role, varies: role == Parameter})
		nodes = append(nodes, scope[name])
	}
	return nodes
}

// define adds a node for each statement, and returns the last, which takes the given name.
func (g *Graph) define(f *formula.Formula, name string, role Role, scope map[string]*Node) *Node {
	if len(f.Statements) > mostNamed {
		n := &Node{Name: name, Role: role, formula: f}
		for _, free := range f.Free {
			n.read(free, scope[free])
		}
		return g.add(n)
	}
	for i, s := range f.Statements {
		n := &Node{Name: s.Name, Role: role}
		if i == len(f.Statements)-1 {
			n.Name = name
		}
		value := rewritten(s.Value, func(e, _ *formula.Expr) *formula.Expr {
			if e.Kind != formula.Name {
				return e
			}
			from := scope[e.Name]
			if fixed := from.expr(); fixed != nil && fixed.Kind == formula.Number {
				return fixed
			}
			n.read(from.Name, from)
			return named(from.Name)
		})
		n.formula = &formula.Formula{Statements: []formula.Statement{{Value: value}}}
		scope[s.Name] = g.add(n)
	}
	return g.result()
}

func (n *Node) read(name string, from *Node) {
	if !slices.ContainsFunc(n.Edges, func(e *Edge) bool { return e.From == from }) {
		n.Edges, n.varies = append(n.Edges, &Edge{From: from, To: n, read: name}), n.varies || from.varies
	}
}

// expr is the node's formula, if that is a single line.
func (n *Node) expr() *formula.Expr {
	if n.formula == nil || len(n.formula.Statements) > 1 {
		return nil
	}
	return n.formula.Statements[0].Value
}

func named(name string) *formula.Expr { return &formula.Expr{Kind: formula.Name, Name: name} }

// rewritten copies an expression from the bottom up. Each part goes through change, with the part that it is in.
func rewritten(root *formula.Expr, change func(e, in *formula.Expr) *formula.Expr) *formula.Expr {
	var visit func(e, in *formula.Expr) *formula.Expr
	visit = func(e, in *formula.Expr) *formula.Expr {
		copied := *e
		copied.Args = make([]*formula.Expr, len(e.Args))
		for i, arg := range e.Args {
			copied.Args[i] = visit(arg, e)
		}
		return change(&copied, in)
	}
	return visit(root, &formula.Expr{})
}

// opened gives names to the sums that stand in brackets, or else perhaps to the terms of the
// outermost sum. A formula whose author has named its parts, or that has too many, stays as it is.
func (g *Graph) opened(f *formula.Formula, orTerms bool) *formula.Formula {
	head, last := f.Statements[:len(f.Statements)-1], f.Statements[len(f.Statements)-1]
	if slices.ContainsFunc(head, func(s formula.Statement) bool { return s.Value.Kind != formula.Number }) {
		return f
	}
	for _, terms := range []bool{false, orTerms} {
		var parts []formula.Statement
		number := 0
		value := rewritten(last.Value, func(e, in *formula.Expr) *formula.Expr {
			wanted := e.Kind == formula.Sum && in.Args != nil
			if terms {
				wanted = in == last.Value && in.Kind == formula.Sum && len(e.Args) > 0
			}
			if !wanted || len(parts) > mostOpened || count(e, formula.Name) == 0 {
				return e
			}
			for _, part := range parts {
				if part.Value.String() == e.String() {
					return named(part.Name)
				}
			}
			name := ""
			for name == "" || g.has(name) || f.Defines(name) {
				number++
				name = "u" + strconv.Itoa(number)
			}
			parts = append(parts, formula.Statement{Name: name, Value: e})
			return named(name)
		})
		if 0 < len(parts) && len(parts) <= mostOpened {
			return &formula.Formula{Statements: slices.Concat(head, parts, []formula.Statement{{Value: value}}), Free: f.Free}
		}
	}
	return f
}

// count counts the parts of some kinds in an expression.
func count(e *formula.Expr, kinds ...formula.Kind) (found int) {
	e.Walk(func(e *formula.Expr) {
		if slices.Contains(kinds, e.Kind) {
			found++
		}
	})
	return found
}

// settle drops the terms that the result does not read, and puts each node as low as it can go.
func (g *Graph) settle() {
	result, top := g.result(), 1
	isUnread := func(n *Node) bool { return n.height == 0 && n != result }
	for i := len(g.Nodes) - 1; i >= 0; i-- {
		if n := g.Nodes[i]; !isUnread(n) {
			for _, e := range n.Edges {
				e.From.height, top = max(e.From.height, n.height+1), max(top, n.height+1)
			}
		}
	}
	var kept []*Node
	for _, n := range g.Nodes {
		if isUnread(n) && n.formula == nil {
			n.height = top
		}
		if !isUnread(n) {
			kept = append(kept, n)
		}
	}
	g.Nodes = kept
}

// top is the greatest height.
func (g *Graph) top() (height int) {
	for _, n := range g.Nodes {
		height = max(height, n.height)
	}
	return height
}

// outOf lists the edges that leave a node.
func (g *Graph) outOf(from *Node) (edges []*Edge) {
	for _, n := range g.Nodes {
		for _, e := range n.Edges {
			if e.From == from {
				edges = append(edges, e)
			}
		}
	}
	return edges
}

// Package graph holds expressions as one shared graph of float64 operations, and differentiates them.
package graph

import (
	"math"
	"slices"
)

// Op is what a node does with its arguments.
type Op uint8

// Every Op but Call and Mean is exact or correctly rounded, so it gives the same bits on any machine.
// A mask is a float64 whose bits are all set (true) or all clear (false).
const (
	Const Op = iota
	Input
	Mean // over the rows of a batch
	Call // a Function, which Expand replaces with the other operations

	Add
	Sub
	Mul
	Div
	Neg
	Abs
	Sqrt
	Floor

	Less // gives a mask, as do the next two
	LessEq
	Equal
	Select  // Args[1] where the mask Args[0] holds, else Args[2]
	AtMost  // Args[1] if it is smaller, else Args[0], which may be NaN
	AtLeast // Args[1] if it is larger, else Args[0], which may be NaN

	And
	Or
	Xor
	SubBits    // subtracts as 64-bit integers
	ShiftLeft  // by Value bits
	ShiftRight // by Value bits, filling with zeros

	// An angle Args[0] of FarAngle or more is too large for floating-point reduction by quarter turns.
	// These two give its remainder and its count of quarter turns, and Args[1] for a smaller angle.
	FarRemainder
	FarQuarters
)

// FarAngle is the size from which FarRemainder and FarQuarters do their work.
const FarAngle = 1 << 29

// Function is an operation of one or two arguments that is defined in terms of simpler ones.
// Implementations must be comparable.
type Function interface {
	// Expand builds the function's value from the other operations. b is nil if there is one argument.
	Expand(a, b *Node) *Node
	// Slope builds the derivative of call by its argument number arg.
	Slope(call *Node, arg int) *Node
}

// Trait is a set of facts about a call, which let Gradient avoid zero times infinity.
type Trait uint8

// A Function that has any of these says so with a method Traits(call *Node) Trait.
const (
	NeverNegative Trait = 1 << iota
	SteepAtZero         // its slope is infinite where its first argument is 0
	Explosive           // it overflows on modest arguments
)

func (n *Node) has(trait Trait) bool {
	f, ok := n.Function.(interface{ Traits(*Node) Trait })
	return ok && f.Traits(n)&trait != 0
}

// Node is one operation. Nodes never change, and equal expressions are the same *Node.
type Node struct {
	Op       Op
	Args     [3]*Node
	Value    float64 // of a Const, or the distance of a shift
	Name     string  // of an Input
	Function Function
	PerRow   bool // whether it has a value for each data row

	id    int32 // larger than that of any argument
	graph *Graph
}

// Graph owns nodes. It is not safe for concurrent use.
type Graph struct {
	size      int32
	known     map[identity]*Node
	functions []Function
	spares    []*Node
}

// identity is plain memory without padding, which maps hash fastest.
type identity struct {
	op    int32
	args  [3]int32
	value uint64
}

// New returns an empty graph.
func New() *Graph { return &Graph{known: make(map[identity]*Node, 128)} }

// Input adds a value that is given at run time. Each call makes a distinct input.
func (g *Graph) Input(name string) *Node { return g.add(Node{Op: Input, Name: name}) }

// Spares returns inputs that no expression reads. They are the same on every call, so that code
// which needs placeholders does not make the graph grow.
func (g *Graph) Spares(count int) []*Node {
	for len(g.spares) < count {
		g.spares = append(g.spares, g.Input(""))
	}
	return g.spares[:count:count]
}

// Column adds an input that has a value for each data row. Only a Mean makes one number of it.
func (g *Graph) Column(name string) *Node { return g.add(Node{Op: Input, Name: name, PerRow: true}) }

// Const returns the node for a number.
func (g *Graph) Const(value float64) *Node { return g.intern(Node{Op: Const, Value: value}) }

// Bits returns the constant with the given bit pattern.
func (g *Graph) Bits(bits uint64) *Node { return g.Const(math.Float64frombits(bits)) }

func (g *Graph) add(n Node) *Node {
	g.size++
	n.id, n.graph = g.size, g
	return &n
}

func (g *Graph) intern(n Node) *Node {
	key := identity{op: int32(n.Op), value: math.Float64bits(n.Value)}
	n.PerRow = false
	for i, arg := range n.Operands() {
		key.args[i] = arg.id
		n.PerRow = n.PerRow || arg.PerRow && n.Op != Mean
	}
	if n.Op == Call {
		if !slices.Contains(g.functions, n.Function) {
			g.functions = append(g.functions, n.Function)
		}
		key.value = uint64(slices.Index(g.functions, n.Function))
	}
	node, ok := g.known[key]
	if !ok {
		node = g.add(n)
		g.known[key] = node
	}
	return node
}

// Graph returns the graph that n belongs to.
func (n *Node) Graph() *Graph { return n.graph }

// Operands returns the arguments that n has.
func (n *Node) Operands() []*Node {
	count := 0
	for count < len(n.Args) && n.Args[count] != nil {
		count++
	}
	return n.Args[:count]
}

// Is reports whether n is the given constant.
func (n *Node) Is(value float64) bool { return n.Op == Const && n.Value == value }

// Order lists everything that the outputs depend on, each node after its arguments.
// It does not recurse, because a long sum is a deep graph and WebAssembly's stack is small.
func Order(outputs ...*Node) []*Node { return OrderFrom(func(*Node) bool { return false }, outputs...) }

// OrderFrom is like Order, but lists nothing behind the nodes that are given.
func OrderFrom(given func(*Node) bool, outputs ...*Node) []*Node {
	if len(outputs) == 0 {
		return nil
	}
	seen := NewTable[*Node](outputs[0].graph)
	var order []*Node
	visit := func(nodes []*Node) {
		for _, n := range nodes {
			if seen.Get(n) == nil {
				seen.Set(n, n)
				order = append(order, n)
			}
		}
	}
	visit(outputs)
	for i := 0; i < len(order); i++ {
		if !given(order[i]) {
			visit(order[i].Operands())
		}
	}
	order = order[:0]
	for _, n := range seen {
		if n != nil {
			order = append(order, n)
		}
	}
	return order
}

// Table holds a value for each node that its graph had when the table was made.
type Table[T any] []T

// NewTable returns a table of zero values.
func NewTable[T any](g *Graph) Table[T] { return make(Table[T], g.size+1) }

// Get returns the value for n.
func (t Table[T]) Get(n *Node) T { return t[n.id] }

// Set stores the value for n.
func (t Table[T]) Set(n *Node, value T) { t[n.id] = value }

package kernel

import "downhill/core/graph"

// Operations that programs have and graphs do not. Those that reach memory name a column in arg.
const (
	move graph.Op = graph.FarQuarters + 1 + iota
	load
	store
	loadTick
	loadRow

	// Two operations in one instruction, each still rounded. They save the evaluator a store and a load.
	mulAdd // a*b + c
	mulSub // c - a*b
	mulMul // a*b * c
	addAdd // a+b + c
)

// instruction computes slot to from the slots in from.
type instruction struct {
	op   graph.Op
	to   int32
	from [3]int32
	arg  int32 // a column, or the distance of a shift
}

// pass goes over the rows of a batch, and leaves in each mean's slot the average of its term.
type pass struct {
	before  []instruction // what the rows need
	spread  []int32       // the slots that the rows read from outside
	code    []instruction
	average []mean
}

type mean struct{ to, term int32 }

// program is straight-line code over slots. The first slots hold the hoisted fixed values.
// It runs enter, then passes and step for each step, then settle and leave.
type program struct {
	*hoisted
	slots  int32
	enter  []instruction
	passes []pass
	step   []instruction
	settle []instruction
	leave  []instruction
}

// size estimates the work of one step, for one lane or row.
func (p *program) size() int {
	size := len(p.step) + len(p.settle)
	for _, pass := range p.passes {
		size += len(pass.before) + len(pass.code)
	}
	return size
}

func (in *instruction) operands() []int32 {
	switch in.op {
	case load, loadTick, loadRow:
		return nil
	case move, store, graph.Neg, graph.Abs, graph.Sqrt, graph.Floor, graph.ShiftLeft, graph.ShiftRight:
		return in.from[:1]
	case graph.Select, mulAdd, mulSub, mulMul, addAdd:
		return in.from[:]
	}
	return in.from[:2]
}

package kernel

import (
	"math"

	"downhill/core/graph"
)

// The integer locals of a module's function. The first is its parameter.
const (
	localFrame = iota
	localFixed
	localFirst
	localEnd
	localSteps
	localStep
	localRounds
	localRound
	localTick // offset into a tick column
	localState
	localPath
	localRows
	localEnds
	localRow
	localOffset  // into a column; one for each row in flight
	localColumns = localOffset + 2*rowGroups
)

var simdOps = [...]int{
	graph.Add: f64x2Add, graph.Sub: f64x2Sub, graph.Mul: f64x2Mul, graph.Div: f64x2Div,
	graph.Neg: f64x2Neg, graph.Abs: f64x2Abs, graph.Sqrt: f64x2Sqrt, graph.Floor: f64x2Floor,
	graph.Less: f64x2Lt, graph.LessEq: f64x2Le, graph.Equal: f64x2Eq,
	graph.AtMost: f64x2Pmin, graph.AtLeast: f64x2Pmax,
	graph.And: v128And, graph.Or: v128Or, graph.Xor: v128Xor, graph.SubBits: i64x2Sub,
	graph.ShiftLeft: i64x2Shl, graph.ShiftRight: i64x2ShrU,
}

var fusedOps = [...][2]int{mulAdd: {f64x2Mul, f64x2Add}, mulMul: {f64x2Mul, f64x2Mul}, addAdd: {f64x2Add, f64x2Add}}

// writer turns a program's instructions into SIMD code. A slot has a local for each group, which
// is a pair of lanes.
type writer struct {
	assembler
	*program
	groups int
	shared map[int32]bool // slots that every group reads from group 0
	// access pushes what a load or loadRow reads for a group, or does a store.
	access func(in *instruction, group int)
}

// newWriter keeps the addresses of the first few columns in locals of their own.
func newWriter(p *program, groups, keptColumns int) *writer {
	w := &writer{program: p, groups: groups}
	w.ints, w.vectors = localColumns+keptColumns-1, len(p.fixed)+(int(p.slots)-len(p.fixed)+1)*groups
	w.argument(argFixed, localFixed)
	w.argument(argFirst, localFirst)
	w.argument(argEnd, localEnd)
	w.argument(argSteps, localSteps)
	for i := range keptColumns {
		w.argument(argColumns+len(p.ticks)+i, localColumns+i)
	}
	return w
}

func (w *writer) word(arg int) {
	w.get(localFrame)
	w.memory(i32Load, 4*arg)
}

func (w *writer) argument(arg, local int) {
	w.word(arg)
	w.set(local)
}

// columnAt pushes the address that a local gives as an offset into a column.
func (w *writer) columnAt(column int32, offset int) {
	if local := localColumns + int(column); local <= w.ints {
		w.get(local)
	} else {
		w.word(argColumns + len(w.ticks) + int(column))
	}
	w.get(offset)
	w.op(i32Add)
}

// largestAngle is the local that tracks the size of angles in a group.
func (w *writer) largestAngle(group int) int { return w.ints + 1 + group }

// local is where a slot's value is kept for a group. A fixed value has one for all groups.
func (w *writer) local(slot int32, group int) int {
	if fixed := len(w.fixed); int(slot) >= fixed {
		return w.ints + 1 + fixed + (int(slot)-fixed+1)*w.groups + group
	}
	return w.ints + 1 + w.groups + int(slot)
}

func (w *writer) read(slot int32, group int) {
	if group > 0 && w.shared[slot] {
		group = 0
	}
	w.get(w.local(slot, group))
}

// fetch loads a fixed value from memory just before its use. That costs less than building a
// constant or tying up a register, and lets formulas that differ only in their numbers share a module.
func (w *writer) fetch(slot int32) {
	if int(slot) < len(w.fixed) {
		w.get(localFixed)
		w.memory(v128Load, 16*int(slot))
		w.set(w.local(slot, 0))
	}
}

// write emits code for the first few groups, two at a time. More side by side would run out of
// registers, and the processor overlaps one couple with the next by itself.
func (w *writer) write(code []instruction, groups int) {
	for first := 0; first < groups; first += 2 {
		for i := range code {
			w.writeOne(&code[i], first, min(first+2, groups))
		}
	}
}

func (w *writer) writeOne(in *instruction, firstGroup, endGroup int) {
	for _, slot := range in.operands() {
		w.fetch(slot)
	}
	for group := firstGroup; group < endGroup; group++ {
		w.compute(in, group)
		if in.op != store {
			w.set(w.local(in.to, group))
		}
	}
}

func (w *writer) compute(in *instruction, group int) {
	switch in.op {
	case load, loadRow, store:
		w.access(in, group)
	case loadTick:
		w.word(argColumns + int(in.arg))
		w.get(localTick)
		w.op(i32Add)
		w.memory(v128Load64Splat, 0)
	case move:
		w.read(in.from[0], group)
	case graph.Select:
		w.read(in.from[1], group)
		w.read(in.from[2], group)
		w.read(in.from[0], group)
		w.op(v128Bitselect)
	case mulSub:
		w.read(in.from[2], group)
		w.read(in.from[0], group)
		w.read(in.from[1], group)
		w.op(f64x2Mul, f64x2Sub)
	case mulAdd, mulMul, addAdd:
		w.read(in.from[0], group)
		w.read(in.from[1], group)
		w.op(fusedOps[in.op][0])
		w.read(in.from[2], group)
		w.op(fusedOps[in.op][1])
	case graph.FarRemainder:
		// Far angles are rare, so the module only notes them, and hands the work back if it met one.
		w.get(w.largestAngle(group))
		w.read(in.from[0], group)
		w.op(f64x2Abs, f64x2Pmax)
		w.set(w.largestAngle(group))
		w.read(in.from[1], group)
	case graph.FarQuarters:
		w.read(in.from[1], group)
	case graph.ShiftLeft, graph.ShiftRight:
		w.read(in.from[0], group)
		w.integer(int(in.arg))
		w.op(simdOps[in.op])
	default:
		for _, slot := range in.operands() {
			w.read(slot, group)
		}
		w.op(simdOps[in.op])
	}
}

// metFarAngle pushes the mask of the lanes in a group that did.
func (w *writer) metFarAngle(group int) {
	w.vector(math.Float64bits(graph.FarAngle), math.Float64bits(graph.FarAngle))
	w.get(w.largestAngle(group))
	w.op(f64x2Le)
}

// anyOf pushes whether any lane of any group has its mask set.
func (w *writer) anyOf(pushMask func(group int)) {
	for group := range w.groups {
		pushMask(group)
		if group > 0 {
			w.op(v128Or)
		}
	}
	w.op(v128AnyTrue)
}

package kernel

import "downhill/core/graph"

// blockLanes is how many lanes the evaluator takes at a time: enough to pay for decoding an
// instruction, and few enough that the slots stay in the first-level cache.
const blockLanes = 128

// evaluator is the portable back end. It runs each instruction over a block of lanes.
type evaluator struct {
	width  int
	memory []float64
	fixed  int32 // slots
	epoch  int   // of the fixed values in memory

	columns [][]float64 // load and store work from lane on
	lane    int
	ticks   [][]float64
	tick    int
	data    [][]float64 // loadRow reads the rows in picked, or else from row on
	picked  []int32
	row     int
}

func newEvaluator(slots int32, width int) *evaluator {
	width = (width + 3) / 4 * 4
	return &evaluator{width: width, memory: make([]float64, max(int(slots), 1)*width)}
}

func (e *evaluator) register(slot int32) []float64 { return e.memory[int(slot)*e.width:][:e.width] }

// loadFixed brings the fixed slots up to date.
func (e *evaluator) loadFixed(h *hoisted) {
	if e.epoch != h.epoch {
		e.epoch, e.fixed = h.epoch, int32(len(h.fixed))
		for slot := range h.fixed {
			fill(e.register(int32(slot)), h.values[2*slot])
		}
	}
}

// fill doubles what it has written, because in WebAssembly copying is many times quicker than a loop.
func fill(lanes []float64, value float64) {
	const byLoop = 16
	for i := range lanes[:min(len(lanes), byLoop)] {
		lanes[i] = value
	}
	for filled := byLoop; filled < len(lanes); filled *= 2 {
		copy(lanes[filled:], lanes[:filled])
	}
}

// run executes code on the first n lanes.
func (e *evaluator) run(code []instruction, n int) {
	memory, width, quads := e.memory, e.width, view[quad](e.memory, len(e.memory)/4)
	lanes := func(slot int32) []float64 { return memory[int(slot)*width:][:n] }
	fours := func(slot int32) []quad { return quads[int(slot)*(width>>2):][:(n+3)>>2] }
	for i := range code {
		switch in := &code[i]; in.op {
		case graph.Add, graph.Sub, graph.Mul, mulAdd, mulSub, mulMul, addAdd:
			k, other := in.from[1], in.from[2]
			if in.op == addAdd {
				k, other = other, k
			}
			if k < e.fixed && in.op != graph.Sub && in.op != mulMul {
				runWithFixed(in.op, fours(in.to), fours(in.from[0]), fours(other), memory[int(k)*width])
			} else {
				runOnQuads(in.op, fours(in.to), fours(in.from[0]), fours(in.from[1]), fours(in.from[2]))
			}
		case graph.Div, graph.Neg, graph.Abs, graph.Sqrt, graph.Floor, graph.AtMost, graph.AtLeast:
			runOnFloats(in.op, lanes(in.to), lanes(in.from[0]), lanes(in.from[1]))
		case graph.FarRemainder, graph.FarQuarters:
			reduceFar(in.op, lanes(in.to), lanes(in.from[0]), lanes(in.from[1]))
		case move:
			copy(lanes(in.to), lanes(in.from[0]))
		case load:
			copy(lanes(in.to), e.columns[in.arg][e.lane:])
		case store:
			copy(e.columns[in.arg][e.lane:], lanes(in.from[0]))
		case loadTick:
			fill(lanes(in.to), e.ticks[in.arg][e.tick])
		case loadRow:
			e.loadRows(lanes(in.to), e.data[in.arg])
		default:
			runOnBits(in, view[uint64](lanes(in.to), n), lanes(in.from[0]), lanes(in.from[1]), lanes(in.from[2]))
		}
	}
}

func (e *evaluator) loadRows(to, column []float64) {
	if e.picked == nil {
		copy(to, column[e.row:])
		return
	}
	for i, row := range e.picked[e.row:][:len(to)] {
		to[i] = column[row]
	}
}

// runPass averages over the rows from first to end. Like the two lanes of a SIMD register, it sums
// every other row, and adds the two sums last.
func (e *evaluator) runPass(p *pass, first, end int, sums [][2]float64) {
	e.run(p.before, 1)
	for _, slot := range p.spread {
		if slot >= e.fixed { // the fixed slots are full already
			lanes := e.register(slot)
			fill(lanes[:min(len(lanes), end-first)], lanes[0])
		}
	}
	clear(sums)
	for e.row = first; e.row < end; e.row += e.width {
		n := min(e.width, end-e.row)
		e.lane = e.row
		e.run(p.code, n)
		for i, m := range p.average {
			even, odd, terms := sums[i][0], sums[i][1], e.register(m.term)[:n]
			for ; len(terms) > 1; terms = terms[2:] {
				even, odd = even+terms[0], odd+terms[1]
			}
			if len(terms) == 1 {
				even += terms[0]
			}
			sums[i] = [2]float64{even, odd}
		}
	}
	for i, m := range p.average {
		e.register(m.to)[0] = (sums[i][0] + sums[i][1]) / float64(end-first)
	}
}

package kernel

import (
	"math"
	"unsafe"

	"downhill/core/graph"
)

// blockLanes is how many lanes the evaluator takes at a time: enough to pay for decoding an
// instruction, and few enough that the slots stay in the first-level cache.
const blockLanes = 128

// evaluator is the portable back end. It runs each instruction over a block of lanes.
type evaluator struct {
	width  int
	memory []float64
	epoch  int // of the fixed values in memory

	columns [][]float64 // load and store work from lane on
	lane    int
	ticks   [][]float64
	tick    int
	data    [][]float64 // loadRow reads the rows in picked, or else from row on
	picked  []int32
	row     int
}

func newEvaluator(slots int32, width int) *evaluator {
	return &evaluator{width: width, memory: make([]float64, max(int(slots), 1)*width)}
}

func (e *evaluator) register(slot int32) []float64 { return e.memory[int(slot)*e.width:][:e.width] }

// loadFixed brings the fixed slots up to date.
func (e *evaluator) loadFixed(h *hoisted) {
	if e.epoch != h.epoch {
		e.epoch = h.epoch
		for slot := range h.fixed {
			fill(e.register(int32(slot)), h.values[2*slot])
		}
	}
}

func fill(lanes []float64, value float64) {
	for i := range lanes {
		lanes[i] = value
	}
}

func bitsOf(lanes []float64) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(lanes))), len(lanes))
}

func mask(holds bool) uint64 {
	if holds {
		return math.MaxUint64
	}
	return 0
}

// run executes code on the first n lanes.
func (e *evaluator) run(code []instruction, n int) {
	memory, width := e.memory, e.width
	for i := range code {
		in := &code[i]
		to, a, b := memory[int(in.to)*width:][:n], memory[int(in.from[0])*width:][:n], memory[int(in.from[1])*width:][:n]
		switch in.op {
		case graph.Add:
			for i := range to {
				to[i] = a[i] + b[i]
			}
		case graph.Sub:
			for i := range to {
				to[i] = a[i] - b[i]
			}
		case graph.Mul:
			for i := range to {
				to[i] = a[i] * b[i]
			}
		case graph.Div:
			for i := range to {
				to[i] = a[i] / b[i]
			}
		case graph.Neg:
			for i := range to {
				to[i] = -a[i]
			}
		case graph.Abs:
			for i := range to {
				to[i] = math.Abs(a[i])
			}
		case graph.Sqrt:
			for i := range to {
				to[i] = math.Sqrt(a[i])
			}
		case graph.Floor:
			for i := range to {
				to[i] = math.Floor(a[i])
			}
		case graph.AtMost:
			for i, x := range a {
				if b[i] < x {
					x = b[i]
				}
				to[i] = x
			}
		case graph.AtLeast:
			for i, x := range a {
				if x < b[i] {
					x = b[i]
				}
				to[i] = x
			}
		case graph.FarRemainder, graph.FarQuarters:
			reduceFar(in.op, to, a, b)
		case move:
			copy(to, a)
		case load:
			copy(to, e.columns[in.arg][e.lane:])
		case store:
			copy(e.columns[in.arg][e.lane:], a)
		case loadTick:
			fill(to, e.ticks[in.arg][e.tick])
		case loadRow:
			e.loadRows(to, e.data[in.arg])
		default:
			runOnBits(in, bitsOf(to), a, b, memory[int(in.from[2])*width:][:n])
		}
	}
}

func runOnBits(in *instruction, to []uint64, x, y, z []float64) {
	x, y = x[:len(to)], y[:len(to)]
	a, b, c := bitsOf(x)[:len(to)], bitsOf(y)[:len(to)], bitsOf(z)[:len(to)]
	shift := uint(in.arg) & 63
	switch in.op {
	case graph.Less:
		for i := range to {
			to[i] = mask(x[i] < y[i])
		}
	case graph.LessEq:
		for i := range to {
			to[i] = mask(x[i] <= y[i])
		}
	case graph.Equal:
		for i := range to {
			to[i] = mask(x[i] == y[i])
		}
	case graph.Select:
		for i := range to {
			to[i] = a[i]&(b[i]^c[i]) ^ c[i]
		}
	case graph.And:
		for i := range to {
			to[i] = a[i] & b[i]
		}
	case graph.Or:
		for i := range to {
			to[i] = a[i] | b[i]
		}
	case graph.Xor:
		for i := range to {
			to[i] = a[i] ^ b[i]
		}
	case graph.SubBits:
		for i := range to {
			to[i] = a[i] - b[i]
		}
	case graph.ShiftLeft:
		for i := range to {
			to[i] = a[i] << shift
		}
	case graph.ShiftRight:
		for i := range to {
			to[i] = a[i] >> shift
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
		lanes := e.register(slot)
		fill(lanes[:min(len(lanes), end-first)], lanes[0])
	}
	clear(sums)
	for e.row = first; e.row < end; e.row += e.width {
		n := min(e.width, end-e.row)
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

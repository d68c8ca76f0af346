package kernel

import (
	"unsafe"
)

// Host compiles WebAssembly modules that share this program's memory. A module imports it as
// go.mem, and exports run, which takes the address of a frame of arguments and returns an integer.
type Host interface {
	// Compile returns nil if the module is refused.
	Compile(module []byte) Compiled
}

// Compiled is a module that a Host has compiled.
type Compiled interface{ Run(frame *uint32) int }

var (
	host      Host
	leastWork int
)

// UseHost sends a program to h once it has been asked for the given number of operations, before
// which compiling would not pay. With nil, the portable evaluator does everything.
func UseHost(h Host, after int) { host, leastWork = h, after }

const (
	loneLanePenalty = 8       // the evaluator spends this much longer on an operation for one lane
	moduleCallWork  = 1 << 20 // operations
	widestBlock     = 12      // lanes; a whole number of blocks of any width
)

// groups says how many pairs of lanes to keep in flight. A short loop needs many to hide the
// processor's latency; a long one has enough to do, and would only take longer to compile.
func (p *program) groups() int {
	switch size := p.size(); {
	case size < 100 && len(p.step) > 0:
		return widestBlock / 2
	case size < 1000:
		return 2
	}
	return 1
}

// The words of a frame. The addresses of the tick columns follow, then those of the other columns.
const (
	argFixed = iota
	argFirst
	argEnd
	argSteps
	argRounds
	argRoundsDone
	argState
	argPath
	argRows
	argEnds
	argColumns
)

// module is a program's WebAssembly form, compiled when it has earned it.
type module struct {
	work     int
	refused  bool
	compiled Compiled
	words    []uint32
	held     []unsafe.Pointer
}

func (m *module) ready(work int, write func() []byte) bool {
	if host != nil && m.compiled == nil && m.earns(work, leastWork) {
		m.compiled = host.Compile(write())
		m.refused = m.compiled == nil
	}
	return m.compiled != nil
}

// earns adds to the work asked for, and reports whether it is now enough to compile.
func (m *module) earns(work, least int) bool {
	if m.refused {
		return false
	}
	m.work += work
	return m.work >= least
}

// frame starts the arguments of a call.
func (m *module) frame(fixed []float64, ticks, columns [][]float64) []uint32 {
	clear(m.held)
	m.held = m.held[:0]
	m.words = append(m.words[:0], make([]uint32, argColumns)...)
	m.words[argFixed] = address(m, fixed)
	for _, list := range [][][]float64{ticks, columns} {
		for _, column := range list {
			m.words = append(m.words, address(m, column))
		}
	}
	return m.words
}

// address holds on to the values, which puts them on the heap, where they neither move nor vanish.
func address[T any](m *module, values []T) uint32 {
	pointer := unsafe.Pointer(unsafe.SliceData(values))
	m.held = append(m.held, pointer)
	return uint32(uintptr(pointer))
}

func (m *module) call() int { return m.compiled.Run(&m.words[0]) }

package kernel

import "unsafe"

// Guest is a compiled module with a memory of its own, as it must have outside a browser.
// Only a Dots uses one: its steps are too narrow for the evaluator, and touch little enough to copy.
type Guest interface {
	// Memory grows it to at least the size. What it returns is valid until the next call.
	Memory(size int) []byte
	Run(frame uint32)
}

var (
	compileGuest   func(module []byte) Guest
	leastGuestWork int
)

// UseGuests is UseHost for a program that is not itself WebAssembly. compile returns nil to refuse.
func UseGuests(compile func(module []byte) Guest, after int) {
	compileGuest, leastGuestWork = compile, after
}

// visit is a Dots' dealings with its guest.
type visit struct {
	guest       Guest
	left, right shortlist
}

func (d *Dots) hasGuest(work int) bool {
	v := &d.visit
	if compileGuest != nil && v.guest == nil && d.module.earns(work, leastGuestWork) {
		v.guest = compileGuest(writeDots(d))
		d.module.refused = v.guest == nil
	}
	return v.guest != nil
}

// shortlist numbers anew the vectors of a table that some picks name.
type shortlist struct {
	rows   []int32
	places []int32 // in rows, counted from 1
}

func (s *shortlist) begin(rows int) {
	for _, row := range s.rows {
		s.places[row] = 0
	}
	if s.rows = s.rows[:0]; len(s.places) < rows {
		s.places = make([]int32, rows)
	}
}

func (s *shortlist) place(row int32) int32 {
	if s.places[row] == 0 {
		s.rows = append(s.rows, row)
		s.places[row] = int32(len(s.rows))
	}
	return s.places[row] - 1
}

// arena hands out a guest's memory.
type arena struct {
	memory []byte
	used   int
}

const arenaAlignment = 16

func take[T any](a *arena, count int) (values []T, address uint32) {
	start := a.used
	a.used += (count*int(unsafe.Sizeof(*new(T))) + arenaAlignment - 1) &^ (arenaAlignment - 1)
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(a.memory[start:a.used]))), count), uint32(start)
}

func put(a *arena, values []float64) uint32 {
	room, address := take[float64](a, len(values))
	copy(room, values)
	return address
}

// runAsGuest copies in the vectors that are picked, and copies them back afterwards.
func (d *Dots) runAsGuest(left, right []float64, picks []int32, losses []float64, stride int) {
	v, width, steps := &d.visit, d.width, len(picks)/(1+d.rows)
	mostLeft, mostRight := min(steps*width, len(left)), min(steps*d.rows*width, len(right))
	const spare = 1024 // bytes, for the frame and for alignment
	a := arena{memory: v.guest.Memory(spare + 4*len(picks) + 8*(len(d.values)+len(d.columns)*(d.rows+width)+len(losses)+mostLeft+mostRight))}
	frame, entry := take[uint32](&a, argColumns+len(d.columns))
	frame[argFixed], frame[argSteps], frame[argRounds] = put(&a, d.values), uint32(steps), uint32(stride)
	for i, column := range d.columns {
		frame[argColumns+i] = put(&a, column)
	}
	var renamed []int32
	var written, shortLeft, shortRight []float64
	renamed, frame[argRows] = take[int32](&a, len(picks))
	written, frame[argPath] = take[float64](&a, len(losses))
	shortLeft, frame[argLeft] = take[float64](&a, mostLeft)
	shortRight, frame[argRight] = take[float64](&a, mostRight)

	v.left.begin(len(left) / width)
	v.right.begin(len(right) / width)
	for first := 0; first < steps*(1+d.rows); first += 1 + d.rows {
		renamed[first] = v.left.place(picks[first])
		for i := first + 1; i <= first+d.rows; i++ {
			renamed[i] = v.right.place(picks[i])
		}
	}
	pairUp := func(move func(own, guests []float64)) {
		for i, row := range v.left.rows {
			move(left[int(row)*width:][:width], shortLeft[i*width:][:width])
		}
		for i, row := range v.right.rows {
			move(right[int(row)*width:][:width], shortRight[i*width:][:width])
		}
	}
	pairUp(func(own, guests []float64) { copy(guests, own) })
	v.guest.Run(entry)
	pairUp(func(own, guests []float64) { copy(own, guests) })
	copy(losses, written)
}

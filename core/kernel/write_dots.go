package kernel

import "math"

const (
	dotRows    = 6 // in flight: enough to hide the latency of their sums, and few enough for the registers
	dotsUnroll = 4 // pairs of numbers between two tests of a loop

	// A Dots has no state and no batches, so its tables take their places.
	argLeft, argRight     = argState, argEnds
	localLeft, localRight = localState, localEnds
	localStride           = localRounds
	localUntilLoss        = localRound

	localVector   = localColumns + oldColumn + 1 // the address of the step's left vector
	localAlong    = localVector + 1              // how far a loop has come along a vector
	localPointers = localAlong + 1               // into the left vector, and into each row in flight
)

// dotsWriter puts pairs of numbers in the lanes for work on vectors, and pairs of rows for the graph.
type dotsWriter struct {
	*writer
	dots  *Dots
	spare int // the first of dotRows+1 locals beyond the slots
}

// writeDots writes the module that does what Dots.runPortable does.
func writeDots(d *Dots) []byte {
	w := &dotsWriter{writer: newWriter(&d.program, dotRows/2, 0), dots: d}
	w.ints = localPointers + dotRows
	w.spare = w.ints + w.vectors + 1
	w.vectors += dotRows + 1
	w.access = w.reach
	for column := range d.columns {
		w.argument(argColumns+column, localColumns+column)
	}
	w.argument(argLeft, localLeft)
	w.argument(argRight, localRight)
	w.argument(argRows, localRows)
	w.argument(argRounds, localStride)
	w.argument(argPath, localPath)

	w.times(localStep, localSteps, func() {
		w.get(localRows)
		w.vectorAt(localLeft, 0)
		w.set(localVector)
		w.overRows(w.score)
		w.average(d.passes)
		w.pass(&d.pull)
		w.recordLoss()
		w.overWidth(localVector, 0, func(at int) {
			w.get(localColumns + oldColumn)
			w.get(localAlong)
			w.op(i32Add)
			w.load(localPointers, at)
			w.memory(v128Store, at)
		})
		w.overRows(w.moveLeft)
		w.overRows(w.moveRight)
		w.increase(localRows, 4*(1+d.rows))
	})
	w.integer(1)
	return w.module()
}

func (w *dotsWriter) load(pointer, at int) {
	w.get(pointer)
	w.memory(v128Load, at)
}

// vectorAt replaces the address of some picks with that of the vector that one of them names.
func (w *dotsWriter) vectorAt(table, pick int) {
	w.memory(i32Load, 4*pick)
	w.integer(8 * w.dots.width)
	w.op(i32Mul)
	w.get(table)
	w.op(i32Add)
}

// counted repeats body with the counter at each multiple of stride below the end, which is one too.
func (w *dotsWriter) counted(counter, stride, end int, body func()) {
	w.integer(0)
	w.set(counter)
	if end == 0 {
		return
	}
	w.op(opLoop, typeEmpty)
	body()
	if w.increase(counter, stride); end > stride {
		w.get(counter)
		w.integer(end)
		w.op(i32LtU, opBrIf, 0)
	}
	w.op(opEnd)
}

// overRows emits body for each block of rows, with localOffset at the first one's place in a column.
func (w *dotsWriter) overRows(body func(rows int)) {
	rest := w.dots.rows % dotRows
	w.counted(localOffset, 8*dotRows, 8*(w.dots.rows-rest), func() { body(dotRows) })
	if rest > 0 {
		body(rest)
	}
}

// overWidth emits body for each pair of numbers, which lies at an offset from the pointers: one into
// the given vector, and one into each of a block's rows.
func (w *dotsWriter) overWidth(vector, rows int, body func(at int)) {
	w.get(vector)
	w.set(localPointers)
	for row := range rows {
		w.get(localOffset)
		w.integer(1)
		w.op(i32ShrU)
		w.get(localRows)
		w.op(i32Add)
		w.vectorAt(localRight, 1+row)
		w.set(localPointers + 1 + row)
	}
	pairs, unroll := w.dots.width/2, dotsUnroll
	if pairs <= 2*unroll {
		unroll = pairs
	}
	w.counted(localAlong, 16*unroll, 16*(pairs-pairs%unroll), func() {
		for i := range unroll {
			body(16 * i)
		}
		for i := range 1 + rows {
			w.increase(localPointers+i, 16*unroll)
		}
	})
	for i := range pairs % unroll {
		body(16 * i)
	}
}

func (w *dotsWriter) score(rows int) {
	left := w.spare + dotRows
	for row := range rows + rows%2 {
		w.vector(0, 0)
		w.set(w.spare + row)
	}
	w.overWidth(localVector, rows, func(at int) {
		w.load(localPointers, at)
		w.set(left)
		for row := range rows {
			w.get(w.spare + row)
			w.get(left)
			w.load(localPointers+1+row, at)
			w.op(f64x2Mul, f64x2Add)
			w.set(w.spare + row)
		}
	})
	for row := 0; row < rows; row += 2 {
		w.columnAt(scoreColumn, localOffset)
		for lane := range 2 {
			w.get(w.spare + row)
			w.get(w.spare + row + 1)
			w.op(i8x16Shuffle)
			for i := range 16 {
				w.op(8*lane + i%8 + 16*(i/8))
			}
		}
		w.op(f64x2Add)
		w.memory(v128Store, 8*row)
	}
}

func (w *dotsWriter) loadPulls(rows int) {
	for row := range rows {
		w.columnAt(pullColumn, localOffset)
		w.memory(v128Load64Splat, 8*row)
		w.set(w.spare + row)
	}
}

func (w *dotsWriter) moveLeft(rows int) {
	w.loadPulls(rows)
	w.overWidth(localVector, rows, func(at int) {
		w.get(localPointers)
		w.load(localPointers, at)
		for row := range rows {
			w.get(w.spare + row)
			w.load(localPointers+1+row, at)
			w.op(f64x2Mul, f64x2Add)
		}
		w.memory(v128Store, at)
	})
}

func (w *dotsWriter) moveRight(rows int) {
	old := w.spare + dotRows
	w.loadPulls(rows)
	w.overWidth(localColumns+oldColumn, rows, func(at int) {
		w.load(localPointers, at)
		w.set(old)
		for row := range rows {
			w.get(localPointers + 1 + row)
			w.get(w.spare + row)
			w.get(old)
			w.op(f64x2Mul)
			w.load(localPointers+1+row, at)
			w.op(f64x2Add)
			w.memory(v128Store, at)
		}
	})
}

func (w *dotsWriter) reach(in *instruction, group int) {
	if w.columnAt(in.arg, localOffset); in.op == store {
		w.read(in.from[0], group)
		w.memory(v128Store, 16*group)
	} else {
		w.memory(v128Load, 16*group)
	}
}

func (w *dotsWriter) average(passes []pass) {
	for i := range passes {
		w.pass(&passes[i])
	}
}

func (w *dotsWriter) pass(p *pass) {
	w.write(p.before, 1)
	w.beginMeans(p)
	w.overRows(func(rows int) {
		groups := (rows + 1) / 2
		for i := range p.code {
			w.writeOne(&p.code[i], 0, groups)
		}
		for _, m := range p.average {
			w.get(w.local(m.to, 0))
			for group := range groups {
				if w.read(m.term, group); 2*group+1 == rows {
					w.vector(math.MaxUint64, 0)
					w.op(v128And)
				}
				w.op(f64x2Add)
			}
			w.set(w.local(m.to, 0))
		}
	})
	w.endMeans(p, func() { w.integer(w.dots.rows) })
	w.shared = nil
}

func (w *dotsWriter) recordLoss() {
	w.get(localUntilLoss)
	w.op(i32Eqz, opIf, typeEmpty)
	w.average(w.dots.lossPasses)
	w.write(w.dots.loss, 1)
	w.storeLane(localPath, 0, w.dots.lossSlot)
	w.increase(localPath, 8)
	w.get(localStride)
	w.set(localUntilLoss)
	w.op(opEnd)
	w.get(localUntilLoss)
	w.integer(1)
	w.op(i32Sub)
	w.set(localUntilLoss)
}

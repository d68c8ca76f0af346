package kernel

import "math"

// traceWriter keeps the ball's values in both lanes of group 0. Only rows fill lanes and groups.
type traceWriter struct {
	*writer
	picked bool // whether batches pick their rows from a list
	rows   int  // in flight
}

// writeTrace writes the module that does what Trace.runPortable does. It returns 1, or else 0 if
// it met a far angle.
func writeTrace(t *Trace, picked bool) []byte {
	w := &traceWriter{writer: newWriter(&t.program, 1), picked: picked}
	w.access = w.reach
	w.argument(argState, localState)
	w.argument(argPath, localPath)
	w.argument(argRows, localRows)
	w.argument(argEnds, localEnds)

	w.write(t.enter, 1)
	w.times(localStep, localSteps, func() {
		if picked {
			w.get(localEnd)
			w.set(localFirst)
			w.get(localEnds)
			w.memory(i32Load, 0)
			w.set(localEnd)
			w.increase(localEnds, 4)
		}
		for i := range t.passes {
			w.pass(&t.passes[i])
		}
		w.write(t.step, 1)
		for i, in := range t.enter[:t.recorded] {
			w.storeLane(localPath, i, in.to)
		}
		w.increase(localPath, 8*t.recorded)
		w.increase(localTick, 8)
	})
	w.anyOf(w.metFarAngle)
	w.op(opIf, typeEmpty)
	w.integer(0)
	w.op(opReturn, opEnd)
	w.write(t.leave, 1)
	w.integer(1)
	return w.module()
}

func (w *traceWriter) storeLane(base, index int, slot int32) {
	w.get(base)
	w.read(slot, 0)
	w.memory(v128Store64Lane, 8*index)
	w.number(0)
}

func (w *traceWriter) reach(in *instruction, _ int) {
	switch {
	case in.op == store:
		w.storeLane(localState, int(in.arg), in.from[0])
	case in.op == load:
		w.get(localState)
		w.memory(v128Load64Splat, 8*int(in.arg))
	case w.rows == 1:
		w.columnAt(in.arg, localOffset)
		w.memory(v128Load64Splat, 0)
	case w.picked:
		w.columnAt(in.arg, localOffset+1)
		w.columnAt(in.arg, localOffset)
		w.memory(v128Load64Splat, 0)
		w.memory(v128Load64Lane, 0)
		w.number(1)
	default:
		w.columnAt(in.arg, localOffset)
		w.memory(v128Load, 0)
	}
}

func (w *traceWriter) pass(p *pass) {
	w.write(p.before, 1)
	for _, m := range p.average {
		w.vector(0, 0)
		w.set(w.local(m.to, 0))
	}
	w.get(localFirst)
	w.set(localRow)
	w.while(localRow, 1, localEnd, 2, func() { w.addRows(p, 2) })
	w.while(localRow, 0, localEnd, 1, func() { w.addRows(p, 1) })
	for _, m := range p.average {
		sum := w.local(m.to, 0)
		w.get(sum)
		w.get(sum)
		w.get(sum)
		w.op(i8x16Shuffle, 8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7, f64x2Add)
		w.get(localEnd)
		w.get(localFirst)
		w.op(i32Sub, f64FromU32, f64x2Splat, f64x2Div)
		w.set(sum)
	}
}

// addRows adds the terms of the next one or two rows to their sums.
func (w *traceWriter) addRows(p *pass, rows int) {
	w.rows = rows
	for i := range rows {
		w.get(localRow)
		if w.picked {
			w.integer(2)
			w.op(i32Shl)
			w.get(localRows)
			w.op(i32Add)
			w.memory(i32Load, 4*i)
		}
		w.integer(3)
		w.op(i32Shl)
		w.set(localOffset + i)
	}
	w.write(p.code, 1)
	for _, m := range p.average {
		w.read(m.to, 0)
		w.read(m.term, 0)
		if rows == 1 {
			w.vector(math.MaxUint64, 0)
			w.op(v128And)
		}
		w.op(f64x2Add)
		w.set(w.local(m.to, 0))
	}
}

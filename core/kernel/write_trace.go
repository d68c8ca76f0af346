package kernel

import "math"

// rowGroups is how many pairs of rows a pass keeps in flight.
const rowGroups = 2

// traceWriter keeps the ball's values in both lanes of group 0. Only rows fill lanes and groups.
type traceWriter struct {
	*writer
	sampling sampling
	rows     int // in flight
}

// writeTrace writes the module that does what Trace.runPortable does. It returns 1, or else 0 if
// it met a far angle.
func writeTrace(t *Trace, kind sampling) []byte {
	groups := 1
	if len(t.passes) > 0 && kind != singleRows {
		groups = min(t.groups(), rowGroups)
	}
	w := &traceWriter{writer: newWriter(&t.program, groups, len(t.data)), sampling: kind}
	w.access = w.reach
	w.argument(argState, localState)
	w.argument(argPath, localPath)
	w.argument(argRows, localRows)
	w.argument(argEnds, localEnds)

	w.write(t.enter, 1)
	w.times(localStep, localSteps, func() {
		if kind != allRows {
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

func (w *writer) storeLane(base, index int, slot int32) {
	w.get(base)
	w.read(slot, 0)
	w.memory(v128Store64Lane, 8*index)
	w.number(0)
}

func (w *traceWriter) reach(in *instruction, group int) {
	switch {
	case in.op == store:
		w.storeLane(localState, int(in.arg), in.from[0])
	case in.op == load:
		w.get(localState)
		w.memory(v128Load64Splat, 8*int(in.arg))
	case w.rows == 1:
		w.columnAt(in.arg, localOffset)
		w.memory(v128Load64Splat, 0)
	case w.sampling == pickedRows:
		w.columnAt(in.arg, localOffset+2*group+1)
		w.columnAt(in.arg, localOffset+2*group)
		w.memory(v128Load64Splat, 0)
		w.memory(v128Load64Lane, 0)
		w.number(1)
	default:
		w.columnAt(in.arg, localOffset)
		w.memory(v128Load, 16*group)
	}
}

func (w *traceWriter) pass(p *pass) {
	w.write(p.before, 1)
	w.beginMeans(p)
	w.get(localFirst)
	w.set(localRow)
	if w.sampling == singleRows {
		w.addRows(p, 1) // the row fills both lanes, and is its own mean
		return
	}

	for _, rows := range []int{2 * w.groups, 1} {
		w.while(localRow, rows-1, localEnd, rows, func() { w.addRows(p, rows) })
	}
	w.endMeans(p, func() {
		w.get(localEnd)
		w.get(localFirst)
		w.op(i32Sub)
	})
}

// beginMeans clears a pass's sums, and lets every group read what the rows have in common.
func (w *writer) beginMeans(p *pass) {
	for _, m := range p.average {
		w.vector(0, 0)
		w.set(w.local(m.to, 0))
	}
	w.shared = map[int32]bool{}
	for _, slot := range p.spread {
		w.shared[slot] = true
	}
}

// endMeans adds the two lanes of each sum, and divides by the number of rows.
func (w *writer) endMeans(p *pass, pushRows func()) {
	for _, m := range p.average {
		sum := w.local(m.to, 0)
		w.get(sum)
		w.swapped(sum)
		w.op(f64x2Add)
		pushRows()
		w.op(f64FromU32, f64x2Splat, f64x2Div)
		w.set(sum)
	}
}

// addRows adds the terms of the next rows to their sums, in which the lanes take turns.
func (w *traceWriter) addRows(p *pass, rows int) {
	w.rows = rows
	for i := range rows {
		w.get(localRow)
		if w.sampling != allRows {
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
	// A column is loaded just before its first use, and a term is added as soon as it is ready, so
	// that neither waits in a register.
	unloaded, last := map[int32]*instruction{}, map[int32]int{}
	for i, in := range p.code {
		last[in.to] = i
	}
	ready := make([][]mean, len(p.code))
	for _, m := range p.average {
		ready[last[m.term]] = append(ready[last[m.term]], m)
	}
	for i := range p.code {
		in := &p.code[i]
		if in.op == loadRow && ready[i] == nil {
			unloaded[in.to] = in
			continue
		}
		for _, slot := range in.operands() {
			if column := unloaded[slot]; column != nil {
				w.writeOne(column, 0, (rows+1)/2)
				delete(unloaded, slot)
			}
		}
		w.writeOne(in, 0, (rows+1)/2)
		for _, m := range ready[i] {
			w.addTerms(m)
		}
	}
}

func (w *traceWriter) addTerms(m mean) {
	w.get(w.local(m.to, 0))
	if w.rows == 1 && w.sampling != singleRows {
		// A row left over joins one lane, and the lanes swap so that the next joins the other.
		w.read(m.term, 0)
		w.vector(math.MaxUint64, 0)
		w.op(v128And, f64x2Add)
		w.set(w.local(m.to, 0))
		w.swapped(w.local(m.to, 0))
	} else {
		for group := range (w.rows + 1) / 2 {
			w.read(m.term, group)
			w.op(f64x2Add)
		}
	}
	w.set(w.local(m.to, 0))
}

// swapped pushes a local with its two lanes exchanged.
func (w *writer) swapped(local int) {
	w.get(local)
	w.get(local)
	w.op(i8x16Shuffle, 8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7)
}

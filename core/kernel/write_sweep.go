package kernel

// writeSweep writes the module that does what sweep.runBlock does, for the lanes from argFirst to
// argEnd. It returns the lane at which it stopped, which is short of the end if it met a far angle.
func writeSweep(s *sweep, groups int) []byte {
	w := newWriter(&s.program, groups, 0)
	w.access = func(in *instruction, group int) {
		w.columnAt(in.arg, localOffset)
		if in.op == store {
			w.read(in.from[0], group)
			w.memory(v128Store, 16*group)
		} else {
			w.memory(v128Load, 16*group)
		}
	}
	live := func(group int) { w.access(&instruction{op: load, arg: int32(s.live)}, group) }

	w.argument(argRounds, localRounds)
	w.while(localFirst, 0, localEnd, 2*groups, func() {
		w.get(localFirst)
		w.integer(3)
		w.op(i32Shl)
		w.set(localOffset)
		w.integer(0)
		w.set(localTick)
		w.times(localRound, localRounds, func() {
			if s.live >= 0 {
				w.anyOf(live)
				w.op(i32Eqz, opBrIf, 1)
			}
			for group := range groups {
				w.vector(0, 0)
				w.set(w.largestAngle(group))
			}
			w.write(s.enter, groups)
			w.times(localStep, localSteps, func() {
				w.write(s.step, groups)
				w.increase(localTick, 8)
			})
			w.write(s.settle, groups)

			w.anyOf(func(group int) {
				w.metFarAngle(group)
				if s.live >= 0 {
					live(group)
					w.op(v128And)
				}
			})
			w.op(opIf, typeEmpty)
			w.get(localFrame)
			w.get(localRound)
			w.memory(i32Store, 4*argRoundsDone)
			w.get(localFirst)
			w.op(opReturn, opEnd)
			w.write(s.leave, groups)
		})
	})
	w.get(localEnd)
	return w.module()
}

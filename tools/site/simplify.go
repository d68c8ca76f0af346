package main

import (
	"bytes"
	"slices"
)

// So that a goroutine can resume anywhere, Go's compiler gives a function this shape, where local 0
// is its only parameter (see cmd/internal/obj/wasm):
//
//	block unwind; loop dispatch; block … block; local.get 0; br_table; end
//	first part; end; second part; end; …
//
// Its jumps and calls are full of numbers that differ at every use, which gzip cannot shorten.

// simplify leaves a function of any other shape as it is.
func (f *function) simplify() {
	table := slices.IndexFunc(f.code, func(in instruction) bool { return in[0] == brTable })
	if table < 2 || !f.code[table-1].is(localGet, 0) || f.code[table-2][0] != block {
		return
	}
	f.jumpDirectly(table)
	f.returnDirectly()
	f.shareAddress()
}

// nesting returns how an instruction changes the number of open blocks.
func nesting(in instruction) int {
	switch in[0] {
	case block, loop, ifThen:
		return 1
	case end:
		return -1
	}
	return 0
}

// jumpDirectly turns a forward jump, which sets local 0 and goes by way of the table, into a branch
// out of the block that the table would choose. It also runs faster.
func (f *function) jumpDirectly(table int) {
	entries := bytes.NewBuffer(f.code[table][1:])
	targets := make([]int, number(entries)+1)
	for i := range targets {
		targets[i] = number(entries)
	}
	dispatch, tableDepth := -1, 0
	for _, in := range f.code[:table] {
		if tableDepth += nesting(in); in[0] == loop {
			dispatch = tableDepth
		}
	}
	for i := table; i < len(f.code); i++ {
		// An indirect call borrows local 0. Hand-written assembly might rely on its value.
		if f.code[i].is(localGet, 0) && !f.code[i-2].is(localSet, 0) {
			return
		}
	}

	out, rest := slices.Clone(f.code[:table+1]), f.code[table+1:]
	for depth, open := tableDepth, tableDepth; len(rest) > 0; {
		target := open + 1
		if len(rest) > 3 && rest[0][0] == i32Const && rest[1].is(localSet, 0) && rest[2].is(br, depth-dispatch) {
			target = tableDepth - targets[min(rest[0].immediate(), len(targets)-1)]
		}
		switch last := len(out) - 1; {
		case target > open: // not a jump, or a backward one
			depth += nesting(rest[0])
			open, out, rest = min(open, depth), append(out, rest[0]), rest[1:]
		case out[last].is(ifThen, noResult) && rest[3][0] == end:
			depth--
			out[last], rest = with(brIf, depth-target), rest[4:]
		default:
			out, rest = append(out, with(br, depth-target)), rest[3:]
		}
	}
	f.code = out
}

// returnDirectly replaces each branch out of the unwind block, which only returns 1, with that.
func (f *function) returnDirectly() {
	tail := f.code[len(f.code)-3:]
	if tail[0][0] != end || !tail[1].is(i32Const, 1) {
		return
	}
	depth, last := 0, len(f.code)-3
	for _, in := range f.code[:last] {
		if in[0] == end && depth == 1 {
			return // the outermost block ends sooner, so it is another
		}
		depth += nesting(in)
	}
	depth = 0
	for i, in := range f.code[:last] {
		if depth += nesting(in); in.is(brIf, depth-1) {
			f.code[i] = instruction{ifThen, noResult, i32Const, 1, ret, end}
		}
	}
}

// shareAddress keeps the function's own address in a new local. Each return address that a call
// stores is then that plus a small number, which recurs from one function to the next.
func (f *function) shareAddress() {
	base, local := 0, 1+f.locals
	for i := 2; i+1 < len(f.code); i++ {
		in := f.code[i]
		if in[0] != i64Const || in[len(in)-1]&0x40 != 0 || !f.code[i-2].is(globalSet, 0) || f.code[i+1][0] != i64Store {
			continue
		}
		if address := in.immediate(); address > 0xffff && (base == 0 || address&^0xffff == base) {
			base = address &^ 0xffff
			f.code[i] = slices.Concat(with(localGet, local), constant(i64Const, address-base), instruction{i64Add})
		}
	}
	f.groups, f.locals, f.declarations = f.groups+1, f.locals+1, append(f.declarations, 1, typeI64)
	f.code = slices.Insert(f.code, 0, constant(i64Const, base), with(localSet, local))
}

package main

import (
	"bytes"
	"encoding/binary"
)

// The layout of the runtime's table of functions since Go 1.20: see _func in runtime/runtime2.go.
const (
	tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	headerFunctions = 8
	headerNames     = 32
	headerUnits     = 40
	headerValues    = 56
	headerEntries   = 64

	name         = 4
	stackSizes   = 16
	files        = 20
	lines        = 24
	tableCount   = 28
	unit         = 32
	firstLine    = 36
	special      = 40 // not zero for a function that the runtime treats specially, such as a wrapper
	tables       = 44
	unsafePoints = 0 // for preemption, which WebAssembly lacks
	liveArgs     = 3 // for tracebacks
)

// dropTracebacks zeroes the tables in a program's memory that only a traceback would print from,
// which are a tenth of its download. A table of another layout is left alone.
func dropTracebacks(memory []byte) {
	start := bytes.Index(memory, []byte(tableMagic))
	if start < 0 {
		return
	}
	word := func(at int) int { return int(binary.LittleEndian.Uint32(memory[at:])) }
	values, entries := start+word(start+headerValues), start+word(start+headerEntries)
	needed := make([]byte, entries-values)
	keep := func(offset int) {
		// A table is pairs of variable-length numbers, and ends where a pair would begin with zero.
		end := values + offset
		for count := 0; offset != 0 && (count == 0 || count%2 == 1 || memory[end] != 0); count++ {
			_, size := binary.Uvarint(memory[end:])
			end += size
		}
		copy(needed[offset:], memory[values+offset:end])
	}
	names := memory[start+word(start+headerNames) : start+word(start+headerUnits)]
	neededNames := make([]byte, len(names))
	for i := range word(start + headerFunctions) {
		function := entries + word(entries+8*i+4)
		// The runtime reads its own functions' names, and those of wrappers.
		text, _, _ := bytes.Cut(names[word(function+name):], []byte{0})
		if memory[function+special] != 0 || bytes.HasPrefix(text, []byte("runtime.")) {
			copy(neededNames[word(function+name):], text)
		} else {
			clear(memory[function+name:][:4])
		}
		keep(word(function + stackSizes))
		for _, field := range []int{files, lines, unit, firstLine} {
			clear(memory[function+field:][:4])
		}
		for table := range word(function + tableCount) {
			if at := function + tables + 4*table; table == unsafePoints || table == liveArgs {
				clear(memory[at:][:4])
			} else {
				keep(word(at))
			}
		}
	}
	clear(memory[start+word(start+headerUnits) : values])
	copy(memory[values:], needed)
	copy(names, neededNames)
}

package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// compact rewrites a Go program's data as one segment. The linker cuts it into tens of
// thousands, around every run of zeros, and their headers cost a tenth of a megabyte after gzip.
func compact(module []byte) ([]byte, error) {
	const header, dataSection, i32Const, end = 8, 11, 0x41, 0x0b
	rest := bytes.NewBuffer(module[header:])
	number := func(from *bytes.Buffer) int {
		n, _ := binary.ReadUvarint(from) // a short read leaves no data section, which is reported
		return int(n)
	}
	for rest.Len() > 0 {
		start, id := len(module)-rest.Len(), number(rest)
		section := bytes.NewBuffer(rest.Next(number(rest)))
		if id != dataSection {
			continue
		}
		var memory []byte
		for range number(section) {
			if !bytes.Equal(section.Next(2), []byte{0, i32Const}) {
				return nil, errors.New("a data segment is not at a constant address")
			}
			address := number(section)
			section.Next(1)
			segment := section.Next(number(section))
			memory = append(memory, make([]byte, max(address+len(segment)-len(memory), 0))...)
			copy(memory[address:], segment)
		}
		dropTracebacks(memory)
		content := append(binary.AppendUvarint([]byte{1, 0, i32Const, 0, end}, uint64(len(memory))), memory...)
		merged := binary.AppendUvarint(append(bytes.Clone(module[:start]), dataSection), uint64(len(content)))
		return append(append(merged, content...), rest.Bytes()...), nil
	}
	return nil, errors.New("the module has no data section")
}

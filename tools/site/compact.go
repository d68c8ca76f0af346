package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// compact rewrites a Go program so that it does just the same, and compresses a quarter better.
func compact(module []byte) ([]byte, error) {
	const header, codeSection, dataSection = 8, 10, 11
	out := bytes.Clone(module[:header])
	for rest := bytes.NewBuffer(module[header:]); rest.Len() > 0; {
		id := number(rest)
		section := rest.Next(number(rest))
		var err error
		switch id {
		case codeSection:
			section, err = compactCode(bytes.NewBuffer(section))
		case dataSection:
			section, err = mergeData(bytes.NewBuffer(section))
		}
		if err != nil {
			return nil, err
		}
		out = appendSized(append(out, byte(id)), section)
	}
	return out, nil
}

// number reads one that is not negative. The linker's output is never cut short.
func number(from *bytes.Buffer) int {
	n, _ := binary.ReadUvarint(from)
	return int(n)
}

func appendNumber(to []byte, n int) []byte { return binary.AppendUvarint(to, uint64(n)) }

func appendSized(to, content []byte) []byte {
	return append(appendNumber(to, len(content)), content...)
}

func compactCode(section *bytes.Buffer) ([]byte, error) {
	count := number(section)
	out := appendNumber(nil, count)
	for range count {
		f, err := decode(section.Next(number(section)))
		if err != nil {
			return nil, err
		}
		f.simplify()
		out = appendSized(out, f.encode())
	}
	return out, nil
}

// mergeData makes one segment of the data. The linker cuts it into tens of thousands, around every
// run of zeros, and their headers cost more than the zeros would.
func mergeData(section *bytes.Buffer) ([]byte, error) {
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
	return appendSized([]byte{1, 0, i32Const, 0, end}, memory), nil
}

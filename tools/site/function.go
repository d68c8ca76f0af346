package main

import (
	"bytes"
	"fmt"
)

// Opcodes from the WebAssembly 2.0 specification, section 5.4.
const (
	block        = 0x02
	loop         = 0x03
	ifThen       = 0x04
	end          = 0x0b
	br           = 0x0c
	brIf         = 0x0d
	brTable      = 0x0e
	ret          = 0x0f
	call         = 0x10
	callIndirect = 0x11
	localGet     = 0x20
	localSet     = 0x21
	globalSet    = 0x24
	firstAccess  = 0x28
	i64Store     = 0x37
	lastAccess   = 0x3e
	memorySize   = 0x3f
	i32Const     = 0x41
	i64Const     = 0x42
	f32Const     = 0x43
	f64Const     = 0x44
	i64Add       = 0x7c
	lastSimple   = 0xc4
	prefixed     = 0xfc

	noResult = 0x40
	typeI64  = 0x7e
)

// instruction is an opcode and its immediates, as bytes.
type instruction []byte

func with(op byte, immediate int) instruction { return appendNumber([]byte{op}, immediate) }

// constant is a const instruction for a number that is not negative.
func constant(op byte, n int) instruction {
	in := with(op, n)
	if last := len(in) - 1; in[last]&0x40 != 0 { // it would read as the sign
		in[last] |= 0x80
		in = append(in, 0)
	}
	return in
}

func (in instruction) immediate() int { return number(bytes.NewBuffer(in[1:])) }

func (in instruction) is(op byte, immediate int) bool {
	return in[0] == op && in.immediate() == immediate
}

// function is a body from the code section.
type function struct {
	groups, locals int
	declarations   []byte
	code           []instruction
}

func decode(body []byte) (*function, error) {
	rest := bytes.NewBuffer(body)
	f := &function{groups: number(rest)}
	for range f.groups {
		count := number(rest)
		f.locals, f.declarations = f.locals+count, append(appendNumber(f.declarations, count), rest.Next(1)[0])
	}
	for rest.Len() > 0 {
		from := rest.Bytes()
		if err := skipInstruction(rest); err != nil {
			return nil, err
		}
		f.code = append(f.code, from[:len(from)-rest.Len()])
	}
	return f, nil
}

// skipInstruction knows those that Go's compiler emits.
func skipInstruction(code *bytes.Buffer) error {
	numbers := 0
	switch op := code.Next(1)[0]; {
	case op == f32Const:
		code.Next(4)
	case op == f64Const:
		code.Next(8)
	case op == brTable:
		numbers = number(code) + 1
	case op == prefixed:
		const memoryCopy, memoryFill = 10, 11
		numbers = map[int]int{memoryCopy: 2, memoryFill: 1}[number(code)]
	case op == callIndirect, firstAccess <= op && op <= lastAccess:
		numbers = 2
	case block <= op && op <= ifThen, op == br, op == brIf, op == call, localGet <= op && op <= globalSet, memorySize <= op && op <= i64Const:
		numbers = 1
	case op > lastSimple:
		return fmt.Errorf("the opcode %#x is not known", op)
	}
	for ; numbers > 0; numbers-- {
		for code.Next(1)[0] >= 0x80 { //nolint:revive // reading is all that there is to do
		}
	}
	return nil
}

func (f *function) encode() []byte {
	body := append(appendNumber(nil, f.groups), f.declarations...)
	for _, in := range f.code {
		body = append(body, in...)
	}
	return body
}

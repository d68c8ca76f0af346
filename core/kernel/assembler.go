package kernel

import "encoding/binary"

// Opcodes from the WebAssembly 2.0 specification, section 5.4.
const (
	opBlock    = 0x02
	opLoop     = 0x03
	opIf       = 0x04
	opEnd      = 0x0b
	opBr       = 0x0c
	opBrIf     = 0x0d
	opReturn   = 0x0f
	opLocalGet = 0x20
	opLocalSet = 0x21
	i32Load    = 0x28
	i32Store   = 0x36
	i32Const   = 0x41
	i32Eqz     = 0x45
	i32LtU     = 0x49
	i32GeU     = 0x4f
	i32Add     = 0x6a
	i32Sub     = 0x6b
	i32Mul     = 0x6c
	i32Shl     = 0x74
	i32ShrU    = 0x76
	f64FromU32 = 0xb8

	simd            = 0xfd00
	v128Load        = simd
	v128Load64Splat = simd | 0x0a
	v128Store       = simd | 0x0b
	v128Const       = simd | 0x0c
	i8x16Shuffle    = simd | 0x0d
	f64x2Splat      = simd | 0x14
	f64x2Eq         = simd | 0x47
	f64x2Lt         = simd | 0x49
	f64x2Le         = simd | 0x4b
	v128And         = simd | 0x4e
	v128Or          = simd | 0x50
	v128Xor         = simd | 0x51
	v128Bitselect   = simd | 0x52
	v128AnyTrue     = simd | 0x53
	v128Load64Lane  = simd | 0x57
	v128Store64Lane = simd | 0x5b
	f64x2Floor      = simd | 0x75
	i64x2Shl        = simd | 0xcb
	i64x2ShrU       = simd | 0xcd
	i64x2Sub        = simd | 0xd1
	f64x2Abs        = simd | 0xec
	f64x2Neg        = simd | 0xed
	f64x2Sqrt       = simd | 0xef
	f64x2Add        = simd | 0xf0
	f64x2Sub        = simd | 0xf1
	f64x2Mul        = simd | 0xf2
	f64x2Div        = simd | 0xf3
	f64x2Pmin       = simd | 0xf6
	f64x2Pmax       = simd | 0xf7

	typeI32   = 0x7f
	typeV128  = 0x7b
	typeEmpty = 0x40
)

// assembler writes the body of one function from i32 to i32, and wraps it in a module.
type assembler struct {
	code    []byte
	ints    int // locals after the parameter
	vectors int // locals after those
}

func (a *assembler) op(ops ...int) {
	for _, op := range ops {
		if op >= simd {
			a.code = append(a.code, simd>>8)
			a.number(op - simd)
		} else {
			a.code = append(a.code, byte(op))
		}
	}
}

func (a *assembler) number(n int) { a.code = binary.AppendUvarint(a.code, uint64(n)) }

func (a *assembler) with(op, immediate int) {
	a.op(op)
	a.number(immediate)
}

func (a *assembler) get(local int) { a.with(opLocalGet, local) }
func (a *assembler) set(local int) { a.with(opLocalSet, local) }

// integer pushes a constant that is not negative.
func (a *assembler) integer(n int) {
	a.with(i32Const, n)
	if last := len(a.code) - 1; a.code[last]&0x40 != 0 { // it would read as the sign
		a.code[last] |= 0x80
		a.code = append(a.code, 0)
	}
}

func (a *assembler) vector(low, high uint64) {
	a.op(v128Const)
	a.code = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(a.code, low), high)
}

// memory loads or stores at a constant offset from the address on the stack.
func (a *assembler) memory(op, offset int) {
	a.with(op, 2)
	a.number(offset)
}

func (a *assembler) increase(local, by int) {
	a.get(local)
	a.integer(by)
	a.op(i32Add)
	a.set(local)
}

// while repeats body as long as counter + margin < limit, and adds stride to counter each time.
// Within body, a branch to label 1 ends the loop.
func (a *assembler) while(counter, margin, limit, stride int, body func()) {
	a.op(opBlock, typeEmpty, opLoop, typeEmpty)
	a.get(counter)
	a.integer(margin)
	a.op(i32Add)
	a.get(limit)
	a.op(i32GeU, opBrIf, 1)
	body()
	a.increase(counter, stride)
	a.op(opBr, 0, opEnd, opEnd)
}

// times repeats body as often as the local limit says.
func (a *assembler) times(counter, limit int, body func()) {
	a.integer(0)
	a.set(counter)
	a.while(counter, 0, limit, 1, body)
}

func (a *assembler) module() []byte {
	sized := func(to, content []byte) []byte {
		return append(binary.AppendUvarint(to, uint64(len(content))), content...)
	}
	body := append(binary.AppendUvarint([]byte{2}, uint64(a.ints)), typeI32)
	body = append(binary.AppendUvarint(body, uint64(a.vectors)), typeV128)
	body = append(append(body, a.code...), opEnd)

	const types, imports, functions, exports, code = 1, 2, 3, 7, 10
	module := []byte("\x00asm\x01\x00\x00\x00")
	module = sized(append(module, types), []byte{1, 0x60, 1, typeI32, 1, typeI32})
	module = sized(append(module, imports), []byte("\x01\x02go\x03mem\x02\x00\x00"))
	module = sized(append(module, functions), []byte{1, 0})
	module = sized(append(module, exports), []byte("\x01\x03run\x00\x00"))
	return sized(append(module, code), sized([]byte{1}, body))
}

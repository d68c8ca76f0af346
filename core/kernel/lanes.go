package kernel

import (
	"math"
	"unsafe"

	"downhill/core/graph"
)

// quad is four lanes. Go does not unroll loops, so the commonest operations are written out.
type quad = [4]float64

func runOnQuads(op graph.Op, to, as, bs, cs []quad) {
	as, bs, cs = as[:len(to)], bs[:len(to)], cs[:len(to)]
	switch op {
	case graph.Add:
		for i := range to {
			t, a, b := &to[i], &as[i], &bs[i]
			t[0], t[1], t[2], t[3] = a[0]+b[0], a[1]+b[1], a[2]+b[2], a[3]+b[3]
		}
	case graph.Sub:
		for i := range to {
			t, a, b := &to[i], &as[i], &bs[i]
			t[0], t[1], t[2], t[3] = a[0]-b[0], a[1]-b[1], a[2]-b[2], a[3]-b[3]
		}
	case graph.Mul:
		for i := range to {
			t, a, b := &to[i], &as[i], &bs[i]
			t[0], t[1], t[2], t[3] = a[0]*b[0], a[1]*b[1], a[2]*b[2], a[3]*b[3]
		}
	case mulAdd:
		for i := range to {
			t, a, b, c := &to[i], &as[i], &bs[i], &cs[i]
			t[0], t[1], t[2], t[3] = float64(a[0]*b[0])+c[0], float64(a[1]*b[1])+c[1], float64(a[2]*b[2])+c[2], float64(a[3]*b[3])+c[3]
		}
	case mulSub:
		for i := range to {
			t, a, b, c := &to[i], &as[i], &bs[i], &cs[i]
			t[0], t[1], t[2], t[3] = c[0]-float64(a[0]*b[0]), c[1]-float64(a[1]*b[1]), c[2]-float64(a[2]*b[2]), c[3]-float64(a[3]*b[3])
		}
	case mulMul:
		for i := range to {
			t, a, b, c := &to[i], &as[i], &bs[i], &cs[i]
			t[0], t[1], t[2], t[3] = a[0]*b[0]*c[0], a[1]*b[1]*c[1], a[2]*b[2]*c[2], a[3]*b[3]*c[3]
		}
	case addAdd:
		for i := range to {
			t, a, b, c := &to[i], &as[i], &bs[i], &cs[i]
			t[0], t[1], t[2], t[3] = a[0]+b[0]+c[0], a[1]+b[1]+c[1], a[2]+b[2]+c[2], a[3]+b[3]+c[3]
		}
	}
}

// runWithFixed is runOnQuads where one operand, k, is the same in every lane, and so need not be loaded.
func runWithFixed(op graph.Op, to, as, bs []quad, k float64) {
	as, bs = as[:len(to)], bs[:len(to)]
	switch op {
	case graph.Add:
		for i := range to {
			t, a := &to[i], &as[i]
			t[0], t[1], t[2], t[3] = a[0]+k, a[1]+k, a[2]+k, a[3]+k
		}
	case graph.Mul:
		for i := range to {
			t, a := &to[i], &as[i]
			t[0], t[1], t[2], t[3] = a[0]*k, a[1]*k, a[2]*k, a[3]*k
		}
	case mulAdd:
		for i := range to {
			t, a, b := &to[i], &as[i], &bs[i]
			t[0], t[1], t[2], t[3] = float64(a[0]*k)+b[0], float64(a[1]*k)+b[1], float64(a[2]*k)+b[2], float64(a[3]*k)+b[3]
		}
	case mulSub:
		for i := range to {
			t, a, b := &to[i], &as[i], &bs[i]
			t[0], t[1], t[2], t[3] = b[0]-float64(a[0]*k), b[1]-float64(a[1]*k), b[2]-float64(a[2]*k), b[3]-float64(a[3]*k)
		}
	case addAdd:
		for i := range to {
			t, a, b := &to[i], &as[i], &bs[i]
			t[0], t[1], t[2], t[3] = a[0]+b[0]+k, a[1]+b[1]+k, a[2]+b[2]+k, a[3]+b[3]+k
		}
	}
}

func runOnFloats(op graph.Op, to, a, b []float64) {
	a, b = a[:len(to)], b[:len(to)]
	switch op {
	case graph.Div:
		for i := range to {
			to[i] = a[i] / b[i]
		}
	case graph.Neg:
		for i := range to {
			to[i] = -a[i]
		}
	case graph.Abs:
		for i := range to {
			to[i] = math.Abs(a[i])
		}
	case graph.Sqrt:
		for i := range to {
			to[i] = math.Sqrt(a[i])
		}
	case graph.Floor:
		for i := range to {
			to[i] = math.Floor(a[i])
		}
	case graph.AtMost:
		for i, x := range a {
			if b[i] < x {
				x = b[i]
			}
			to[i] = x
		}
	case graph.AtLeast:
		for i, x := range a {
			if x < b[i] {
				x = b[i]
			}
			to[i] = x
		}
	}
}

func view[T any](lanes []float64, length int) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(lanes))), length)
}

func mask(holds bool) uint64 {
	if holds {
		return math.MaxUint64
	}
	return 0
}

func runOnBits(in *instruction, to []uint64, x, y, z []float64) {
	x, y = x[:len(to)], y[:len(to)]
	a, b, c := view[uint64](x, len(to)), view[uint64](y, len(to)), view[uint64](z, len(to))
	shift := uint(in.arg) & 63
	switch in.op {
	case graph.Less:
		for i := range to {
			to[i] = mask(x[i] < y[i])
		}
	case graph.LessEq:
		for i := range to {
			to[i] = mask(x[i] <= y[i])
		}
	case graph.Equal:
		for i := range to {
			to[i] = mask(x[i] == y[i])
		}
	case graph.Select:
		for i := range to {
			to[i] = a[i]&(b[i]^c[i]) ^ c[i]
		}
	case graph.And:
		for i := range to {
			to[i] = a[i] & b[i]
		}
	case graph.Or:
		for i := range to {
			to[i] = a[i] | b[i]
		}
	case graph.Xor:
		for i := range to {
			to[i] = a[i] ^ b[i]
		}
	case graph.SubBits:
		for i := range to {
			to[i] = a[i] - b[i]
		}
	case graph.ShiftLeft:
		for i := range to {
			to[i] = a[i] << shift
		}
	case graph.ShiftRight:
		for i := range to {
			to[i] = a[i] >> shift
		}
	}
}

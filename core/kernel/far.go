package kernel

import (
	"math"
	"math/bits"

	"downhill/core/graph"
)

// eighthsPerRadian is 4/π in binary, with the point after the first word.
var eighthsPerRadian = [...]uint64{
	0x0000000000000001, 0x45f306dc9c882a53, 0xf84eafa3ea69bb81, 0xb6c52b3278872083, 0xfca2c757bd778ac3,
	0x6e48dc74849ba5c0, 0x0c925dd413a32439, 0xfc3bd63962534e7d, 0xd1046bea5d768909, 0xd338e04d68befc82,
	0x7323ac7306a673e9, 0x3908bf177bf25076, 0x3ff12fffbc0b301f, 0xde5e2316b414da3e, 0xda6cfd9e4f96136e,
	0x9e8c7ecd3cbfd45a, 0xea4f758fd7cbe2f6, 0x7a0e73ef14a525d4, 0xd7f6bf623f1aba10, 0xac06608df8f6d757,
}

func reduceFar(op graph.Op, to, angles, near []float64) {
	angles, near = angles[:len(to)], near[:len(to)]
	for i, x := range angles {
		value := near[i]
		if size := math.Abs(x); size >= graph.FarAngle && size <= math.MaxFloat64 {
			quarters, remainder := quarterTurns(size)
			if x < 0 {
				quarters, remainder = -quarters, -remainder
			}
			if value = remainder; op == graph.FarQuarters {
				value = math.Float64frombits(quarters % 4)
			}
		}
		to[i] = value
	}
}

// quarterTurns is Payne and Hanek's reduction: of x times 4/π, it computes only the bits around the
// point, since higher ones count whole turns.
func quarterTurns(x float64) (quarters uint64, remainder float64) {
	fraction, exponent := math.Frexp(x)
	mantissa := uint64(fraction * (1 << 53))
	first := uint(exponent - 53 + 61) // puts the point 3 bits from the top of hi
	var hi, lo uint64
	for word := uint(3); word > 0; word-- {
		at := first/64 + word - 1
		digits := eighthsPerRadian[at]<<(first%64) | eighthsPerRadian[at+1]>>(64-first%64)
		over, product := bits.Mul64(digits, mantissa)
		sum, carry := bits.Add64(product, quarters, 0)
		hi, lo, quarters = sum, hi, over+carry
	}
	eighths := hi >> 61
	hi, lo = hi<<3|lo>>61, lo<<3
	eighth := math.Pi / 4
	if eighths%2 == 1 { // measure back from the next quarter turn while all the bits are there
		hi, lo, eighth = ^hi, ^lo, -eighth
	}
	zeros := bits.LeadingZeros64(hi)
	part := math.Ldexp(float64((hi<<zeros|lo>>(64-zeros))>>1), -63-zeros)
	return (eighths + 1) / 2, part * eighth
}

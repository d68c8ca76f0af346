package fit

import (
	"math"

	"downhill/core/elementary"
	"downhill/core/graph"
	"downhill/core/kernel"
)

// random is the SplitMix64 generator. Any epoch or step can have a stream of its own at no cost, and
// it needs no 128-bit product, which WebAssembly lacks.
type random uint64

// Each use of a seed has its own streams, so that changing one choice leaves the others as they were.
const (
	forSplit = iota
	forStart
	forBatches
	forSample
	forData
)

func newRandom(seed, use, index int) *random {
	r := random(seed)
	r = random(r.next() + uint64(use))
	r = random(r.next() + uint64(index))
	r = random(r.next())
	return &r
}

// fill draws many numbers in one call, since calls are dear in WebAssembly.
func (r *random) fill(draws []uint64) {
	state := *r
	for i := range draws {
		state += 0x9e3779b97f4a7c15
		z := uint64(state)
		z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		draws[i] = z ^ z>>31
	}
	*r = state
}

func (r *random) next() uint64 {
	var draw [1]uint64
	r.fill(draw[:])
	return draw[0]
}

// A draw's top 40 bits, times a count of up to 2²⁴, leave a number below that count in the top 24.
const countBits = 24

// below returns a whole number from 0 to n-1.
func (r *random) below(n int) int { return int(r.next() >> countBits * uint64(n) >> (64 - countBits)) }

// pick fills order with the rows shuffled, or with rows drawn with replacement.
func (r *random) pick(order, rows []int32, replacement bool) {
	var block [256]uint64
	for first := 0; first < len(order); first += len(block) {
		draws := block[:min(len(block), len(order)-first)]
		if r.fill(draws); replacement {
			for i, draw := range draws {
				order[first+i] = rows[draw>>countBits*uint64(len(rows))>>(64-countBits)]
			}
			continue
		}
		for i, draw := range draws { // Fisher and Yates's shuffle, inside out
			i += first
			j := draw >> countBits * uint64(i+1) >> (64 - countBits)
			order[i] = order[j]
			order[j] = rows[i]
		}
	}
}

// between returns a number from low up to high.
func (r *random) between(low, high float64) float64 {
	return low + float64((high-low)*float64(float64(r.next()>>11)/(1<<53)))
}

// normals draws from the standard normal distribution, by Box and Muller's method. The kernel's
// functions give the same bits on every machine.
func (r *random) normals(count int) []float64 {
	columns := kernel.Columns(2, count)
	for i := range count {
		columns[0][i], columns[1][i] = r.between(1, 0), r.between(0, 2*math.Pi)
	}
	inputs, values := nodes(graph.New().Input, make([]string, 2)), make([]float64, count)
	normal := elementary.Log(inputs[0]).Times(-2).Sqrt().Mul(elementary.Cos(inputs[1]))
	kernel.NewMap(kernel.Shared{}, inputs, []*graph.Node{normal}).Run(columns, [][]float64{values})
	return values
}

// deal shares out the numbers from 0 among parts of the given sizes, each in ascending order.
func deal(r *random, sizes ...int) [][]int32 {
	parts, left := make([][]int32, len(sizes)), 0
	for i, size := range sizes {
		if left += size; size > 0 {
			parts[i] = make([]int32, 0, size)
		}
	}
	for row := int32(0); left > 0; row, left = row+1, left-1 {
		place := r.below(left)
		for i, part := range parts {
			if place -= sizes[i] - len(part); place < 0 {
				parts[i] = append(part, row)
				break
			}
		}
	}
	return parts
}

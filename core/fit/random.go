package fit

import (
	"math"

	"downhill/core/elementary"
	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/splitmix"
)

type random struct{ splitmix.Stream }

// The uses of a seed.
const (
	forSplit = iota
	forStart
	forBatches
	forSample
	forData
)

func newRandom(seed, use, index int) *random { return &random{splitmix.New(seed, use, index)} }

// A draw's top 40 bits, times a count of up to 2²⁴, leave a number below that count in the top 24.
const countBits = 24

// below returns a whole number from 0 to n-1.
func (r *random) below(n int) int { return int(r.Next() >> countBits * uint64(n) >> (64 - countBits)) }

// pick fills order with the rows shuffled, or with rows drawn with replacement.
func (r *random) pick(order, rows []int32, replacement bool) {
	var block [256]uint64
	for first := 0; first < len(order); first += len(block) {
		draws := block[:min(len(block), len(order)-first)]
		if r.Fill(draws); replacement {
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

// normals draws from the standard normal distribution, by Box and Muller's method. The kernel's
// functions give the same bits on every machine.
func (r *random) normals(count int) []float64 {
	columns := kernel.Columns(2, count)
	for i := range count {
		columns[0][i], columns[1][i] = r.Between(1, 0), r.Between(0, 2*math.Pi)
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

package word2vec

import "math"

// Noise returns each word's chance of being drawn as a negative: its count to the power of 3/4, as a share.
func (c *Corpus) Noise() []float64 {
	chances, total := make([]float64, len(c.Counts)), 0.0
	for i, count := range c.Counts {
		chances[i] = math.Sqrt(float64(count) * math.Sqrt(float64(count)))
		total += chances[i]
	}
	for i := range chances {
		chances[i] /= total
	}
	return chances
}

// slot is one entry of an alias table, by Walker's method. A draw picks a slot evenly, and then the
// slot's own word if what is left of the draw is below the threshold, and otherwise the alias.
type slot struct {
	threshold uint32
	alias     int32
}

func aliasTable(chances []float64) []slot {
	table, shares := make([]slot, len(chances)), make([]float64, len(chances))
	var lists [2][]int32 // of the words that have less than a slot's share, and more
	file := func(word int32) {
		list := &lists[min(int(shares[word]), 1)]
		*list = append(*list, word)
	}
	take := func(list *[]int32) (word int32) {
		word, *list = (*list)[len(*list)-1], (*list)[:len(*list)-1]
		return word
	}
	for word, chance := range chances {
		shares[word], table[word].alias = chance*float64(len(chances)), int32(word)
		file(int32(word))
	}
	for len(lists[0]) > 0 && len(lists[1]) > 0 {
		short, long := take(&lists[0]), take(&lists[1])
		table[short] = slot{uint32(shares[short] * (1 << 32)), long}
		shares[long] = shares[long] + shares[short] - 1
		file(long)
	}
	return table
}

// drawWords turns random bits into words, going through each list by its own stride. It does not
// branch, since no processor could predict the way.
func drawWords(to []int32, stride int, table []slot, draws []uint64, drawStride int) {
	count := uint64(len(table))
	for i, j := 0, 0; uint(j) < uint(len(draws)); i, j = i+stride, j+drawStride {
		draw := draws[j]
		own := draw >> 32 * count >> 32
		s := table[own]
		isOwn := (int64(uint32(draw)) - int64(s.threshold)) >> 63
		to[i] = int32(int64(s.alias) ^ isOwn&(int64(s.alias)^int64(own)))
	}
}

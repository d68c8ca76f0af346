package descent

import (
	"math"
	"slices"
)

type trend uint8

const (
	progressing trend = iota
	swinging          // back and forth, without dying down
	escalating        // back and forth, ever wider and higher
)

// spell sums up a stretch of steps.
type spell struct {
	centre        []float64
	extent        float64 // of the box that holds it
	travelled     float64
	mean, highest float64 // of the cost
}

func (r *run) spellOf(rows [][]float64, units []float64) spell {
	low, high := slices.Clone(rows[0][:len(units)]), slices.Clone(rows[0][:len(units)])
	var s spell
	for i, row := range rows[1:] {
		s.travelled += distance(row, rows[i], units)
		for j := range units {
			low[j], high[j] = min(low[j], row[j]), max(high[j], row[j])
		}
	}
	s.centre, s.extent = scaled(0.5, moved(low, 1, high)), distance(low, high, units)
	sample := rows[max(0, len(rows)-max(2, min(64, r.rest/4))):]
	costs := r.Costs(sample...)
	for _, cost := range costs {
		s.mean += cost / float64(len(costs))
	}
	s.highest = slices.Max(costs)
	return s
}

// trend compares four successive spells of a path.
func (r *run) trend(p Path) trend {
	const longest = 512
	length := min(p.Steps/4, longest)
	units := r.reach(r.point(-1))
	var spells [4]spell
	for i := range slices.Backward(spells[:]) {
		end := p.Steps - (3-i)*(p.Steps/4) + 1
		window := Path{Values: p.Values[(end-length)*p.Width : end*p.Width], Width: p.Width}
		if spells[i] = r.spellOf(window.Rows(), units); !(spells[i].travelled > 2.5*spells[i].extent) {
			return progressing
		}
	}
	steadily := func(holds func(before, after spell) bool) bool {
		return holds(spells[0], spells[1]) && holds(spells[1], spells[2]) && holds(spells[2], spells[3])
	}
	switch {
	case steadily(func(a, b spell) bool { return b.extent > 1.02*a.extent && b.highest > a.highest }) &&
		spells[3].extent-spells[2].extent > spells[1].extent-spells[0].extent:
		return escalating
	case steadily(func(a, b spell) bool { return b.extent < 0.999*a.extent }),
		spells[3].extent < r.Tolerance,
		steadily(func(a, b spell) bool { return b.mean < a.mean-float64(1e-9*math.Abs(a.mean)) }) &&
			distance(spells[0].centre, spells[3].centre, units) > spells[3].extent/100:
		return progressing
	}
	return swinging
}

package figure

import "math"

const (
	// straightEnough is how many pixels a joined line may stray from its segments.
	straightEnough = 0.1
	mostSkipped    = 12
)

// Joined turns the points of Segments into those of a Line that looks the same, and is several times shorter.
func Joined(segments []float32) (line []float32) {
	at := func(end int) [2]float32 { return [2]float32(segments[2*end:]) }
	// The ends of a segment are numbered 2i and 2i+1. Each meets at most one other.
	meets, waiting := make([]int, len(segments)/2), map[uint64]int{}
	for end := range meets {
		p := at(end)
		place := uint64(uint32(int32(p[0]*64)))<<32 | uint64(uint32(int32(p[1]*64)))
		if other, found := waiting[place]; found {
			meets[end], meets[other] = other, end
			delete(waiting, place)
		} else {
			meets[end], waiting[place] = -1, end
		}
	}
	done := make([]bool, len(meets)/2)
	var chain [][2]float32
	for _, loops := range []bool{false, true} { // open lines first, since they must begin at a loose end
		for first := range meets {
			if done[first/2] || meets[first] >= 0 && !loops {
				continue
			}
			chain = append(chain[:0], at(first))
			for end := first; end >= 0 && !done[end/2]; end = meets[end^1] {
				chain, done[end/2] = append(chain, at(end^1)), true
			}
			line = append(appendThinned(line, chain), float32(math.NaN()), float32(math.NaN()))
		}
	}
	return line
}

func appendThinned(line []float32, chain [][2]float32) []float32 {
	kept := 0
	for i, p := range chain {
		if i == 0 || i == len(chain)-1 || i-kept > mostSkipped || !isStraight(chain[kept:i+2]) {
			line, kept = append(line, p[0], p[1]), i
		}
	}
	return line
}

// isStraight reports whether all points lie close to the segment from the first to the last.
func isStraight(points [][2]float32) bool {
	from, to := points[0], points[len(points)-1]
	dx, dy := to[0]-from[0], to[1]-from[1]
	squared := float32(dx*dx) + float32(dy*dy)
	for _, p := range points {
		x, y := p[0]-from[0], p[1]-from[1]
		along, aside := float32(x*dx)+float32(y*dy), float32(x*dy)-float32(y*dx)
		if along < 0 || along > squared || aside*aside >= straightEnough*straightEnough*squared {
			return false
		}
	}
	return true
}

package basin

import (
	"math"
	"slices"

	"downhill/core/descent"
)

// Near is how close to a minimum, as a share of the view, a ball must end to have reached it.
// Minima nearer to each other than that count as one.
const Near = 0.005

// finder names the minimum at which each ball ended. It verifies a minimum once, when the first
// ball gets there.
type finder struct {
	problem       *descent.Problem
	scale, radius []float64
	sight         []float64 // how far a search looks: far enough to speak for every ball in its cell
	beat          func() error
	before        [][]float64 // where the balls were one step earlier

	pits    []descent.Pit
	reached []int           // how many balls each pit has
	spots   map[cell][]spot // near each cell
	barren  map[cell]bool   // searched, and no minimum is left to find
	lastHit spot
	spotted [tileMask + 1][tileMask + 1]bool // the cells that have spots, wrapped onto one tile
	slides  *slides

	unlabelled []int // the lanes that label left without a minimum, though they have not flown off
}

// spot is a point known to be a minimum. A level floor has many for one label.
type spot struct {
	at    []float64
	label int32
}

// cell is a square of one radius, in the first and last parameters.
type cell [2]int32

const tileMask = 127

func newFinder(p *descent.Problem, scale []float64) *finder {
	f := &finder{problem: p, scale: scale, spots: map[cell][]spot{}, barren: map[cell]bool{}}
	for _, size := range scale {
		f.radius, f.sight = append(f.radius, Near*size), append(f.sight, 2*Near*size)
	}
	f.before, f.slides = make([][]float64, len(scale)), newSlides(p, f.radius)
	f.lastHit.at = slices.Repeat([]float64{math.NaN()}, len(scale))
	return f
}

func (f *finder) remember(ends [][]float64) {
	for i, column := range ends {
		f.before[i] = append(f.before[i][:0], column...)
	}
}

func (f *finder) cellOf(at []float64) cell {
	last := len(at) - 1
	return cell{int32(int64(at[0] / f.radius[0])), int32(int64(at[last] / f.radius[last]))}
}

// isNear tells a ball that is still about from one that has flown off.
func (f *finder) isNear(state [][]float64, lane int) bool {
	for i, size := range f.scale {
		if !(math.Abs(state[i][lane]) < 1e8*size) {
			return false
		}
	}
	return true
}

func (f *finder) isAt(s spot, at []float64) bool {
	for i, radius := range f.radius {
		if !(math.Abs(at[i]-s.at[i]) <= radius) {
			return false
		}
	}
	return true
}

// known returns the label of a minimum found so far, or None.
func (f *finder) known(at []float64) int32 {
	for _, s := range f.spots[f.cellOf(at)] {
		if f.isAt(s, at) {
			f.lastHit = s
			return s.label
		}
	}
	return None
}

// labelAlike labels balls from a lane on while they end where the one before did, as most do, and
// returns the lane of the first that may not. It is kept bare, because it runs for every ball.
func (f *finder) labelAlike(ends [][]float64, labels []int32, lane int) int {
	if len(ends) != 2 || len(f.pits) == 0 {
		return lane
	}
	first := lane
	xs, ys, oldXs, oldYs := ends[0][:len(labels)], ends[1][:len(labels)], f.before[0][:len(labels)], f.before[1][:len(labels)]
	x, y, label, perX, perY := f.lastHit.at[0], f.lastHit.at[1], f.lastHit.label, 1/f.radius[0], 1/f.radius[1]
	for ; uint(lane) < uint(len(labels)); lane++ {
		across := math.Abs(xs[lane]-x) + math.Abs(xs[lane]-oldXs[lane])
		up := math.Abs(ys[lane]-y) + math.Abs(ys[lane]-oldYs[lane])
		if !(across*perX < 1 && up*perY < 1) {
			break
		}
		labels[lane] = label
	}
	f.reached[label] += lane - first
	return lane
}

// skipSliding is as bare, for balls that are still on their way. It takes the masks from a lane on.
func (f *finder) skipSliding(ends [][]float64, labels []int32, lane int, masks []float64) int {
	last := len(ends) - 1
	xs, ys, width, height := ends[0], ends[last], f.radius[0], f.radius[last]
	for _, mask := range masks {
		if mask == 0 || f.spotted[int64(xs[lane]/width)&tileMask][int64(ys[lane]/height)&tileMask] {
			break
		}
		labels[lane], f.unlabelled = None, append(f.unlabelled, lane)
		lane++
	}
	return lane
}

func (f *finder) label(ends [][]float64, labels []int32) error {
	f.slides.forget()
	f.unlabelled = f.unlabelled[:0]
	at := make([]float64, len(ends))
	for lane := f.labelAlike(ends, labels, 0); lane < len(labels); lane = f.labelAlike(ends, labels, lane+1) {
		if labels[lane] = None; !f.isNear(ends, lane) {
			continue
		}
		slow := true
		for i, radius := range f.radius {
			at[i] = ends[i][lane]
			slow = slow && math.Abs(at[i]-f.before[i][lane]) <= radius
		}
		if slow {
			if labels[lane] = f.known(at); labels[lane] == None && f.slides.from(ends, lane)[0] == 0 {
				if err := f.search(slices.Clone(at)); err != nil {
					return err
				}
				labels[lane] = f.known(at)
			}
		}
		if labels[lane] != None {
			f.reached[labels[lane]]++
			continue
		}
		f.unlabelled = append(f.unlabelled, lane)
		lane = f.skipSliding(ends, labels, lane+1, f.slides.from(ends, lane)[1:]) - 1
	}
	return nil
}

// search looks for a new minimum near a point.
func (f *finder) search(at []float64) error {
	if f.barren[f.cellOf(at)] {
		return nil
	}
	if pit, ok := f.problem.Polish(at, f.sight, f.scale); ok {
		f.add(pit)
	}
	if f.known(at) == None {
		f.barren[f.cellOf(at)] = true
	}
	return f.beat()
}

func (f *finder) add(pit descent.Pit) {
	s := spot{pit.At, f.known(pit.At)}
	recent := max(0, len(f.pits)-32)
	for i := recent; i < len(f.pits) && s.label == None; i++ {
		if f.pits[i].Level && f.problem.Same(f.pits[i], pit, f.radius) {
			s.label = int32(i)
		}
	}
	for i := recent; i < len(f.pits) && s.label == None && pit.Level; i++ {
		if !f.pits[i].Level && f.problem.Same(pit, f.pits[i], f.radius) {
			s.label, f.pits[i] = int32(i), pit
		}
	}
	if s.label == None {
		s.label, f.pits, f.reached = int32(len(f.pits)), append(f.pits, pit), append(f.reached, 0)
	}
	centre := f.cellOf(pit.At)
	for k := range int32(9) {
		around := cell{centre[0] + k%3 - 1, centre[1] + k/3 - 1}
		f.spots[around] = append(f.spots[around], s)
		f.spotted[around[0]&tileMask][around[1]&tileMask] = true
	}
}

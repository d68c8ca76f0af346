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

	unlabelled []int // the lanes that label left without a minimum, though they have not flown off
}

// spot is a point known to be a minimum. A level floor has many for one label.
type spot struct {
	at    []float64
	label int32
}

// cell is a square of one radius, in the first and last parameters.
type cell [2]int32

func newFinder(p *descent.Problem, scale []float64) *finder {
	f := &finder{problem: p, scale: scale, spots: map[cell][]spot{}, barren: map[cell]bool{}}
	for _, size := range scale {
		f.radius, f.sight = append(f.radius, Near*size), append(f.sight, 2*Near*size)
	}
	f.before = make([][]float64, len(scale))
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

// claim is like known, and counts a ball towards the minimum.
func (f *finder) claim(at []float64) int32 {
	label := f.known(at)
	if label != None {
		f.reached[label]++
	}
	return label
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

func (f *finder) label(ends [][]float64, labels []int32) error {
	var points [][]float64
	var lanes []int
	at, batch := make([]float64, len(ends)), 1
	f.unlabelled = f.unlabelled[:0]
	for lane := 0; lane < len(labels) || len(points) > 0; lane++ {
		if lane = f.labelAlike(ends, labels, lane); lane < len(labels) {
			slow := true
			for i, radius := range f.radius {
				at[i] = ends[i][lane]
				slow = slow && math.Abs(at[i]-f.before[i][lane]) <= radius
			}
			switch labels[lane] = None; {
			case !f.isNear(ends, lane):
			case !slow:
				f.unlabelled = append(f.unlabelled, lane)
			default:
				if labels[lane] = f.claim(at); labels[lane] == None {
					points, lanes = append(points, slices.Clone(at)), append(lanes, lane)
				}
			}
		}
		if len(points) >= batch || lane >= len(labels) {
			if err := f.search(points); err != nil {
				return err
			}
			for i, point := range points {
				if labels[lanes[i]] = f.claim(point); labels[lanes[i]] == None {
					f.unlabelled = append(f.unlabelled, lanes[i])
				}
			}
			points, lanes, batch = points[:0], lanes[:0], min(2*batch, 512)
		}
	}
	return nil
}

// search looks for new minima near the points, apart from those on an open hillside.
func (f *finder) search(points [][]float64) error {
	for i, slides := range f.problem.Slides(points, f.radius) {
		at := points[i]
		if slides || f.barren[f.cellOf(at)] || f.known(at) != None {
			continue
		}
		if err := f.beat(); err != nil {
			return err
		}
		if pit, ok := f.problem.Polish(at, f.sight, f.scale); ok {
			f.add(pit)
		}
		if f.known(at) == None {
			f.barren[f.cellOf(at)] = true
		}
	}
	return nil
}

func (f *finder) add(pit descent.Pit) {
	s := spot{pit.At, f.known(pit.At)}
	if s.label == None && pit.Level {
		recent := max(0, len(f.pits)-8)
		if i := slices.IndexFunc(f.pits[recent:], func(old descent.Pit) bool { return f.problem.Same(old, pit, f.radius) }); i >= 0 {
			s.label = int32(recent + i)
		}
	}
	if s.label == None {
		s.label, f.pits, f.reached = int32(len(f.pits)), append(f.pits, pit), append(f.reached, 0)
	}
	centre := f.cellOf(pit.At)
	for k := range int32(9) {
		around := cell{centre[0] + k%3 - 1, centre[1] + k/3 - 1}
		f.spots[around] = append(f.spots[around], s)
	}
}

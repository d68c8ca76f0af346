// Package basin finds which minimum each starting point reaches.
package basin

import (
	"cmp"
	"sort"

	"downhill/core/descent"
	"downhill/core/optimizer"
	"downhill/core/terrain"
)

// Limits of a map.
const (
	MaxSize  = 2048
	MaxSteps = 100_000
)

// None labels a start that reaches no minimum.
const None = -1

const (
	// rest is the share of the view that a ball may have still to go when it stops.
	rest = Near / 2
	// usualRound is how often that is checked. An odd number does not mistake hopping to and fro for rest.
	usualRound = 13
	// bandCells is how many balls roll at once. Their state stays in the processor's cache.
	bandCells = 4096
)

// Request describes a map. Scale is the size of the view in each parameter.
type Request struct {
	Plane       terrain.Plane
	Scale       []float64
	Size, Steps int
	Round       int // steps between checks for rest, if Map.Steps must be finer than usual
	Method      optimizer.Method
	Pulse       descent.Pulse
}

// Minimum is one that some starts reach.
type Minimum struct {
	descent.Pit
	Share float64
}

// Map says where the ball from each cell's centre ends, row by row from v = 0.
type Map struct {
	Size   int
	Minima []Minimum // the lowest first
	Labels []int32   // an index into Minima, or None
	Steps  []uint32  // until it rested, to the nearest round
}

type mapper struct {
	Request
	*Map
	runner *descent.Runner
	finder *finder
	crowd  *descent.Crowd // serves every band of its size

	us, vs   []float64 // the cells' centres
	doubts   []int     // cells to be run again
	leaks    []bool    // for each minimum tested so far
	someLeak bool
}

// Find rolls a ball from every cell.
func Find(runner *descent.Runner, r Request) (*Map, error) {
	r.Round = cmp.Or(r.Round, usualRound)
	us := terrain.Centres(r.Size)
	vs := us
	if r.Plane.IsCurve() {
		vs = []float64{0.5}
	}
	result := &Map{Size: r.Size, Labels: make([]int32, len(us)*len(vs)), Steps: make([]uint32, len(us)*len(vs))}
	m := mapper{Request: r, Map: result, runner: runner, us: us, vs: vs, finder: newFinder(runner.Problem, r.Scale)}
	rows := max(1, bandCells/r.Size)
	for first := 0; first < len(vs); first += rows {
		band := vs[first:min(first+rows, len(vs))]
		m.finder.beat = func() error { return r.Pulse.Beat(float64(first) / float64(len(vs))) }
		if err := m.band(us, band, first*len(us)); err != nil {
			return nil, err
		}
	}
	result.rank(m.finder.pits, m.finder.reached)
	return result, nil
}

func (m *mapper) band(us, vs []float64, offset int) (err error) {
	count := len(us) * len(vs)
	if m.crowd != nil && len(m.crowd.Taken) == count {
		m.crowd.Reset()
	} else if m.crowd, err = m.newCrowd(count, rest); err != nil {
		return err
	}
	labels, steps := m.Labels[offset:][:count], m.Map.Steps[offset:][:count]
	m.Plane.FillGrid(m.crowd.State, us, vs)
	if err := m.roll(m.crowd, labels, steps); err != nil {
		return err
	}

	lanes, err := m.doubtful(labels, steps)
	for _, lane := range lanes {
		m.doubts = append(m.doubts, offset+lane)
	}
	// A few at a time would cost more to set up than to run.
	if isLast := offset+count == len(m.Labels); err == nil && (isLast || len(m.doubts) >= bandCells) {
		err, m.doubts = m.retry(m.doubts), nil
	}
	return err
}

func (m *mapper) newCrowd(count int, rest float64) (*descent.Crowd, error) {
	return m.runner.NewCrowd(count, m.Method, m.Request.Steps, m.Scale, rest)
}

// roll runs the balls, labels them and counts their steps.
func (m *mapper) roll(crowd *descent.Crowd, labels []int32, steps []uint32) error {
	leg := m.Round * max(1, 1<<25/(m.Round*len(labels)*crowd.Work()))
	for left := m.Request.Steps - 1; left > 0 && !crowd.AllStopped(); left -= leg {
		if err := m.finder.beat(); err != nil {
			return err
		}
		crowd.Roll(min(leg, left), m.Round)
	}
	// One last step shows whether a ball is only flying past. Those that have stopped take it too,
	// since a swing as long as a round looks like rest.
	ends := crowd.State[:len(m.Scale)]
	m.finder.remember(ends)
	crowd.Wake()
	crowd.Roll(min(1, m.Request.Steps), 1)
	for lane, taken := range crowd.Taken[:len(steps)] {
		steps[lane] = uint32(int32(taken))
	}
	return m.finder.label(ends, labels)
}

// rank keeps the minima that were reached, and numbers them from the lowest.
func (m *Map) rank(pits []descent.Pit, counts []int) {
	var order []int
	for i := range pits {
		if counts[i] > 0 {
			order = append(order, i)
		}
	}
	sort.SliceStable(order, func(i, j int) bool { return pits[order[i]].Cost < pits[order[j]].Cost })
	renamed := make([]int32, len(pits)+1)
	renamed[0] = None
	for rank, i := range order {
		renamed[i+1] = int32(rank)
		m.Minima = append(m.Minima, Minimum{pits[i], float64(counts[i]) / float64(len(m.Labels))})
	}
	for i, label := range m.Labels {
		m.Labels[i] = renamed[label+1]
	}
}

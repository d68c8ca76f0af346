// Package basin finds which minimum each starting point reaches.
package basin

import (
	"cmp"
	"math"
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

	leaks    []bool // for each minimum tested so far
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
	m := mapper{Request: r, Map: result, runner: runner, finder: newFinder(runner.Problem, r.Scale)}
	// A band's state stays in the processor's cache.
	rows := max(1, 4096/r.Size)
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

	// Each retry is stricter about rest, and the last takes every step.
	lanes, err := m.doubtful(labels, steps)
	for _, stricter := range []float64{rest / 4, 0} {
		if err != nil || len(lanes) == 0 {
			break
		}
		lanes, err = m.retry(lanes, stricter, labels, steps, func(lane int) []float64 { return m.Plane.Point(us[lane%len(us)], vs[lane/len(us)]) })
	}
	return err
}

// doubtful lists the balls of the last roll that stopped too soon: those that only dawdled, as beside
// a saddle, and those at a minimum which, at this rate, throws balls out again.
func (m *mapper) doubtful(labels []int32, steps []uint32) ([]int, error) {
	var lanes []int
	for _, lane := range m.finder.unlabelled {
		if int(steps[lane]) < m.Request.Steps {
			lanes = append(lanes, lane)
		}
	}
	err := m.testHolds()
	for lane := 0; err == nil && m.someLeak && lane < len(labels); lane++ {
		if label := labels[lane]; label != None && m.leaks[label] && int(steps[lane]) < m.Request.Steps {
			lanes = append(lanes, lane)
		}
	}
	return lanes, err
}

// retry rolls some balls again, and returns those that are still doubtful.
func (m *mapper) retry(lanes []int, rest float64, labels []int32, steps []uint32, start func(lane int) []float64) ([]int, error) {
	crowd, err := m.newCrowd(len(lanes), rest)
	if err != nil {
		return nil, err
	}
	for i, lane := range lanes {
		for param, value := range start(lane) {
			crowd.State[param][i] = value
		}
		if labels[lane] != None {
			m.finder.reached[labels[lane]]--
		}
	}
	newLabels, newSteps := make([]int32, len(lanes)), make([]uint32, len(lanes))
	if err := m.roll(crowd, newLabels, newSteps); err != nil {
		return nil, err
	}
	for i, lane := range lanes {
		labels[lane], steps[lane] = newLabels[i], newSteps[i]
	}
	still, err := m.doubtful(newLabels, newSteps)
	for i, index := range still {
		still[i] = lanes[index]
	}
	return still, err
}

// testHolds rolls a ball from just beside each new minimum, to see whether it stays.
func (m *mapper) testHolds() error {
	pits := m.finder.pits[len(m.leaks):]
	if len(pits) == 0 {
		return nil
	}
	crowd, err := m.newCrowd(len(pits), 0)
	if err != nil {
		return err
	}
	for i, radius := range m.finder.radius {
		for lane, pit := range pits {
			crowd.State[i][lane] = pit.At[i] + float64(radius*0.4/float64(i+1))
		}
	}
	crowd.Roll(min(m.Request.Steps, 1000), m.Round)
	for lane, pit := range pits {
		leaks := false
		for i, radius := range m.finder.radius {
			leaks = leaks || !(math.Abs(crowd.State[i][lane]-pit.At[i]) <= radius)
		}
		m.leaks, m.someLeak = append(m.leaks, leaks), m.someLeak || leaks
	}
	return nil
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

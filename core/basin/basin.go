// Package basin finds which minimum each starting point reaches.
package basin

import (
	"cmp"
	"slices"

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
	m := mapper{r, result, runner, newFinder(runner.Problem, r.Scale)}
	// A band's state stays in the processor's cache.
	rows := max(1, 4096/r.Size)
	for first := 0; first < len(vs); first += rows {
		band := vs[first:min(first+rows, len(vs))]
		m.finder.beat = func() error { return r.Pulse.Beat(float64(first) / float64(len(vs))) }
		if err := m.band(us, band, first*len(us)); err != nil {
			return nil, err
		}
	}
	result.rank(m.finder.pits)
	return result, nil
}

func (m *mapper) band(us, vs []float64, offset int) error {
	count := len(us) * len(vs)
	labels, steps := m.Labels[offset:][:count], m.Map.Steps[offset:][:count]
	crowd, err := m.roll(count, rest, labels, func(state [][]float64) { m.Plane.FillGrid(state, us, vs) })
	if err != nil {
		return err
	}
	// A ball that only dawdled, as beside a saddle, gets all its steps after all.
	var again []int
	for lane, taken := range crowd.Taken {
		if steps[lane] = uint32(int32(taken)); labels[lane] == None && int(steps[lane]) < m.Request.Steps && m.finder.isNear(crowd.State, lane) {
			again = append(again, lane)
		}
	}
	if len(again) == 0 {
		return nil
	}
	second := make([]int32, len(again))
	crowd, err = m.roll(len(again), 0, second, func(state [][]float64) {
		for i, lane := range again {
			for param, value := range m.Plane.Point(us[lane%len(us)], vs[lane/len(us)]) {
				state[param][i] = value
			}
		}
	})
	for i := 0; err == nil && i < len(again); i++ {
		labels[again[i]], steps[again[i]] = second[i], uint32(crowd.Taken[i])
	}
	return err
}

// roll runs the balls that place puts down, and labels them.
func (m *mapper) roll(count int, rest float64, labels []int32, place func(state [][]float64)) (*descent.Crowd, error) {
	crowd, err := m.runner.NewCrowd(count, m.Method, m.Request.Steps, m.Scale, rest)
	if err != nil {
		return nil, err
	}
	place(crowd.State)
	leg := m.Round * max(1, 1<<25/(m.Round*count*crowd.Work()))
	for left := m.Request.Steps - 1; left > 0 && !crowd.AllStopped(); left -= leg {
		if err := m.finder.beat(); err != nil {
			return nil, err
		}
		crowd.Roll(min(leg, left), m.Round)
	}
	// The last step shows whether a ball is only flying past.
	ends := crowd.State[:len(m.Scale)]
	m.finder.remember(ends)
	crowd.Roll(min(1, m.Request.Steps), 1)
	return crowd, m.finder.label(ends, labels)
}

// rank keeps the minima that were reached, and numbers them from the lowest.
func (m *Map) rank(pits []descent.Pit) {
	counts := make([]int, len(pits)+1)
	for _, label := range m.Labels {
		counts[label+1]++
	}
	var order []int
	for i := range pits {
		if counts[i+1] > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(pits[a].Cost, pits[b].Cost) })
	renamed := make([]int32, len(counts))
	renamed[0] = None
	for rank, i := range order {
		renamed[i+1] = int32(rank)
		m.Minima = append(m.Minima, Minimum{pits[i], float64(counts[i+1]) / float64(len(m.Labels))})
	}
	for i, label := range m.Labels {
		m.Labels[i] = renamed[label+1]
	}
}

package basin

import "math"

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

// retry rolls the balls of some cells again. Each try is stricter about rest, and the last takes every step.
func (m *mapper) retry(cells []int) (err error) {
	for _, stricter := range []float64{rest / 4, 0} {
		if err == nil && len(cells) > 0 {
			cells, err = m.rollAgain(cells, stricter)
		}
	}
	return err
}

// rollAgain returns the cells that are still doubtful.
func (m *mapper) rollAgain(cells []int, rest float64) ([]int, error) {
	crowd, err := m.newCrowd(len(cells), rest)
	if err != nil {
		return nil, err
	}
	for i, cell := range cells {
		for param, value := range m.Plane.Point(m.us[cell%len(m.us)], m.vs[cell/len(m.us)]) {
			crowd.State[param][i] = value
		}
		if m.Labels[cell] != None {
			m.finder.reached[m.Labels[cell]]--
		}
	}
	labels, steps := make([]int32, len(cells)), make([]uint32, len(cells))
	if err := m.roll(crowd, labels, steps); err != nil {
		return nil, err
	}
	for i, cell := range cells {
		m.Labels[cell], m.Map.Steps[cell] = labels[i], steps[i]
	}
	still, err := m.doubtful(labels, steps)
	for i, lane := range still {
		still[i] = cells[lane]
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

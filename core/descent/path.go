package descent

import "slices"

// MaxPathValues is the most numbers that a path holds. A longer run is thinned.
const MaxPathValues = 1 << 20

// Path is a row of values for every Stride-th step from the start, and for the last step.
type Path struct {
	Values []float64
	Width  int
	Stride int
	Steps  int
}

// Len counts the rows.
func (p *Path) Len() int { return len(p.Values) / p.Width }

// Row returns row i, where -1 is the last.
func (p *Path) Row(i int) []float64 {
	if i < 0 {
		i += p.Len()
	}
	return p.Values[i*p.Width : (i+1)*p.Width : (i+1)*p.Width]
}

// StepOf returns the step that row i records.
func (p *Path) StepOf(i int) int { return min(i*p.Stride, p.Steps) }

// Rows returns every row.
func (p *Path) Rows() [][]float64 { return slices.Collect(slices.Chunk(p.Values, p.Width)) }

// newPath makes room for the expected number of steps, and thins to keep within most rows.
func newPath(start []float64, expected, most int, room []float64) Path {
	p := Path{Width: len(start), Stride: 1}
	for expected/p.Stride+2 > most {
		p.Stride *= 2
	}
	if size := (expected/p.Stride + 2) * p.Width; cap(room) < size {
		room = make([]float64, 0, size)
	}
	p.Values = room[:0]
	p.Values = append(p.Values, start...)
	return p
}

// cut ends the path at an earlier step, whose row is given because thinning may have lost it.
func (p *Path) cut(step int, row []float64) {
	before := (step + p.Stride - 1) / p.Stride
	p.Values, p.Steps = append(p.Values[:before*p.Width], row...), step
}

// extend records the rows of the next steps.
func (p *Path) extend(rows []float64, most int) {
	count := len(rows) / p.Width
	if count == 0 {
		return
	}
	if p.Steps%p.Stride != 0 {
		p.Values = p.Values[:len(p.Values)-p.Width]
	}
	for (p.Steps+count)/p.Stride+2 > most {
		kept := (p.Len() + 1) / 2
		for i := range kept {
			copy(p.Row(i), p.Row(2*i))
		}
		p.Values, p.Stride = p.Values[:kept*p.Width], 2*p.Stride
	}
	if end := len(p.Values); p.Stride == 1 && end < cap(p.Values) && &p.Values[:end+1][end] == &rows[0] {
		p.Values = p.Values[:end+len(rows)] // they were written in place
	} else if p.Stride == 1 {
		p.Values = append(p.Values, rows...)
	} else {
		for i := p.Stride - p.Steps%p.Stride - 1; i < count-1; i += p.Stride {
			p.Values = append(p.Values, rows[i*p.Width:(i+1)*p.Width]...)
		}
		p.Values = append(p.Values, rows[len(rows)-p.Width:]...)
	}
	p.Steps += count
}

package kernel

import (
	"runtime"
	"slices"

	"downhill/core/graph"
)

// Scoring is a loss whose parameters are two tables of vectors, and which sees them only through dot
// products. A step pairs one vector of the left table with Rows vectors of the right.
type Scoring struct {
	Uniforms []*graph.Node
	Score    *graph.Node // a column: the left vector's dot product with each right one
	First    *graph.Node // a column that is 1 in the first row, and 0 in the others
	Rows     int

	// Pull has a value for each row. The row's vector moves by Pull times the left vector, and the
	// left vector by Pull times the row's. So minus the rate times the slope by Score is gradient descent.
	Pull *graph.Node
	Loss *graph.Node // one number for the step
}

// Dots takes the steps of a Scoring. All of a step's moves are worked out from where the vectors were
// before it, and a vector that is picked twice moves twice.
type Dots struct {
	program            // its passes are those that Pull needs
	pull        pass   // ends by storing Pull
	lossPasses  []pass // those that only Loss needs
	loss        []instruction
	lossSlot    int32
	rows, width int
	columns     [][]float64
	module      module
	visit       visit
	evaluator   *evaluator
	sums        [][2]float64
}

// The columns of a Dots.
const (
	scoreColumn = iota
	firstColumn
	pullColumn
	oldColumn // the left vector as it was
)

// NewDots compiles a scoring for vectors of the given width, which must be even.
func NewDots(s Scoring, width int) *Dots {
	outputs, inputs := graph.Expand(s.Pull, s.Loss), []*graph.Node{s.Score, s.First}
	pull, loss := outputs[:1], outputs[1:]
	d := &Dots{program: program{hoisted: hoist(Shared{Uniforms: s.Uniforms}, outputs)}, rows: s.Rows, width: width}
	c := newCompiler(s.Score.Graph(), d.fixed)
	d.passes = c.passes(pull, inputs)
	outside := outsideRows(pull)
	d.pull = pass{before: c.block(outside, false), spread: c.slotsOf(outside)}
	d.pull.code = append(c.block(pull, true, inputs...), c.stores(pull, pullColumn)...)
	c.release(pull[0])
	d.lossPasses = c.passes(loss, inputs)
	d.loss = c.block(loss, true)
	d.lossSlot, d.slots = c.slotOf(loss[0]), c.slots

	d.columns = append(Columns(oldColumn, s.Rows+s.Rows%2), make([]float64, width))
	d.columns[firstColumn][0] = 1
	d.evaluator, d.sums = newEvaluator(d.slots, min(s.Rows, blockLanes)), make([][2]float64, d.slots)
	// A step cannot be handed back half done, as one that met a far angle would have to be.
	d.module.refused = slices.ContainsFunc(graph.Order(outputs...), func(n *graph.Node) bool { return n.Op == graph.FarRemainder })
	return d
}

// Work estimates the operations in one step.
func (d *Dots) Work() int { return d.rows * (6*d.width + len(d.pull.code)) }

// Run takes a step for each 1 + Rows picks: the number of a left vector, then those of the right ones.
// It writes to losses the loss before the first step, and before every stride-th after that.
// Every pick must be within its table, which a module does not check.
func (d *Dots) Run(left, right []float64, picks []int32, losses []float64, stride int) {
	steps := len(picks) / (1 + d.rows)
	losses = losses[:(steps+stride-1)/stride]
	if runtime.GOARCH != "wasm" && d.hasGuest(steps*d.Work()) {
		d.runAsGuest(left, right, picks, losses, stride)
		return
	}
	if !d.module.ready(steps*d.Work(), func() []byte { return writeDots(d) }) {
		d.runPortable(left, right, picks, losses, stride)
		return
	}
	m := &d.module
	frame := m.frame(d.values, nil, d.columns)
	frame[argLeft], frame[argRight], frame[argRows] = address(m, left), address(m, right), address(m, picks)
	frame[argSteps], frame[argRounds], frame[argPath] = uint32(steps), uint32(stride), address(m, losses)
	m.call()
}

func (d *Dots) runPortable(left, right []float64, picks []int32, losses []float64, stride int) {
	e, width := d.evaluator, d.width
	e.loadFixed(d.hoisted)
	e.data, e.columns = d.columns, d.columns
	scores, pulls, old := d.columns[scoreColumn], d.columns[pullColumn], d.columns[oldColumn]
	average := func(passes []pass) {
		for i := range passes {
			e.runPass(&passes[i], 0, d.rows, d.sums[:len(passes[i].average)])
		}
	}
	for step := 0; len(picks) > d.rows; step, picks = step+1, picks[1+d.rows:] {
		vector, rows := left[int(picks[0])*width:][:width], picks[1:1+d.rows]
		for i, row := range rows {
			scores[i] = Dot(vector, right[int(row)*width:])
		}
		average(d.passes)
		e.runPass(&d.pull, 0, d.rows, nil)
		if step%stride == 0 {
			average(d.lossPasses)
			e.run(d.loss, 1)
			losses[step/stride] = e.register(d.lossSlot)[0]
		}
		copy(old, vector)
		for i, row := range rows {
			addMultiple(vector, pulls[i], right[int(row)*width:])
		}
		for i, row := range rows {
			addMultiple(right[int(row)*width:][:width], pulls[i], old)
		}
	}
}

// Dot is the dot product as Dots takes it, over the length of a. Like the two lanes of a SIMD
// register, it sums every other product, and adds the two sums last.
func Dot(a, b []float64) float64 {
	var even, odd float64
	b = b[:len(a)]
	for i := 1; i < len(a); i += 2 {
		even, odd = even+float64(a[i-1]*b[i-1]), odd+float64(a[i]*b[i])
	}
	if last := len(a) - 1; last%2 == 0 {
		even += float64(a[last] * b[last])
	}
	return even + odd
}

func addMultiple(to []float64, by float64, from []float64) {
	from = from[:len(to)]
	for i := 1; i < len(to); i += 2 {
		to[i-1], to[i] = to[i-1]+float64(by*from[i-1]), to[i]+float64(by*from[i])
	}
}

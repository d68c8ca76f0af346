package backprop

import (
	"downhill/core/formula"
	"downhill/core/words"
)

// Step is one step that a ball takes. Points are in the problem's coordinates.
type Step struct {
	Number   int       // from 1
	At, Next []float64 // Next is nil if the run ends here
	Row      int       // which of the batch's rows to draw, from 0

	Rule     []formula.Math   // the optimizer's
	Workings [][]formula.Math // the rule with its numbers, for the first few parameters: rows of name, ←, formula, =, value
	OneByOne bool
}

// Phase is a kind of stage.
type Phase uint8

// The phases, in their order.
const (
	Start Phase = iota
	Feed
	Forward // a stage for each layer, ending with the loss
	Partials
	Chain  // a stage for each layer
	Gather // the batch's mean, scaling and penalties
	Update
)

// Stage is what one press of Next shows.
type Stage struct {
	Phase
	height int // of the nodes that it works on
}

// Walk is a step, taken apart into stages.
type Walk struct {
	*Graph
	Step
	Stages []Stage
	Rows   []int32 // the batch

	from, to []float64 // the parameters in the user's units
	drawn    []float64 // the numbers of the row that is drawn
}

// Walk works through a step. With no point, there is only a start with no numbers.
func (g *Graph) Walk(step Step) *Walk {
	w := &Walk{Graph: g, Step: step, Stages: []Stage{{Phase: Start}}, from: step.At, to: step.Next}
	if step.At == nil {
		return w
	}
	var row int32
	if g.fit != nil {
		w.Rows, w.from = g.fit.Batch(step.Number), g.fit.ToUser(step.At)
		if step.Next != nil {
			w.to = g.fit.ToUser(step.Next)
		}
		w.Row = min(max(step.Row, 0), len(w.Rows)-1)
		row, w.Stages = w.Rows[w.Row], append(w.Stages, Stage{Phase: Feed})
	}
	w.drawn = g.onRow(w.from, row)
	add := func(s Stage) {
		if len(w.workedOn(s)) > 0 {
			w.Stages = append(w.Stages, s)
		}
	}
	for height := g.top(); height >= 0; height-- {
		add(Stage{Forward, height})
	}
	add(Stage{Phase: Partials})
	for height := 2; height <= g.top(); height++ {
		add(Stage{Chain, height})
	}
	if g.fit != nil && (len(w.Rows) > 1 || g.batches.penalty != nil || w.isScaled()) {
		add(Stage{Phase: Gather})
	}
	add(Stage{Phase: Update})
	return w
}

func (g *Graph) isScaled() bool { return g.batches != nil && g.batches.stretch != nil }

// workedOn lists the nodes that a stage gives a value or a slope.
func (g *Graph) workedOn(s Stage) (nodes []*Node) {
	for _, n := range g.Nodes {
		if s.worksOn(n) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func (s Stage) worksOn(n *Node) bool {
	switch s.Phase {
	case Feed:
		return n.Role == Input
	case Forward:
		return n.formula != nil && n.height == s.height
	case Partials:
		return n.formula != nil && n.varies
	case Chain:
		return n.varies && n.height == s.height
	}
	return n.Role == Parameter
}

// follows reports whether a stage's work goes along an edge.
func (s Stage) follows(e *Edge) bool {
	switch s.Phase {
	case Forward:
		return s.worksOn(e.To)
	case Partials:
		return e.From.varies
	}
	return s.Phase == Chain && s.worksOn(e.From)
}

func (w *Walk) knowsValue(s Stage, n *Node) bool {
	switch {
	case w.At == nil:
		return false
	case n.formula == nil:
		return n.Role == Parameter || s.Phase >= Feed
	}
	return s.Phase > Forward || s.Phase == Forward && n.height >= s.height
}

// knowsSlope is true from the partials on for a node that only the result reads, since it needs no chain.
func (s Stage) knowsSlope(n *Node) bool {
	return n.varies && n.height > 0 && (s.Phase > Chain || s.Phase >= Partials && n.height <= max(s.height, 1))
}

// Place says where in training the step is.
func (w *Walk) Place() words.Phrase {
	if w.fit == nil {
		return words.Say("Step %v", w.Number)
	}
	epoch, batch := w.fit.Position(w.Number)
	return words.Say("Epoch %v, batch %v of %v", epoch, batch, w.fit.BatchesPerEpoch())
}

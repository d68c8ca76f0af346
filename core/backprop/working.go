package backprop

import (
	"math"
	"slices"

	"downhill/core/formula"
	"downhill/core/numeric"
	"downhill/core/words"
)

// Limits on what a stage writes out.
const (
	mostEquations = 16
	mostTerms     = 6  // in a sum of numbers
	mostRows      = 6  // of a batch
	mostColumns   = 5  // of inputs or slopes
	mostLeaves    = 30 // names and numbers in a formula
)

// Equation is pieces of mathematics to be read in a row. A line may break between any two.
type Equation []formula.Math

// Working is a stage in words and mathematics.
type Working struct {
	Title, Text words.Phrase
	Equations   []Equation
	Table       [][]words.Phrase // whose first row is the heading
	Remark      words.Phrase
}

func (k *Working) remark(p words.Phrase) { k.Remark = k.Remark.Then(p) }

func cell(value any) words.Phrase { return words.Say("%v", value) }

// Working writes out a stage.
func (w *Walk) Working(s Stage) Working {
	var k Working
	switch s.Phase {
	case Start:
		w.start(&k)
	case Feed:
		w.feed(&k)
	case Forward:
		w.forward(&k, s)
	case Partials:
		w.partials(&k, s)
	case Chain:
		w.chain(&k, s)
	case Gather:
		w.gather(&k)
	case Update:
		w.update(&k)
	}
	if extra := len(k.Equations) - mostEquations; extra > 0 {
		k.Equations, k.Remark = k.Equations[:mostEquations], words.Say("Lines of the same kind that are left out: %v.", extra).Then(k.Remark)
	}
	if len(w.Rows) > mostRows && k.Table != nil && s.Phase != Update {
		k.remark(words.Say("The table lists the first %v of the batch's %v rows.", mostRows, len(w.Rows)))
	}
	return k
}

func (w *Walk) start(k *Working) {
	k.Title, k.Text = words.Say("Initialise the parameters"), words.Say("Descent needs values to start from.")
	if w.Number > 1 {
		k.Title, k.Text = words.Say("The parameters so far"), words.Say("The last update left them here.")
	}
	for _, n := range w.Nodes {
		if e := n.expr(); e != nil && isShort(e) {
			k.equate(n.symbol(), typeset(e, nil))
		}
	}
	for i, value := range w.from {
		k.equate(w.params[i].symbol(), numeral(value))
	}
	if w.isScaled() {
		k.remark(words.Say("Scaling is on. The graph keeps the data and the parameters in your own units; only the gradient and the update are scaled."))
	}
}

func isShort(e *formula.Expr) bool {
	return count(e, formula.Name, formula.Number, formula.Constant) <= mostLeaves
}

func (w *Walk) feed(k *Working) {
	k.Title, k.Text = words.Say("Feed a batch"), words.Say("Row %v of the data goes into the inputs.", w.Rows[w.Row]+1)
	for _, n := range w.inputs {
		k.equate(n.symbol(), numeral(w.drawn[n.value]))
	}
	if len(w.Rows) > 1 {
		k.Text = words.Say("Each of the batch's %v rows goes through the same graph. Row %v is drawn.", len(w.Rows), w.Rows[w.Row]+1)
		w.tabulate(k, w.inputs, false)
	}
}

// tabulate lists the values or the slopes of some nodes, for the first rows of a batch.
func (w *Walk) tabulate(k *Working, nodes []*Node, slopes bool) {
	nodes = nodes[:min(len(nodes), mostColumns)]
	k.Table = [][]words.Phrase{{words.Say("Row")}}
	for _, n := range nodes {
		heading := n.label()
		if slopes {
			heading = w.slopeLabel(n)
		}
		k.Table[0] = append(k.Table[0], cell(heading))
	}
	for _, r := range w.Rows[:min(len(w.Rows), mostRows)] {
		cells, numbers := []words.Phrase{cell(r + 1)}, w.onRow(w.from, r)
		for _, n := range nodes {
			place := n.value
			if slopes {
				place = n.slope
			}
			cells = append(cells, cell(numbers[place]))
		}
		k.Table = append(k.Table, cells)
	}
}

func (g *Graph) slopeLabel(n *Node) string { return "∂" + g.result().label() + "/∂" + n.label() }

// filled writes an expression over a node and what it reads: in symbols, and with the numbers.
func (w *Walk) filled(e *formula.Expr, n *Node) (symbols, numbers maths) {
	if e == nil || !isShort(e) {
		return nil, nil
	}
	values := map[string]float64{n.Name: w.drawn[n.value]}
	for _, edge := range n.Edges {
		values[edge.From.Name] = w.drawn[edge.From.value]
	}
	return typeset(e, nil), typeset(e, values)
}

func (w *Walk) forward(k *Working, s Stage) {
	k.Title, k.Text = words.Say("Forward pass"), words.Say("Each node is computed from those above it.")
	switch {
	case s.height == 0 && w.fit == nil:
		k.Title, k.Text = words.Say("Compute the cost"), words.Say("This is the height of the land under the ball.")
	case s.height == 0:
		k.Title, k.Text = words.Say("Compute the loss"), words.Say("The loss compares the prediction with the target.")
		if len(w.Rows) > 1 {
			w.tabulate(k, []*Node{w.prediction, w.inputs[len(w.inputs)-1], w.result()}, false)
			k.remark(words.Say("The mean loss of the batch is %v.", w.batches.loss.On(w.Rows).Costs(w.from)[0]))
		}
	}
	for _, n := range w.workedOn(s) {
		symbols, numbers := w.filled(n.expr(), n)
		k.equate(n.symbol(), symbols, numbers, numeral(w.drawn[n.value]))
	}
}

func (w *Walk) partials(k *Working, s Stage) {
	k.Title = words.Say("Backpropagation: partial derivatives")
	k.Text = words.Say("Each edge on a path to a parameter gets the slope of its lower node by its upper one.")
	nodes := w.workedOn(s)
	for i := range nodes {
		n := nodes[len(nodes)-1-i]
		for _, e := range n.Edges {
			if e.From.varies {
				symbols, numbers := w.filled(e.rule, n)
				k.equate(e.symbol(), symbols, numbers, numeral(w.drawn[e.partial]))
			}
		}
	}
}

func (w *Walk) chain(k *Working, s Stage) {
	k.Title, k.Text = words.Say("Backpropagation: the chain rule"), words.Say("Multiply the slopes along each path, and add the paths.")
	result, broken := w.result(), false
	for _, n := range w.workedOn(s) {
		symbols, numbers := row(), row()
		edges := w.outOf(n)
		for _, e := range edges {
			below, partial := w.drawn[e.To.slope], w.drawn[e.partial]
			broken = broken || !numeric.IsFinite(below*partial) && numeric.IsFinite(w.drawn[n.slope])
			switch {
			case len(edges) > mostTerms:
			case e.To == result:
				// On its own, the edge's symbol would look like the whole derivative.
				sum(symbols, element("msub", row(e.symbol(), sign("|")), word(words.Say("edge"))))
				sum(numbers, operand(partial))
			default:
				sum(symbols, derivative(result.symbol(), e.To.symbol()), sign("·"), e.symbol())
				sum(numbers, operand(below), sign("·"), operand(partial))
			}
		}
		k.equate(derivative(result.symbol(), n.symbol()), symbols, numbers, numeral(w.drawn[n.slope]))
	}
	if broken {
		k.remark(words.Say("A factor has no finite value here, so the slope is taken from the formula as a whole, as descent takes it."))
	}
}

// coordinate is the symbol of what descent moves in place of parameter i.
func (w *Walk) coordinate(i int) maths {
	if w.isScaled() {
		return row(w.params[i].symbol(), symbol("′"))
	}
	return w.params[i].symbol()
}

// gradient is the one that descent follows.
func (w *Walk) gradient() []float64 { return w.problem.On(w.Rows).Slopes(w.At)[0] }

func (w *Walk) gather(k *Working) {
	b, cost, penalty := w.batches, symbol("J"), symbol("R")
	k.Title, k.Text = words.Say("Gather the gradient"), words.Say("The cost J is the batch's mean loss, so its slopes are the means of the rows' slopes.")
	means, gradient := b.loss.On(w.Rows).Slopes(w.from)[0], w.gradient()
	if len(w.Rows) > 1 {
		w.tabulate(k, w.params, true)
		last := []words.Phrase{words.Say("Mean of %v", len(w.Rows))}
		for _, mean := range means[:len(k.Table[0])-1] {
			last = append(last, cell(mean))
		}
		k.Table = append(k.Table, last)
	}
	var pulls []float64
	if b.penalty != nil {
		k.Text = words.Say("The cost J is the batch's mean loss plus the penalty R, which is %v here. Their slopes add.", b.penalty.Costs(w.At)[0])
		pulls = b.penalty.Slopes(w.At)[0]
	}
	if w.isScaled() {
		w.scaling(k)
	}
	for j := range w.params {
		symbols, numbers := row(), row()
		terms := 0
		for i, n := range w.params {
			mean := derivative(w.result().symbol(), n.symbol())
			if len(w.Rows) > 1 {
				mean = row(word(words.Say("mean")), mean)
			}
			if w.isScaled() && b.stretch[j][i] != 0 {
				terms++
				sum(symbols, mean, sign("·"), derivative(n.symbol(), w.coordinate(j)))
				sum(numbers, operand(means[i]), sign("·"), operand(b.stretch[j][i]))
			} else if !w.isScaled() && i == j {
				sum(symbols, mean)
				sum(numbers, numeral(means[i]))
			}
		}
		if pulls != nil {
			sum(symbols, derivative(penalty, w.coordinate(j)))
			sum(numbers, operand(pulls[j]))
		}
		if terms > mostTerms {
			symbols, numbers = nil, nil
		} else if len(numbers.Children) == 1 {
			numbers = nil
		}
		k.equate(derivative(cost, w.coordinate(j)), symbols, numbers, numeral(gradient[j]))
	}
}

// scaling says what the scaled parameters are, and if they are few writes the user's in terms of them.
func (w *Walk) scaling(k *Working) {
	if w.fit.Model.Preset != "" {
		k.remark(words.Say("Each feature is centred and divided by its spread, which gives the model other parameters."))
	}
	k.remark(words.Say("Descent moves the scaled parameters, marked ′, so the chain rule takes one more link, from yours to those."))
	for i := 0; i < len(w.params) && len(w.params) <= mostColumns; i++ {
		terms := row()
		if origin := w.batches.origin[i]; origin != 0 {
			sum(terms, numeral(origin))
		}
		for j, stretch := range w.batches.stretch {
			if stretch[i] == 1 {
				sum(terms, w.coordinate(j))
			} else if stretch[i] != 0 {
				sum(terms, operand(stretch[i]), sign("·"), w.coordinate(j))
			}
		}
		k.equate(w.params[i].symbol(), terms)
	}
}

func (w *Walk) update(k *Working) {
	if w.Next == nil {
		k.Title, k.Text = words.Say("No update"), words.Say("The run ends here.")
		return
	}
	k.Title, k.Text = words.Say("Update the parameters"), words.Say("The optimizer's rule runs for each parameter θ, with its slope as g.")
	for _, line := range w.Rule {
		k.Equations = append(k.Equations, Equation{line})
	}
	for i, lines := range w.Workings {
		if len(k.Equations)+len(lines) > mostEquations {
			break
		}
		for _, line := range lines {
			parts := slices.Clone(line.Children)
			if parts[0].MathML() == w.params[i].symbol().MathML() {
				parts[0] = *w.coordinate(i)
			}
			k.Equations = append(k.Equations, Equation{parts[0], formula.Row(parts[1:3]...), formula.Row(parts[3:]...)})
		}
	}
	if w.OneByOne {
		k.remark(words.Say("The parameters change one after the other, so all but the first take a fresh slope, and not the one in the graph."))
	}
	k.Table = [][]words.Phrase{{words.Say("Parameter"), words.Say("Slope"), words.Say("Before"), words.Say("After")}}
	if w.isScaled() {
		k.Table[0][1] = words.Say("Scaled slope")
		k.remark(words.Say("The rule moves the scaled parameters, marked ′. Before and after are in your own units."))
	}
	for i, slope := range w.gradient() {
		if i == mostEquations {
			k.remark(words.Say("The table lists the first %v of the %v parameters.", i, len(w.params)))
			break
		}
		before, after := apart(w.from[i], w.to[i], 4)
		k.Table = append(k.Table, []words.Phrase{cell(w.params[i].label()), cell(slope), cell(before), cell(after)})
	}
}

// apart writes two numbers with enough digits to show that they differ, within reason.
func apart(a, b float64, digits int) (first, second string) {
	const mostDigits = 6
	for digits < mostDigits && a != b && math.Abs(a-b) < math.Abs(a)*math.Pow10(1-digits) {
		digits++
	}
	return words.Digits(a, digits), words.Digits(b, digits)
}

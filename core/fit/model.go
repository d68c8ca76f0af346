package fit

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"downhill/core/formula"
	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/words"
)

// Model is a formula that predicts the target.
type Model struct {
	*formula.Formula
	Preset string   // its name in Models, or empty if it was typed
	Inputs []string // the formula's name for each feature
	Params []string

	sums    []weightedSum // of a preset: everything that reads the inputs
	outputs []int         // of the network: the bias and the weights of its last line
}

// weightedSum is a bias plus a polynomial in each feature. It holds positions in Params.
type weightedSum struct {
	bias    int
	weights [][]int // by feature, and then by power from 1
}

// A sum of very many features is longer than a typed formula may be, so it is read in pieces.
const termsPerPiece = 32

// presetModel writes out a preset for the given columns.
func presetModel(name string, degree int, columns []string) (*Model, error) {
	m := &Model{Preset: name, Inputs: inputNames(name, columns)}
	if name == "network" {
		return m, m.writeNetwork()
	}
	sum := &formula.Expr{Kind: formula.Sum}
	for terms := range slices.Chunk(m.addSum("theta0", "theta", 1, degree), termsPerPiece) {
		piece, err := formula.Parse("0 + "+strings.Join(terms, " + "), m.vocabulary())
		if err != nil {
			return nil, err
		}
		sum.Args = append(sum.Args, piece.Statements[0].Value.Args[1:]...)
	}
	sum.Operators = slices.Repeat([]string{"+"}, len(sum.Args)-1)
	if name == "logistic" {
		sum = &formula.Expr{Kind: formula.Call, Name: "sigmoid", Args: []*formula.Expr{sum}}
	}
	m.Formula = &formula.Formula{Statements: []formula.Statement{{Value: sum}}, Free: slices.Concat(m.Params, m.Inputs)}
	return m, nil
}

func (m *Model) vocabulary() formula.Vocabulary {
	return formula.Vocabulary{Known: slices.Concat(m.Params, m.Inputs)}
}

func (m *Model) addParam(name string) int {
	m.Params = append(m.Params, name)
	return len(m.Params) - 1
}

// addSum adds the parameters of a weighted sum, numbering its weights from first, and returns its terms.
func (m *Model) addSum(bias, weight string, first, degree int) []string {
	sum, terms := weightedSum{m.addParam(bias), make([][]int, len(m.Inputs))}, []string{bias}
	for i, input := range m.Inputs {
		for power := 1; power <= degree; power++ {
			name := weight + strconv.Itoa(first+len(terms)-1)
			term := name + "*" + formula.Quote(input)
			if power > 1 {
				term += "^" + strconv.Itoa(power)
			}
			sum.weights[i], terms = append(sum.weights[i], m.addParam(name)), append(terms, term)
		}
	}
	m.sums = append(m.sums, sum)
	return terms
}

func (m *Model) writeNetwork() (err error) {
	const hidden, mostFeatures = 3, 50
	if len(m.Inputs) > mostFeatures {
		return words.Say("The tiny network takes at most %v features. Choose fewer.", mostFeatures)
	}
	var lines []string
	for unit := range hidden {
		n := strconv.Itoa(unit + 1)
		lines = append(lines, "h"+n+" = tanh("+strings.Join(m.addSum("b"+n, "w", 1+unit*len(m.Inputs), 1), " + ")+")")
	}
	last := "c"
	m.outputs = []int{m.addParam(last)}
	for unit := range hidden {
		n := strconv.Itoa(unit + 1)
		m.outputs, last = append(m.outputs, m.addParam("v"+n)), last+" + v"+n+"*h"+n
	}
	m.Formula, err = formula.Parse(strings.Join(append(lines, last), "\n"), m.vocabulary())
	return err
}

// inputNames keeps the columns' own names, unless one could be taken for something else in the preset.
func inputNames(preset string, columns []string) []string {
	names, taken, numbered := make([]string, len(columns)), map[string]bool{"sigmoid": true}, []string{"theta"}
	if preset == "network" {
		taken, numbered = map[string]bool{"tanh": true, "c": true}, []string{"b", "w", "v", "h"}
	}
	for i, column := range columns {
		name := formula.Canonical(column)
		stem := strings.TrimRight(name, "0123456789")
		read, err := formula.Parse(formula.Quote(name), formula.Vocabulary{Known: []string{name}})
		if err != nil || !slices.Equal(read.Free, []string{name}) || taken[name] || len(name) > formula.MaxLength/(2*termsPerPiece) ||
			stem != name && slices.Contains(numbered, stem) {
			return numberedInputs(len(columns))
		}
		names[i], taken[name] = name, true
	}
	return names
}

// numberedInputs are the names by which any formula may call the features.
func numberedInputs(count int) []string {
	if count == 1 {
		return []string{"x"}
	}
	names := make([]string, count)
	for i := range names {
		names[i] = "x" + strconv.Itoa(i+1)
	}
	return names
}

// build adds the prediction to a graph.
func (m *Model) build(g *graph.Graph, params, inputs []*graph.Node) *graph.Node {
	scope := formula.Scope{}
	for i, name := range m.Params {
		scope[name] = params[i]
	}
	for i, name := range m.Inputs {
		scope[name] = inputs[i]
	}
	return m.Build(g, scope)
}

// Predict gives the model's value for each row of the columns, of which there is one for each input.
// The parameters are in the user's units.
func (m *Model) Predict(params []float64, columns [][]float64) []float64 {
	g := graph.New()
	uniforms, inputs := nodes(g.Input, m.Params), nodes(g.Input, m.Inputs)
	prediction := kernel.NewMap(kernel.Shared{Uniforms: uniforms}, inputs, []*graph.Node{m.build(g, uniforms, inputs)})
	prediction.Set(params)
	values := make([]float64, len(columns[0]))
	prediction.Run(columns, [][]float64{values})
	return values
}

// point lists given values in the order of Params. It leaves any other parameter as it is in rest.
func (m *Model) point(given map[string]float64, rest []float64) ([]float64, error) {
	point := slices.Clone(rest)
	for _, name := range slices.Sorted(maps.Keys(given)) {
		i := slices.Index(m.Params, formula.Canonical(name))
		if i < 0 {
			return nil, words.Say("The model has no parameter %v. Its parameters are %v.", name, words.List(m.Params))
		}
		point[i] = given[name]
	}
	return point, nil
}

func nodes(node func(name string) *graph.Node, names []string) []*graph.Node {
	list := make([]*graph.Node, len(names))
	for i, name := range names {
		list[i] = node(name)
	}
	return list
}

// isWord tells a slip in a preset's name from a slip in a formula.
func isWord(text string) bool {
	return !strings.ContainsAny(text, "+*/^()=|²") && !strings.Contains(text, " - ")
}

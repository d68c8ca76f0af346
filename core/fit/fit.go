// Package fit learns a model from a table.
//
// A fit is a descent.Problem whose cost is the mean loss over the rows, so every optimizer, schedule
// and verdict applies to it. The kernel reads the table's own columns: scaling is part of the graph,
// and a batch or a split is a list of rows.
//
// Descent moves in the problem's coordinates, which with Spec.Scale are not the user's. Points are
// in the problem's coordinates unless a comment says otherwise. A Fit is not safe for concurrent use.
package fit

import (
	"math"
	"slices"

	"downhill/core/descent"
	"downhill/core/formula"
	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/optimizer"
	"downhill/core/table"
	"downhill/core/words"
)

// Fit is a model, a loss and the data, ready for training.
type Fit struct {
	Spec    Spec
	Data    *table.Selection
	Model   *Model
	Loss    *formula.Formula // in yhat and y
	Problem *descent.Problem // the cost on the training rows, with any penalty
	// The rows of Data in each part. With no split, all three are nil, and every row is for training.
	Training, Validation, Test []int32
	notes                      table.Summary
	unnamed                    bool // the table had no header

	*frame          // the problem's coordinates
	plain  *frame   // the user's
	scaled *frame   // see scaledFrame
	scales *scaling // see scaling
	start  []float64

	sampler *sampler // nil for whole batches
	runners map[optimizer.Kind]*descent.Runner
	bowl    *bowl
}

// New prepares a fit. It shares the table's columns, unless incomplete rows must be dropped.
func New(t *table.Table, spec Spec) (*Fit, error) { return prepare(t, spec, t.Select) }

// Consume is New for a table that is not needed again. It never copies a column.
func Consume(t *table.Table, spec Spec) (*Fit, error) { return prepare(t, spec, t.Take) }

func prepare(t *table.Table, spec Spec, choose selector) (*Fit, error) {
	f := &Fit{Spec: spec, unnamed: t.Unnamed, runners: map[optimizer.Kind]*descent.Runner{}}
	if err := spec.check(); err != nil {
		return nil, err
	}
	if err := f.bind(t, choose); err != nil {
		return nil, err
	}
	if err := f.readLoss(); err != nil {
		return nil, err
	}
	if err := f.split(); err != nil {
		return nil, err
	}
	f.plain = f.newFrame(nil)
	if err := f.chooseStart(); err != nil {
		return nil, words.In("start", err)
	}
	f.Problem = f.cost
	f.sampler = f.newSampler()
	return f, nil
}

// Summary says what was read, what was left out, and how the rows were split.
func (f *Fit) Summary() table.Summary { return slices.Concat(f.Data.Summary, f.notes) }

// FeatureNames lists the columns that the model reads, in the order of its Inputs.
func (f *Fit) FeatureNames() []string {
	names := make([]string, len(f.Data.Features))
	for i, feature := range f.Data.Features {
		names[i] = feature.Name
	}
	return names
}

// Features lists those columns' values.
func (f *Fit) Features() [][]float64 {
	columns := make([][]float64, len(f.Data.Features))
	for i, feature := range f.Data.Features {
		columns[i] = feature.Values
	}
	return columns
}

// newData gives a new graph a column for each feature, and then one for the target.
func (f *Fit) newData() (*graph.Graph, kernel.Shared) {
	g := graph.New()
	return g, kernel.Shared{Columns: append(nodes(g.Column, f.Model.Inputs), g.Column("y")), Data: append(f.Features(), f.Data.Target.Values)}
}

// split deals the rows out at random, and keeps each part in the table's order.
func (f *Fit) split() error {
	if f.Spec.Validation == 0 && f.Spec.Test == 0 {
		return nil
	}
	count := func(share float64) int {
		if share == 0 {
			return 0
		}
		return max(1, int(math.Round(share*float64(f.Data.Rows))))
	}
	validation, test := count(f.Spec.Validation), count(f.Spec.Test)
	if validation+test >= f.Data.Rows {
		return words.Say("Holding out %v of the %v rows leaves none for training. Lower the validation or test share.", validation+test, f.Data.Rows)
	}
	parts := deal(newRandom(f.Spec.Seed, forSplit, 0), f.Data.Rows-validation-test, validation, test)
	f.Training, f.Validation, f.Test = parts[0], parts[1], parts[2]
	f.notes = append(f.notes, words.Say("Split the rows at random: %v for training, %v for validation and %v for testing.", len(f.Training), validation, test))
	return nil
}

// On returns the cost on any rows of Data, such as a batch. Like Problem, it includes any penalty.
func (f *Fit) On(rows []int32) *descent.Problem { return f.Problem.On(rows) }

// LossOn returns the mean loss, without any penalty, on some rows of Data. Nil means all of them.
func (f *Fit) LossOn(rows []int32) *descent.Problem { return f.loss.On(rows) }

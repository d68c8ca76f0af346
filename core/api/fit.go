package api

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"

	"downhill/core/descent"
	"downhill/core/fit"
	"downhill/core/formula"
	"downhill/core/optimizer"
	"downhill/core/table"
	"downhill/core/words"
)

// Fitted is the result of Fit, apart from its path and predictions.
type Fitted struct {
	Run
	Rows           int          `json:"rows"`
	Dropped        int          `json:"dropped"`
	Summary        string       `json:"summary"`
	Target         string       `json:"target"`
	Features       []string     `json:"features"`
	Model          string       `json:"model"`
	Optimizer      string       `json:"optimizer"`
	Scaled         bool         `json:"scaled"`
	Epochs         float64      `json:"epochs"`
	Exact          *ExactAnswer `json:"exact,omitempty"`
	ValidationLoss *Number      `json:"validationLoss,omitempty"`
	TestLoss       *Number      `json:"testLoss,omitempty"`
	Log            []LogEntry   `json:"log,omitzero"`
	Curves         []CurvePoint `json:"curves,omitzero"`
}

// ExactAnswer is the least-squares optimum, found by algebra.
type ExactAnswer struct {
	Params Point  `json:"params"`
	Cost   Number `json:"cost"`
	Unique bool   `json:"unique"`
}

// LogEntry is a fit.Entry.
type LogEntry struct {
	Step    int    `json:"step"`
	Epoch   int    `json:"epoch"`
	Batch   int    `json:"batch"`
	Loss    Number `json:"loss"`
	Seconds Number `json:"seconds"`
}

// CurvePoint is the mean loss after a step.
type CurvePoint struct {
	Step       int     `json:"step"`
	Training   Number  `json:"training"`
	Validation *Number `json:"validation,omitempty"`
}

const (
	mostLogEntries  = 1000
	mostCurvePoints = 200
	// mostNoisyRows bounds the path of a run on mini-batches, which takes very many small steps.
	mostNoisyRows = 1<<14 + 2
)

// fitRequest is the options of Fit.
type fitRequest struct {
	spec               fit.Spec
	method             optimizer.Method
	run                descent.Options
	data, predict      source
	decimal            table.Decimal
	start              startOption
	log, curves, exact bool
}

// startOption is a kind of start, or a value for some parameters.
type startOption struct {
	kind string
	Point
}

func (s *startOption) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &s.kind) == nil {
		return nil
	}
	return s.Point.UnmarshalJSON(data)
}

func (r *fitRequest) read(request []byte) error {
	var (
		s                           = &r.spec
		scale, exact                *bool
		tolerance                   positive
		steps, epochs, seed         = whole{most: descent.MaxSteps}, whole{most: descent.MaxSteps}, whole{most: math.MaxUint32}
		degree, batchSize, patience = whole{least: 1, most: fit.MaxDegree}, whole{least: 1, most: descent.MaxSteps}, whole{least: 1, most: descent.MaxSteps}
	)
	err := options{
		"data": &r.data, "decimal": &r.decimal, "target": &s.Target, "features": &s.Features, "predict": &r.predict,
		"model": &s.Model, "degree": &degree, "loss": &s.Loss, "l1": &s.L1, "l2": &s.L2, "scale": &scale,
		"start": &r.start, "batchSize": &batchSize, "sampling": &s.Sampling, "seed": &seed,
		"steps": &steps, "epochs": &epochs, "tolerance": &tolerance,
		"validation": &s.Validation, "test": &s.Test, "patience": &patience, "log": &r.log, "curves": &r.curves, "exact": &exact,
	}.withMethod(&r.method).read(request)
	if err != nil {
		return err
	}
	if steps.given && epochs.given {
		return words.Say("Give steps or epochs, but not both.")
	}
	if s.Scale = r.method.LearningRate == 0; scale != nil {
		s.Scale = *scale
	}
	if r.exact = r.method.LearningRate == 0; exact != nil {
		r.exact = *exact
	}
	s.Degree, s.BatchSize, s.Seed, s.Epochs, s.Patience = degree.value, batchSize.value, seed.value, epochs.value, patience.value
	s.StartKind, s.Start = r.start.kind, byName(r.start.Point)
	r.run = descent.Options{Steps: steps.value, Tolerance: float64(tolerance),
		Exactly: steps.given && (tolerance == 0 || steps.value == 0) || epochs.given && epochs.value == 0}
	if batchSize.given {
		r.run.MostRows = mostNoisyRows
	}
	return checkMethod(r.method)
}

func byName(p Point) map[string]float64 {
	values := make(map[string]float64, len(p.Names))
	for i, name := range p.Names {
		values[name] = float64(p.Values[i])
	}
	return values
}

// Fit learns a model from a table.
func Fit(call Call) (Reply, error) {
	const reading, training = 0.3, 0.95 // where each stage ends, as a share of the progress
	var r fitRequest
	if err := r.read(call.Options); err != nil {
		return Reply{}, err
	}
	if !r.data.given && len(call.Data) == 0 {
		return Reply{}, words.Say("The option %v is missing.", "data")
	}
	var unseen *table.Table
	if r.predict.given {
		var err error
		if unseen, err = r.predict.read(call.Data, r.decimal, call.Pulse.Part(0, 0)); err != nil {
			return Reply{}, words.In("predict", err)
		}
	}
	t, err := r.data.read(call.Data, r.decimal, call.Pulse.Part(0, reading))
	if err != nil {
		return Reply{}, words.In("data", err)
	}
	f, err := fit.Consume(t, r.spec)
	if err != nil {
		return Reply{}, err
	}
	r.run.Pulse = call.Pulse.Part(reading, training)
	run, err := f.Train(f.Start(), r.method, r.run)
	if err != nil {
		return Reply{}, err
	}
	var result Fitted
	if err := f.Watched(call.Pulse.Part(training, training), func() { result = r.describe(f, run) }); err != nil {
		return Reply{}, err
	}
	arrays := map[string]any{"path": r.inStartOrder(f, f.PathToUser(run.Path))}
	if unseen != nil {
		if arrays["predictions"], err = f.PredictOn(unseen, f.ToUser(run.Params)); err != nil {
			return Reply{}, words.In("predict", err)
		}
	}
	return Reply{Result: result, Arrays: arrays}, nil
}

// order lists the model's parameters as the result does: those of the start first, in its spelling.
func (r *fitRequest) order(f *fit.Fit) (names []string, positions []int) {
	for _, name := range r.start.Names {
		if i := slices.Index(f.Model.Params, formula.Canonical(name)); !slices.Contains(positions, i) {
			names, positions = append(names, name), append(positions, i)
		}
	}
	given := len(positions)
	for i, name := range f.Model.Params {
		if !slices.Contains(positions[:given], i) {
			names, positions = append(names, name), append(positions, i)
		}
	}
	return names, positions
}

// inStartOrder rearranges rows of parameters.
func (r *fitRequest) inStartOrder(f *fit.Fit, values []float64) []float64 {
	_, positions := r.order(f)
	if slices.IsSorted(positions) {
		return values
	}
	arranged := make([]float64, 0, len(values))
	for row := range slices.Chunk(values, len(positions)) {
		for _, position := range positions {
			arranged = append(arranged, row[position])
		}
	}
	return arranged
}

func (r *fitRequest) describe(f *fit.Fit, run fit.Run) Fitted {
	names, _ := r.order(f)
	shown := run.Result
	shown.Params, shown.Message = r.inStartOrder(f, f.ToUser(run.Params)), run.Message.Then(run.Choice)
	result := Fitted{
		Run: RunOf(names, shown, run.Method.LearningRate), Rows: f.Data.Rows, Dropped: f.Data.Dropped, Summary: f.Summary().String(),
		Target: f.Data.Target.Name, Features: f.FeatureNames(), Model: f.Model.String(), Optimizer: cmp.Or(run.Method.Optimizer, "gd"),
		Scaled: f.Spec.Scale, Epochs: float64(run.Path.Steps) / float64(f.BatchesPerEpoch()),
	}
	if r.exact {
		if exact, ok := f.Exact(); ok {
			result.Exact = &ExactAnswer{pointOf(names, r.inStartOrder(f, exact.Params)), Number(exact.Cost), exact.Unique}
		}
	}
	if f.Validation != nil {
		result.ValidationLoss = new(Number(f.LossOn(f.Validation).Costs(run.Params)[0]))
	}
	if f.Test != nil {
		result.TestLoss = new(Number(f.LossOn(f.Test).Costs(run.Params)[0]))
	}
	if r.log {
		result.Log = []LogEntry{}
		for _, e := range f.Log(run, mostLogEntries) {
			result.Log = append(result.Log, LogEntry{e.Step, e.Epoch, e.Batch, Number(e.Loss), Number(e.Seconds)})
		}
	}
	if r.curves {
		curves := f.Curves(run.Path, mostCurvePoints)
		for i, step := range curves.Steps {
			result.Curves = append(result.Curves, CurvePoint{Step: step, Training: Number(curves.Training[i])})
			if curves.Validation != nil {
				result.Curves[i].Validation = new(Number(curves.Validation[i]))
			}
		}
	}
	return result
}

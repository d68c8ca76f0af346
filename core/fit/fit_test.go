package fit

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"downhill/core/descent"
	"downhill/core/optimizer"
	"downhill/core/table"
)

type values = []float64

func read(t *testing.T, text string) *table.Table {
	t.Helper()
	data, err := table.Read([]byte(text), table.Options{})
	require.NoError(t, err)
	return data
}

func tableOf(t *testing.T, columns ...values) *table.Table {
	t.Helper()
	var named []table.Column
	for i, name := range append(numberedInputs(len(columns)-1), "y") {
		named = append(named, table.Column{Name: name, Values: columns[i]})
	}
	data, err := table.New(named...)
	require.NoError(t, err)
	return data
}

func made(t *testing.T, s Synthetic) *table.Table {
	t.Helper()
	data, err := s.Table()
	require.NoError(t, err)
	return data
}

func prepared(t *testing.T, data *table.Table, spec Spec) *Fit {
	t.Helper()
	f, err := New(data, spec)
	require.NoError(t, err)
	return f
}

func train(t *testing.T, f *Fit, m optimizer.Method) Run {
	t.Helper()
	run, err := f.Train(f.Start(), m, descent.Options{})
	require.NoError(t, err)
	return run
}

// optimum is what a user with no settings gets.
func optimum(t *testing.T, data *table.Table, spec Spec) (Run, values) {
	t.Helper()
	spec.Scale = true
	f := prepared(t, data, spec)
	run := train(t, f, optimizer.Method{})
	return run, f.ToUser(run.Params)
}

func TestPortland(t *testing.T) {
	e := Examples()[0]
	run, params := optimum(t, read(t, e.CSV), e.Spec)
	assert.Equal(t, descent.Converged, run.Status)
	assert.InEpsilonSlice(t, values{-42.783341, 0.2296196}, params, 2e-8)
	assert.InDelta(t, 448.219035, run.Cost, 1e-6)
	_, params = optimum(t, read(t, e.CSV), Spec{Model: "theta1*size"})
	assert.InDelta(t, 0.2030524, params[0], 1e-7)

	e.Spec.Epochs = 2000
	f := prepared(t, read(t, e.CSV), e.Spec)
	assert.Regexp(t, "^Unfinished .* Scaling the features", train(t, f, e.Method).Message.String())
	assert.NotEqual(t, descent.Diverged, train(t, f, optimizer.Method{LearningRate: 8.40e-7}).Status)
	tooFast := train(t, f, optimizer.Method{LearningRate: 8.42e-7})
	assert.Equal(t, descent.Diverged, tooFast.Status)
	assert.Contains(t, tooFast.Message.String(), "8.41e−7")
}

func TestSixRows(t *testing.T) {
	e := Examples()[1]
	f := prepared(t, read(t, e.CSV), e.Spec)
	require.Equal(t, []string{"b", "w1", "w2"}, f.Model.Params)
	require.Equal(t, []string{"x1", "x2"}, f.Model.Inputs)
	assert.InDelta(t, -0.116, f.Model.Predict(f.Start(), f.Features())[0], 1e-15)

	run := train(t, f, e.Method)
	assert.Equal(t, descent.Diverged, run.Status)
	assert.InDeltaSlice(t, values{0.2116, 0.8294, 0.1636}, run.Path.Row(1), 1e-14)
	assert.InDeltaSlice(t, values{-1.19411728, -18.46221088, -34.7776552}, run.Params, 1e-8)
	log := f.Log(run, 100)
	require.Len(t, log, 6)
	assert.InDelta(t, 4.477456, log[0].Loss, 1e-12)
	assert.Equal(t, []int{6, 1, 6}, []int{log[5].Step, log[5].Epoch, log[5].Batch})

	slower := optimizer.Method{LearningRate: 0.01}
	assert.InDeltaSlice(t, values{0.04450736, 0.68743167, -1.10002695}, train(t, f, slower).Params, 1e-8)
	e.Spec.Epochs = 0
	run = train(t, prepared(t, read(t, e.CSV), e.Spec), slower)
	assert.Equal(t, descent.Converged, run.Status)
	assert.InDeltaSlice(t, values{0, 1, -2}, run.Params, 1e-5)
}

func TestPublishedAnswers(t *testing.T) {
	const folder = "../../../shared/reference/data/"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the reference data is not here")
	}
	one := func(target, feature string) Spec {
		return Spec{Target: table.Name(target), Features: []table.Ref{table.Name(feature)}}
	}
	for file, c := range map[string]struct {
		spec Spec
		want values
	}{
		"ex1data1.txt":        {Spec{}, values{-3.895780878, 1.193033644}},
		"ex1data2.txt":        {Spec{}, values{89597.909543, 139.210674, -8738.019112}},
		"ex2data1.txt":        {Spec{Model: "logistic"}, values{-25.161333567, 0.206231713, 0.201471600}},
		"Advertising.csv":     {Spec{}, values{2.938889369, 0.045764645, 0.188530017, -0.001037493}},
		"Auto.csv":            {one("mpg", "horsepower"), values{39.935861021, -0.157844733}},
		"mtcars.csv":          {one("mpg", "wt"), values{37.285126167, -5.344471573}},
		"penguins.csv":        {one("body mass", "flipper length"), values{-5780.831358077, 49.685566406}},
		"penguins_raw.csv":    {one("body mass", "flipper length"), values{-5780.831358077, 49.685566406}},
		"winequality-red.csv": {one("quality", "alcohol"), values{1.874974887, 0.360841765}},
		"norris.csv":          {one("y", "x"), values{-0.262323073774029, 1.00211681802045}},
		"longley.csv": {Spec{Target: table.Name("y")}, values{-3482258.63459582, 15.0618722713733, -0.035819179292591,
			-2.02022980381683, -1.03322686717359, -0.0511041056535807, 1829.15146461355}},
		"Misra1a.dat": {Spec{Model: "b1*(1 - exp(-b2*x))", Start: map[string]float64{"b1": 250, "b2": 0.0005}}, values{238.94212918, 0.00055015643181}},
	} {
		text, err := os.ReadFile(folder + file)
		require.NoError(t, err)
		run, params := optimum(t, read(t, string(text)), c.spec)
		assert.Equal(t, descent.Converged, run.Status, file)
		assert.InEpsilonSlice(t, c.want, params, 1e-7, file)
	}
}

// Columns of any size and offset, leaning on one another, against gonum's QR factorisation.
func TestDescentAndAlgebraAgreeWithGonum(t *testing.T) {
	for seed := range 60 {
		r := newRandom(seed, forData, 0)
		features := 1 + r.below(6)
		rows := features + 3 + r.below(40) + seed%10/9*2000
		columns, design := make([]values, features+1), mat.NewDense(rows, features+1, slices.Repeat(values{1}, rows*(features+1)))
		common, lean := r.normals(rows), math.Pow10(r.below(4)-1)
		for j := range columns {
			size, offset := math.Pow10(r.below(13)-6), r.Between(-1, 1)*math.Pow10(r.below(4))
			for i, z := range r.normals(rows) {
				columns[j] = append(columns[j], size*(z+lean*common[i]+offset))
			}
			if j < features {
				design.SetCol(j+1, columns[j])
			}
		}
		var want mat.VecDense
		if err := want.SolveVec(design, mat.NewVecDense(rows, columns[features])); err != nil {
			require.ErrorAs(t, err, new(mat.Condition), "a warning about the unscaled columns")
		}
		f := prepared(t, tableOf(t, columns...), Spec{Scale: true})
		run := train(t, f, optimizer.Method{})
		assert.Equal(t, descent.Converged, run.Status, "%v: %v", seed, run.Message)
		assert.InEpsilonSlice(t, want.RawVector().Data, f.ToUser(run.Params), 1e-6, seed)
		exact, ok := f.Exact()
		require.True(t, ok && exact.Unique, seed)
		assert.InEpsilonSlice(t, want.RawVector().Data, exact.Params, 1e-8, seed)
	}
}

func TestAwkwardDataGetsTrueVerdicts(t *testing.T) {
	stamps := values{1.7e12, 1.7e12 + 1, 1.7e12 + 2, 1.7e12 + 3, 1.7e12 + 5}
	y, x := values{1, 3.1, 5, 7.2, 11}, values{1, 2, 3, 4, 6}
	logistic := Spec{Model: "logistic"}
	for name, c := range map[string]struct {
		columns []values
		spec    Spec
		status  descent.Status
		says    string
		cost    float64
	}{
		"constant column":    {[]values{x, {7.1, 7.1, 7.1, 7.1, 7.1}, y}, Spec{}, descent.Converged, "x2 is constant", 0.00318919},
		"duplicated column":  {[]values{x, x, y}, Spec{}, descent.Converged, "mixture", 0.00318919},
		"converted column":   {[]values{x, {33.8, 35.6, 37.4, 39.2, 42.8}, y}, Spec{}, descent.Converged, "mixture", 0.00318919},
		"one row":            {[]values{{3}, {5}}, Spec{}, descent.Converged, "fewer rows", 0},
		"constant target":    {[]values{x, {2, 2, 2, 2, 2}}, Spec{}, descent.Converged, "to a minimum", 0},
		"timestamps":         {[]values{stamps, y}, Spec{}, descent.Converged, "to a minimum", 0.00318919},
		"typed, timestamps":  {[]values{stamps, y}, Spec{Model: "a*x + b"}, descent.Converged, "to a minimum", 0.00318919},
		"timestamp target":   {[]values{y, stamps}, Spec{}, descent.Converged, "to a minimum", 0.00079472},
		"curved, timestamps": {[]values{stamps, y}, Spec{Model: "abs(a*x + b)", Start: map[string]float64{"a": 1e-12, "b": 1}}, descent.Unfinished, "", -1},
		"tiny numbers":       {[]values{{1e-200, 2e-200, 3e-200, 4e-200, 6e-200}, y}, Spec{}, descent.Converged, "to a minimum", 0.00318919},
		"huge numbers":       {[]values{{1e200, 2e200, 3e200, 4e200, 6e200}, y}, Spec{}, descent.Converged, "to a minimum", 0.00318919},
		"separable":          {[]values{x, {0, 0, 1, 1, 1}}, logistic, descent.Unfinished, "no optimum", -1},
		"nearly separable":   {[]values{{1, 2, 2, 4, 5}, {0, 0, 1, 1, 1}}, logistic, descent.Unfinished, "no optimum", -1},
		"one pure group":     {[]values{{0, 0, 0, 0, 1, 1}, {1, 2, 3, 4, 1, 4}, {0, 1, 0, 1, 1, 1}}, logistic, descent.Unfinished, "no optimum", -1},
		"one class":          {[]values{x, {1, 1, 1, 1, 1}}, logistic, descent.Unfinished, "no optimum", -1},
		"separable, with L2": {[]values{x, {0, 0, 1, 1, 1}}, Spec{Model: "logistic", L2: 0.1}, descent.Converged, "to a minimum", -1},
		"classes, twice":     {[]values{x, x, {0, 1, 0, 1, 1}}, logistic, descent.Converged, "mixture", -1},
		"numb model":         {[]values{{80, 100, 200, 300, 400}, y}, Spec{Model: "a*(1 - exp(-k*x))", Start: map[string]float64{"a": 1, "k": 1}}, descent.Stalled, "k has next to no effect", -1},
		"growth by the year": {[]values{{1950, 1960, 1970, 1980, 1990, 2000}, {2.5, 3, 3.4, 4.1, 4.7, 5.6}}, Spec{Model: "a*exp(b*x)"}, descent.Converged, "to a minimum", -1},
		"outside the domain": {[]values{{1, 2, -3, 4, 6}, y}, Spec{Model: "a*ln(x) + b"}, descent.Undefined, "logarithm", -1},
	} {
		run, _ := optimum(t, tableOf(t, c.columns...), c.spec)
		assert.Equal(t, c.status, run.Status, "%v: %v", name, run.Message)
		assert.Contains(t, run.Message.String(), c.says, name)
		if c.cost >= 0 {
			assert.InDelta(t, c.cost, run.Cost, 1e-8, name)
		}
	}
	for _, spec := range []Spec{{Model: "sigmoid(a + b*x)", Loss: "log"}, {Model: "logistic", Loss: "squared"}, {Model: "logistic", Loss: "-y*ln(yhat) - (1-y)*ln(1-yhat)"}} {
		for _, x := range []values{x, {1, 2, 2, 4, 5}} {
			run, _ := optimum(t, tableOf(t, x, values{0, 0, 1, 1, 1}), spec)
			assert.NotEqual(t, descent.Converged, run.Status, "%v on %v: %v", spec, x, run.Message)
		}
	}
}

func TestAnUnscaledRavineIsNotAMinimum(t *testing.T) {
	for _, offset := range []float64{1e3, 1e5, 1e7, 1.7e9, 1.7e12} {
		f := prepared(t, tableOf(t, values{offset, offset + 1, offset + 3}, values{1, 3, 8}), Spec{Epochs: 3000})
		for _, m := range []optimizer.Method{{LearningRate: 0.5 / offset / offset}, {Optimizer: "linesearch", LearningRate: 100 / offset / offset}} {
			run := train(t, f, m)
			assert.Contains(t, []descent.Status{descent.Unfinished, descent.Oscillating}, run.Status, "%v: %v", offset, run.Message)
		}
	}
}

func TestScalingChangesTheCoordinatesAndNothingElse(t *testing.T) {
	data := tableOf(t, values{10, 25, 31, 47, 52, 68}, values{0.1, 0.5, 0.2, 0.9, 0.4, 0.3}, values{0, 1, 0, 1, 1, 0})
	for _, spec := range []Spec{{}, {Degree: 3, L2: 0.5}, {Model: "logistic", L1: 0.1}, {Model: "network", L2: 0.1}, {Model: "a*ln(x1) + b + x2 - c*x2^2"}, {Model: "a*x1^k + b*x2"}} {
		spec.StartKind = "uniform"
		plain := prepared(t, data, spec)
		spec.Scale = true
		scaled := prepared(t, data, spec)
		at := scaled.Start()
		params := scaled.ToUser(at)
		assert.InEpsilon(t, plain.Problem.Costs(params)[0], scaled.Problem.Costs(at)[0], 1e-11, spec)
		assert.InDeltaSlice(t, at, scaled.FromUser(params), 1e-11, spec)
	}
	f := prepared(t, read(t, Examples()[0].CSV), Spec{Scale: true})
	assert.InDeltaSlice(t, values{1, 0, 0, 1}, slices.Concat(f.Problem.Hessian(f.Start())...), 1e-14, "the ravine is a bowl")
}

func TestLossesAndPenaltiesHaveTheirKnownOptima(t *testing.T) {
	x, y := values{-2, -1, 0, 1, 2}, values{-1, 1, 3, 5, 47}
	// Here mean(x²) = 2, mean(xy) = 20 and mean(y) = 11.
	for name, c := range map[string]struct {
		spec Spec
		want values
	}{
		"squared":  {Spec{Loss: "squared"}, values{11, 10}},
		"absolute": {Spec{Loss: "absolute"}, values{3, 2}},
		"huber":    {Spec{Loss: "huber"}, values{3.5, 2.5}},
		"ridge":    {Spec{L2: 3}, values{11, 4}},
		"lasso":    {Spec{L1: 6}, values{11, 7}},
		"zeroed":   {Spec{L1: 21}, values{11, 0}},
		"typed":    {Spec{Loss: "(ŷ - 2y)^2"}, values{22, 20}},
	} {
		run, params := optimum(t, tableOf(t, x, y), c.spec)
		assert.Equal(t, descent.Converged, run.Status, "%v: %v", name, run.Message)
		assert.InDeltaSlice(t, c.want, params, 1e-7, name)
	}
}

func TestLogLossIsStable(t *testing.T) {
	f := prepared(t, tableOf(t, values{40, 40, 1000}, values{1, 0, 0}), Spec{Model: "logistic"})
	for row, want := range (values{4.248354e-18, 40, 1000}) {
		assert.InEpsilon(t, want, f.On([]int32{int32(row)}).Costs(values{0, 1})[0], 1e-6)
	}
}

func TestPresetsAreTheirFormulas(t *testing.T) {
	data := made(t, Synthetic{Shape: "x > 0"})
	for _, preset := range Models {
		named, typed := prepared(t, data, Spec{Model: preset.Name}), prepared(t, data, Spec{Model: preset.Text})
		assert.Equal(t, typed.Model.String(), named.Model.String())
		assert.ElementsMatch(t, typed.Model.Params, named.Model.Params)
	}
	for _, header := range []string{"theta1,b", "e,pi", "sin,x", "min,log", `"a ""b"" c",Größe (m²)`, `"2020","a+b"`, "θ,h1", "c,yhat"} {
		for _, model := range []string{"linear", "network"} {
			f := prepared(t, read(t, header+",out\n1,2,3\n2,5,4\n3,3,9\n"), Spec{Model: model, StartKind: "uniform"})
			params := map[string]float64{}
			for i, name := range f.Model.Params {
				params[name] = f.Start()[i]
			}
			again, err := Predict(f.Model.String(), params, read(t, header+"\n1,2\n2,5\n3,3\n"))
			require.NoError(t, err, "%v: %v", header, f.Model)
			assert.Equal(t, f.Model.Predict(f.Start(), f.Features()), again, header)
		}
	}
}

func TestAThousandFeatures(t *testing.T) {
	columns := make([]values, 1001)
	for j := range columns {
		columns[j] = newRandom(1, forData, j).normals(3)
	}
	f := prepared(t, tableOf(t, columns...), Spec{Epochs: 30})
	run := train(t, f, optimizer.Method{LearningRate: 0.001})
	assert.InDeltaSlice(t, columns[1000], f.Model.Predict(run.Params, f.Features()), 1e-3)
}

func TestTheNetworkLearnsAWave(t *testing.T) {
	run, _ := optimum(t, made(t, Synthetic{Shape: "wave", Noise: 0.1}), Spec{Model: "network"})
	assert.Less(t, run.Cost, 0.01)
}

func TestEveryOptimizerAndScheduleTrains(t *testing.T) {
	data := made(t, Synthetic{Shape: "plane", Noise: 0.3})
	for _, batch := range []int{0, 8} {
		f := prepared(t, data, Spec{Scale: true, BatchSize: batch, Epochs: 1500})
		exact, _ := f.Exact()
		for _, rule := range optimizer.Optimizers {
			run := train(t, f, optimizer.Method{Optimizer: rule.Name})
			assert.Less(t, run.Cost, 2*exact.Cost, "%v on batches of %v: %v", rule.Name, batch, run.Message)
		}
		for _, schedule := range optimizer.Schedules {
			assert.Less(t, train(t, f, optimizer.Method{Schedule: schedule.Name}).Cost, f.Problem.Costs(f.Start())[0]/4, schedule.Name)
		}
	}
}

func TestBatchesAreWhatTrainingUses(t *testing.T) {
	data := made(t, Synthetic{Rows: 29, Noise: 1})
	for _, sampling := range Samplings {
		f := prepared(t, data, Spec{BatchSize: 5, Sampling: sampling.Name, Seed: 7, Epochs: 20, Validation: 0.2})
		require.Equal(t, 5, f.BatchesPerEpoch())
		run := train(t, f, optimizer.Method{LearningRate: 0.05})
		require.Equal(t, 100, run.Path.Steps)
		epochs := make([][]int32, 20)
		for step := 100; step >= 1; step-- {
			before := run.Path.Row(step - 1)
			slope := f.On(f.Batch(step)).Slopes(before)[0]
			require.InDeltaSlice(t, values{before[0] - 0.05*slope[0], before[1] - 0.05*slope[1]}, run.Path.Row(step), 1e-14)
			epoch, _ := f.Position(step)
			epochs[epoch-1] = append(f.Batch(step), epochs[epoch-1]...)
		}
		assert.Subset(t, f.Training, slices.Concat(epochs...))
		assert.Equal(t, sampling.Name == "ordered", slices.Equal(epochs[0], epochs[1]))
		assert.Equal(t, sampling.Name != "replacement", slices.Equal(f.Training, slices.Sorted(slices.Values(epochs[3]))))
	}
}

func TestShufflesAreEven(t *testing.T) {
	f := prepared(t, made(t, Synthetic{Rows: 3}), Spec{BatchSize: 1})
	counts := map[[3]int32]int{}
	for epoch := range 6000 {
		counts[[3]int32(f.sampler.Take(3*epoch, 3).Rows)]++
	}
	require.Len(t, counts, 6)
	for _, count := range counts {
		assert.InDelta(t, 1000, count, 120)
	}
}

func TestNoiseIsNeverTakenForConvergence(t *testing.T) {
	for seed := range 12 {
		spec := Spec{BatchSize: 1 + seed, Sampling: Samplings[seed%3].Name, Seed: seed}
		data := made(t, Synthetic{Shape: "plane", Noise: 1, Seed: seed})
		run := train(t, prepared(t, data, spec), optimizer.Method{LearningRate: 0.02})
		assert.Equal(t, descent.Oscillating, run.Status, run.Message)
		spec.Epochs = 3
		assert.Equal(t, descent.Unfinished, train(t, prepared(t, data, spec), optimizer.Method{LearningRate: 0.001}).Status)

		wild := train(t, prepared(t, data, spec), optimizer.Method{LearningRate: 3})
		require.Equal(t, descent.Diverged, wild.Status)
		spec.Epochs = 500
		assert.NotEqual(t, descent.Diverged, train(t, prepared(t, data, spec), optimizer.Method{LearningRate: wild.BetterRate}).Status)
	}
}

func TestStarts(t *testing.T) {
	data := made(t, Synthetic{Shape: "plane"})
	start := func(spec Spec) values { spec.Degree = 12; return prepared(t, data, spec).Start() }
	assert.Equal(t, make(values, 25), start(Spec{}))
	for kind, bound := range map[string]float64{"uniform": 1, "normal": 0.1} {
		drawn := start(Spec{StartKind: kind, Seed: 3})
		assert.Equal(t, drawn, start(Spec{StartKind: kind, Seed: 3}))
		assert.NotEqual(t, drawn, start(Spec{StartKind: kind, Seed: 4}))
		assert.InDelta(t, -0.75*bound, slices.Min(drawn), 0.25*bound)
		assert.InDelta(t, 0.75*bound, slices.Max(drawn), 0.25*bound)
	}
	assert.Equal(t, values{0, 4, 0}, start(Spec{Start: map[string]float64{"θ₁": 4}})[:3])
}

func TestHeldOutRowsTeachNothing(t *testing.T) {
	spec := Spec{Scale: true, Degree: 2, Validation: 0.25, Test: 0.1, Epochs: 5}
	data := made(t, Synthetic{Noise: 1})
	f := prepared(t, data, spec)
	assert.Equal(t, []int{26, 10, 4}, []int{len(f.Training), len(f.Validation), len(f.Test)})
	assert.Equal(t, f.On(nil).RowList(), slices.Sorted(slices.Values(slices.Concat(f.Training, f.Validation, f.Test))))
	before := f.ToUser(train(t, f, optimizer.Method{}).Params)
	for _, row := range slices.Concat(f.Validation, f.Test) {
		data.Columns[0].Values[row], data.Columns[1].Values[row] = 1e6, -1e6
	}
	f = prepared(t, data, spec)
	assert.Equal(t, before, f.ToUser(train(t, f, optimizer.Method{}).Params))
}

func TestEarlyStoppingGoesBackToTheBestEpoch(t *testing.T) {
	for _, batch := range []int{0, 4} {
		data, m := made(t, Synthetic{Rows: 20, Noise: 3}), optimizer.Method{LearningRate: 0.1}
		spec := Spec{Scale: true, Degree: 9, Validation: 0.5, Epochs: 1000, BatchSize: batch}
		f := prepared(t, data, spec)
		whole := train(t, f, m)
		curves := f.Curves(whole.Path, math.MaxInt)
		best, perEpoch := 0, f.BatchesPerEpoch()
		for step := 0; step-best <= 25*perEpoch; step += perEpoch {
			if curves.Validation[step] < curves.Validation[best] {
				best = step
			}
		}
		spec.Patience = 25
		stopped := train(t, prepared(t, data, spec), m)
		assert.Equal(t, descent.Unfinished, stopped.Status)
		assert.Contains(t, stopped.Message.String(), "Stopped early")
		assert.Positive(t, best)
		assert.Equal(t, whole.Path.Rows()[:best+1], stopped.Path.Rows())
		assert.Equal(t, curves.Training[best], stopped.Cost)
	}
}

func TestTheSurfaceIsCheapAndSaysWhenItIsASample(t *testing.T) {
	data := made(t, Synthetic{Shape: "classes", Rows: 3000, Noise: 1})
	for _, spec := range []Spec{{}, {Scale: true, L2: 1, Validation: 0.3}, {Model: "a*x1 + b*x2^2"}, {Degree: 2}} {
		spec.StartKind = "uniform"
		f := prepared(t, data, spec)
		surface, note := f.Surface()
		assert.True(t, note.IsZero())
		assert.Zero(t, surface.Rows())
		assert.InEpsilon(t, f.Problem.Costs(f.Start())[0], surface.Costs(f.Start())[0], 1e-12)
	}
	f := prepared(t, data, Spec{Model: "logistic", StartKind: "uniform", Test: 0.5})
	surface, note := f.Surface()
	assert.Contains(t, note.String(), "256 of the 1500")
	assert.Subset(t, f.Training, surface.RowList())
	assert.InEpsilon(t, f.Problem.Costs(f.Start())[0], surface.Costs(f.Start())[0], 0.2)
}

func TestColumnsAreNotCopied(t *testing.T) {
	data := tableOf(t, values{1, 2, 3, 4}, values{2, 4, 5, 9})
	assert.Same(t, &data.Columns[0].Values[0], &prepared(t, data, Spec{Scale: true, Test: 0.2, BatchSize: 1}).Problem.Data[0][0])
	data.Columns[1].Values[1] = math.NaN()
	f, err := Consume(data, Spec{})
	require.NoError(t, err)
	assert.Same(t, &data.Columns[0].Values[0], &f.Problem.Data[0][0])
	assert.Equal(t, []values{{1, 3, 4}, {2, 5, 9}}, f.Problem.Data)
}

func TestCancellingAtAnyBeatLeavesTheFitUsable(t *testing.T) {
	f, stop := prepared(t, made(t, Synthetic{Rows: 1200, Noise: 1}), Spec{Scale: true, Loss: "huber"}), errors.New("stop")
	want := train(t, f, optimizer.Method{})
	for limit, err := 1, stop; err != nil; limit += 1 + limit/2 {
		var seen values
		var run Run
		run, err = f.Train(f.Start(), optimizer.Method{}, descent.Options{Pulse: func(done float64) error {
			if seen = append(seen, done); len(seen) == limit {
				return stop
			}
			return nil
		}})
		require.True(t, slices.IsSorted(seen))
		if len(seen) >= limit {
			require.ErrorIs(t, err, stop)
		} else {
			assert.Equal(t, want.Path, run.Path)
		}
	}
}

func TestSyntheticData(t *testing.T) {
	clean := made(t, Synthetic{Rows: 5000, Seed: 2})
	noisy, wild := made(t, Synthetic{Rows: 5000, Seed: 2, Noise: 0.5}), made(t, Synthetic{Rows: 5000, Seed: 2, Outliers: 0.1})
	assert.Equal(t, clean.Columns[0], noisy.Columns[0])
	assert.NotEqual(t, clean.Columns[0], made(t, Synthetic{Rows: 5000}).Columns[0])
	exact, _ := prepared(t, noisy, Spec{Loss: "squared"}).Exact()
	assert.InDeltaSlice(t, values{1, 2, 0.25}, append(exact.Params, exact.Cost), 0.02)
	moved := 0
	for row, y := range clean.Columns[1].Values {
		if math.Abs(wild.Columns[1].Values[row]-y) > 5 {
			moved++
		}
	}
	assert.Equal(t, 500, moved)
	for _, shape := range Shapes {
		assert.Equal(t, 40, made(t, Synthetic{Shape: shape.Name}).Rows())
	}
}

func TestASpecSurvivesJSON(t *testing.T) {
	spec := Examples()[1].Spec
	spec.Target, spec.Features = table.Position(0), []table.Ref{table.Name("x2")}
	for _, s := range []Spec{spec, {}} {
		text, err := json.Marshal(s)
		require.NoError(t, err)
		var back Spec
		require.NoError(t, json.Unmarshal(text, &back))
		assert.Equal(t, s, back)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	data := read(t, "size,beds,price\n1,2,3\n2,2,5\n4,3,6\n")
	for want, spec := range map[string]Spec{
		"Did you mean linear?":   {Model: "linaer"},
		"reads no column":        {Model: "a*t + b"},
		"no parameter to learn":  {Model: "2*size"},
		"not among the features": {Model: "a*size + b*beds", Features: []table.Ref{table.Name("size")}},
		"both the target":        {Model: "a*price", Target: table.Name("price")},
		"model: At character":    {Model: "a*(size"},
		"Did you mean huber?":    {Loss: "hubre"},
		"must depend on":         {Loss: "y^2"},
		"target of 0 and 1":      {Model: "logistic"},
		"Use the logistic model": {Loss: "log"},
		"Did you mean shuffle?":  {Sampling: "shuffled"},
		"no parameter w":         {Start: map[string]float64{"w": 1}},
		"l2: It cannot be":       {L2: -1},
		"degree: It applies":     {Model: "network", Degree: 2},
		"none for training":      {Validation: 0.5, Test: 0.4},
		"Hold some out":          {Patience: 3},
	} {
		_, err := New(data, spec)
		require.ErrorContains(t, err, want)
	}
	assert.Contains(t, prepared(t, data, Spec{Model: "a*sise + b*beds"}).Summary().String(), "If you meant the column, write size.")
	assert.Equal(t, "size", prepared(t, data, Spec{Model: "size = a*beds"}).Data.Target.Name)
	assert.Equal(t, []string{"x"}, prepared(t, data, Spec{Model: "a*x + b", Features: []table.Ref{table.Name("beds")}}).Model.Inputs)
}

func TestATypedLogisticModelOnSeparableClassesHasNoOptimum(t *testing.T) {
	for _, model := range []string{"sigmoid(a*x + b)", "1/(1 + exp(-(theta0 + theta1*x)))"} {
		run, params := optimum(t, read(t, "x,y\n0,0\n1,0\n2,1\n3,1\n4,1\n"), Spec{Model: model, Loss: "log"})
		assert.Equal(t, descent.Unfinished, run.Status)
		assert.Contains(t, run.Message.String(), "no optimum")
		assert.Less(t, math.Abs(params[0]), 100.0)
	}
}

func TestPredictionsTakeColumnsCalledX1AndX2ByTheirNames(t *testing.T) {
	f := prepared(t, read(t, "x2,x1,y\n1,0,1\n0,1,10\n1,1,11\n2,1,12\n"), Spec{})
	for _, unseen := range []string{"1,0\n0,1\n", "x1,x2\n0,1\n1,0\n"} {
		predictions, err := f.PredictOn(read(t, unseen), values{0, 1, 10})
		require.NoError(t, err)
		assert.Equal(t, values{1, 10}, predictions)
	}
	_, err := prepared(t, read(t, "x,y\n1,2\n2,5\n"), Spec{}).PredictOn(read(t, "y\n3\n4\n"), values{0, 1})
	assert.ErrorContains(t, err, "no column")
}

func TestALetterThatIsTakenAsAColumnIsPointedOut(t *testing.T) {
	summary := func(header string) string {
		return prepared(t, read(t, header+"\n1,5,2\n2,3,5\n4,4,9\n"), Spec{Model: "a*x + b"}).Summary().String()
	}
	assert.Contains(t, summary("x,B,y"), "b is taken as the column B")
	assert.NotContains(t, summary("X,size,Y"), "is taken as")
}

package lab

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"

	"downhill/core/descent"
	"downhill/core/fit"
	"downhill/core/optimizer"
	"downhill/core/scene"
	"downhill/core/table"
	"downhill/core/terrain"
	"downhill/core/words"
)

// dataset is a table with a fit to it. Its zero value stands for a formula, which has neither.
type dataset struct {
	serial int64
	source any // says when the table can be kept
	spec   string
	table  *table.Table
	fit    *fit.Fit
	fits   map[string]*fit.Fit // one for each job

	standIn     *descent.Problem
	standInNote words.Phrase
	exact       *fit.Exact
	optimum     []float64 // or a good point, where there is none to be found
	view        []terrain.Interval
	gentleRate  float64
}

// newDataset keeps what it can of an older subject's.
func newDataset(data scene.Data, old *subject) (*dataset, error) {
	spec, err := json.Marshal(data.Spec)
	if err != nil {
		return nil, err
	}
	d := &dataset{source: keyOf(data.Table, *cmp.Or(data.Synthetic, &fit.Synthetic{Rows: -1}), data.Example), spec: string(spec), fits: map[string]*fit.Fit{}}
	switch {
	case old == nil || old.source != d.source:
		d.table, err = data.Open()
	case old.spec == d.spec:
		return old.dataset, nil
	default:
		d.table = old.table
	}
	if err != nil {
		return nil, err
	}
	if d.fit, err = fit.New(d.table, data.Spec); err != nil {
		return nil, err
	}
	if err := checkParams(len(d.fit.Model.Params)); err != nil {
		return nil, err
	}
	d.serial = serials.Add(1)
	d.standIn, d.standInNote = d.fit.Surface()
	d.findOptimum()
	d.frameOptimum()
	// Downhill's own choice would often arrive in a step or two, which shows nothing.
	chosen, err := d.fit.Train(d.fit.Start(), optimizer.Method{Optimizer: "gd", Schedule: "constant"}, descent.Options{Exactly: true, Terse: true})
	if d.gentleRate = chosen.Method.LearningRate; !d.fit.IsStochastic() && d.exact != nil {
		d.gentleRate = descent.RoundDown(d.gentleRate / 4)
	}
	return d, err
}

func (d *dataset) findOptimum() {
	if exact, ok := d.fit.Exact(); ok {
		d.exact, d.optimum = &exact, d.fit.FromUser(exact.Params)
		return
	}
	runner, _ := descent.NewRunner(d.standIn, optimizer.Method{}) // plain descent suits any problem
	begun, _ := runner.Run(d.fit.Start(), optimizer.Method{LearningRate: 1}, descent.Options{Exactly: true, Terse: true})
	result, _ := runner.Finish(begun, descent.Options{Steps: 150})
	d.optimum = result.Params
	// Classes that a line separates have their optimum at infinity, and so may an overfitted network.
	if rows := result.Path.Rows(); result.Status != descent.Converged || d.fit.Model.Preset == "logistic" && result.Cost < 1e-6 {
		costs := d.standIn.Costs(rows...)
		d.optimum = rows[max(slices.IndexFunc(costs, func(cost float64) bool { return cost <= result.Cost+0.02*(costs[0]-result.Cost) }), 0)]
	}
}

// frameOptimum centres the view on the optimum, and makes it wide enough for the start and for the
// contour through the start.
func (d *dataset) frameOptimum() {
	start, bends := d.fit.Start(), d.standIn.Hessian(d.optimum)
	costs := d.standIn.Costs(start, d.optimum)
	rise := max(costs[0]-costs[1], math.Abs(costs[1])/2)
	reaches := make([]float64, len(start))
	for i := range reaches {
		bend := bends[i][i]
		if len(start) == 2 {
			bend = max(bend-bends[0][1]*bends[0][1]/bends[1-i][1-i], bend/16)
		}
		distance := math.Abs(start[i] - d.optimum[i])
		if reaches[i] = math.Sqrt(2 * rise / bend); !(reaches[i] > 0 && reaches[i] < 1e90) {
			reaches[i] = cmp.Or(distance, math.Abs(d.optimum[i]), 1)
		} else if d.exact == nil { // far from the optimum, its curvature says little
			reaches[i] = min(reaches[i], 4*max(distance, math.Abs(d.optimum[i]), reaches[i]/20))
		}
		reaches[i] = min(max(1.25*max(reaches[i], distance), 1e-9*math.Abs(d.optimum[i]), 1e-90), 1e90)
	}
	for i, reach := range reaches {
		if d.isScaled() || slices.Max(reaches) < 2.5*slices.Min(reaches) {
			reach = slices.Max(reaches)
		}
		d.view = append(d.view, terrain.Interval{d.optimum[i] - reach, d.optimum[i] + reach})
	}
}

// refit makes another fit to the same rows, which copies none of them.
func (d *dataset) refit(change func(*fit.Spec)) (*fit.Fit, error) {
	data, spec := d.fit.Data, d.fit.Spec
	chosen, err := table.New(append(slices.Clone(data.Features), data.Target)...)
	if err != nil {
		return nil, err
	}
	spec.Target, spec.Features = table.Position(len(data.Features)), nil
	for i := 0; i < len(data.Features) && d.fit.Model.Preset != ""; i++ {
		spec.Features = append(spec.Features, table.Position(i))
	}
	change(&spec)
	return fit.New(chosen, spec)
}

// fitFor returns a fit for the named job alone, since a job pauses in the middle of a run.
func (d *dataset) fitFor(job string) *fit.Fit {
	if job == "edit" { // which never pauses
		return d.fit
	}
	if d.fits[job] == nil {
		d.fits[job], _ = d.refit(func(*fit.Spec) {}) // this spec has been accepted
	}
	return d.fits[job]
}

func (d *dataset) isScaled() bool { return d.fit != nil && d.fit.Spec.Scale }

func (d *dataset) isStochastic() bool { return d.fit != nil && d.fit.IsStochastic() }

func (d *dataset) toUser(point []float64) []float64 {
	if d.fit == nil {
		return point
	}
	return d.fit.ToUser(point)
}

func (d *dataset) fromUser(params []float64) []float64 {
	if d.fit == nil {
		return params
	}
	return d.fit.FromUser(params)
}

// rowsOf lists the rows that a step learns from, or nil for all.
func (d *dataset) rowsOf(step int) []int32 {
	switch {
	case d.fit == nil:
		return nil
	case d.fit.Spec.BatchSize > 0:
		return d.fit.Batch(step)
	}
	return d.fit.Training
}

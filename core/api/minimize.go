package api

import (
	"slices"
	"sync/atomic"

	"downhill/core/descent"
	"downhill/core/optimizer"
	"downhill/core/words"
)

// Run is the result of Minimize, apart from its path.
type Run struct {
	Status        descent.Status `json:"status"`
	Message       words.Phrase   `json:"message"`
	Params        Point          `json:"params"`
	Cost          Number         `json:"cost"`
	Steps         int            `json:"steps"`
	PathStride    int            `json:"pathStride"`
	LearningRate  float64        `json:"learningRate"`
	SuggestedRate float64        `json:"suggestedRate,omitempty"`
}

// RunOf describes a result.
func RunOf(names []string, r descent.Result, rate float64) Run {
	run := Run{r.Status, r.Message, pointOf(names, r.Params), Number(r.Cost), r.Path.Steps, r.Path.Stride, rate, r.BetterRate}
	if r.Path.Stride > 1 {
		run.Message = run.Message.Then(words.Say("The path is thinned to one step in %v, and the last.", r.Path.Stride))
	}
	return run
}

// Minimize descends a cost from a start.
func Minimize(call Call) (Reply, error) {
	var (
		cost      string
		start     Point
		method    optimizer.Method
		tolerance positive
		steps     = whole{value: descent.DefaultSteps, most: descent.MaxSteps}
	)
	err := options{"cost": &cost, "start": &start, "steps": &steps, "tolerance": &tolerance}.withMethod(&method).read(call.Options, "cost")
	if err != nil {
		return Reply{}, err
	}
	runner, err := prepareRunner(cost, start.Names, method)
	if err != nil {
		return Reply{}, err
	}
	problem := runner.Problem
	from := make([]float64, len(problem.Names))
	copy(from, floats(start))
	o := descent.Options{Steps: steps.value, Exactly: steps.given && tolerance == 0, Tolerance: float64(tolerance), Pulse: call.Pulse}
	if room := sparePath.Swap(nil); room != nil {
		o.Room = *room
	}

	result, err := runner.Solve(from, method, o)
	if err != nil {
		return Reply{}, err
	}
	latestRunner.Store(runner)
	return Reply{
		Result: RunOf(result.Names, result.Result, result.LearningRate), Arrays: map[string]any{"path": result.Path.Values},
		Recycle: func() { sparePath.Store(&result.Path.Values) },
	}, nil
}

// A slider asks for one cost again and again, and preparing it takes as long as 100,000 steps.
// A call takes these for itself while it runs, since calls can overlap.
var (
	latestRunner atomic.Pointer[preparedRunner]
	sparePath    atomic.Pointer[[]float64]
)

type preparedRunner struct {
	*descent.Runner
	cost  string
	names []string
	kind  optimizer.Kind
}

func prepareRunner(cost string, names []string, m optimizer.Method) (*preparedRunner, error) {
	if p := latestRunner.Swap(nil); p != nil && p.cost == cost && slices.Equal(p.names, names) && (p.names == nil) == (names == nil) && p.kind == m.Kind() {
		return p, checkMethod(m)
	}
	problem, err := parseCost(cost, names)
	if err != nil {
		return nil, err
	}
	runner, err := newRunner(problem, m)
	return &preparedRunner{runner, cost, names, m.Kind()}, err
}

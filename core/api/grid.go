package api

import (
	"math"
	"slices"

	"downhill/core/basin"
	"downhill/core/descent"
	"downhill/core/optimizer"
	"downhill/core/sweep"
	"downhill/core/terrain"
	"downhill/core/words"
)

// grid is the options that Basins and Heights share.
type grid struct {
	cost   string
	ranges Named[[]Number]
	size   whole
}

func (g *grid) options(usualSize int) options {
	g.size = whole{value: usualSize, least: 1, most: basin.MaxSize}
	return options{"cost": &g.cost, "range": &g.ranges, "size": &g.size}
}

func (g *grid) parse() (*descent.Problem, terrain.Plane, error) {
	if count := len(g.ranges.Names); count != 1 && count != 2 {
		return nil, terrain.Plane{}, words.Say("range must name one or two parameters, as in { x: [-5, 5], y: [-5, 5] }.")
	}
	var ranges [2]terrain.Interval
	for i, ends := range g.ranges.Values {
		if len(ends) != 2 || !(ends[0] < ends[1]) || math.IsInf(float64(ends[1]-ends[0]), 0) {
			return nil, terrain.Plane{}, words.Say("The range of %v must be two numbers, the lower first.", g.ranges.Names[i])
		}
		ranges[i] = terrain.Interval{float64(ends[0]), float64(ends[1])}
	}
	problem, err := parseCost(g.cost, g.ranges.Names)
	return problem, terrain.Slice(make([]float64, len(g.ranges.Names)), 0, 1, ranges), err
}

// Basin is a minimum, and the share of starts that reach it.
type Basin struct {
	Params Point  `json:"params"`
	Cost   Number `json:"cost"`
	Share  Number `json:"share"`
}

// BasinMap is the result of Basins, apart from its labels and steps.
type BasinMap struct {
	Minima       []Basin `json:"minima"`
	LearningRate float64 `json:"learningRate"`
}

// Basins finds the minimum that each cell of a grid reaches.
func Basins(call Call) (Reply, error) {
	var (
		g      grid
		method optimizer.Method
		steps  = whole{value: 1000, most: basin.MaxSteps}
	)
	o := g.options(256).withMethod(&method)
	o["steps"] = &steps
	if err := o.read(call.Options, "cost", "range"); err != nil {
		return Reply{}, err
	}
	problem, plane, err := g.parse()
	if err != nil {
		return Reply{}, err
	}
	runner, err := newRunner(problem, method)
	if err != nil {
		return Reply{}, err
	}
	scale := plane.Sizes()
	if method.LearningRate == 0 {
		if method.LearningRate, _ = problem.ExampleFor(plane, scale); runner.Update.Rule.Rate > 0 {
			method.LearningRate = sweep.Round(runner.Update.RateInView(slices.Min(scale), method.LearningRate))
		}
	}
	found, err := basin.Find(runner, basin.Request{Plane: plane, Scale: scale, Size: g.size.value, Steps: steps.value, Method: method, Pulse: call.Pulse})
	if err != nil {
		return Reply{}, err
	}
	result := BasinMap{[]Basin{}, method.LearningRate}
	for _, m := range found.Minima {
		result.Minima = append(result.Minima, Basin{pointOf(problem.Names, m.At), Number(m.Cost), Number(m.Share)})
	}
	return Reply{Result: result, Arrays: map[string]any{"labels": found.Labels, "steps": found.Steps}}, nil
}

// HeightMap is the result of Heights, apart from its values.
type HeightMap struct {
	Message words.Phrase `json:"message,omitzero"` // why some are not finite
}

// Heights computes a cost on a grid whose outer points lie on the ends of the ranges.
func Heights(call Call) (Reply, error) {
	var g grid
	if err := g.options(128).read(call.Options, "cost", "range"); err != nil {
		return Reply{}, err
	}
	problem, plane, err := g.parse()
	if err != nil {
		return Reply{}, err
	}
	us := terrain.Corners(g.size.value)
	vs := us
	if plane.IsCurve() {
		vs = []float64{0.5}
	}
	costs, err := problem.CostGrid(plane, us, vs, call.Pulse)
	var result HeightMap
	for i, cost := range costs {
		if cost-cost != 0 { //nolint:gocritic,staticcheck // the quickest test for NaN or infinity
			point := plane.Point(us[i%len(us)], vs[i/len(us)])
			result.Message = words.Say("The cost has no value at %v: %v.", problem.Place(point), problem.FaultAt(point).Reason)
			break
		}
	}
	return Reply{Result: result, Arrays: map[string]any{"values": costs}}, err
}

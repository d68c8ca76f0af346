package optimizer

import (
	"math"

	"downhill/core/formula"
	"downhill/core/graph"
	"downhill/core/words"
)

const maxNewtonParams = 30

// A line search tries so many halvings, until the cost falls by this share of what the gradient promises.
const (
	Halvings = 30
	Armijo   = 0.25
)

// wholeVectorTerms builds the names that depend on all parameters at once, and so cannot be written
// in a rule. It adds gnorm and backtrack to the scope, and returns newton for each parameter.
func wholeVectorTerms(o Objective, r Recipe, scope formula.Scope) ([]*graph.Node, error) {
	if r.Uses("gnorm") {
		scope["gnorm"] = graph.Dot(o.Gradient, o.Gradient).Sqrt()
	}
	if r.Uses("backtrack") {
		if Halvings*len(graph.Order(graph.Expand(o.Cost)...)) > maxOperations {
			return nil, words.Say("This cost is too long for a line search, which works it out %v times a step.", Halvings)
		}
		scope["backtrack"] = backtrack(o, scope["lr"])
	}
	if !r.Uses("newton") {
		return make([]*graph.Node, len(o.Params)), nil
	}
	if len(o.Params) > maxNewtonParams || len(o.Params)*len(graph.Order(o.Gradient...)) > maxOperations {
		return nil, words.Say("Newton's method takes at most %v parameters, and fewer on a very long cost.", maxNewtonParams)
	}
	return newtonStep(o), nil
}

// backtrack builds the largest of 1, ½, ¼, … at which a step of that share of rate meets Armijo's condition.
func backtrack(o Objective, rate *graph.Node) *graph.Node {
	promise := graph.Dot(o.Gradient, o.Gradient).Times(Armijo)
	chosen := rate.Const(math.Ldexp(1, -Halvings))
	for k := Halvings - 1; k >= 0; k-- {
		share := rate.Const(math.Ldexp(1, -k))
		trial := make([]*graph.Node, len(o.Params))
		for i, param := range o.Params {
			trial[i] = param.Sub(rate.Mul(share).Mul(o.Gradient[i]))
		}
		enough := graph.Substitute(o.Cost, o.Params, trial).LessEq(o.Cost.Sub(rate.Mul(share).Mul(promise)))
		chosen = enough.Select(share, chosen)
	}
	return chosen
}

// newtonStep solves H d = g by Gaussian elimination with partial pivoting.
func newtonStep(o Objective) []*graph.Node {
	count := len(o.Params)
	rows := make([][]*graph.Node, count)
	for i, slope := range o.Gradient {
		rows[i] = append(graph.Gradient(slope, o.Params), slope)
	}
	for k, pivot := range rows {
		for _, row := range rows[k+1:] {
			swap := pivot[k].Abs().Less(row[k].Abs())
			for j := k; j <= count; j++ {
				pivot[j], row[j] = swap.Select(row[j], pivot[j]), swap.Select(pivot[j], row[j])
			}
		}
		for _, row := range rows[k+1:] {
			factor := quotient(row[k], pivot[k])
			for j := k + 1; j <= count; j++ {
				row[j] = row[j].Sub(factor.Mul(pivot[j]))
			}
		}
	}
	step := make([]*graph.Node, count)
	for k := count - 1; k >= 0; k-- {
		rest := rows[k][count]
		for j := k + 1; j < count; j++ {
			rest = rest.Sub(rows[k][j].Mul(step[j]))
		}
		step[k] = quotient(rest, rows[k][k])
	}
	return step
}

// quotient takes 0/0 for 0: where there is neither slope nor curvature, there is no step.
func quotient(a, b *graph.Node) *graph.Node { return a.Equal(a.Const(0)).Select(a, a.Div(b)) }

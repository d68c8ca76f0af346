package optimizer

import (
	"maps"
	"slices"

	"downhill/core/formula"
	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/words"
)

// Objective is a cost and its gradient, as functions of the parameters.
type Objective struct {
	kernel.Shared
	Params   []*graph.Node
	Cost     *graph.Node
	Gradient []*graph.Node
}

// Update is one step of a recipe on an objective. Its state is the parameters, and then each of the
// rule's remembered values for every parameter in turn.
type Update struct {
	kernel.Loop
	Recipe
	Rate   *graph.Node // after the schedule
	scopes []formula.Scope
}

// maxOperations bounds one step, which is the rule for every parameter on top of the gradient.
const maxOperations = 200_000

// NewUpdate builds the step. The rate and the settings are uniforms, so one update serves them all.
func NewUpdate(o Objective, r Recipe, oneByOne bool) (*Update, error) {
	g, count := o.Cost.Graph(), len(o.Params)
	u := &Update{Loop: kernel.Loop{Shared: o.Shared, State: slices.Clone(o.Params)}, Recipe: r}
	u.Clock = g.Input("t")
	common := formula.Scope{"t": u.Clock, "cost": o.Cost}
	for _, name := range vocabulary("lr", "steps").Known {
		common[name] = g.Input(name)
		u.Uniforms = append(u.Uniforms, common[name])
	}
	u.Rate = r.Schedule.Build(g, maps.Clone(common))
	common["lr"] = u.Rate
	if count*weight(r.Rule.Formula) > maxOperations {
		return nil, words.Say("This rule is too long to run on %v parameters.", count)
	}
	newton, err := wholeVectorTerms(o, r, common)
	if err != nil {
		return nil, err
	}

	for _, name := range r.Rule.Remembered {
		for range count {
			u.State = append(u.State, g.Input(name))
		}
	}
	u.Next = make([]*graph.Node, len(u.State))
	budget := maxOperations
	for i, param := range o.Params {
		scope := maps.Clone(common)
		scope["theta"], scope["g"], scope["newton"] = param, o.Gradient[i], newton[i]
		if oneByOne {
			if budget -= seeNewValues(scope, r, o.Params[:i], u.Next); budget < 0 {
				return nil, words.Say("This cost is too long to update %v parameters one by one.", count)
			}
		}
		for j, name := range r.Rule.Remembered {
			scope[name] = u.State[(j+1)*count+i]
		}
		u.scopes = append(u.scopes, maps.Clone(scope))
		r.Rule.Build(g, scope)
		u.Next[i] = scope["theta"]
		for j, name := range r.Rule.Remembered {
			u.Next[(j+1)*count+i] = scope[name]
		}
	}
	if r.Uses("t") {
		u.Next = divideOncePerStep(u.Next, u.Clock, u.Uniforms)
	}
	return u, nil
}

// seeNewValues makes what the rule reads of the cost depend on the parameters that have already
// moved. It returns the number of operations in that.
func seeNewValues(scope formula.Scope, r Recipe, moved, values []*graph.Node) int {
	operations := 0
	for _, name := range []string{"g", "cost", "gnorm", "newton", "backtrack"} {
		if r.Uses(name) {
			operations += len(graph.Order(graph.Expand(scope[name])...))
			scope[name] = graph.Substitute(scope[name], moved, values)
		}
	}
	return operations
}

// divideOncePerStep turns division by something that depends on the step alone, such as Adam's
// 1 - beta1^t, into multiplication by its inverse, which many balls then share.
func divideOncePerStep(next []*graph.Node, clock *graph.Node, uniforms []*graph.Node) []*graph.Node {
	const byStep, byBall = 1, 2
	varies := map[*graph.Node]int{clock: byStep}
	return graph.Rewrite(next, func(n *graph.Node) *graph.Node {
		level := varies[n]
		if n.Op == graph.Input && n != clock && !slices.Contains(uniforms, n) {
			level = byBall
		}
		for _, arg := range n.Operands() {
			level = max(level, varies[arg])
		}
		if n.Op == graph.Div && level == byBall && varies[n.Args[1]] == byStep {
			n = n.Args[0].Mul(n.Args[1].Inverse())
		}
		varies[n] = level
		return n
	})
}

// weight estimates the operations that a rule takes for each parameter.
func weight(f *formula.Formula) int {
	total := 0
	for _, s := range f.Statements {
		s.Value.Walk(func(e *formula.Expr) {
			if total++; e.Kind == formula.Call && e.Name != "sqrt" {
				total += 40
			}
			if (e.IsUncommonPower() || e.Kind == formula.Call && e.Name == "pow") && !isShared(e) {
				total += 200
			}
		})
	}
	return total
}

// isShared reports whether e is the same for every parameter, as beta1^t is.
func isShared(e *formula.Expr) bool {
	shared := true
	e.Walk(func(e *formula.Expr) {
		shared = shared && (e.Kind != formula.Name || slices.Contains(scheduleNames, e.Name) ||
			slices.ContainsFunc(Settings, func(s Setting) bool { return s.Name == e.Name }))
	})
	return shared
}

// Values lists the uniforms' values for a method, in a run of the given number of steps.
func (u *Update) Values(m Method, steps int) []float64 {
	values := []float64{m.LearningRate, float64(steps)}
	for _, s := range Settings {
		values = append(values, u.Value(m, s, steps))
	}
	return values
}

// Working is one line of a rule, as it runs for one parameter.
type Working struct {
	formula.Statement
	Reads  formula.Scope
	Result *graph.Node
}

// Workings takes the step apart for the parameter with the given index.
func (u *Update) Workings(param int) []Working {
	scope := maps.Clone(u.scopes[param])
	var lines []Working
	for _, s := range u.Rule.Statements {
		line := Working{s, formula.Scope{}, s.Value.Build(u.Clock.Graph(), scope)}
		s.Value.Walk(func(e *formula.Expr) {
			if e.Kind == formula.Name {
				line.Reads[e.Name] = scope[e.Name]
			}
		})
		scope[s.Name] = line.Result
		lines = append(lines, line)
	}
	return lines
}

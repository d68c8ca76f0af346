// Package pytorch writes a run as a Python script that needs only PyTorch, and gives the same numbers.
package pytorch

import (
	"fmt"
	"slices"
	"strings"

	"downhill/core/descent"
	"downhill/core/fit"
	"downhill/core/optimizer"
)

// SetUp is a run that has been made.
type SetUp struct {
	Problem      *descent.Problem
	Fit          *fit.Fit // nil for a formula
	Method       optimizer.Method
	Recipe       optimizer.Recipe
	Start        []float64 // in the problem's coordinates
	End          []float64 // in the user's units
	Steps        int       // that were taken
	PlannedSteps int       // that a schedule is stretched over
}

type script struct {
	SetUp
	text []byte
}

func (s *script) add(format string, args ...any) { s.text = fmt.Appendf(s.text, format, args...) }

// Script returns the script, with any data in it.
func Script(setUp SetUp) ([]byte, error) {
	s := &script{SetUp: setUp}
	s.add(`"""A run from Downhill, repeated in PyTorch."""

import torch

torch.set_default_dtype(torch.float64)

NAMES = [%v]
STEPS = %v
theta = torch.tensor(%v, requires_grad=True)


`, joined(s.Problem.Names, quoted), s.Steps, numbers(s.Start))
	rows, params := "", "theta"
	if s.Fit == nil {
		s.add("%vdef objective(point):\n    return formula(*point)\n\n\n", function("formula", s.Problem.Names, s.Problem.Formula))
	} else if err := s.addFit(); err != nil {
		return nil, err
	} else if params = "parameters(theta)"; s.Fit.IsStochastic() {
		rows = "    rows = BATCHES[t - 1]\n"
	}
	s.addTraining(rows)
	if rows != "" {
		s.add("rows = TRAINING\n")
	}
	s.add(`
print("PyTorch: ", dict(zip(NAMES, %v.tolist())))
print("Downhill:", dict(zip(NAMES, %v)))
print("Cost:", objective(theta).item())
`, params, numbers(s.End))
	return s.text, nil
}

// addTraining writes the loop. Each step begins with the given line.
func (s *script) addTraining(first string) {
	rate, schedule := "lr", s.Recipe.Schedule
	if schedule.Name != "constant" {
		s.add("%v", function("schedule", schedule.Free, schedule.Formula))
		rate = "schedule(" + joined(schedule.Free, asTensor) + ").item()"
	}
	call := s.Recipe.Rule.Torch
	isBuiltIn := call != "" && !s.Method.OneByOne
	if !isBuiltIn {
		s.addRule()
	}
	s.add("lr = %v\n", number(s.Method.LearningRate))
	if s.Recipe.Uses("steps") {
		s.add("steps = %v\n", s.PlannedSteps)
	}
	for _, setting := range optimizer.Settings {
		if s.Recipe.Uses(setting.Name) {
			s.add("%v = %v\n", setting.Name, number(s.Recipe.Value(s.Method, setting, s.PlannedSteps)))
		}
	}
	const loop = "\nfor t in range(1, STEPS + 1):\n"
	if isBuiltIn {
		s.add("optimizer = torch.optim.%v\n%v%v", call, loop, first)
		if rate != "lr" {
			s.add("    optimizer.param_groups[0][\"lr\"] = %v\n", rate)
		}
		s.add("    optimizer.zero_grad()\n    objective(theta).backward()\n    optimizer.step()\n")
		return
	}
	s.add("# The parameters, and then each value that the rule remembers.\nstate = [theta.detach()] + [torch.zeros(len(NAMES)) for _ in range(%v)]\n%v%v",
		len(s.Recipe.Rule.Remembered), loop, first)
	if s.Method.OneByOne {
		s.add("    for i in range(len(NAMES)):  # each parameter sees the new values of those before it\n"+
			"        for old, new in zip(state, step(state, %v, t)):\n            old[i] = new[i]\n", rate)
	} else {
		s.add("    state = step(state, %v, t)\n", rate)
	}
	s.add("theta = state[0]\n")
}

func asTensor(name string) string { return "torch.tensor(float(" + name + "))" }

// term works out, inside step, what a rule may read of the cost.
func term(name string) string {
	switch name {
	case "theta":
		return "    theta = state[0]\n"
	case "cost":
		return "    cost = objective(state[0])\n"
	case "gnorm":
		return "    gnorm = g.norm()\n"
	case "newton":
		return "    newton = torch.linalg.solve(torch.autograd.functional.hessian(objective, state[0]), g)\n"
	case "backtrack":
		return fmt.Sprintf(`    backtrack = torch.tensor(1.0)  # halved until Armijo's condition holds
    for _ in range(%v):
        if objective(state[0] - lr * backtrack * g) <= objective(state[0]) - lr * backtrack * g.dot(g) / %v:
            break
        backtrack = backtrack / 2
`, optimizer.Halvings, 1/optimizer.Armijo)
	}
	return ""
}

func (s *script) addRule() {
	rule := s.Recipe.Rule
	memory := rule.Remembered
	s.add("%vdef step(state, lr, t):\n    g = torch.autograd.functional.jacobian(objective, state[0])\n",
		function("rule", slices.Concat(rule.Free, memory), rule.Formula, append([]string{"theta"}, memory...)...))
	args := slices.Clone(rule.Free)
	for i, name := range args {
		if line := term(name); line != "" || name == "g" {
			s.add("%v", line)
		} else {
			args[i] = asTensor(name)
		}
	}
	s.add("    return [value.expand(len(NAMES)).clone() for value in rule(%v)]\n\n\n", strings.Join(append(args, "*state[1:]"), ", "))
}

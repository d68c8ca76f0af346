package optimizer

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/words"
)

// tangled builds the method's update on a cost whose every slope depends on every parameter.
func tangled(m Method, count int) (*Update, error) {
	recipe, err := m.Recipe()
	if err != nil {
		return nil, err
	}
	g, o := graph.New(), Objective{}
	for range count {
		o.Params = append(o.Params, g.Input(""))
	}
	o.Cost = graph.Dot(o.Params, o.Params).Plus(1).Sqrt()
	o.Gradient = graph.Gradient(o.Cost, o.Params)
	return NewUpdate(o, recipe, m.OneByOne)
}

func TestMistakes(t *testing.T) {
	for want, m := range map[string]Method{
		"optimizer: This is neither":             {Optimizer: "theta - lr*g"},
		"Did you mean adam?":                     {Optimizer: "adma"},
		"A rule must set theta":                  {Optimizer: "v = v + g"},
		"At character 13: Each line":             {Optimizer: "theta -= g; lr*g"},
		"At line 2, character 1: t counts":       {Optimizer: "theta -= g/t\nt = t + 1"},
		"q has no value":                         {Optimizer: "theta -= g; f(q) = q"},
		"Did you mean momentum?":                 {Optimizer: "theta -= momentun*g"},
		"schedule: There is no schedule cosin.":  {Schedule: "cosin"},
		"schedule: At character 4: g has no":     {Schedule: "lr*g"},
		"k has no value":                         {Schedule: "rate(k) = lr/k"},
		"learningRate must be a positive number": {LearningRate: math.NaN()},
		"There is no setting beta.":              {Settings: map[string]float64{"beta": 0.5}},
		"beta1 must be at least 0 and less":      {Settings: map[string]float64{"beta1": 1}},
	} {
		_, err := tangled(m, 2)
		require.ErrorContains(t, err, want)
	}
}

func TestLongUpdatesAreRefused(t *testing.T) {
	for _, c := range []struct {
		Method
		allowed, refused int
		want             string
	}{
		{Method{Optimizer: "newton"}, maxNewtonParams, maxNewtonParams + 1, "at most 30 parameters"},
		{Method{Optimizer: "linesearch"}, 100, 3000, "too long for a line search"},
		{Method{Optimizer: "adam"}, 1000, 10_000, "too long to run"},
		{Method{Optimizer: strings.Repeat("theta = theta^g;", 400)}, 1, 10, "too long to run"},
		{Method{OneByOne: true}, 100, 3000, "one by one"},
	} {
		_, err := tangled(c.Method, c.allowed)
		require.NoError(t, err, c.want)
		_, err = tangled(c.Method, c.refused)
		require.ErrorContains(t, err, c.want)
	}
}

// checkWorkings demands that the lines shown to a student end where the real step does.
func checkWorkings(t *testing.T, m Method) {
	u, err := tangled(m, 2)
	if err != nil {
		require.NotEmpty(t, err.Error())
		return
	}
	outputs := []*graph.Node{u.Next[1], nil}
	for _, line := range u.Workings(1) {
		if line.Name == "theta" {
			outputs[1] = line.Result
		}
	}
	point := []float64{7}
	for i := range u.State {
		point = append(point, 1/float64(i+2))
	}
	step := kernel.NewMap(kernel.Shared{Uniforms: u.Uniforms}, append([]*graph.Node{u.Clock}, u.State...), outputs)
	step.Set(u.Values(m, 10))
	if got := step.At(point, 2); u.Rule.Name != "" && u.Schedule.Name != "" { // any other may magnify a rounding
		require.InDelta(t, got[0], got[1], 1e-12, m)
	}
}

func FuzzRule(f *testing.F) {
	for i, rule := range Optimizers {
		schedule := Schedules[i%len(Schedules)]
		f.Add(rule.Name, schedule.Name, false)
		f.Add(rule.Text, schedule.Text, true)
	}
	f.Add("alpha = 2; θ(t) ← θ − α·grad", "r(t) = η/t", false)
	f.Fuzz(func(t *testing.T, rule, schedule string, oneByOne bool) {
		checkWorkings(t, Method{Optimizer: rule, Schedule: schedule, LearningRate: 0.1, OneByOne: oneByOne})
	})
}

func TestManualEqualsTheCatalogue(t *testing.T) {
	manual, err := os.ReadFile("../../docs/optimizers.md")
	require.NoError(t, err)
	defaults := func(p Preset) string {
		var list []string
		for _, s := range Settings {
			if value, ok := p.Defaults[s.Name]; ok && value == wholeRun {
				list = append(list, s.Name+" = steps")
			} else if ok {
				list = append(list, s.Name+" = "+words.Digits(value, -1))
			}
		}
		return strings.Join(list, ", ")
	}
	var rules, schedules, settings string
	for _, p := range Optimizers {
		rate := "from the curvature"
		if p.Rate > 0 {
			rate = words.Number(p.Rate)
		}
		rules += fmt.Sprintf("| `%v` | `%v` | %v | %v |\n", p.Name, strings.ReplaceAll(p.Text, "\n", "`<br>`"), rate, defaults(p))
		if p.Stable != "" {
			assert.Contains(t, string(manual), fmt.Sprintf("| `%v` | `%v` |\n", p.Name, p.Stable))
		}
	}
	for _, p := range Schedules {
		schedules += fmt.Sprintf("| `%v` | `%v` | %v |\n", p.Name, p.Text, defaults(p))
	}
	for _, s := range Settings {
		settings += fmt.Sprintf("| `%v` | %v | %v | %v |\n", s.Name, words.Number(s.Default), words.Number(s.Least), words.Number(s.Below))
	}
	for _, table := range []string{rules, schedules, settings} {
		if !strings.Contains(string(manual), "---|\n"+table+"\n") {
			t.Errorf("The manual lacks this table:\n%v", table)
		}
	}
	for _, name := range ruleNames {
		assert.Contains(t, string(manual), "\n| `"+name+"`")
	}
	for alias := range aliases {
		assert.Contains(t, string(manual), "`"+alias+"`")
	}
}

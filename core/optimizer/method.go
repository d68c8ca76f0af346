package optimizer

import (
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"downhill/core/formula"
	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/words"
)

// Method is a way to descend. Its zero value is gradient descent with no rate chosen.
type Method struct {
	Optimizer    string             `json:"optimizer,omitempty"` // a preset's name, or a rule
	LearningRate float64            `json:"learningRate,omitempty"`
	Schedule     string             `json:"schedule,omitempty"` // a preset's name, or a formula
	Settings     map[string]float64 `json:"settings,omitempty"`
	// OneByOne makes the classic mistake: each parameter sees the new values of those before it.
	OneByOne bool `json:"oneByOne,omitempty"`
}

// Kind is what methods have in common that one Update serves.
type Kind struct {
	optimizer, schedule string
	oneByOne            bool
}

// Kind leaves out the method's numbers.
func (m Method) Kind() Kind { return Kind{m.Optimizer, m.Schedule, m.OneByOne} }

// Program is a rule or a schedule, parsed.
type Program struct {
	Preset
	*formula.Formula
}

// Recipe is a method's rule and schedule.
type Recipe struct{ Rule, Schedule Program }

var aliases = map[string]string{
	"alpha": "lr", "eta": "lr", "learning_rate": "lr", "learningRate": "lr",
	"eps": "epsilon", "grad": "g", "gradient": "g", "weight_decay": "weightDecay",
}

// The names that rules and schedules may read, besides the settings.
var (
	ruleNames     = []string{"theta", "g", "lr", "t", "cost", "gnorm", "newton", "backtrack"}
	scheduleNames = []string{"lr", "t", "steps"}
)

func vocabulary(names ...string) formula.Vocabulary {
	v := formula.Vocabulary{Known: slices.Clone(names), Aliases: maps.Clone(aliases)}
	for _, s := range Settings {
		v.Known = append(v.Known, s.Name)
	}
	maps.DeleteFunc(v.Aliases, func(_, name string) bool { return !slices.Contains(v.Known, name) })
	return v
}

// Recipe reads the method's rule and schedule, and checks its numbers.
func (m Method) Recipe() (Recipe, error) {
	rule, err := ReadRule(m.Optimizer)
	if err != nil {
		return Recipe{}, words.In("optimizer", err)
	}
	schedule, err := ReadSchedule(m.Schedule)
	if err != nil {
		return Recipe{}, words.In("schedule", err)
	}
	return Recipe{rule, schedule}, m.checkNumbers()
}

func (m Method) checkNumbers() error {
	if !(m.LearningRate >= 0) || math.IsInf(m.LearningRate, 0) {
		return words.Say("learningRate must be a positive number, not %v.", m.LearningRate)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Settings)) {
		i := slices.IndexFunc(Settings, func(s Setting) bool { return s.Name == name })
		if i < 0 {
			return words.Say("There is no setting %v.", name).Then(words.Suggest(name, vocabulary().Known))
		}
		if s, value := Settings[i], m.Settings[name]; !(s.Least <= value && value < s.Below) {
			return words.Say("%v must be at least %v and less than %v, not %v.", name, s.Least, s.Below, value)
		}
	}
	return nil
}

// Find returns the preset with the given name, in any letter case. The empty name is the first's.
func Find(presets []Preset, name string) (Preset, bool) {
	plain := strings.NewReplacer("-", "", "_", "", " ", "")
	if name = strings.ToLower(strings.TrimSpace(name)); name == "" || name == "sgd" && presets[0].Name == "gd" {
		return presets[0], true
	}
	i := slices.IndexFunc(presets, func(p Preset) bool { return p.Name == name || len(name) < 12 && p.Name == plain.Replace(name) })
	if i < 0 {
		return Preset{}, false
	}
	return presets[i], true
}

// Names lists those of some presets.
func Names(presets []Preset) []string {
	list := make([]string, len(presets))
	for i, p := range presets {
		list[i] = p.Name
	}
	return list
}

var parsedPresets sync.Map // from text to *formula.Formula

func (p Preset) parse(v func() formula.Vocabulary) (Program, error) {
	if parsed, ok := parsedPresets.Load(p.Text); ok && p.Name != "" {
		return Program{p, parsed.(*formula.Formula)}, nil
	}
	parsed, err := formula.Parse(p.Text, v())
	if err == nil && p.Name != "" {
		parsedPresets.Store(p.Text, parsed)
	}
	return Program{p, parsed}, err
}

// ReadRule takes an optimizer's name or a rule's text.
func ReadRule(text string) (Program, error) {
	preset, ok := Find(Optimizers, text)
	if !ok && !strings.ContainsAny(text, "=＝←\\") {
		return Program{}, words.Say("This is neither an optimizer's name nor a rule such as theta = theta - lr*g.").
			Then(words.Suggest(text, Names(Optimizers)))
	} else if !ok {
		preset = Preset{Title: words.Say("Own rule"), Text: text}
	}
	rule, err := preset.parse(func() formula.Vocabulary {
		v := vocabulary(ruleNames...)
		v.Memory = true
		return v
	})
	if err != nil {
		return rule, err
	}
	return rule, checkRule(rule)
}

func checkRule(rule Program) error {
	for _, s := range rule.Statements {
		switch s.Name {
		case "":
			return s.Refuse(rule.Text, words.Say("Each line of a rule must set something, as in theta = theta - lr*g."))
		case "t": // Adam's paper has t = t + 1, which would count twice
			return s.Refuse(rule.Text, words.Say("t counts the steps by itself, from 1. Remove this line."))
		}
	}
	if !rule.Defines("theta") {
		return words.Say("A rule must set theta, as in theta = theta - lr*g.")
	}
	return nil
}

// ReadSchedule takes a schedule's name or a formula for the rate.
func ReadSchedule(text string) (Program, error) {
	preset, ok := Find(Schedules, text)
	if !ok {
		preset = Preset{Title: words.Say("Own schedule"), Text: text}
	}
	schedule, err := preset.parse(func() formula.Vocabulary { return vocabulary(scheduleNames...) })
	if nearest := words.Nearest(text, Names(Schedules)); err != nil && nearest != "" {
		err = words.Say("There is no schedule %v.", text).Then(words.Say("Did you mean %v?", nearest))
	}
	return schedule, err
}

// Uses reports whether the rule or the schedule reads a name.
func (r Recipe) Uses(name string) bool {
	return slices.Contains(r.Rule.Free, name) || slices.Contains(r.Schedule.Free, name)
}

// HasRate reports whether the learning rate has any effect. It reaches the rule through the schedule.
func (r Recipe) HasRate() bool {
	return slices.Contains(r.Schedule.Free, "lr") && (slices.Contains(r.Rule.Free, "lr") || r.Uses("backtrack"))
}

// IsSteady reports whether the schedule gives every step of any run the same rate.
func (r Recipe) IsSteady() bool {
	return !slices.Contains(r.Schedule.Free, "t") && !slices.Contains(r.Schedule.Free, "steps")
}

// Value returns a setting's value under the method, in a run of the given number of steps.
func (r Recipe) Value(m Method, s Setting, steps int) float64 {
	for _, source := range []map[string]float64{m.Settings, r.Rule.Defaults, r.Schedule.Defaults} {
		if value, ok := source[s.Name]; ok && value == wholeRun {
			return float64(max(steps, 1))
		} else if ok {
			return value
		}
	}
	return s.Default
}

// StableRate returns the constant rate above which the method cannot settle where the largest
// curvature is as given. It returns 0 if that curvature sets no such limit.
func (r Recipe) StableRate(m Method, curvature float64) float64 {
	if r.Rule.Stable == "" || m.OneByOne || !(curvature > 1e-300) || math.IsInf(curvature, 0) {
		return 0
	}
	limit, err := Preset{Name: r.Rule.Name, Text: r.Rule.Stable}.parse(func() formula.Vocabulary { return vocabulary() })
	if err != nil {
		panic(err)
	}
	g, scope := graph.New(), formula.Scope{}
	for _, s := range Settings {
		scope[s.Name] = g.Const(r.Value(m, s, 0))
	}
	return kernel.Evaluate(kernel.Shared{}, nil, []*graph.Node{limit.Build(g, scope)}, nil)[0] / curvature
}

package word2vec

import (
	"slices"

	"downhill/core/formula"
	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/optimizer"
	"downhill/core/words"
)

const linear = "linear"

// Schedules are word2vec's own, which falls evenly to zero, and those of any descent. In their
// formulas t counts epochs from 1, fractions included, and steps is the number of epochs.
func Schedules() []optimizer.Preset {
	return slices.Concat([]optimizer.Preset{{Name: linear, Title: words.Say("Linear"), Text: "lr*(1 - (t - 1)/steps)"}}, optimizer.Schedules)
}

func readSchedule(text string) (optimizer.Program, error) {
	if preset, found := optimizer.Find(Schedules()[:1], text); found {
		text = preset.Text
	}
	schedule, err := optimizer.ReadSchedule(text)
	if err != nil && words.Nearest(text, []string{linear}) != "" {
		err = words.Say("There is no schedule %v.", text).Then(words.Say("Did you mean %v?", linear))
	}
	if err != nil {
		return schedule, words.In("schedule", err)
	}
	return schedule, nil
}

// compileSchedule returns the map from t to the rate.
func compileSchedule(s Settings) (*kernel.Map, error) {
	schedule, err := readSchedule(s.Schedule)
	if err != nil {
		return nil, err
	}
	g := graph.New()
	t := g.Input("t")
	scope := formula.Scope{"t": t, "lr": g.Const(s.LearningRate), "steps": g.Const(float64(s.Epochs))}
	for _, setting := range optimizer.Settings {
		scope[setting.Name] = g.Const(optimizer.Recipe{Schedule: schedule}.Value(optimizer.Method{}, setting, s.Epochs))
	}
	return kernel.NewMap(kernel.Shared{}, []*graph.Node{t}, []*graph.Node{schedule.Build(g, scope)}), nil
}

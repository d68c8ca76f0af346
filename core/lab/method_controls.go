package lab

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/optimizer"
	"downhill/core/scene"
	"downhill/core/words"
)

func (l *Lab) methodControls() *control.Control {
	r := l.racers[l.racer]
	chooser := presetField("optimizer", words.Say("Optimizer"), optimizer.Optimizers, r.Update.Rule.Preset, func(name string) error {
		return l.rerun(func(m *optimizer.Method) { *m = optimizer.Method{Optimizer: name, Schedule: m.Schedule} })
	})
	return control.Of(control.Group, "method", l.racerControls(), chooser, l.rateControls(r), l.settingSlider(r), l.raceButtons(), note("tuning", l.findings.tuning),
		l.panel("details", words.Say("Rule and schedule"), func() []*control.Control { return l.ruleControls(r) }))
}

func presetField(id string, label words.Phrase, presets []optimizer.Preset, chosen optimizer.Preset, set func(string) error) *control.Control {
	var options []control.Option
	for _, p := range presets {
		options = append(options, control.Option{Value: p.Name, Label: p.Title})
	}
	if chosen.Name == "" {
		options = append(options, control.Option{Value: ownChoice, Label: chosen.Title})
	}
	return selectField(id, label, cmp.Or(chosen.Name, ownChoice), options, func(name string) error {
		if name == ownChoice {
			return nil
		}
		return set(name)
	})
}

// adjust changes the selected method. Paths follow at once.
func (l *Lab) adjust(change func(m *optimizer.Method)) error {
	return l.edit(func(s *scene.Scene) { change(&s.Methods[l.racer]) })
}

// rerun changes the selected method, and plays the new runs.
func (l *Lab) rerun(change func(m *optimizer.Method)) error {
	err := l.adjust(change)
	if err == nil {
		l.replay()
	}
	return err
}

func (l *Lab) rateControls(r *racer) *control.Control {
	if !r.Update.HasRate() {
		return nil
	}
	rate := r.method.LearningRate
	set := func(value float64) error {
		if value <= 0 {
			return words.Say("The rate must be above 0.")
		}
		return l.adjust(func(m *optimizer.Method) { m.LearningRate = value })
	}
	least, most := r.rates()
	slider := logSlider("rate", words.Say("Learning rate"), rate, min(least, rate), max(most, rate), set)
	if limit, pit := l.stableRate(r); limit > 0 && l.subject.isStochastic() {
		slider.Limit = &control.Limit{Number: math.Log10(limit), Label: words.Say("Whole batches are stable below %v; small ones need less", words.Digits(limit, 3))}
	} else if limit > 0 {
		slider.Limit = &control.Limit{Number: math.Log10(limit), Label: words.Say("Minimum %v is stable below %v", pitName(pit), words.Digits(limit, 3))}
	}
	return control.Of(control.Row, "rates", slider, numberField("exact-rate", words.Say("Exact rate"), rate, set))
}

// stableRate returns the limit at the minimum that small steps would reach from the selected start.
// The ball's own minimum would not do, since it changes as the rate passes the limit.
func (l *Lab) stableRate(r *racer) (limit float64, pit int) {
	sub, start := l.subject, l.subject.example
	if b := l.selected(); b != nil {
		start = b.at(0)
	}
	pit = l.drawn.gentlePit.get(keyOf(sub, fmt.Sprint(start)), func() int {
		gentle := optimizer.Method{LearningRate: sub.rate / 2}
		e, _ := sub.engine(gentle)
		result, _ := sub.spare("rate", e, gentle).Run(start, gentle, descent.Options{Steps: 1000, Tolerance: 1e-3, Scale: sub.scale, Terse: true})
		return max(sub.pitNear(result.Params, 0.03), min(len(sub.pits)-1, 0))
	})
	if pit < 0 {
		return 0, pit
	}
	return l.drawn.limit.get(keyOf(r.key, pit), func() float64 {
		return r.Update.StableRate(r.method, sub.quick.Steepest(sub.pits[pit].At))
	}), pit
}

func (l *Lab) setSetting(name string, value float64) error {
	return l.adjust(func(m *optimizer.Method) { m.Settings[name] = value })
}

// settingSlider brings momentum out of the panel, since it matters as much as the rate.
func (l *Lab) settingSlider(r *racer) *control.Control {
	setting := optimizer.Settings[0]
	if !r.Update.Uses(setting.Name) {
		return nil
	}
	value := r.Update.Value(r.method, setting, r.steps)
	return &control.Control{ID: "momentum-slider", Kind: control.Slider, Label: setting.Title, Text: verbatim(value), Number: value, Most: 0.99, Step: 0.01,
		Act: func(in control.Input) error { return l.setSetting(setting.Name, math.Round(100*in.Number)/100) }}
}

func (l *Lab) ruleControls(r *racer) []*control.Control {
	u := r.Update
	// Editing a preset's text must not change the numbers that it ran with.
	keepNumbers := func(m *optimizer.Method) {
		m.LearningRate = r.method.LearningRate
		for _, s := range optimizer.Settings {
			if u.Uses(s.Name) {
				m.Settings[s.Name] = u.Value(r.method, s, r.steps)
			}
		}
	}
	controls := []*control.Control{
		textField("rule", words.Say("Update rule"), u.Rule.Text, func(text string) error {
			return l.adjust(func(m *optimizer.Method) { keepNumbers(m); m.Optimizer = text })
		}),
		l.drawn.rule.get(u, func() *control.Control { return mathLines("rule-reading", u.Rule.Typeset()...) }),
		presetField("schedule", words.Say("Schedule"), optimizer.Schedules, u.Schedule.Preset, func(name string) error {
			return l.rerun(func(m *optimizer.Method) {
				delete(m.Settings, "decay")
				delete(m.Settings, "period")
				m.Schedule = name
			})
		}),
		textField("schedule-text", words.Say("Rate at step t"), u.Schedule.Text, func(text string) error {
			return l.adjust(func(m *optimizer.Method) { keepNumbers(m); m.Schedule = text })
		}),
	}
	for _, s := range optimizer.Settings {
		if u.Uses(s.Name) {
			controls = append(controls, numberField(s.Name, s.Title, u.Value(r.method, s, r.steps), func(value float64) error { return l.setSetting(s.Name, value) }))
		}
	}
	controls = append(controls, wholeField("steps", words.Say("Most steps"), cmp.Or(l.scene.Steps, scene.UsualSteps), 1, scene.MaxSteps, func(steps int) error {
		return l.edit(func(s *scene.Scene) { s.Steps = steps })
	}))
	if len(r.Params) > 1 {
		controls = append(controls, switchField("one-by-one", words.Say("Mistake: update one parameter after the other"), r.method.OneByOne, func(on bool) error {
			return l.adjust(func(m *optimizer.Method) { m.LearningRate, m.OneByOne = r.method.LearningRate, on })
		}))
	}
	return controls
}

// racerControls choose which racer the other controls apply to.
func (l *Lab) racerControls() *control.Control {
	if len(l.racers) == 1 {
		return nil
	}
	var tabs []*control.Control
	for i, r := range l.racers {
		tabs = append(tabs, &control.Control{ID: fmt.Sprint("racer-", i), Kind: control.Toggle, Label: tagged(l.racerTag(i), r.title()), Colour: racerColour(i), On: i == l.racer,
			Act: func(control.Input) error { l.racer = i; return nil }})
	}
	return control.Of(control.Row, "racers", tabs...)
}

func (l *Lab) raceButtons() *control.Control {
	add := button("add-racer", words.Say("Race another optimizer"), l.addRacer)
	if add.Disabled = len(l.racers) == scene.MaxMethods; len(l.racers) == 1 {
		return control.Of(control.Row, "race", add)
	}
	add.Label = words.Say("Add")
	remove := button("remove-racer", words.Say("Remove"), func() error {
		return l.edit(func(s *scene.Scene) { s.Methods = slices.Delete(s.Methods, l.racer, l.racer+1) })
	})
	return control.Of(control.Row, "race", add, remove, button("tune", words.Say("Tune each"), l.tuneEach), l.progress("tune", words.Say("Tuning")))
}

// addRacer enters an optimizer that is not yet in the race, and starts the race.
func (l *Lab) addRacer() error {
	candidates := []string{"momentum", "adam", "gd", "rmsprop", "nesterov", "adagrad", "newton", "linesearch"}
	next := slices.IndexFunc(candidates, func(name string) bool {
		return !slices.ContainsFunc(l.racers, func(r *racer) bool { return r.Update.Rule.Name == name })
	})
	err := l.edit(func(s *scene.Scene) {
		if s.Methods = append(s.Methods, optimizer.Method{Optimizer: candidates[next]}); len(s.Starts) == 0 {
			s.Starts = append(s.Starts, l.subject.named(l.subject.example))
		}
	})
	if err == nil {
		l.racer = len(l.racers) - 1
		l.replay()
	}
	return err
}

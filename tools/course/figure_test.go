package course

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/fit"
	"downhill/core/formula"
	"downhill/core/lab"
	"downhill/core/palette"
	"downhill/core/scene"
	"downhill/core/surface"
)

// reader works a figure through the controls that it offers.
type reader struct {
	*lab.Lab
	t    *testing.T
	step int // that quantities are measured at, or -1 for the last
}

func open(t *testing.T, sceneJSON string, actions ...string) *reader {
	s, err := scene.Read([]byte(sceneJSON))
	require.NoError(t, err)
	l, err := lab.New(s, lab.Viewer{Theme: palette.Themes["light"], Still: true})
	require.NoError(t, err)
	t.Cleanup(l.Close)
	r := &reader{l, t, -1}
	r.wait()
	for _, action := range actions {
		r.act(strings.TrimSpace(action))
		r.wait()
	}
	return r
}

func (r *reader) wait() {
	for r.Work(time.Second) {
	}
	r.Advance(time.Hour)
	r.Work(time.Second)
}

func (r *reader) control(id string) *control.Control {
	c := r.Controls().Find(id)
	require.NotNil(r.t, c, "the figure does not show %v", id)
	return c
}

func (r *reader) number(text string) float64 {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	require.NoError(r.t, err)
	return value
}

func (r *reader) act(action string) {
	if step, ok := strings.CutPrefix(action, "at "); ok {
		r.step = int(r.number(step))
		return
	}
	if place, ok := strings.CutPrefix(action, "drop "); ok {
		s, err := scene.Scene{}.With(map[string]string{"start": place})
		require.NoError(r.t, err)
		require.False(r.t, cmp.Or(r.Controls().Find("landscape"), r.Controls().Find("map")).Disabled)
		_, err = r.Drop(s.Starts[0])
		require.NoError(r.t, err)
		return
	}
	id, value, _ := strings.Cut(action, "=")
	c := r.control(id)
	require.False(r.t, c.Disabled, "%v is locked", id)
	in := control.Input{ID: id, Value: value, On: !c.On}
	if c.Kind == control.Slider {
		if in.Number = r.number(value); id == "rate" || id == "dial" {
			in.Number = math.Log10(in.Number)
		}
		require.True(r.t, c.Least <= in.Number && in.Number <= c.Most, "%v does not reach %v", id, value)
	}
	if c.Kind == control.Select {
		require.True(r.t, slices.ContainsFunc(c.Options, func(o control.Option) bool { return o.Value == value }), "%v does not offer %v", id, value)
	}
	require.NoError(r.t, r.Do(in))
}

// says gives all the words and numbers that a control shows.
func (r *reader) says(id string) string {
	var said []string
	var addMath func(m formula.Math)
	addMath = func(m formula.Math) {
		said[len(said)-1] += m.Text
		for _, child := range m.Children {
			addMath(child)
		}
	}
	r.control(id).Walk(func(c *control.Control) {
		said = append(said, c.Label.String(), c.Text.String(), c.Spoken.String())
		if c.Limit != nil {
			said = append(said, c.Limit.Label.String())
		}
		for i := 0; c.Figure != nil && i < len(c.Figure.Layers); i++ {
			for _, shape := range c.Figure.Layers[i].Shapes {
				said = append(said, shape.Text)
			}
		}
		for _, cell := range slices.Concat(c.Cells...) {
			said = append(said, cell.String())
		}
		for _, line := range c.Math {
			said = append(said, "")
			addMath(formula.Math(line))
		}
	})
	return strings.Join(strings.Fields(strings.Join(said, " ")), " ")
}

// measures names what can be measured of the selected ball. Slopes and curvatures are in the descent's own coordinates.
func (r *reader) measures() map[string]float64 {
	s := r.Scene()
	selected := cmp.Or(s.Selected, &scene.Selection{Start: len(s.Starts) - 1})
	runs := new(lab.Arrivals).Since(r.Lab)
	if s.Exercise != nil && s.Exercise.IsQuestion() || len(runs) < len(s.Starts)*len(s.Methods) { // concealed, or paused
		s.Exercise = nil
		runs = new(lab.Arrivals).Since(open(r.t, string(s.Write())).Lab)
	}
	run := runs[selected.Start*len(s.Methods)+selected.Method]
	step := run.Path.Steps
	if r.step >= 0 {
		step = r.step
	}
	at := run.Path.Row(step)
	measures := map[string]float64{"steps": float64(run.Path.Steps), "rate": run.LearningRate}
	for i, name := range run.Names {
		measures[name] = at[i]
	}
	var problem *descent.Problem
	if s.Data == nil {
		preset, err := surface.Find(s.Surface)
		require.NoError(r.t, err)
		problem, err = descent.Parse(cmp.Or(s.Cost, preset.Formula(s.Dial)), nil)
		require.NoError(r.t, err)
	} else {
		table, err := s.Data.Open()
		require.NoError(r.t, err)
		f, err := fit.New(table, s.Data.Spec)
		require.NoError(r.t, err)
		problem, at = f.Problem, f.FromUser(at)
		for name, rows := range map[string][]int32{"validation": f.Validation, "test": f.Test} {
			if len(rows) > 0 {
				measures[name], measures[name+"Rows"] = f.LossOn(rows).Costs(at)[0], float64(len(rows))
			}
		}
		measures["rows"] = float64(problem.Rows())
	}
	measures["cost"] = problem.Costs(at)[0]
	for i, slope := range problem.Slopes(at)[0] {
		measures[fmt.Sprint("slope", i)] = slope
	}
	if axes := problem.Axes(at); len(axes) > 0 {
		measures["steepest"], measures["gentlest"] = axes[0].Curvature, axes[len(axes)-1].Curvature
	}
	return measures
}

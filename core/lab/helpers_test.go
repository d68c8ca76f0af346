package lab_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/lab"
	"downhill/core/palette"
	"downhill/core/picture"
	"downhill/core/scene"
)

// user works a lab as a view would.
type user struct {
	*lab.Lab
	t *testing.T
}

func open(t *testing.T, sceneJSON string) user {
	var s scene.Scene
	require.NoError(t, json.Unmarshal([]byte(sceneJSON), &s))
	l, err := lab.New(s, lab.Viewer{Theme: palette.Themes["light"]})
	require.NoError(t, err)
	t.Cleanup(l.Close)
	u := user{l, t}
	u.wait()
	return u
}

// wait lets all work end, and every ball arrive.
func (u user) wait() {
	u.work()
	u.Advance(time.Minute)
}

func (u user) work() {
	for u.Work(time.Second) {
	}
}

func (u user) control(id string) *control.Control {
	c := u.Controls().Find(id)
	require.NotNil(u.t, c, "there is no control %v", id)
	return c
}

func (u user) do(in control.Input) {
	u.control(in.ID)
	require.NoError(u.t, u.Do(in))
	u.work()
}

func (u user) press(id string)        { u.do(u.control(id).Nudged(0)) }
func (u user) enter(id, value string) { u.do(control.Input{ID: id, Value: value}) }

func (u user) point(id string, phase control.Phase, x, y float64) {
	u.do(control.Input{ID: id, Phase: phase, X: x, Y: y})
}

func (u user) drop(across, up float64) {
	require.NoError(u.t, u.Report(picture.Event{Kind: picture.Drop, U: across, V: up}))
	u.work()
}

// text is all that a control and its children say.
func (u user) text(id string) string {
	var said []string
	u.control(id).Walk(func(c *control.Control) {
		said = append(said, c.Label.String(), c.Text.String())
		if c.Limit != nil {
			said = append(said, c.Limit.Label.String())
		}
		for _, row := range c.Cells {
			for _, cell := range row {
				said = append(said, cell.String())
			}
		}
		for _, line := range c.Math {
			said = append(said, flatten(line))
		}
		for _, shape := range shapes(c.Figure) {
			said = append(said, shape.Text)
		}
	})
	return strings.Join(strings.Fields(strings.Join(said, " ")), " ")
}

func flatten(m control.Typeset) string {
	text := m.Text
	for _, child := range m.Children {
		text += flatten(control.Typeset(child))
	}
	return text
}

func shapes(f *figure.Figure) (all []figure.Shape) {
	for i := 0; f != nil && i < len(f.Layers); i++ {
		all = append(all, f.Layers[i].Shapes...)
	}
	return all
}

// box returns the plotting area of a figure.
func (u user) box(id string) figure.Rect {
	for _, layer := range u.control(id).Figure.Layers {
		if c := layer.Clip; c.Width > 0 {
			return figure.Rect{X: c.X + 1, Y: c.Y + 1, Width: c.Width - 2, Height: c.Height - 2}
		}
	}
	require.FailNow(u.t, "the figure has no box")
	return figure.Rect{}
}

// pixel returns a point of a figure, given in shares of its box from the bottom left.
func (u user) pixel(id string, across, up float64) (x, y float64) {
	b := u.box(id)
	return b.X + across*b.Width, b.Y + (1-up)*b.Height
}

func (u user) drag(id string, fromX, fromY, toX, toY float64) {
	u.point(id, control.Press, fromX, fromY)
	u.point(id, control.Move, toX, toY)
	u.point(id, control.Lift, toX, toY)
}

package lab_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/control"
	"downhill/core/lab"
	"downhill/core/palette"
	"downhill/core/scene"
)

func (u user) leaves() (ids []string) {
	u.Controls().Walk(func(c *control.Control) {
		if c.Kind != control.Group && c.Kind != control.Row {
			ids = append(ids, c.ID)
		}
	})
	return ids
}

func TestOnlyWhatIsNamedIsShown(t *testing.T) {
	u := open(t, `{"controls": {"only": ["landscape", "rate"]}}`)
	assert.Equal(t, []string{"landscape", "rate"}, u.leaves())
	u.SetViewer(lab.Viewer{Theme: palette.Themes["light"], Flat: true})
	assert.Equal(t, []string{"rate", "map"}, u.leaves())
}

func TestWhatIsLockedCannotBeChanged(t *testing.T) {
	u := open(t, `{"controls": {"lock": ["rate", "landscape"]}}`)
	before := u.Scene()
	u.enter("exact-rate", "0.5")
	u.drop(0.3, 0.3)
	assert.Equal(t, before, u.Scene())
}

func TestAttributesMakeAScene(t *testing.T) {
	s, err := scene.Scene{}.With(map[string]string{"optimizer": "gd, adam", "learning-rate": "0.1, 0.2", "start": "x=1, y=2; x=3", "range": "x=-1..2.5"})
	require.NoError(t, err)
	assert.JSONEq(t, `{"version": 1, "range": {"x": [-1, 2.5]}, "starts": [{"x": 1, "y": 2}, {"x": 3}],
		"methods": [{"optimizer": "gd", "learningRate": 0.1}, {"optimizer": "adam", "learningRate": 0.2}]}`, string(s.Write()))
	for name, text := range map[string]string{"learning-rate": "0,1", "start": "1, 2", "steps": "0", "target": "y", "dial": "NaN"} {
		_, err := scene.Scene{}.With(map[string]string{name: text})
		assert.ErrorContains(t, err, name)
	}
}

package lab_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/control"
)

func TestTheCursorsReadingOutlastsAnotherFiguresNewSize(t *testing.T) {
	u := open(t, `{"cost": "x^2 + y^2", "starts": [{"x": 1, "y": 2}]}`)
	require.NoError(t, u.Do(control.Input{ID: "map", Phase: control.Move, X: 200, Y: 140, Keyed: true}))
	require.NoError(t, u.Do(control.Input{ID: "loss", Phase: control.Resize, X: 500, Y: 200})) // before the next view
	assert.Contains(t, u.control("map").Cursor.Reading.String(), "cost")
}

package lab_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/control"
	"downhill/core/lab"
	"downhill/core/scene"
)

func TestAVeryLongFormulaIsSetOnlyInPart(t *testing.T) {
	reading := func(terms int) (text string) {
		l, err := lab.New(scene.Scene{Cost: "x^2" + strings.Repeat("+1/y", terms)}, lab.Viewer{})
		require.NoError(t, err)
		l.Controls().Walk(func(c *control.Control) {
			if c.ID == "reading" {
				encoded, err := json.Marshal(c.Math)
				require.NoError(t, err)
				text = string(encoded)
			}
		})
		return text
	}
	assert.NotContains(t, reading(100), "…")
	assert.Contains(t, reading(2000), "…")
	assert.Less(t, len(reading(2000)), 3*len(reading(100)))
}

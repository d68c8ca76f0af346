package wordplot_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/core/word2vec"
	"downhill/core/wordplot"
)

func TestTheWindowsWordIsAlwaysOnThePage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, text := range []string{word2vec.BuiltIn, strings.NewReplacer(".", "", "\n", " ").Replace(word2vec.BuiltIn)} {
		trainer, err := word2vec.Prepare(text, word2vec.Settings{Epochs: 1, Subsample: 0.01}, nil)
		require.NoError(t, err)
		for u := trainer.Next(); u != nil; u = trainer.Next() {
			sheet := wordplot.Sheet{Width: 200 + 600*random.Float64(), Height: 130 + 300*random.Float64(), Theme: palette.Themes["light"]}
			shapes, found := sheet.Window(trainer.Model, u).Layers[1].Shapes, 0
			for i, shape := range shapes {
				if shape.Kind == figure.Polygon && shape.Colour == sheet.Theme.Ink {
					label := shapes[i+1]
					require.Equal(t, trainer.Words[u.Word], label.Text)
					require.True(t, figure.Rect{Width: sheet.Width, Height: sheet.Height}.Contains(float64(label.Points[0]), float64(label.Points[1])))
					found++
				}
			}
			require.Equal(t, 1, found, "update %v", trainer.Done())
			trainer.Step(1 + random.IntN(20))
		}
	}
}

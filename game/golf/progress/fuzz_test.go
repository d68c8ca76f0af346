package progress_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"downhill/game/golf/levels"
	"downhill/game/golf/progress"
)

func FuzzImportSave(f *testing.F) {
	saved := progress.New()
	saved.Endless = progress.Endless{Seed: 7, Holed: 2, Longest: 3}
	for _, id := range []string{"teacup", "heavy-ball"} {
		course, err := levels.Level{ID: id}.Prepare(nil)
		require.NoError(f, err)
		saved.Levels[id] = progress.Record{Tries: 2, Score: course.Par.Score, Stars: 3, Moves: course.Par.Moves}
		f.Add(saved.Write())
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		p := progress.New()
		if p.Import(text) != nil {
			require.Equal(t, progress.New(), p)
			return
		}
		again, err := progress.Read(p.Write())
		require.NoError(t, err)
		require.Equal(t, string(p.Write()), string(again.Write()))
	})
}

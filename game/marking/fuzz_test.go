package marking_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"downhill/game/golf/levels"
	"downhill/game/golf/replay"
	"downhill/game/marking"
)

func FuzzMarkReplay(f *testing.F) {
	teacup := levels.Level{ID: "teacup"}
	course, err := teacup.Prepare(nil)
	require.NoError(f, err)
	f.Add(replay.Replay{Level: teacup, Moves: course.Par.Moves}.Write())
	f.Add(replay.Replay{Level: levels.Level{Scene: &course.Scene}, Moves: course.Par.Moves}.Write())
	challenge, err := replay.Replay{Level: teacup, Moves: course.Par.Moves}.Fragment()
	require.NoError(f, err)
	f.Add([]byte(challenge))
	f.Fuzz(func(t *testing.T, content []byte) {
		marks, err := marking.MarkAll(teacup, []marking.File{{Name: string(content), Read: func() ([]byte, error) { return content, nil }}}, nil)
		require.NoError(t, err)
		rows, err := csv.NewReader(strings.NewReader(string(marking.CSV(marks)))).ReadAll()
		require.NoError(t, err)
		require.Len(t, rows, 2)
		for _, cell := range rows[1][:4] {
			require.NotRegexp(t, `(^|;) *[-+=@]`, cell)
		}
	})
}

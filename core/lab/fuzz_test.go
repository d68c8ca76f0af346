package lab_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"downhill/core/exercise"
	"downhill/core/lab"
	"downhill/core/scene"
)

func addStoredScenes(f *testing.F) {
	paths, err := filepath.Glob("testdata/scenes/*.json")
	require.NoError(f, err)
	require.NotEmpty(f, paths)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(f, err)
		f.Add(text)
	}
}

func FuzzReadScene(f *testing.F) {
	addStoredScenes(f)
	f.Fuzz(func(t *testing.T, text []byte) {
		s, err := scene.Read(text)
		if err != nil {
			require.NotEmpty(t, err.Error())
			return
		}
		again, err := scene.Read(s.Write())
		require.NoError(t, err, "%s", s.Write())
		require.Equal(t, string(s.Write()), string(again.Write()))
	})
}

func FuzzOpenScene(f *testing.F) {
	addStoredScenes(f)
	f.Fuzz(func(t *testing.T, text []byte) {
		s, err := scene.Read(text)
		if err != nil {
			return
		}
		l, err := lab.New(s, lab.Viewer{Still: true})
		if err != nil {
			return
		}
		defer l.Close()
		l.Work(time.Millisecond)
		l.Controls()
		l.Picture()
		saved := l.Pinned().Write()
		_, err = scene.Read(saved)
		require.NoError(t, err, "%s", saved)
	})
}

func FuzzMarkResult(f *testing.F) {
	marker := markerOf(f, exerciseOn(inBowl, `"goal": "converge", "steps": 3`))
	f.Add([]byte(`{"format":"downhill-result","version":1,"name":"A. Student","exercise":"9be73a0045fde7bf","methods":[{"optimizer":"gd","learningRate":0.5}],"starts":[{"x":2,"y":1}],"checksum":"dc3790ea305347fe"}`))
	f.Fuzz(func(t *testing.T, file []byte) {
		r, _ := exercise.Read(file)
		// Anyone can mend a checksum, so what lies behind it must be safe too.
		for _, file := range [][]byte{file, r.File()} {
			mark, err := marker.Verify(file, nil)
			require.NoError(t, err)
			require.NotEmpty(t, mark.Message.String())
		}
	})
}

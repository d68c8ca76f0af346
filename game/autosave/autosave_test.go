package autosave_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/game/autosave"
)

func TestOnlyTheOldestWorkIsRemoved(t *testing.T) {
	folder, began := t.TempDir(), time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	names := []string{"my own scene with a long name.json"}
	for minute := range 30 {
		names = append(names, began.Add(time.Duration(minute)*time.Minute).Format("2006-01-02 15.04.05.000")+" open.json")
	}
	for i, name := range names {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
		require.NoError(t, os.Chtimes(filepath.Join(folder, name), began, began.Add(time.Duration(i)*time.Hour)))
	}
	saver := autosave.New(folder, began.Add(-time.Hour)) // a window that has been open for long
	saver.Keep(map[string]autosave.Work{autosave.Open: {Scene: []byte(`{"data":{"name":"a"}}`), Table: []byte("x\n1\n")}})
	require.NoError(t, saver.Close())

	assert.FileExists(t, filepath.Join(folder, names[0]))
	assert.NoFileExists(t, filepath.Join(folder, names[1]))
	assert.FileExists(t, filepath.Join(folder, names[2]))
	latest, _ := os.ReadFile(autosave.Latest(folder)[autosave.Open])
	assert.JSONEq(t, `{"data":{"name":"a","table":"x\n1\n"}}`, string(latest))
}

func TestAFailureIsReported(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	saver := autosave.New(file, time.Now())
	saver.Keep(map[string]autosave.Work{autosave.Open: {Scene: []byte("{}")}})
	assert.Error(t, saver.Close())
}

func TestWorkThatCouldNotBeWrittenIsTriedAgain(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "blocked")
	require.NoError(t, os.WriteFile(folder, nil, 0o600))
	saver := autosave.New(folder, time.Now())
	saver.Keep(map[string]autosave.Work{autosave.Open: {Scene: []byte("{}")}})
	for saver.Err() == nil {
		runtime.Gosched()
	}
	require.NoError(t, os.Remove(folder))
	require.NoError(t, saver.Close())
	written, _ := os.ReadDir(folder)
	assert.Len(t, written, 1)
}

package source_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/exercise"
	"downhill/core/scene"
	"downhill/core/table"
	"downhill/game/share"
	"downhill/game/source"
)

func file(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestContentDecidesAndNotTheName(t *testing.T) {
	const text = `{"surface": "himmelblau"}`
	link, err := share.Link("https://example.org/", []byte(text))
	require.NoError(t, err)
	for _, argument := range []string{link, file(t, "a.csv", text), file(t, "link.txt", link+"\n"), file(t, "odd#scene=1", text)} {
		s, err := open(argument)
		require.NoError(t, err, argument)
		assert.Equal(t, "himmelblau", s.Surface)
	}
	s, err := open(file(t, "homes.json", "size,price\n1,2\n2,5\n"))
	require.NoError(t, err)
	assert.Equal(t, "homes.json", s.Data.Name)
	assert.Equal(t, 2, s.Data.Table.Rows())
}

func TestRefusalsNameTheCause(t *testing.T) {
	huge := file(t, "huge.csv", "")
	require.NoError(t, os.Truncate(huge, table.MaxBytes+1))
	for argument, message := range map[string]string{
		"nowhere.json":                     "nowhere.json: There is no such file",
		t.TempDir():                        "It is a folder",
		huge:                               "limit of 500 MB",
		"https://example.org/a.csv":        "fetches nothing",
		"https://example.org/#scene=AAAA":  "The link: It is damaged",
		file(t, "a.json", `{"surfac": 1}`): "a.json: There is no field surfac",
		file(t, "b.json", string(exercise.Result{}.File())): "downhill check",
	} {
		_, err := open(argument)
		assert.ErrorContains(t, err, message)
	}
}

func open(argument string) (scene.Scene, error) {
	s, err := source.Read(argument)
	if err != nil {
		return scene.Scene{}, err
	}
	return s.Scene()
}

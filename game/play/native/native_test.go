package native

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/game/golf/progress"
)

func TestSavesGoInTheConfigFolderAndDamagedOnesAreKept(t *testing.T) {
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	k, trouble := progress.Open(Store{})
	k.Muted = true
	assert.Empty(t, trouble.Then(k.Save()).String())
	k, _ = progress.Open(Store{})
	assert.True(t, k.Muted)

	path, err := Store{}.path()
	require.NoError(t, err)
	for _, damage := range []string{"first", "second"} {
		require.NoError(t, os.WriteFile(path, []byte(damage), 0o600))
		_, trouble = progress.Open(Store{})
		assert.Contains(t, trouble.String(), "progress-damaged-")
	}
	var kept []string
	paths, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "progress-damaged-*"))
	for _, aside := range paths {
		text, err := os.ReadFile(aside)
		require.NoError(t, err)
		kept = append(kept, string(text))
	}
	assert.ElementsMatch(t, []string{"first", "second"}, kept)
}

func TestTheSpeakerMixesAndThenFallsSilent(t *testing.T) {
	s, buffer := &speaker{playing: [][]float32{{0.25, 0.75, 0.5}, {0.25, 0.75}}}, make([]byte, 8)
	var heard []float32
	for range 2 {
		count, err := s.Read(buffer)
		require.NoError(t, err)
		for i := 0; i < count; i += 4 {
			heard = append(heard, math.Float32frombits(binary.LittleEndian.Uint32(buffer[i:])))
		}
	}
	assert.Equal(t, []float32{0.5, 1, 0.5, 0}, heard)
	assert.Empty(t, s.playing)
}

package tests

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/optimizer"
	"downhill/core/surface"
)

func TestTheDocsAndTheTypesNameEveryPreset(t *testing.T) {
	methods := append(optimizer.Names(optimizer.Optimizers), optimizer.Names(optimizer.Schedules)...)
	var surfaces []string
	for _, s := range surface.All {
		surfaces = append(surfaces, s.Name)
	}
	for file, names := range map[string][]string{"wasm/src/api.d.ts": methods, "docs/optimizers.md": methods, "docs/lab.md": surfaces} {
		text, err := os.ReadFile("../" + file)
		require.NoError(t, err)
		for _, name := range names {
			assert.Regexp(t, "[`\"]"+name+"[`\"]", string(text), file)
		}
	}
}

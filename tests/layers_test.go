package tests

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestImportsRunOneWay(t *testing.T) {
	for packages, forbidden := range map[string]string{
		"downhill/core/...":           `ebiten|syscall/js|downhill/(game|wasm)`,
		"downhill/game/...":           `downhill/(wasm|tools)`,
		"downhill/wasm/cmd/core":      `ebiten|downhill/game`,
		"downhill/wasm/cmd/api":       `ebiten|downhill/(game|wasm/session)`,
		"downhill/wasm/cmd/landscape": `downhill/core/(lab|descent|kernel)`,
	} {
		list := exec.Command("go", "list", "-deps", "-f", `{{if .Module}}{{.ImportPath}} {{.Imports}}{{end}}`, packages)
		list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
		imports, err := list.Output()
		require.NoError(t, err)
		require.Contains(t, string(imports), "downhill/")
		assert.NotRegexp(t, forbidden, string(imports), packages)
	}
}

// All else can be tested with no display.
func TestOnlyTheViewsNeedEbiten(t *testing.T) {
	const needing = `{{range .Deps}}{{if eq . "github.com/hajimehoshi/ebiten/v2"}}{{$.Name}} {{end}}{{end}}`
	names, err := exec.Command("go", "list", "-f", needing, "downhill/core/...", "downhill/game/...", "downhill/tools/...").Output()
	require.NoError(t, err)
	assert.ElementsMatch(t, []string{"main", "desktop", "landscape", "lettering", "play"}, strings.Fields(string(names)))
}

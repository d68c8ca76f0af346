package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheLibraryWorksFromAnotherModule(t *testing.T) {
	root, err := filepath.Abs("..")
	require.NoError(t, err)
	read := func(name string) []byte {
		content, err := os.ReadFile(filepath.Join(root, name))
		require.NoError(t, err)
		return content
	}
	program := regexp.MustCompile("(?s)```go\n(.*?// (.*?)\n.*?)```").FindSubmatch(read("docs/go.md"))
	require.NotNil(t, program)
	folder := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(folder, "examples"), 0o777))
	for name, content := range map[string][]byte{"main.go": program[1], "examples/example_test.go": read("core/example_test.go"), "go.sum": read("go.sum")} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), content, 0o666))
	}
	goTool := func(arguments ...string) string {
		command := exec.Command("go", arguments...)
		command.Dir, command.Env = folder, append(os.Environ(), "GOFLAGS=-mod=mod -trimpath")
		output, err := command.CombinedOutput()
		require.NoError(t, err, "%s", output)
		return string(output)
	}
	goTool("mod", "init", "example.org/student")
	goTool("mod", "edit", "-require", "downhill@v0.0.0", "-replace", "downhill="+root)
	assert.Contains(t, goTool("run", "."), string(program[2]))
	assert.Contains(t, goTool("test", "-v", "./examples"), "PASS: Example_fit")
	assert.NotContains(t, goTool("list", "-deps", "-test", "./...", "downhill/game/render", "downhill/game/marking", "downhill/game/source"), "ebiten")
}

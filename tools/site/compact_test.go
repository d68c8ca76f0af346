package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A package's tests switch goroutines, grow stacks, collect garbage and recover from panics.
func TestACompactedProgramStillPassesItsTests(t *testing.T) {
	const folder = "../../core/descent"
	program := filepath.Join(t.TempDir(), "tests.wasm")
	build := exec.Command("go", "test", "-c", "-o", program, folder)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := build.CombinedOutput()
	require.NoError(t, err, string(output))

	module, err := os.ReadFile(program)
	require.NoError(t, err)
	compacted, err := compact(module)
	require.NoError(t, err)
	assert.NotEqual(t, module, compacted)
	require.NoError(t, os.WriteFile(program, compacted, 0o600))

	root, err := goOutput("env", "GOROOT")
	require.NoError(t, err)
	run := exec.Command("node", filepath.Join(root, "lib", "wasm", "wasm_exec_node.js"), program, "-test.v")
	run.Dir, run.Env = folder, []string{"GOGC=10"}
	output, err = run.CombinedOutput()
	require.NoError(t, err, string(output))
	assert.Contains(t, string(output), "--- PASS")
}

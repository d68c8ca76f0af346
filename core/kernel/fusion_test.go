//go:build !js

package kernel_test

import (
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var fusedInstruction = regexp.MustCompile(`\(\S+\)\s+FN?M(ADD|SUB)[DS]\b`)

func fusedOnArm64(t *testing.T, packages ...string) []string {
	command := exec.Command("go", append([]string{"build", "-gcflags=-S"}, packages...)...)
	command.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	listing, err := command.CombinedOutput()
	require.NoError(t, err, "%.2000s", listing)
	return fusedInstruction.FindAllString(string(listing), -1)
}

func TestArm64FusesNothing(t *testing.T) {
	require.Len(t, fusedOnArm64(t, "./testdata/fused"), 1)
	assert.Empty(t, fusedOnArm64(t, ".", "../graph", "../elementary", "../formula", "../optimizer", "../descent", "../basin", "../surface", "../table", "../fit", "../api",
		"../splitmix", "../word2vec", "../../game/golf", "../../game/golf/levels"),
		"Round each of these products with float64().")
}

package lab_test

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/fit"
	"downhill/core/optimizer"
	"downhill/core/scene"
	"downhill/core/surface"
)

var record = flag.Bool("record", false, "write the expected files that are missing")

// matchesFile never rewrites a file, since most of them are promises.
func matchesFile(t *testing.T, path, got string) {
	want, err := os.ReadFile(path)
	if os.IsNotExist(err) && *record {
		require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
		return
	}
	require.NoError(t, err)
	assert.Equal(t, string(want), got, path)
}

// endings gives each run's last step, and a digest of all its steps.
func endings(u user) (text string) {
	for _, run := range u.Runs() {
		lines := strings.Split(strings.TrimSpace(run), "\n")
		text += fmt.Sprintf("%v %.4x\n", lines[len(lines)-1], sha256.Sum256([]byte(run)))
	}
	return text
}

// These files stand for what users have stored. If this fails, mend the program and not them.
func TestStoredScenesReplay(t *testing.T) {
	for version := 1; version <= scene.Version; version++ {
		paths, _ := filepath.Glob(fmt.Sprintf("testdata/scenes/v%v-*.json", version))
		require.NotEmpty(t, paths)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			u := open(t, `{}`)
			u.openFile(path, string(text))
			require.Nil(t, u.Controls().Find("upload-error"), path)
			assert.JSONEq(t, string(text), string(u.Pinned().Write()), "%v opens whole", path)
			matchesFile(t, strings.TrimSuffix(path, "json")+"txt", endings(u))
		}
	}
}

// A stored scene holds these by name, so what a name computes can never change. To add a name, add its line.
func TestNamesKeepTheirMeanings(t *testing.T) {
	var got strings.Builder
	add := func(name, subject, method string) {
		u := open(t, fmt.Sprintf(`{%v, "methods": [{"learningRate": 1e-7%v}], "steps": 3}`, subject, method))
		s := u.Scene()
		s.Starts = []map[string]float64{{}}
		for i, name := range slices.Sorted(maps.Keys(u.Pinned().Range)) {
			s.Starts[0][name] = 0.3 + float64(i)/8
		}
		require.NoError(t, u.Open(s))
		got.WriteString(name + ": " + endings(u))
	}
	for _, s := range surface.All {
		add("surface "+s.Name, fmt.Sprintf(`"surface": %q, "dial": 7`, s.Name), "")
	}
	const settings = `, "settings": {"momentum": 0.5, "beta1": 0.6, "beta2": 0.7, "rho": 0.8, "epsilon": 0.01, "weightDecay": 0.2, "decay": 0.4, "period": 2}`
	for _, p := range optimizer.Optimizers {
		add("optimizer "+p.Name, `"cost": "x^4"`, fmt.Sprintf(`, "optimizer": %q`, p.Name)+settings)
	}
	for _, p := range optimizer.Schedules {
		add("schedule "+p.Name, `"cost": "x^4"`, fmt.Sprintf(`, "schedule": %q`, p.Name)+settings)
	}
	for _, e := range fit.Examples() {
		add("example "+e.Name, fmt.Sprintf(`"data": {"example": %q}`, e.Name), "")
	}
	for _, p := range fit.Shapes {
		add("shape "+p.Name, fmt.Sprintf(`"data": {"synthetic": {"shape": %q, "noise": 0.5, "outliers": 0.1, "seed": 3}}`, p.Name), "")
	}
	for i, presets := range [][]fit.Preset{fit.Models, fit.Losses, fit.Samplings} {
		field := []string{"model", "loss", "sampling"}[i]
		for _, p := range presets {
			data := map[string]any{"table": "x,y\n1,0\n2,1\n4,0\n7,1\n", "scale": true, "batchSize": 3, "model": "logistic", field: p.Name}
			text, _ := json.Marshal(data)
			add(field+" "+p.Name, `"data": `+string(text), "")
		}
	}
	matchesFile(t, "testdata/scenes/names.txt", got.String())
}

// Each script was run in PyTorch 2.14 when it was recorded; docs/scenes.md says how to do that again.
func TestPyTorchScripts(t *testing.T) {
	cases, err := os.ReadFile("testdata/pytorch/scenes.txt")
	require.NoError(t, err)
	for line := range strings.Lines(string(cases)) {
		name, text, _ := strings.Cut(line, " ")
		matchesFile(t, "testdata/pytorch/"+name+".py", string(open(t, text).asks("export-pytorch").Bytes))
	}
}

func TestAScriptHoldsFullBatchesThatAreDrawnWithReplacement(t *testing.T) {
	for sampling, isDrawn := range map[string]bool{"replacement": true, "shuffle": false} {
		u := open(t, `{"data": {"table": "x,y\n1,2\n2,1\n3,7\n4,5\n", "batchSize": 4, "epochs": 3, "sampling": "`+sampling+`"}, "starts": [{"theta0": 0, "theta1": 0}]}`)
		assert.Equal(t, isDrawn, strings.Contains(string(u.asks("export-pytorch").Bytes), "rows = BATCHES[t - 1]"), sampling)
	}
}

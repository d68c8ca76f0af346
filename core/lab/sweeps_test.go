package lab_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASweepOnManyRowsAgreesWithTheRunThatItStandsFor(t *testing.T) {
	u := open(t, `{"data": {"synthetic": {"rows": 3000, "noise": 0.3}, "scale": true}, "starts": [{"theta0": 3, "theta1": -2}], "steps": 100, "show": {"sweep": true}}`)
	best := regexp.MustCompile(`Best: (\d+ steps?) at rate ([\d.]+)\. `).FindStringSubmatch(u.control("rate-sweep").Text.String())
	require.NotNil(t, best)
	u.does("exact-rate=" + best[2])
	assert.Contains(t, u.Verdict().String(), "Converged in "+best[1]+" ")
}

func TestTuningOnManyRowsSaysWhereItStops(t *testing.T) {
	on := func(rows int) user {
		u := open(t, fmt.Sprintf(`{"data": {"synthetic": {"shape": "line", "rows": %v, "noise": 1}, "scale": true, "batchSize": %[1]v, "patience": 1000, "validation": 0.1},
			"methods": [{}, {"optimizer": "momentum"}], "steps": 2000}`, rows))
		u.does("tune")
		return u
	}
	assert.Nil(t, on(16).Controls().Find("tuning"))
	assert.Regexp(t, `compared after \d+ steps`, on(1000).text("tuning"))
}

func TestASweepOnManyRowsSaysWhereItStops(t *testing.T) {
	on := func(rows int) string {
		u := open(t, fmt.Sprintf(`{"data": {"synthetic": {"shape": "line", "rows": %v, "noise": 1}, "scale": true}, "show": {"sweep": true}}`, rows))
		return u.text("momentum-map")
	}
	assert.NotContains(t, on(16), "stopped")
	assert.Regexp(t, "Best: .* stopped after 100 steps", on(1000))
}

package levels_test

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/game/golf"
	"downhill/game/golf/levels"
)

var record = flag.Bool("record", false, "print the solver's play for each level of the tour, for pars.json")

func prepare(t *testing.T, level levels.Level) *golf.Course {
	c, err := level.Prepare(nil)
	require.NoError(t, err)
	return c
}

func usualStars(c *golf.Course) int {
	return c.Follow(golf.Plan{Tee: golf.Middle, Clubs: []golf.Club{c.Usual}}).Stars()
}

func TestTheTour(t *testing.T) {
	require.GreaterOrEqual(t, len(levels.Tour), 18)
	for _, stop := range levels.Tour {
		t.Run(stop.ID, func(t *testing.T) {
			t.Parallel()
			s, err := stop.Scene()
			require.NoError(t, err)
			solved, err := golf.Prepare(s, nil)
			require.NoError(t, err)
			if *record {
				moves, _ := json.Marshal(solved.Par.Moves)
				fmt.Printf("  %q: %s,\n", stop.ID, moves)
			}
			c := prepare(t, levels.Level{ID: stop.ID})
			assert.Equal(t, solved.Par, c.Par, "the stored par is the solver's")
			par, err := c.Replay(c.Par.Moves)
			require.NoError(t, err)
			assert.Equal(t, 3, par.Stars())
			assert.Less(t, c.Allowance(3), c.Allowance(2))
			assert.Less(t, c.Allowance(2), c.Allowance(1))

			const plays = 2000
			lucky, random := 0, rand.New(rand.NewPCG(2027, 6)) // not the solver's draws
			for range plays {
				lucky += c.Follow(c.RandomPlan(random)).Stars() / 3
			}
			t.Logf("par %v; %.1f%% of random plays earn three stars", c.Par.Score, 100*float64(lucky)/plays)
			assert.Less(t, lucky, plays/20)
			assert.Less(t, usualStars(c), 3)
			assert.Greater(t, c.Apart(c.Holes[0], golf.Place{U: 0.5, V: 0.5}), 0.1, "the middle would be a good guess")
		})
	}
}

func TestAToolThatArrivesIsNewAndMakesPar(t *testing.T) {
	for i, stop := range levels.Tour {
		if stop.Brings == "" {
			continue
		}
		before, c := prepare(t, levels.Level{ID: levels.Tour[i-1].ID}), prepare(t, levels.Level{ID: stop.ID})
		club := c.Par.Moves[0].Club
		switch stop.Brings {
		case "optimizer":
			assert.NotContains(t, before.Optimizers, club.Optimizer, stop.ID)
		case "batch":
			assert.NotContains(t, before.BatchSizes, club.Batch, stop.ID)
		default:
			assert.NotContains(t, before.Schedules, club.Schedule, stop.ID)
		}
	}
}

func TestGeneratedLevelsCanBeWon(t *testing.T) {
	for i := range 4 {
		for _, level := range []levels.Level{levels.Daily(time.Date(2027+i, time.March, 1+9*i, 0, 0, 0, 0, time.UTC)), levels.Endless(1000*i, 1+5*i)} {
			t.Run(level.ID, func(t *testing.T) {
				t.Parallel()
				c := prepare(t, level)
				r, err := c.Replay(c.Par.Moves)
				require.NoError(t, err)
				assert.Equal(t, 3, r.Stars())
				assert.Less(t, usualStars(c), 3)
			})
		}
	}
}

// Saves and links hold levels by their IDs. If this fails, mend the program and not the file.
func TestIDsKeepTheirMeanings(t *testing.T) {
	want, err := os.ReadFile("testdata/ids.txt")
	require.NoError(t, err)
	var got strings.Builder
	for line := range strings.Lines(string(want)) {
		id := strings.Fields(line)[0]
		c := prepare(t, levels.Level{ID: id})
		rules, _ := json.Marshal([]any{c.Scene.Cost, c.Scene.Data, c.Scene.Range, c.Level})
		fmt.Fprintf(&got, "%v %v %.4x\n", id, c.Par.Score, sha256.Sum256(rules))
	}
	if *record {
		fmt.Print(got.String())
	}
	assert.Equal(t, string(want), got.String())
	for _, stop := range levels.Tour {
		assert.Contains(t, got.String(), stop.ID+" ")
	}
}

func TestUnknownLevelsAreRefused(t *testing.T) {
	for _, id := range []string{"", "nowhere", "daily/2027-13-01", "endless/1/0", "endless/-1/1", "endless/1/1x", "../pars"} {
		_, err := levels.Level{ID: id}.Prepare(nil)
		require.Error(t, err, id)
	}
}

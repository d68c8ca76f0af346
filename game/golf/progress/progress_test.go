package progress_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/game/golf"
	"downhill/game/golf/levels"
	"downhill/game/golf/progress"
)

type shelf struct {
	save, aside                 []byte
	noRead, noWrite, noSetAside error
}

func (s *shelf) Read() ([]byte, error) { return s.save, s.noRead }

func (s *shelf) Write(save []byte) error {
	if s.noWrite == nil {
		s.save = save
	}
	return s.noWrite
}

func (s *shelf) SetAside() (string, error) {
	s.aside = s.save
	return "the attic", s.noSetAside
}

// rounds gives one that makes par on a level of the tour, and one that misses.
func rounds(t *testing.T, position int) (level levels.Level, par, miss *golf.Round) {
	level = levels.Level{ID: levels.Tour[position].ID}
	c, err := level.Prepare(nil)
	require.NoError(t, err)
	par, err = c.Replay(c.Par.Moves)
	require.NoError(t, err)
	return level, par, c.Follow(golf.Plan{Tee: golf.Middle, Clubs: []golf.Club{c.Nearest(golf.Club{Rate: 1e-9})}})
}

// This file stands for what players have saved. If this fails, mend the program and not the file.
func TestAStoredSaveOpensWhole(t *testing.T) {
	text, err := os.ReadFile("testdata/v1.json")
	require.NoError(t, err)
	k, trouble := progress.Open(&shelf{save: text})
	assert.Empty(t, trouble.String())
	assert.JSONEq(t, string(text), string(k.Write()))
	assert.Equal(t, []int{5, 2}, []int{k.Stars(), k.Next()})

	imported := progress.New()
	require.NoError(t, imported.Import(text))
	assert.Equal(t, k.Levels, imported.Levels)
	assert.Equal(t, k.Endless, imported.Endless)

	boastful := progress.New()
	require.NoError(t, boastful.Import([]byte(strings.ReplaceAll(string(text), `"stars":2`, `"stars":3`))))
	assert.Equal(t, 5, boastful.Stars())
}

func TestTheBestRoundIsKeptAndOpensTheNextLevel(t *testing.T) {
	p := progress.New()
	level, par, miss := rounds(t, 0)
	assert.False(t, p.IsOpen(1))
	p.Note(level, par)
	p.Note(level, miss)
	assert.Equal(t, progress.Record{Tries: 2, Score: par.Spent, Stars: 3, Moves: par.Moves()}, p.Levels[level.ID])
	assert.True(t, p.IsOpen(1))

	level, _, miss = rounds(t, 1)
	for range 3 {
		assert.False(t, p.IsOpen(2))
		p.Note(level, miss)
	}
	assert.True(t, p.IsOpen(2), "nobody is stuck for good")
}

func TestEndlessHolesCountInOrder(t *testing.T) {
	p := progress.New()
	_, holed, miss := rounds(t, 0)
	p.Note(levels.Endless(5, 1), holed)
	p.Note(levels.Endless(5, 2), holed)
	p.Note(levels.Endless(5, 9), holed)
	p.Note(levels.Endless(6, 1), miss)
	assert.Equal(t, progress.Endless{Seed: 5, Holed: 2, Longest: 2}, p.Endless)
	p.Note(levels.Endless(6, 1), holed)
	assert.Equal(t, progress.Endless{Seed: 6, Holed: 1, Longest: 2}, p.Endless)
}

func TestTwoWindowsLoseNothing(t *testing.T) {
	store := &shelf{}
	first, _ := progress.Open(store)
	second, _ := progress.Open(store)
	for position, k := range []*progress.Keeper{first, second} {
		level, par, _ := rounds(t, position)
		k.Note(level, par)
		assert.Empty(t, k.Save().String())
	}
	third, _ := progress.Open(store)
	assert.Equal(t, 6, third.Stars())
}

func TestADamagedSaveIsKeptAside(t *testing.T) {
	for _, damaged := range []string{`{"progress": 1, "lev`, "", `{"progress": 1, "levels": {"gorge": {"stars": 9}}}`, "null"} {
		store := &shelf{save: []byte(damaged)}
		k, trouble := progress.Open(store)
		assert.Contains(t, trouble.String(), "kept aside as the attic")
		assert.Empty(t, k.Save().String())
		assert.Equal(t, []any{[]byte(damaged), k.Write()}, []any{store.aside, store.save})
	}
}

func TestWhatCannotBeReadOrMovedIsNeverOverwritten(t *testing.T) {
	refusal := errors.New("no")
	level, par, _ := rounds(t, 0)
	for _, store := range []*shelf{
		{save: []byte(`{"progress": 2, "levels": []}`)}, {save: []byte("damaged"), noSetAside: refusal},
		{save: []byte("unread"), noRead: refusal}, {noWrite: refusal},
	} {
		before := store.save
		k, _ := progress.Open(store)
		k.Note(level, par)
		assert.Contains(t, k.Save().String(), "cannot be saved")
		assert.Equal(t, before, store.save)
		assert.Equal(t, 3, k.Stars(), "play goes on")
	}
}

func TestTheEndlessRunThatWasPlayedLastIsKept(t *testing.T) {
	store := &shelf{save: []byte(`{"progress": 1, "levels": {}, "endless": {"seed": 7, "holed": 3, "longest": 3}}`)}
	idle, _ := progress.Open(store)
	playing, _ := progress.Open(store)
	_, holed, _ := rounds(t, 0)
	playing.Note(levels.Endless(99, 1), holed)
	for _, k := range []*progress.Keeper{playing, idle} {
		assert.Empty(t, k.Save().String())
		stored, _ := progress.Open(store)
		assert.Equal(t, progress.Endless{Seed: 99, Holed: 1, Longest: 3}, stored.Endless)
	}

	require.NoError(t, idle.Import([]byte(`{"progress": 1, "levels": {}, "endless": {"seed": 5, "holed": 9, "longest": 9}}`)))
	assert.Empty(t, idle.Save().String())
	assert.Equal(t, progress.Endless{Seed: 5, Holed: 9, Longest: 9}, idle.Endless, "an import keeps the longer")
}

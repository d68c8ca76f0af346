// Package progress remembers how far a player has got.
package progress

import (
	"encoding/json"

	"downhill/core/words"
	"downhill/game/golf"
	"downhill/game/golf/levels"
)

// Version is that of the format.
const Version = 1

// MostBytes is the largest save that is read.
const MostBytes = 4_000_000

// triesToPass is how many misses open the next level, so that nobody is stuck for good.
const triesToPass = 3

// Progress is a save.
type Progress struct {
	Version int               `json:"progress"` // which also tells a save from other JSON
	Levels  map[string]Record `json:"levels"`   // of the tour, and dailies
	Endless Endless           `json:"endless,omitzero"`
	Muted   bool              `json:"muted,omitempty"`
}

// Record is the best round on a level, if any was holed.
type Record struct {
	Tries int         `json:"tries"`
	Score int         `json:"score,omitempty"`
	Stars int         `json:"stars,omitempty"`
	Moves []golf.Move `json:"moves,omitempty"`
}

// Endless is where the player is in the endless mode.
type Endless struct {
	Seed    int `json:"seed"`
	Holed   int `json:"holed"`   // with that seed
	Longest int `json:"longest"` // with any
}

// New is a player's who has yet to play.
func New() *Progress { return &Progress{Version: Version, Levels: map[string]Record{}} }

// Resembles tells a save, sound or not, from other files.
func Resembles(text []byte) bool {
	var head struct{ Progress json.RawMessage }
	return len(text) <= MostBytes && json.Unmarshal(text, &head) == nil && head.Progress != nil
}

var errNewer = words.Say("This progress was saved by a newer Downhill. Open it there.")

// Read takes what Write gives.
func Read(text []byte) (*Progress, error) {
	p, damaged := &Progress{}, words.Say("This is not saved progress, or it is damaged.")
	if len(text) > MostBytes {
		return nil, damaged
	}
	err := json.Unmarshal(text, p)
	if p.Version > Version {
		return nil, errNewer
	}
	e := p.Endless
	if _, _, ok := levels.Endless(e.Seed, e.Holed+1).Endless(); err != nil || p.Version < 1 || p.Levels == nil || !ok || e.Longest < 0 {
		return nil, damaged
	}
	for _, r := range p.Levels {
		if r.Tries < 0 || r.Score < 0 || r.Stars < 0 || r.Stars > 3 {
			return nil, damaged
		}
	}
	return p, nil
}

// Write returns JSON.
func (p *Progress) Write() []byte {
	text, _ := json.Marshal(p) // every number in it is finite
	return append(text, '\n')
}

// Note takes a round that has ended, and reports whether it beat an earlier best.
func (p *Progress) Note(level levels.Level, round *golf.Round) (improved bool) {
	if seed, number, ok := level.Endless(); ok {
		if round.Holed && seed != p.Endless.Seed && number == 1 {
			p.Endless.Seed, p.Endless.Holed = seed, 0
		}
		if round.Holed && seed == p.Endless.Seed && number == p.Endless.Holed+1 {
			p.Endless.Holed, p.Endless.Longest = number, max(p.Endless.Longest, number)
		}
	} else if level.Scene == nil {
		old, now := p.Levels[level.ID], Record{}
		if round.Holed {
			now = recordOf(round)
		}
		now.Tries = old.Tries + 1
		p.Levels[level.ID] = better(old, now)
		return old.Stars > 0 && round.Holed && round.Spent < old.Score
	}
	return false
}

func recordOf(round *golf.Round) Record {
	return Record{Score: round.Spent, Stars: round.Stars(), Moves: round.Moves()}
}

func better(a, b Record) Record {
	if b.Stars > 0 && (a.Stars == 0 || b.Score < a.Score) {
		a, b = b, a
	}
	a.Tries = max(a.Tries, b.Tries)
	return a
}

// Merge keeps the better of each record.
func (p *Progress) Merge(other *Progress) {
	for id, r := range other.Levels {
		p.Levels[id] = better(p.Levels[id], r)
	}
	if theirs := other.Endless; p.Endless.Holed < theirs.Holed {
		p.Endless.Seed, p.Endless.Holed = theirs.Seed, theirs.Holed
	}
	p.Endless.Longest = max(p.Endless.Longest, other.Endless.Longest)
}

// Import merges an exported save, having played its rounds of the tour again for their scores.
func (p *Progress) Import(text []byte) error {
	other, err := Read(text)
	if err != nil {
		return err
	}
	for _, stop := range levels.Tour {
		claimed := other.Levels[stop.ID]
		if claimed.Stars == 0 {
			continue
		}
		course, err := levels.Level{ID: stop.ID}.Prepare(nil)
		if err != nil {
			return err
		}
		played := Record{Tries: claimed.Tries}
		if round, err := course.Replay(claimed.Moves); err == nil && round.Holed {
			played = better(played, recordOf(round))
		}
		other.Levels[stop.ID] = played
	}
	p.Merge(other)
	return nil
}

// IsOpen reports whether the level at a position in the tour may be chosen on the map.
func (p *Progress) IsOpen(position int) bool {
	if position == 0 || p.Levels[levels.Tour[position].ID].Tries > 0 {
		return true
	}
	before := p.Levels[levels.Tour[position-1].ID]
	return before.Stars > 0 || before.Tries >= triesToPass
}

// Next is the position of the first level that has not been holed, or else of the last.
func (p *Progress) Next() int {
	for position, stop := range levels.Tour {
		if p.Levels[stop.ID].Stars == 0 {
			return position
		}
	}
	return len(levels.Tour) - 1
}

// Stars counts those of the tour.
func (p *Progress) Stars() (stars int) {
	for _, stop := range levels.Tour {
		stars += p.Levels[stop.ID].Stars
	}
	return stars
}

// Package replay stores a round as a file or a link. Neither holds a score: that is worked out by
// playing the moves again.
package replay

import (
	"bytes"
	"encoding/json"

	"downhill/core/scene"
	"downhill/core/words"
	"downhill/game/golf"
	"downhill/game/golf/levels"
)

// Version is that of the format.
const Version = 1

// MostBytes is the most JSON in a replay or a link.
const MostBytes = 1_000_000

// Replay is a level, and the moves made on it. With no moves it is an invitation to play.
type Replay struct {
	levels.Level
	Moves []golf.Move
}

type stored struct {
	Replay int             `json:"replay"` // the version, which also tells a replay from other JSON
	Level  string          `json:"level,omitempty"`
	Scene  json.RawMessage `json:"scene,omitempty"`
	Moves  []golf.Move     `json:"moves,omitempty"`
}

// Write returns the replay as a file.
func (r Replay) Write() []byte {
	s := stored{Replay: Version, Level: r.ID, Moves: r.Moves}
	if r.Scene != nil {
		s.Scene = r.Scene.Write()
	}
	text, _ := json.Marshal(s) // every number in it is finite
	return text
}

// Resembles tells a replay or a challenge link, sound or not, from anything else.
func Resembles(text []byte) bool {
	if isJSON(text) {
		var head struct{ Replay json.RawMessage }
		return len(text) <= MostBytes && json.Unmarshal(trimmed(text), &head) == nil && head.Replay != nil
	}
	return bytes.Contains(text, []byte(challengeKey+"="))
}

func trimmed(text []byte) []byte { return bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\ufeff"))) }

func isJSON(text []byte) bool { return bytes.HasPrefix(trimmed(text), []byte("{")) }

// Read takes a replay's file, or any link to the game. Whether the moves are allowed is found by playing them.
func Read(text []byte) (Replay, error) {
	if len(text) > 2*MostBytes {
		return Replay{}, tooLarge()
	}
	if !isJSON(text) {
		return readLink(string(trimmed(text)))
	}
	return readJSON(trimmed(text))
}

func tooLarge() error {
	return words.Say("This is larger than the limit of 1 MB for a replay or a link.")
}

func readJSON(text []byte) (Replay, error) {
	if len(text) > MostBytes {
		return Replay{}, tooLarge()
	}
	var s stored
	switch err := json.Unmarshal(text, &s); {
	case s.Replay > Version:
		return Replay{}, words.Say("This replay has version %v, and this Downhill reads up to version %v. Open it in a newer Downhill.", s.Replay, Version)
	case err != nil || s.Replay < 1 || (s.Level == "") == (s.Scene == nil):
		return Replay{}, words.Say("This is not a replay, or it is damaged. Ask for it again.")
	}
	r := Replay{levels.Level{ID: s.Level}, s.Moves}
	if s.Scene != nil {
		level, err := scene.Read(s.Scene)
		if err != nil {
			return Replay{}, words.In("scene", err)
		}
		r.Scene = &level
	}
	return r, nil
}

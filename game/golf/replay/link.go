package replay

import (
	"strconv"
	"strings"

	"downhill/core/scene"
	"downhill/core/words"
	"downhill/game/golf/levels"
	"downhill/game/share"
)

const challengeKey = "challenge"

// Fragment is the end of a challenge link, from its #. It is packed as a scene's link is, and fails
// only if it would be too long.
func (r Replay) Fragment() (string, error) {
	link, err := share.Link("", r.Write())
	_, packed, _ := strings.Cut(link, "=")
	return "#" + challengeKey + "=" + packed, err
}

// readLink takes a whole address, or its fragment.
func readLink(link string) (Replay, error) {
	key, value, _ := strings.Cut(link[strings.LastIndexByte(link, '#')+1:], "=")
	switch key {
	case "level":
		return Replay{Level: levels.Level{ID: value}}, nil
	case "endless":
		seed, err := strconv.Atoi(value)
		if err != nil || seed < 0 || seed > levels.MostSeed {
			return Replay{}, words.In("endless", words.Say("It must be a whole number from %v to %v.", 0, levels.MostSeed))
		}
		return Replay{Level: levels.Endless(seed, 1)}, nil
	case "scene", challengeKey:
		text, err := share.Unpack(value)
		if err != nil {
			return Replay{}, words.In(words.Say("The link").String(), err)
		}
		if key == challengeKey {
			return readJSON(text)
		}
		s, err := scene.Read(text)
		return Replay{Level: levels.Level{Scene: &s}}, err
	}
	return Replay{}, words.Say("This is not a link to the game, nor one of its files. If it is a link, copy it with the part after the #.")
}

package replay

import (
	"bytes"

	"downhill/core/scene"
	"downhill/core/words"
	"downhill/game/golf"
	"downhill/game/golf/levels"
)

// Verdict is a replay's result, worked out by playing its moves.
type Verdict struct {
	Level   words.Phrase `json:"level"`
	Holed   bool         `json:"holed"`
	Score   int          `json:"score"` // what was spent; lower is better
	Par     int          `json:"par"`
	Budget  int          `json:"budget"`
	Stars   int          `json:"stars"`
	Strokes int          `json:"strokes"`
	Miss    golf.Fault   `json:"miss,omitempty"`
	Message words.Phrase `json:"message"`
}

// Judge plays replays on one level, whose par it works out once.
type Judge struct {
	level  levels.Level
	course *golf.Course
}

// JudgeOf prepares a level.
func JudgeOf(level levels.Level) (*Judge, error) {
	course, err := level.Prepare(nil)
	return &Judge{level, course}, err
}

// Verify plays a replay's file or challenge link. One that was made on another level, or that breaks
// the rules, is an error.
func (j *Judge) Verify(handedIn []byte) (Verdict, error) {
	r, err := Read(handedIn)
	if err != nil {
		return Verdict{}, err
	}
	if r.Scene == nil && r.ID == j.level.ID { // which spares preparing it again
		return j.play(r.Moves)
	}
	played := r.Scene
	if played == nil {
		course, err := r.Prepare(nil)
		if err != nil {
			return Verdict{}, err
		}
		played = &course.Scene
	}
	if !bytes.Equal(essence(*played), essence(j.course.Scene)) {
		return Verdict{}, words.Say("This replay is of another level: %v.", r.Title())
	}
	return j.play(r.Moves)
}

// essence leaves out what does not bear on play.
func essence(s scene.Scene) []byte {
	if s.Level != nil {
		s.Level = new(*s.Level)
		s.Level.Title, s.Level.Hint = "", ""
	}
	return scene.Scene{Surface: s.Surface, Dial: s.Dial, Cost: s.Cost, Data: s.Data, Slice: s.Slice, Range: s.Range,
		Methods: s.Methods, Starts: s.Starts[:min(len(s.Starts), 1)], Level: s.Level}.Write()
}

func (j *Judge) play(moves []golf.Move) (Verdict, error) {
	if len(moves) == 0 {
		return Verdict{}, words.Say("This replay has no strokes.")
	}
	round, err := j.course.Replay(moves)
	if err != nil {
		return Verdict{}, err
	}
	return Verdict{Level: j.level.Title(), Holed: round.Holed, Score: round.Spent, Par: round.Par.Score, Budget: round.Budget,
		Stars: round.Stars(), Strokes: len(moves), Miss: round.Miss().Fault, Message: round.Summary()}, nil
}

package marking

import (
	"sync"

	"downhill/core/exercise"
	"downhill/core/lab"
	"downhill/core/words"
	"downhill/game/golf/levels"
	"downhill/game/golf/replay"
)

// Mark is the verdict on one file.
type Mark struct {
	File string `json:"file"`
	lab.Mark
	Round *replay.Verdict `json:"round,omitempty"` // if it is a replay that could be played
}

// examiner marks one file after another.
type examiner struct {
	marker *lab.Marker // nil if there is no exercise
	judge  func() (*replay.Judge, error)
}

// newExaminer takes a scene with an exercise to be one, and anything else to be a level.
func newExaminer(set levels.Level) (e examiner, err error) {
	e.judge = sync.OnceValues(func() (*replay.Judge, error) { return replay.JudgeOf(set) })
	if set.Scene != nil && set.Scene.Exercise != nil {
		e.marker, err = lab.NewMarker(*set.Scene)
	} else if _, err = e.judge(); err != nil && set.Scene != nil {
		err = noExercise.Then(words.Say("It is no level of the game either: %v", err))
	}
	return e, err
}

var noExercise = words.Say("This scene has no exercise. Open the scene that the exercise was set in.")

func (e examiner) close() {
	if e.marker != nil {
		e.marker.Close()
	}
}

func (e examiner) mark(content []byte) (m Mark) {
	switch isResult := exercise.IsResult(content); {
	case e.marker != nil && (isResult || !replay.Resembles(content)):
		m.Mark, _ = e.marker.Verify(content, nil) // only a pulse can make it fail
	case isResult:
		r, _ := exercise.Read(content) // for the name alone
		m.Name, m.Message = r.Name, noExercise
	default:
		round, err := e.play(content)
		if m.Message = words.Say("%v", err); err == nil {
			m.Solved, m.Message, m.Round = round.Holed, round.Message, &round
		}
	}
	return m
}

func (e examiner) play(content []byte) (replay.Verdict, error) {
	judge, err := e.judge()
	if err != nil {
		return replay.Verdict{}, err
	}
	return judge.Verify(content)
}

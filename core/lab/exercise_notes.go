package lab

import (
	"encoding/json"
	"reflect"

	"downhill/core/exercise"
	"downhill/core/words"
)

const notesVersion = 1

// notes are what a student or a lecturer has done that is no part of the scene. They are stored beside it.
type notes struct {
	Version int `json:"version"`

	Exercise string           `json:"exercise,omitempty"` // the fingerprint of the one that the next fields are about
	Hints    int              `json:"hints,omitempty"`
	Typed    []string         `json:"typed,omitempty"`
	Answer   exercise.Answer  `json:"answer,omitzero"`
	Revealed bool             `json:"revealed,omitempty"`
	Solved   bool             `json:"solved,omitempty"`
	Message  string           `json:"message,omitempty"`
	Result   *exercise.Result `json:"result,omitempty"`
	Marks    [][4]string      `json:"marks,omitempty"` // a name, yes or no, why, and a file

	Student    string            `json:"student,omitempty"`
	Draft      exercise.Exercise `json:"draft,omitzero"`
	DraftHints string            `json:"draftHints,omitempty"`
	Hide       []string          `json:"hide,omitempty"`
	Own        string            `json:"own,omitempty"`
	AsSet      *exercise.Result  `json:"asSet,omitempty"`
	Borrowed   string            `json:"borrowed,omitempty"`
}

// Notes returns them as JSON, or nothing if there are none. The input page:restore-notes takes them back.
func (l *Lab) Notes() string {
	s, d := &l.sitting, &l.desk
	n := notes{Exercise: s.fingerprint, Hints: s.hints, Answer: s.answer, Revealed: s.revealed, Result: s.result,
		Student: d.student, Draft: d.draft, DraftHints: d.hints, Hide: d.hide, Own: d.own, AsSet: d.asSet, Borrowed: d.borrowed}
	if s.revealed || s.result != nil {
		n.Solved, n.Message = s.outcome.Solved, s.outcome.Message.String()
	}
	for i, typed := range s.typed {
		if typed != "" {
			n.Typed = s.typed[:i+1]
		}
	}
	for _, m := range d.marks {
		n.Marks = append(n.Marks, [4]string{m.Name, "no", m.Message.String(), m.file})
		if m.Solved {
			n.Marks[len(n.Marks)-1][1] = "yes"
		}
	}
	if reflect.ValueOf(n).IsZero() {
		return ""
	}
	n.Version = notesVersion
	text, _ := json.Marshal(n) // its numbers are finite
	return string(text)
}

func (l *Lab) restoreNotes(text string) error {
	var n notes
	if json.Unmarshal([]byte(text), &n) != nil || n.Version != notesVersion || n.Hints < 0 {
		return words.Say("Its hints and answers are damaged, or from a newer Downhill.")
	}
	s, d := &l.sitting, &l.desk
	d.student, d.draft, d.hints, d.hide, d.own, d.asSet, d.borrowed = n.Student, n.Draft, n.DraftHints, n.Hide, n.Own, n.AsSet, n.Borrowed
	if l.scene.Exercise == nil || n.Exercise != s.fingerprint {
		return nil
	}
	d.marks, d.checking = nil, n.Marks != nil
	for _, cells := range n.Marks {
		solved := cells[1] == "yes" || cells[1] == "ja" // stored marks may be in German
		d.marks = append(d.marks, markedFile{Mark{cells[0], solved, verbatim(cells[2])}, cells[3]})
	}
	copy(s.typed[:], n.Typed)
	s.hints, s.answer, s.revealed, s.result = n.Hints, n.Answer, n.Revealed, n.Result
	if n.Message != "" {
		s.outcome = exercise.Outcome{Solved: n.Solved, Message: verbatim(n.Message)}
	}
	if !s.revealed {
		return nil
	}
	defer l.finish()
	return l.derive(l.scene)
}

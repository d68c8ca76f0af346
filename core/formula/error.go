package formula

import (
	"slices"

	"downhill/core/words"
)

// Error is a mistake at a place in a formula.
type Error struct {
	Problem      words.Phrase
	Start, End   int    // in characters, from 0
	Line, Column int    // of Start, from 1
	Mended       string // the whole formula with the likely mends made, if that gives one that can be read
}

func (e *Error) Error() string { return e.Phrase().String() }

// Phrase names the place and the problem.
func (e *Error) Phrase() words.Phrase {
	if e.Line > 1 {
		return words.Say("At line %v, character %v: %v", e.Line, e.Column, e.Problem)
	}
	return words.Say("At character %v: %v", e.Column, e.Problem)
}

type place struct{ start, end int }

type source []rune

func (s source) text(at place) string { return string(s[at.start:at.end]) }

// Refuse returns an error at the name that the statement defines, in the text that it was read from.
func (s Statement) Refuse(text string, problem words.Phrase) error {
	return source(text).errorAt(s.place, problem)
}

// fail ends the parse, which recovers the error.
func (s source) fail(at place, problem words.Phrase) { panic(s.errorAt(at, problem)) }

// failWithMend also offers the formula with replacement put in at the place.
func (s source) failWithMend(at place, replacement string, problem words.Phrase) {
	err := s.errorAt(at, problem)
	err.Mended = s.replaced(at, replacement)
	panic(err)
}

func (s source) replaced(at place, replacement string) string {
	return string(slices.Concat(s[:at.start], source(replacement), s[at.end:]))
}

func (s source) errorAt(at place, problem words.Phrase) *Error {
	err := &Error{Problem: problem, Start: at.start, End: at.end, Line: 1, Column: 1}
	for _, r := range s[:at.start] {
		if err.Column++; r == '\n' {
			err.Line, err.Column = err.Line+1, 1
		}
	}
	return err
}

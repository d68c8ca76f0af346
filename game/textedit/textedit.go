// Package textedit is the text of a field, with its selection and its undo.
package textedit

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// State is a text and what is selected. Places are byte offsets.
type State struct {
	Text          string
	Anchor, Caret int
}

// Editor is empty as its zero value.
type Editor struct {
	State
	past, future []State
	typing       bool // further letters join the latest undo step
}

// Reset starts afresh, with the caret at the end. If all was selected it still is, to be typed over.
func (e *Editor) Reset(text string) {
	anchor := len(text)
	if e.Text != "" && e.Selected() == e.Text {
		anchor = 0
	}
	*e = Editor{State: State{text, anchor, len(text)}}
}

// Selection returns its ends in order.
func (e *Editor) Selection() (from, to int) { return min(e.Anchor, e.Caret), max(e.Anchor, e.Caret) }

// Selected returns the text between them.
func (e *Editor) Selected() string {
	from, to := e.Selection()
	return e.Text[from:to]
}

// MoveTo places the caret, and either extends the selection or drops it.
func (e *Editor) MoveTo(place int, extend bool) {
	if e.Caret, e.typing = place, false; !extend {
		e.Anchor = place
	}
}

// Select takes the text between two places.
func (e *Editor) Select(from, to int) {
	e.MoveTo(from, false)
	e.MoveTo(to, true)
}

// SelectWord takes the word at the caret.
func (e *Editor) SelectWord() {
	e.Select(len(strings.TrimRightFunc(e.Text[:e.Caret], isInWord)), len(e.Text)-len(strings.TrimLeftFunc(e.Text[e.Caret:], isInWord)))
}

func isInWord(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || r == '_' || r == '.'
}

func isBetweenWords(r rune) bool { return !isInWord(r) }

// Beside returns the place one character or one word from the caret.
func (e *Editor) Beside(forwards, byWord bool) int {
	before, after := e.Text[:e.Caret], e.Text[e.Caret:]
	switch {
	case forwards && byWord:
		return len(e.Text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(after, isBetweenWords), isInWord))
	case byWord:
		return len(strings.TrimRightFunc(strings.TrimRightFunc(before, isBetweenWords), isInWord))
	case forwards:
		_, size := utf8.DecodeRuneInString(after)
		return e.Caret + size
	}
	_, size := utf8.DecodeLastRuneInString(before)
	return e.Caret - size
}

// Replace puts a text in place of the selection.
func (e *Editor) Replace(text string) {
	const mostUndos = 100
	from, to := e.Selection()
	if from == to && text == "" {
		return
	}
	isLetter := utf8.RuneCountInString(text) == 1 && text != " "
	if !e.typing || !isLetter {
		e.past = append(e.past[max(len(e.past)+1-mostUndos, 0):], e.State)
	}
	e.Text, e.future = e.Text[:from]+text+e.Text[to:], nil
	e.MoveTo(from+len(text), false)
	e.typing = isLetter
}

// Delete removes the selection, or else what is beside the caret.
func (e *Editor) Delete(forwards, byWord bool) {
	if e.Anchor == e.Caret {
		e.MoveTo(e.Beside(forwards, byWord), true)
	}
	e.Replace("")
}

// Undo takes back the latest change.
func (e *Editor) Undo() { e.travel(&e.past, &e.future) }

// Redo makes it again.
func (e *Editor) Redo() { e.travel(&e.future, &e.past) }

func (e *Editor) travel(from, to *[]State) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, e.State)
		e.State, e.typing, *from = (*from)[last], false, (*from)[:last]
	}
}

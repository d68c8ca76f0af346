package lab

import "strings"

// Runs gives every step of every ball, as CSV.
func (l *Lab) Runs() (runs []string) {
	if w, isWords := l.part.(*wordLab); isWords {
		var file strings.Builder
		_ = w.run.WriteText(&file)
		return []string{file.String()}
	}
	for _, b := range l.balls {
		text, _ := l.subject.stepsAsCSV(b.run)
		runs = append(runs, string(text))
	}
	return runs
}

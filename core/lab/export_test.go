package lab

// Runs gives every step of every ball, as CSV.
func (l *Lab) Runs() (runs []string) {
	for _, b := range l.balls {
		text, _ := l.subject.stepsAsCSV(b.run)
		runs = append(runs, string(text))
	}
	return runs
}

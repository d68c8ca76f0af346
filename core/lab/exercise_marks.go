package lab

import (
	"strings"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/exercise"
	"downhill/core/scene"
	"downhill/core/table"
	"downhill/core/words"
)

type handedIn struct {
	name  string
	file  []byte
	scene scene.Scene
	gist  gist // of that
}

type markedFile struct {
	Mark
	file string
}

func yesOrNo(isSo bool) words.Phrase {
	if isSo {
		return words.Say("yes")
	}
	return words.Say("no")
}

// isHandedIn takes any file for a result while results are being checked, or else a stray scene
// among them would replace the exercise.
func (l *Lab) isHandedIn(file []byte) bool {
	return exercise.IsResult(file) || l.desk.checking && l.scene.Exercise != nil
}

// TakesResult reports whether a file is to be marked, and the scene offers that.
func (l *Lab) TakesResult(file []byte) bool {
	return l.isHandedIn(file) && l.isFree("panels", "check-results")
}

// checkResult marks a result against the open scene, in the background.
func (l *Lab) checkResult(name string, file []byte) {
	d := &l.desk
	d.waiting, d.checking = append(d.waiting, handedIn{name, file, l.Scene(), l.history.gist}), true
	l.controls = nil
}

// filePicker offers to open something in place of the scene, and so ends any checking.
func (l *Lab) filePicker(id string, label words.Phrase) *control.Control {
	return &control.Control{ID: id, Kind: control.File, Label: label, Act: func(control.Input) error { l.desk.checking = false; return nil }}
}

func (l *Lab) scheduleMarking() {
	if len(l.desk.waiting) > 0 && l.jobs.running("mark") == nil {
		l.jobs.want("mark", new(int), l.desk.markWaiting)
	}
}

func (d *desk) markWaiting(pulse descent.Pulse) error {
	for ; len(d.waiting) > 0; d.waiting = d.waiting[1:] {
		next, mark := d.waiting[0], Mark{}
		m, err := d.markerFor(next)
		if mark.Message = verbatim(err); err == nil {
			if mark, err = m.Verify(next.file, pulse); err != nil {
				m.Close()
				return err
			}
		}
		if !exercise.IsResult(next.file) && scene.Resembles(next.file) {
			mark.Message = words.Say("This is a scene, not a result. To open it, close Check results first.")
		}
		d.marks = append(d.marks, markedFile{mark, next.name})
	}
	return nil
}

// markerFor opens a scene once for a whole class.
func (d *desk) markerFor(next handedIn) (m *Marker, err error) {
	if d.marker == nil || d.markerGist != next.gist {
		if m, err = NewMarker(next.scene); err != nil {
			return nil, err
		}
		d.marker, d.markerGist = m, next.gist
	}
	return d.marker, nil
}

func (l *Lab) checkPanel() *control.Control {
	d := &l.desk
	panel := switchField("check-results", words.Say("Check results"), d.checking, func(on bool) error { d.checking = on; return nil })
	if panel.Kind = control.Panel; !d.checking {
		return panel
	}
	panel.Children = []*control.Control{{ID: "result-file", Kind: control.File, On: true, Label: words.Say("Open results, or drop them here")},
		textField("pasted-result", words.Say("Or paste one"), d.pasted, func(text string) error {
			if d.pasted = text; strings.TrimSpace(text) != "" {
				l.checkResult("", []byte(text))
			}
			return nil
		})}
	if d.marks != nil {
		cells, passes := [][]words.Phrase{{words.Say("Name"), words.Say("Solved?"), words.Say("Why"), words.Say("File")}}, 0
		for _, m := range d.marks {
			if cells = append(cells, []words.Phrase{verbatim(m.Name), yesOrNo(m.Solved), m.Message, verbatim(m.file)}); m.Solved {
				passes++
			}
		}
		total := &control.Control{ID: "passes", Kind: control.Status, Text: words.Say("Solved: %v of %v.", passes, len(d.marks))}
		save := button("save-marks", words.Say("Save as CSV"), func() error {
			l.cause(Effect{Kind: "save-file", Text: "downhill-marks.csv", Bytes: marksAsCSV(cells)})
			return nil
		})
		panel.Children = append(panel.Children, control.Of(control.Row, "marks-total", total, save), &control.Control{ID: "marks", Kind: control.Table, Cells: cells})
	}
	return panel
}

// marksAsCSV begins with a byte order mark, which Excel needs to read UTF-8.
func marksAsCSV(cells [][]words.Phrase) []byte {
	rows := make([][]string, len(cells))
	for i, row := range cells {
		for column, cell := range row {
			guard := table.TextCell
			if column == 0 {
				guard = table.NameCell
			}
			rows[i] = append(rows[i], guard(cell.String()))
		}
	}
	return append([]byte("\ufeff"), table.Sheet(rows)...)
}

package workbench

import (
	"downhill/core/control"
	"downhill/core/words"
)

// ask shows a dialogue, which describe gives afresh whenever it is used.
func (b *Bench) ask(id string, title words.Phrase, describe func() []*control.Control) {
	b.stale, b.dialogTitle, b.dialog = true, title, func() *control.Control {
		dialog := control.Of(control.Group, "dialog:"+id, describe()...)
		dialog.Label = title
		return dialog
	}
}

func (b *Bench) dismiss() { b.dialog, b.stale = nil, true }

// answers is a dialogue's last row. Enter presses the first of them, and Escape the second.
func (b *Bench) answers(label words.Phrase, confirm func(), others ...*control.Control) *control.Control {
	return control.Of(control.Row, "answers", append([]*control.Control{button("confirm", label, confirm), button("cancel", words.Say("Cancel"), b.dismiss)}, others...)...)
}

func (b *Bench) closer() *control.Control { return button("cancel", words.Say("Close"), b.dismiss) }

func (b *Bench) complain(what words.Phrase, why error) {
	b.ask("complaint", what, func() []*control.Control { return []*control.Control{trouble(why), b.closer()} })
}

func trouble(err error) *control.Control {
	if err == nil {
		return nil
	}
	return &control.Control{ID: "trouble", Kind: control.Status, Value: "undefined", Text: verbatim(err)}
}

// lineField edits a text of one line in place.
func lineField(id string, label words.Phrase, text *string) *control.Control {
	return &control.Control{ID: "line:" + id, Kind: control.Text, Label: label, Value: *text, Act: func(in control.Input) error { *text = in.Value; return nil }}
}

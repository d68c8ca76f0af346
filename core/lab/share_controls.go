package lab

import (
	"cmp"
	"slices"
	"strings"

	"downhill/core/control"
	"downhill/core/words"
)

// sharing is the state of the controls for it, which is no part of what is shared.
type sharing struct {
	open       bool
	figure     string
	part       string // what to embed: a drawing's id, or one of the parts that copying.go names
	allColumns bool   // copies hold even those that the fit does not use
	outcome    string // of the latest copy or export
	ofResult   bool   // that was of an exercise's result
	text       string // that the clipboard would not take
	revision   int    // at which that was
}

func (l *Lab) shareControls() *control.Control {
	undo, redo := l.historyControls()
	panel := switchField("share", words.Say("Embed, save and export"), l.sharing.open, func(on bool) error { l.sharing.open = on; return nil })
	if panel.Kind = control.Panel; panel.On {
		panel.Children = []*control.Control{
			titled(control.Of(control.Row, "embed", l.copyButton("tag", words.Say("As a tag")), l.copyButton("iframe", words.Say("As an iframe")), l.columnsSwitch()), words.Say("Copy embed code")),
			titled(control.Of(control.Row, "scene-files", button("save-scene", words.Say("Save"), l.saveScene),
				l.filePicker("open-scene", words.Say("Open"))), words.Say("Scene file")),
			titled(l.runExports(), words.Say("Export the selected run")),
		}
	}
	return control.Of(control.Group, "sharing", control.Of(control.Row, "history", undo, redo, l.copyButton("link", words.Say("Copy link")), l.playButton()),
		l.shareOutcome(false), note("cannot-keep", l.keeper.trouble), panel)
}

func (l *Lab) shareOutcome(ofResult bool) *control.Control {
	if l.sharing.revision != l.revision || l.sharing.ofResult != ofResult {
		return nil
	}
	status := &control.Control{ID: "share-status", Kind: control.Status}
	var next *control.Control
	switch l.sharing.outcome {
	case "page:copied":
		status.Text = words.Say("Copied to the clipboard.")
	case "page:copied-local":
		status.Text = words.Say("Copied, but its address works on this computer only. Put Downhill on a web server, and copy from the lab there.")
	case "page:not-copied":
		status.Text = words.Say("The browser did not allow copying. Select this text and copy it.")
		next = textField("share-text", words.Say("Text to copy"), l.sharing.text, func(string) error { return nil })
	case "page:too-long":
		status.Text = words.Say("This scene has too much data for a link. Share it as a file, which opens when it is dropped on the lab.")
		next = button("save-instead", words.Say("Save a scene file"), l.saveScene)
	case "page:not-exported":
		status.Text = words.Say("The picture could not be made. Bring it into view, and try again.")
	default:
		return nil
	}
	if strings.HasPrefix(l.sharing.outcome, "page:copied") && !ofResult && l.withholdsColumns() {
		status.Text = status.Text.Then(words.Say("Columns that the fit does not use are left out."))
	}
	return control.Of(control.Group, "share-outcome", status, next)
}

func (l *Lab) subjectTitle() string {
	switch sub := l.subject; {
	case l.part != nil:
		return l.part.title().String()
	case sub.surface != nil:
		return sub.surface.Title.String()
	case sub.fit != nil:
		return sub.fit.Data.Target.Name
	default:
		return sub.text
	}
}

// fileName is safe on any system.
func (l *Lab) fileName(ending string) string {
	stem := "formula"
	if sub := l.subject; l.part != nil {
		stem = "vectors"
	} else if sub.surface != nil {
		stem = sub.surface.Name
	} else if sub.fit != nil {
		stem = "fit"
	}
	return "downhill-" + stem + ending
}

func (l *Lab) download(ending string, content []byte) {
	l.cause(Effect{Kind: "save-file", Text: l.fileName(ending), Bytes: content})
}

// File is the scene as it is saved.
func (l *Lab) File() []byte { return append(l.untried(l.Pinned()).Write(), '\n') }

func (l *Lab) saveScene() error {
	l.download(".json", l.File())
	return nil
}

// offerFigures lets any figure that is on show be exported.
func (l *Lab) offerFigures() {
	panel := l.controls.Find("share")
	if panel == nil || !panel.On || !l.isShown("side", "sharing", "share", "figure-exports") {
		return
	}
	var figures []*control.Control
	var options []control.Option
	l.controls.Walk(func(c *control.Control) {
		if c.Figure != nil || c.Kind == control.Landscape {
			figures, options = append(figures, c), append(options, control.Option{Value: c.ID, Label: c.Label})
		}
	})
	if len(figures) == 0 {
		return
	}
	l.offerParts(options)
	wanted := cmp.Or(l.sharing.figure, "map")
	chosen := figures[max(slices.IndexFunc(figures, func(c *control.Control) bool { return c.ID == wanted }), 0)]
	export := func(format string) *control.Control {
		c := button("export-"+format, verbatim(strings.ToUpper(format)), func() error {
			l.sharing.ofResult = false
			l.exportFigure(chosen, format)
			return nil
		})
		c.Disabled = format == "svg" && chosen.Figure == nil
		return c
	}
	panel.Children = append(panel.Children, control.Of(control.Row, "figure-exports",
		selectField("export-figure", words.Say("Export a figure"), chosen.ID, options, func(id string) error { l.sharing.figure = id; return nil }),
		export("svg"), export("png")))
}

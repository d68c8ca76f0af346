package workbench

import (
	"runtime"
	"slices"
	"strings"

	"downhill/core/control"
	"downhill/core/lab"
	"downhill/core/words"
	"downhill/game/gesture"
	"downhill/game/widget"
)

// shortcut is a line of the help, and what each of its keys does.
type shortcut struct {
	keys []string
	help words.Phrase
	do   []func()
}

// nudge works one of the lab's controls. by is which way it moves a choice or a slider.
func (b *Bench) nudge(id string, by int) func() {
	return func() {
		b.runner.do(func(l *lab.Lab) {
			if c := l.Controls().Find(id); c != nil {
				_ = l.Do(c.Nudged(by)) // a choice that is refused is left as it was
			}
		})
	}
}

func (b *Bench) exportRun() {
	b.runner.input(control.Input{ID: "share", On: true}, false)
	b.nudge("export-csv", 0)()
}

func (b *Bench) shortcuts() []shortcut {
	line := func(keys string, help words.Phrase, do ...func()) shortcut {
		return shortcut{strings.Fields(keys), help, do}
	}
	return []shortcut{
		line("Enter", words.Say("Drop a ball in the middle")),
		line("← → ↑ ↓ + −", words.Say("Turn and zoom the landscape")),
		line("M 0", words.Say("See it as a map, or as usual")),
		line("Space", words.Say("Play or pause")),
		line(", .", words.Say("Step back or forward"), b.nudge("back", 0), b.nudge("forward", 0)),
		line("[ ]", words.Say("Lower or raise the learning rate"), b.nudge("rate", -5), b.nudge("rate", 5)),
		line("S O", words.Say("Next surface or optimizer"), b.nudge("surface", 1), b.nudge("optimizer", 1)),
		line("V", words.Say("Race another optimizer"), b.nudge("add-racer", 0)),
		line("A L B R", words.Say("Arrows, curvature lens, basins, rain"), b.nudge("arrows", 0), b.nudge("lens", 0), b.nudge("basins", 0), b.nudge("rain", 0)),
		line("C", words.Say("Clear the balls"), b.nudge("clear", 0)),
		line("Tab", words.Say("Go from control to control")),
		line("Ctrl+Z Ctrl+Y", words.Say("Undo or redo"), b.nudge("undo", 0), b.nudge("redo", 0)),
		line("Ctrl+O Ctrl+V", words.Say("Open a file, or a link or table from the clipboard"), b.ChooseToOpen, b.openPasted),
		line("Ctrl+S Ctrl+Shift+S", words.Say("Save, or save under another name"), b.save, b.saveAs),
		line("Ctrl+E", words.Say("Export the selected run"), b.exportRun),
		line("G", words.Say("Play golf"), func() { b.play(nil) }),
		line("T", words.Say("Next theme"), b.nextTheme),
		line("F F11", words.Say("Full screen"), b.window.ToggleFullScreen),
		line("H F1 ?", words.Say("Show these keys"), b.toggleHelp),
		line("Ctrl+Q", words.Say("Quit. Your work is kept"), b.window.Quit),
	}
}

// duringTheGame are the only keys that the game does not get.
var duringTheGame = []string{"Ctrl+O", "Ctrl+V", "Ctrl+Q", "F11"}

func (b *Bench) shortcut(e widget.Event) {
	key := strings.ToUpper(e.Text)
	switch {
	case e.Command && e.Shift && key == "Z":
		key = "Ctrl+Y"
	case e.Command && e.Shift:
		key = "Ctrl+Shift+" + key
	case e.Command:
		key = "Ctrl+" + key
	}
	if b.dialog != nil && key != "Ctrl+Q" && (!b.isHelping() || !slices.Contains([]string{"H", "F1", "?"}, key)) {
		return
	}
	for _, s := range b.shortcuts() {
		if i := slices.Index(s.keys, key); i >= 0 && s.do != nil && (!b.playing || slices.Contains(duringTheGame, key)) {
			b.Settle()
			s.do[min(i, len(s.do)-1)]()
			b.stale = true
			return
		}
	}
	if e.Kind == widget.Type {
		e.Text = strings.ToLower(e.Text)
	}
	if !e.Command {
		b.window.Steer(gesture.Event{Kind: gesture.Key, Key: e.Text})
	}
}

func (b *Bench) isHelping() bool { return b.dialog != nil && b.dialog().ID == "dialog:help" }

func (b *Bench) toggleHelp() {
	if b.isHelping() {
		b.dismiss()
		return
	}
	names := []string{"Space", words.Say("Space").String(), "Ctrl", words.Say("Ctrl").String()}
	if runtime.GOOS == "darwin" {
		names = append([]string{"Ctrl+", "⌘"}, names...)
	}
	table := &control.Control{ID: "keys", Kind: control.Table, Cells: [][]words.Phrase{{words.Say("Keys"), {}}}}
	for _, s := range b.shortcuts() {
		table.Cells = append(table.Cells, []words.Phrase{verbatim(strings.NewReplacer(names...).Replace(strings.Join(s.keys, "  "))), s.help})
	}
	mouse := &control.Control{ID: "mouse", Kind: control.Note,
		Text: words.Say("Click the landscape to drop a ball. Drag to turn it, or to move a start. After a click, the wheel zooms. Drop a scene or a table on the window to open it.")}
	b.ask("help", words.Say("How to use Downhill"), func() []*control.Control { return []*control.Control{mouse, table, b.closer()} })
}

package workbench

import (
	"cmp"
	"path/filepath"
	"strings"

	"downhill/core/lab"
	"downhill/core/words"
	"downhill/game/share"
	"downhill/game/source"
)

// Open takes a file or a link. Undo brings back what it replaces.
func (b *Bench) Open(argument string) {
	b.dismiss()
	b.runner.add(task{do: func(*lab.Lab) func() {
		s, err := Read(argument)
		if err != nil {
			return func() { b.complain(words.Say("That could not be opened."), err) }
		}
		return func() { b.take(s) }
	}})
}

// take gives a file to the game if it is the game's, or is a scene while the game is on show.
func (b *Bench) take(s source.Source) {
	if isForGame(s.Content) || b.playing && s.IsScene() {
		b.play(s.Content)
	} else {
		b.LeaveGame()
		b.load(s)
	}
}

func (b *Bench) load(s source.Source) {
	b.saved = ""
	b.runner.do(func(l *lab.Lab) { l.Load(s.Name, s.Content) })
}

func (b *Bench) openPasted() {
	switch text := b.window.Paste(); {
	case share.IsLink(text):
		b.Open(text)
	case strings.TrimSpace(text) != "":
		b.take(source.Source{Name: words.Say("The clipboard").String(), Content: []byte(text)})
	}
}

// save asks where only the first time, so that no file that was merely opened is overwritten unasked.
func (b *Bench) save() {
	if b.saved == "" {
		b.saveAs()
	} else {
		b.saveScene(b.saved)
	}
}

func (b *Bench) saveAs() { b.chooseToSave(filepath.Base(cmp.Or(b.saved, "scene.json")), b.saveScene) }

func (b *Bench) saveScene(path string) {
	b.saved = path
	b.write(path, func(l *lab.Lab) ([]byte, error) { return l.File(), nil })
}

// export asks where to put a file.
func (b *Bench) export(name string, content func(*lab.Lab) ([]byte, error)) {
	b.chooseToSave(name, func(path string) { b.write(path, content) })
}

func (b *Bench) write(path string, content func(*lab.Lab) ([]byte, error)) {
	b.runner.add(task{do: func(l *lab.Lab) func() {
		bytes, err := content(l)
		if err == nil {
			err = source.Save(path, bytes)
		}
		return func() {
			if err == nil {
				b.announce(words.Say("Saved %v.", filepath.Base(path)))
				return
			}
			if b.complain(words.Say("The file was not saved."), err); path == b.saved {
				b.saved = ""
			}
		}
	}})
}

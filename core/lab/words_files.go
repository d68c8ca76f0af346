package lab

import (
	"bytes"
	"cmp"
	"errors"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/scene"
	"downhill/core/word2vec"
	"downhill/core/words"
)

// readText reads a file in the background. The scene changes only if there is something to learn from it.
func (l *Lab) readText(name string, file []byte) {
	l.upload.name, l.upload.bytes, l.upload.err = name, nil, nil
	l.jobs.want("read", new(int), func(pulse descent.Pulse) error {
		text, err := word2vec.Decode(file)
		read := readCorpus{text: &text, minCount: word2vec.Settings{}.Filled(len(text)).MinCount}
		if file = nil; err == nil {
			read.corpus, err = word2vec.Read(text, read.minCount, pulse)
		}
		if errors.Is(err, errStale) {
			return err
		}
		l.jobs.afterwards(func() error {
			if err == nil {
				err = l.openText(name, &text)
			}
			if l.upload.err = err; err == nil {
				l.part.(*wordLab).read = read
			}
			return nil
		})
		return nil
	})
}

// openText starts on a text, or with nil on the built-in corpus. It keeps the settings that suit any text.
func (l *Lab) openText(name string, text *string) error {
	s := scene.Scene{Word2vec: &word2vec.Spec{Text: text, Name: name}, Controls: l.scene.Controls, Exercise: l.scene.Exercise}
	if old := l.scene.Word2vec; old != nil {
		s.Show, s.Word2vec.Settings = l.scene.Show, word2vec.Settings{Dimensions: old.Dimensions, Window: old.Window, Negatives: old.Negatives, Schedule: old.Schedule, Seed: old.Seed}
	}
	if s.Exercise != nil {
		return errFixed
	}
	return l.Open(s)
}

// turnAway goes back to the scene that was set aside, and from there to a formula or to data.
func (w *wordLab) turnAway(toData bool) error {
	l := w.l
	if err := l.Open(*cmp.Or(l.upload.aside, &scene.Scene{Controls: l.scene.Controls})); err != nil || toData == (l.scene.Data != nil) {
		return err
	}
	if toData {
		return l.returnToData()
	}
	return l.leaveData()
}

func (w *wordLab) exports() *control.Control {
	save := button("export-vectors", words.Say("Vectors in word2vec's text format"), func() error {
		var file bytes.Buffer
		err := w.run.WriteText(&file)
		w.l.download(".txt", file.Bytes())
		return err
	})
	save.Disabled = w.isStale()
	return control.Of(control.Row, "run-exports", save)
}

func (w *wordLab) pasteControls() []*control.Control {
	learn := button("learn-pasted", words.Say("Learn from it"), func() error {
		w.l.readText(words.Say("The pasted text").String(), []byte(w.pasted))
		return nil
	})
	return []*control.Control{textField("pasted-text", words.Say("Sentences in any language that puts spaces between words"), w.pasted, func(text string) error {
		const mostKept = 50_000 // bytes, which go to the view with every frame
		if w.pasted = text; len(text) > mostKept {
			defer func() { w.pasted = "" }()
			return learn.Act(control.Input{})
		}
		return nil
	}), learn}
}

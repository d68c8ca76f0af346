package lab

import (
	"bytes"
	"time"

	"downhill/core/control"
	"downhill/core/exercise"
	"downhill/core/picture"
	"downhill/core/scene"
	"downhill/core/word2vec"
	"downhill/core/words"
)

// part takes the place of the balls and their landscape in a scene of word2vec. The lab still keeps
// the scene, its history, its exercise and its sharing. The part's code is in the files named
// words_*.go, and is reached only behind word2vec.Linked, so that a lean program holds none of it.
type part interface {
	title() words.Phrase
	controls() *control.Control
	exports() *control.Control
	pinned(s scene.Scene) scene.Scene
	schedule()

	replay()
	seek(step int)
	advance(elapsed time.Duration)
	isPlaying() bool
	pausedAt() *int

	hasLandscape() bool
	picture() picture.Picture
	report(e picture.Event)

	leave(may leave) leave
	freedomName(free exercise.Freedom) words.Phrase
	judge() exercise.Outcome
	draftControls() []*control.Control
}

// ErrUnlinked is the answer to word2vec in a program without it.
var ErrUnlinked = words.Say("This program has no word2vec.")

// Unlinked reports whether the lab has refused anything for that reason since it was last asked. Its
// host should then open the scene in a program that has word2vec, and give it the latest input again.
func (l *Lab) Unlinked() (refused bool) {
	refused, l.unlinked = l.unlinked, false
	return refused
}

func (l *Lab) checkLinked(s scene.Scene) error {
	if s.Word2vec != nil && !word2vec.Linked {
		l.unlinked = true
		return ErrUnlinked
	}
	return nil
}

// plugIn follows an edit.
func (l *Lab) plugIn() {
	switch {
	case word2vec.Linked && l.scene.Word2vec != nil && l.part == nil:
		l.part = &wordLab{l: l}
	case l.scene.Word2vec == nil && l.part != nil:
		l.jobs.stopAll()
		l.part = nil
	}
}

// turnToWords opens the word2vec scene that was set aside, or else a new one.
func (l *Lab) turnToWords() error {
	if aside := l.upload.aside; aside != nil && aside.Word2vec != nil {
		return l.Open(*aside)
	}
	return l.Open(scene.Scene{Word2vec: &word2vec.Spec{}, Controls: l.scene.Controls})
}

// loadText reports whether a file is for word2vec, and if so reads it.
func (l *Lab) loadText(name string, file []byte) bool {
	if !l.isFree("side", "subject", "source") {
		if l.part == nil {
			return false
		}
	} else if !IsText(name, file, l.part != nil) {
		return false
	}
	if l.unlinked = !word2vec.Linked; word2vec.Linked {
		l.readText(name, file)
	}
	return true
}

// WithText returns a scene of word2vec that learns from a file.
func WithText(s scene.Scene, name string, file []byte) (scene.Scene, error) {
	if !word2vec.Linked {
		return s, ErrUnlinked
	}
	s, _ = s.With(map[string]string{"word2vec": ""}) // which cannot fail
	spec := *s.Word2vec
	text, err := word2vec.Decode(file)
	spec.Text, spec.Name, s.Word2vec = &text, name, &spec
	return s, err
}

// IsText tells a text to learn words from, from a table. Unless a text is expected, it must begin
// with many words, few commas and hardly any digits.
func IsText(name string, file []byte, expected bool) bool {
	if ending := string(bytes.ToLower([]byte(name[max(len(name)-4, 0):]))); ending == ".csv" || ending == ".tsv" {
		return false
	}
	var counts [256]int
	for _, b := range file[:min(len(file), 4096)] {
		if '0' <= b && b <= '9' {
			b = '0'
		}
		counts[b]++
	}
	spaces := counts[' ']
	return expected || spaces >= 20 && spaces > 3*(counts[',']+counts[';']+counts['\t']+counts['<']+counts['{']) && spaces > 4*counts['0'] && counts[0] == 0
}

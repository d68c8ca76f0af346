package lab

import (
	"time"

	"downhill/core/scene"
	"downhill/core/word2vec"
	"downhill/core/words"
)

// wordLab is the lab's part for word2vec.
type wordLab struct {
	l       *Lab
	wanted  wordRunKey
	serial  int      // of that
	run     *wordRun // the one on show
	coming  *wordRun // the scene's. It goes on show at once if it is long, and otherwise when it is done.
	err     error    // why the scene has no run
	stopped bool     // by the user, before its end
	read    readCorpus
	pasted  string

	wordPlayback
	drawn wordDrawings
}

// wordRunKey is all that decides a run.
type wordRunKey struct {
	text     *string
	settings word2vec.Settings
}

type wordRun struct {
	*word2vec.Recording
	key       wordRunKey
	recording bool
	link      word2vec.Link
	cost      *word2vec.WordCost
}

// readCorpus is the latest corpus, which most changes of settings leave as it is.
type readCorpus struct {
	text     *string
	minCount int
	corpus   *word2vec.Corpus
}

// longRun is the work from which a run is watched as it goes, and not played back: a second or so.
const longRun = 1e9

// leastTurn is the work that a long run does between two answers, however busy the machine is.
// Otherwise answering could take nearly all the time.
const leastTurn = 2e7

// unseenFor is how long a shorter run may train unseen, on a slow machine.
const unseenFor = time.Second

func (w *wordLab) spec() *word2vec.Spec { return w.l.scene.Word2vec }

func settingsOf(spec *word2vec.Spec) word2vec.Settings { return spec.Filled(len(spec.Source())) }

func (w *wordLab) edit(change func(spec *word2vec.Spec)) error {
	spec := *w.spec()
	change(&spec)
	if err := spec.Check(); err != nil {
		return err
	}
	return w.l.edit(func(s *scene.Scene) { s.Word2vec = &spec })
}

func (w *wordLab) title() words.Phrase {
	if name := w.spec().Name; name != "" {
		return words.Say("Word vectors from %v", name)
	}
	return words.Say("Word vectors")
}

func (w *wordLab) pinned(s scene.Scene) scene.Scene {
	spec := *s.Word2vec
	spec.Settings = settingsOf(&spec)
	if spec.Text == nil {
		spec.Word, spec.Analogy = w.wordName(), w.analogyNames()
	}
	s.Word2vec, s.Methods = &spec, nil
	return s
}

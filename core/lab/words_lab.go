package lab

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"time"

	"downhill/core/control"
	"downhill/core/descent"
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

// follow notices that the scene asks for another run.
func (w *wordLab) follow() {
	key := wordRunKey{w.spec().Text, settingsOf(w.spec())}
	if key == w.wanted {
		return
	}
	if w.run != nil && (key.text != w.run.key.text || w.run.recording) {
		w.run = nil
	}
	w.serial++
	w.wanted, w.coming, w.err, w.stopped = key, nil, nil, false
}

// isStale reports whether the scene's own run has yet to go on show.
func (w *wordLab) isStale() bool { return w.run == nil || w.run != w.coming }

func (w *wordLab) schedule() {
	w.follow()
	jobs := &w.l.jobs
	var key any
	if !w.stopped {
		key = keyOf(w, w.serial)
	}
	jobs.want("train", key, w.train)

	run := w.run
	if key = nil; run != nil && !run.recording && run.Done() != w.cursor() {
		key = keyOf(run, w.cursor())
	}
	jobs.want("wind", key, func(pulse descent.Pulse) error { return run.Wind(w.cursor(), pulse) })
	if key = nil; run != nil && run.link == nil && w.showsExtra("pmi") {
		key = run
	}
	jobs.want("link", key, func(pulse descent.Pulse) (err error) {
		run.link, err = run.Link(pulse)
		return err
	})
	if key = nil; run != nil && (run.cost == nil || run.cost.Word != w.word()) && (w.showsExtra("map") || w.hasLandscape()) {
		key = keyOf(run, w.word())
	}
	jobs.want("word-cost", key, func(pulse descent.Pulse) error {
		word := w.word()
		counts, err := run.ContextsOf(word, pulse)
		if err == nil {
			run.cost = run.CostOf(word, counts)
		}
		return err
	})
}

func (w *wordLab) train(pulse descent.Pulse) error {
	if w.coming == nil {
		key := w.wanted
		trainer, err := w.prepare(key, func(float64) error { return pulse(0) })
		if errors.Is(err, errStale) {
			return err
		}
		if w.err = err; err != nil {
			w.run = nil
			return nil
		}
		w.coming = &wordRun{Recording: word2vec.NewRecording(trainer), key: key}
	}
	run := w.coming
	if run.recording = true; run.Work() > longRun {
		w.watch(run)
	}
	began, turn := time.Now(), run.Reached()
	err := run.Record(func(done float64) error {
		if w.run != run && w.coming == run && time.Since(began) > unseenFor {
			w.run = run
		}
		if run.Work() > longRun && run.WorkOf(run.Done()-turn) < leastTurn {
			return nil
		}
		turn = run.Done()
		return pulse(done)
	})
	if run.recording = false; run == w.coming {
		w.show(run)
	}
	return err
}

func (w *wordLab) prepare(key wordRunKey, pulse descent.Pulse) (*word2vec.Trainer, error) {
	if err := key.settings.Check(); err != nil {
		return nil, err
	}
	if w.read.corpus == nil || w.read.text != key.text || w.read.minCount != key.settings.MinCount {
		corpus, err := word2vec.Read(w.spec().Source(), key.settings.MinCount, pulse)
		if err != nil {
			return nil, err
		}
		w.read = readCorpus{key.text, key.settings.MinCount, corpus}
	}
	return word2vec.NewTrainer(w.read.corpus, key.settings)
}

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

func (w *wordLab) wordName() string {
	if spec := w.spec(); spec.Text != nil || spec.Word != "" {
		return spec.Word
	}
	return "queen"
}

// word is the one selected, or else the commonest. Like the rest here, it needs a run on show.
func (w *wordLab) word() int {
	word, _ := w.run.Place(w.wordName())
	return word
}

// analogyNames always has three or four.
func (w *wordLab) analogyNames() []string {
	switch spec := w.spec(); {
	case spec.Analogy != nil:
		return spec.Analogy
	case spec.Text == nil:
		return word2vec.Analogies()[0][:3]
	}
	return make([]string, 3)
}

// known finds those of some words that the vocabulary has.
func (w *wordLab) known(names []string) (list []int) {
	for _, name := range names {
		if word, found := w.run.Place(name); found {
			list = append(list, word)
		}
	}
	return list
}

// analogy returns its three words, or nil.
func (w *wordLab) analogy() []int {
	if abc := w.known(w.analogyNames()[:3]); len(abc) == 3 {
		return abc
	}
	return nil
}

// mapped lists the words that decide the map's plane.
func (w *wordLab) mapped() []int {
	const commonest = 60
	list := w.known(w.spec().Words)
	if len(list) == 0 && w.spec().Text == nil {
		for _, group := range word2vec.Groups() {
			list = append(list, w.known(group.Words)...)
		}
	}
	if len(list) == 0 {
		for word := range min(len(w.run.Words), commonest) {
			list = append(list, word)
		}
	}
	return unique(list)
}

func unique(list []int) (kept []int) {
	for _, word := range list {
		if !slices.Contains(kept, word) {
			kept = append(kept, word)
		}
	}
	return kept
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

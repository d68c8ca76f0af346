package lab

import (
	"errors"
	"time"

	"downhill/core/descent"
	"downhill/core/word2vec"
)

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

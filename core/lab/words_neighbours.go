package lab

import (
	"fmt"
	"slices"
	"strings"

	"downhill/core/control"
	"downhill/core/word2vec"
	"downhill/core/wordplot"
	"downhill/core/words"
)

// wordField takes a word of the vocabulary, or none.
func (w *wordLab) wordField(id string, label words.Phrase, value string, set func(spec *word2vec.Spec, word string)) *control.Control {
	missing := func(word string) (err error) {
		if word != "" {
			_, err = w.run.Find(word)
		}
		return err
	}
	c := textField(id, label, value, func(typed string) error {
		if err := missing(strings.TrimSpace(typed)); err != nil {
			return err
		}
		return w.edit(func(spec *word2vec.Spec) { set(spec, strings.TrimSpace(typed)) })
	})
	c.Mistake = w.drawn.mistakes.of(id, keyOf(w.run, value), func() *control.Mistake {
		if err := missing(value); err != nil {
			return &control.Mistake{Message: verbatim(err)}
		}
		return nil
	})
	return c
}

func (w *wordLab) selectWord(word int) error {
	return w.edit(func(spec *word2vec.Spec) { spec.Word = w.run.Words[word] })
}

// ranking lists words and their cosines.
func (w *wordLab) ranking(id string, heading words.Phrase, found []word2vec.Neighbour) *control.Control {
	c := &control.Control{ID: id, Kind: control.Table, Label: heading, Cells: [][]words.Phrase{{heading, words.Say("cosine")}}}
	for _, n := range found {
		c.Cells = append(c.Cells, []words.Phrase{verbatim(wordplot.Short(w.run.Corpus, n.Word)), verbatim(wordplot.Fixed(n.Cosine, 2))})
	}
	return c
}

func (w *wordLab) neighbours() []word2vec.Neighbour {
	return w.drawn.neighbours.get(keyOf(w.now(), w.word()), func() []word2vec.Neighbour { return w.run.Nearest(w.word(), 5) })
}

// answers is nil unless the analogy has its three words.
func (w *wordLab) answers() []word2vec.Neighbour {
	abc := w.analogy()
	if abc == nil {
		return nil
	}
	return w.drawn.answers.get(keyOf(w.now(), [3]int(abc)), func() []word2vec.Neighbour { return w.run.Analogy(abc[0], abc[1], abc[2], 3) })
}

func (w *wordLab) neighbourControls() *control.Control {
	name := w.wordName()
	if name == "" {
		name = w.run.Words[w.word()]
	}
	return control.Of(control.Group, "nearest", w.wordField("word", words.Say("Word"), name, func(spec *word2vec.Spec, word string) { spec.Word = word }),
		w.ranking("neighbours", words.Say("Nearest to “%v”", wordplot.Short(w.run.Corpus, w.word())), w.neighbours()))
}

func (w *wordLab) analogyControls() *control.Control {
	names := w.analogyNames()
	var fields []*control.Control
	for i, label := range []words.Phrase{words.Say("This word"), words.Say("is to this"), words.Say("as this to…")} {
		field := w.wordField(fmt.Sprint("analogy-", i), label, names[i], func(spec *word2vec.Spec, word string) {
			spec.Analogy = slices.Clone(names)
			spec.Analogy[i] = word
		})
		field.Disabled, fields = w.l.scene.Exercise != nil, append(fields, field)
	}
	var answers, next *control.Control
	if found := w.answers(); found != nil {
		abc := w.analogy()
		short := func(i int) string { return wordplot.Short(w.run.Corpus, abc[i]) }
		answers = w.ranking("answers", words.Say("%v − %v + %v", short(1), short(0), short(2)), found)
	}
	if w.spec().Text == nil && w.l.scene.Exercise == nil {
		next = button("next-analogy", words.Say("Another analogy"), func() error {
			all := word2vec.Analogies()
			i := slices.IndexFunc(all, func(a []string) bool { return slices.Equal(a[:3], names[:3]) })
			return w.edit(func(spec *word2vec.Spec) { spec.Analogy = all[(i+1)%len(all)][:3] })
		})
	}
	return control.Of(control.Group, "analogy", control.Of(control.Row, "analogy-words", fields...), answers, next)
}

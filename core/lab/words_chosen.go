package lab

import (
	"slices"

	"downhill/core/word2vec"
)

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

package scene

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"downhill/core/exercise"
	"downhill/core/word2vec"
	"downhill/core/words"
)

// wordAttributes mean something only in a scene of word2vec, which the first of them makes.
const wordAttributes = "word2vec text dimensions window negatives softmax min-count subsample epochs seed word analogy words"

func (s Scene) checkWord2vec() error {
	w, isAnalogy := s.Word2vec, s.Exercise != nil && s.Exercise.Goal == exercise.Analogy
	switch {
	case (w != nil && s.Exercise != nil || isAnalogy) && (w == nil || !isAnalogy || len(w.Analogy) != 4):
		return words.In("exercise", words.Say("word2vec has one goal, analogy, which needs four words in word2vec.analogy."))
	case w == nil || !word2vec.Linked: // a lean program hands the scene to one that will check it
		return nil
	case s.Surface != "" || s.Cost != "" || s.Data != nil || len(s.Starts) > 0:
		return words.Say("A scene of word2vec can have no surface, cost, data or starts.")
	case w.Analogy != nil && len(w.Analogy) != 3 && len(w.Analogy) != 4 || len(w.Words) > word2vec.MaxShown:
		return words.In("word2vec", words.Say("An analogy has three or four words, and the map at most %v.", word2vec.MaxShown))
	}
	err := w.Check()
	if w.Text != nil {
		err = cmp.Or(err, word2vec.CheckBytes(int64(len(*w.Text))))
	}
	if err != nil {
		return words.In("word2vec", err)
	}
	return nil
}

// setWord2vec reports whether an attribute is word2vec's, and if so sets it.
func (s *Scene) setWord2vec(name, text string) (isOwn bool, err error) {
	if name == "word2vec" {
		if s.Word2vec == nil {
			*s = Scene{Word2vec: &word2vec.Spec{}, Controls: s.Controls, Show: s.Show}.Clone()
		}
		return true, nil
	}
	isOwn = slices.Contains(strings.Fields(wordAttributes), name)
	if s.Word2vec == nil || !word2vec.Linked {
		if isOwn && s.Word2vec == nil {
			err = words.Say("It needs the attribute word2vec.")
		}
		return isOwn, err
	}
	w := *s.Word2vec
	switch name {
	case "text":
		w.Text = &text
	case "softmax":
		w.Softmax = text != "false"
	case "schedule":
		w.Schedule = text
	case "word":
		w.Word = text
	case "analogy":
		w.Analogy = Words(text)
	case "words":
		w.Words = Words(text)
	default:
		if !isOwn && name != "learning-rate" {
			return false, nil
		}
		var number float64
		if number, err = numberIn(text); err == nil {
			field, _ := json.Marshal(map[string]float64{strings.ReplaceAll(name, "-", ""): number}) // which matches in any case
			if json.Unmarshal(field, &w) != nil || number <= 0 && name != "seed" && name != "subsample" {
				err = words.Say("It must be a number above 0, and whole if it counts something.")
			}
		}
	}
	s.Word2vec = &w
	return true, err
}

// WithoutText takes word2vec's own text out, if there is one, since it may be too large to write at every change.
func (s Scene) WithoutText() (Scene, *string) {
	if s.Word2vec == nil {
		return s, nil
	}
	w, text := *s.Word2vec, s.Word2vec.Text
	w.Text, s.Word2vec = nil, &w
	return s, text
}

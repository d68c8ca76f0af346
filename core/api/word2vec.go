package api

import (
	"bytes"
	"encoding/json"

	"downhill/core/word2vec"
	"downhill/core/words"
)

// Vectors is the result of Word2vec, apart from its arrays.
type Vectors struct {
	Message    words.Phrase      `json:"message"`
	Words      []string          `json:"words"`
	Counts     []int             `json:"counts"`
	Losses     []Number          `json:"losses"`
	Tokens     int               `json:"tokens"`
	Dropped    int               `json:"dropped"`
	Pairs      int               `json:"pairs"`
	Dimensions int               `json:"dimensions"`
	Settings   word2vec.Settings `json:"settings"`
	Neighbours [][]Neighbour     `json:"neighbours,omitempty"`
	Analogies  [][]Neighbour     `json:"analogies,omitempty"`
	PMI        *PMI              `json:"pmi,omitempty"`
	File       string            `json:"file,omitempty"`
	Model      *word2vec.Model   `json:"-"`
}

// Neighbour is a word, and the cosine between its vector and the one asked about.
type Neighbour struct {
	Word   string `json:"word"`
	Cosine Number `json:"cosine"`
}

// PMI sets what the vectors have learned beside what counting predicts.
type PMI struct {
	Correlation Number    `json:"correlation"`
	Pairs       []PMIPair `json:"pairs"`
}

// PMIPair is a well-observed pair.
type PMIPair struct {
	Word      string `json:"word"`
	Context   string `json:"context"`
	Count     Number `json:"count"`
	Predicted Number `json:"predicted"`
	Learned   Number `json:"learned"`
}

// text is a string, or else the place in a call's Data where a file lies.
type text struct {
	source
	inline *string
}

func (t *text) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &t.inline) == nil {
		return nil
	}
	if t.inline = nil; t.source.UnmarshalJSON(data) != nil || t.Columns != nil {
		return words.Say("It must be text, or a text file's bytes.")
	}
	return nil
}

func (t text) read(data []byte) (string, error) {
	switch {
	case t.inline != nil:
		return *t.inline, nil
	case !t.given && data == nil:
		return word2vec.BuiltIn, nil
	}
	data, err := t.bytesIn(data)
	if err != nil {
		return "", err
	}
	return word2vec.Decode(data)
}

// AdmitText refuses a text that is too large, before its bytes are copied.
func AdmitText(call Call) (Reply, error) {
	var t text
	err := options{"text": &t}.read(call.Options)
	if tooLarge := word2vec.CheckBytes(int64(t.Length)); tooLarge != nil {
		err = words.In("text", tooLarge)
	}
	return Reply{Result: struct{}{}}, err
}

// Word2vec learns word vectors from the option text, or else from Data, or else from the built-in corpus.
func Word2vec(call Call) (Reply, error) {
	var (
		t           text
		s           word2vec.Settings
		neighbours  []string
		analogies   [][]string
		pmi, export bool
		o           = options{"text": &t, "softmax": &s.Softmax, "subsample": &s.Subsample, "learningRate": (*positive)(&s.LearningRate),
			"schedule": &s.Schedule, "neighbours": &neighbours, "analogies": &analogies, "pmi": &pmi, "export": &export}
	)
	count := func(name string, least, most int) *whole {
		w := &whole{least: least, most: most}
		o[name] = w
		return w
	}
	dimensions, window, negatives := count("dimensions", 1, word2vec.MaxDimensions), count("window", 1, word2vec.MaxWindow), count("negatives", 1, word2vec.MaxNegatives)
	minCount, epochs, seed := count("minCount", 1, word2vec.MaxTokens), count("epochs", 1, word2vec.MaxEpochs), count("seed", 0, word2vec.MaxSeed)
	if err := o.read(call.Options); err != nil {
		return Reply{}, err
	}
	s.Dimensions, s.Window, s.Negatives, s.MinCount, s.Epochs, s.Seed = dimensions.value, window.value, negatives.value, minCount.value, epochs.value, seed.value
	if s.Softmax && negatives.given {
		return Reply{}, words.Say("Full softmax draws no negatives. Give softmax or negatives, but not both.")
	}
	source, err := t.read(call.Data)
	if err != nil {
		return Reply{}, words.In("text", err)
	}
	trainer, err := word2vec.Prepare(source, s, call.Pulse.Part(0, readingShare))
	if err != nil {
		return Reply{}, err
	}
	questions, err := findQuestions(trainer.Corpus, neighbours, analogies)
	if err != nil {
		return Reply{}, err
	}
	losses, err := trainer.Train(call.Pulse.Part(readingShare, 1))
	if err != nil {
		return Reply{}, err
	}

	m := trainer.Model
	v := Vectors{Message: m.Verdict(trainer.Done(), losses[len(losses)-1]), Words: m.Words, Counts: m.Counts, Losses: pointOf(nil, losses).Values,
		Tokens: m.Length, Dropped: m.Rare, Pairs: trainer.Done(), Dimensions: m.Settings.Dimensions, Settings: m.Settings, Model: m}
	if m.Settings.Softmax {
		v.Settings.Negatives = 0 // so that the settings can be given again
	}
	if err := v.answer(questions, call); err != nil {
		return Reply{}, err
	}
	if pmi {
		if v.PMI, err = pmiOf(m, call); err != nil {
			return Reply{}, err
		}
	}
	if export {
		var file bytes.Buffer
		_ = m.WriteText(&file) // a buffer takes all
		v.File = file.String()
	}
	vectors, contexts := m.Tables()
	return Reply{Result: v, Arrays: map[string]any{"vectors": vectors, "contextVectors": contexts}}, nil
}

const (
	readingShare = 0.05
	answers      = 10
)

// findQuestions gives one word for each neighbourhood and three for each analogy. It comes before
// training, so that a misspelt word wastes none.
func findQuestions(c *word2vec.Corpus, neighbours []string, analogies [][]string) (questions [][]int, err error) {
	for _, word := range neighbours {
		found, err := c.FindAll(word)
		if err != nil {
			return nil, words.In("neighbours", err)
		}
		questions = append(questions, found)
	}
	for _, analogy := range analogies {
		found, err := c.FindAll(analogy...)
		if len(analogy) != 3 {
			err = words.Say("An analogy needs three words: the first is to the second as the third is to what?")
		}
		if err != nil {
			return nil, words.In("analogies", err)
		}
		questions = append(questions, found)
	}
	return questions, nil
}

func (v *Vectors) answer(questions [][]int, call Call) error {
	for _, q := range questions {
		if err := call.Pulse.Beat(1); err != nil {
			return err
		}
		if len(q) == 1 {
			v.Neighbours = append(v.Neighbours, v.spelt(v.Model.Nearest(q[0], answers)))
		} else {
			v.Analogies = append(v.Analogies, v.spelt(v.Model.Analogy(q[0], q[1], q[2], answers)))
		}
	}
	return nil
}

func (v *Vectors) spelt(found []word2vec.Neighbour) []Neighbour {
	list := make([]Neighbour, len(found))
	for i, n := range found {
		list[i] = Neighbour{v.Words[n.Word], Number(n.Cosine)}
	}
	return list
}

func pmiOf(m *word2vec.Model, call Call) (*PMI, error) {
	link, err := m.Link(call.Pulse.Part(1, 1))
	if err != nil {
		return nil, err
	}
	learned := link.Learned(m)
	pmi := &PMI{Correlation: Number(link.Correlation(learned)), Pairs: make([]PMIPair, len(link))}
	for i, pair := range link {
		pmi.Pairs[i] = PMIPair{m.Words[pair.Word], m.Words[pair.Context], Number(pair.Count), Number(pair.Predicted), Number(learned[i])}
	}
	return pmi, nil
}

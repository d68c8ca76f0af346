package cli

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"downhill/core/api"
	"downhill/core/words"
)

type word2vecCommand struct {
	File   string `json:"-" arg:"" optional:"" help:"A text. Without it, what is piped in, or else the built-in corpus."`
	Output string `json:"-" short:"o" aliases:"out" placeholder:"FILE" help:"Save the vectors in word2vec's text format; - for standard output."`

	Neighbours []string   `json:"neighbours,omitempty" aliases:"neighbors" placeholder:"WORD" help:"List the words nearest to these."`
	Analogy    []string   `json:"-" sep:"none" placeholder:"A,B,C" help:"A is to B as C is to what? It can be repeated."`
	Analogies  [][]string `json:"analogies,omitempty" kong:"-"`
	PMI        bool       `json:"pmi,omitempty" help:"Compare what was learnt with what counting predicts."`
	Log        bool       `json:"-" help:"Print each epoch's loss."`
	JSON       bool       `json:"-" help:"Print the JavaScript API's result, vectors included."`

	Dimensions   number `json:"dimensions,omitempty" group:"Training" placeholder:"N" help:"Numbers in a vector."`
	Window       number `json:"window,omitempty" group:"Training" placeholder:"N" help:"Context words on each side."`
	Negatives    number `json:"negatives,omitempty" group:"Training" placeholder:"N" help:"Noise words for each pair."`
	Softmax      bool   `json:"softmax,omitempty" group:"Training" help:"Use the full softmax in their place."`
	MinCount     number `json:"minCount,omitempty" group:"Training" placeholder:"N" help:"Drop words that are rarer."`
	Subsample    number `json:"subsample,omitempty" group:"Training" placeholder:"X" help:"Thin out words above this frequency."`
	Epochs       number `json:"epochs,omitempty" group:"Training" placeholder:"N" help:"Passes over the text."`
	LearningRate number `json:"learningRate,omitempty" aliases:"lr" group:"Training" placeholder:"X" help:"At the start."`
	Schedule     string `json:"schedule,omitempty" group:"Training" placeholder:"NAME" help:"How it changes."`
	Seed         number `json:"seed,omitempty" group:"Training" placeholder:"N" help:"Fixes every random choice."`
}

func (*word2vecCommand) Help() string {
	return `Examples:

	downhill word2vec --neighbours dog --analogy man,king,woman
	downhill word2vec novel.txt --dimensions 32 --min-count 5 -o vectors.txt`
}

func (c *word2vecCommand) Run(t *terminal) error {
	return t.attend(func() error {
		reply, err := c.train(t)
		if err != nil {
			return err
		}
		v := reply.Result.(api.Vectors)
		if c.Output != "" {
			var file bytes.Buffer
			_ = v.Model.WriteText(&file) // a buffer takes everything
			if err := t.save(c.Output, file.Bytes()); err != nil || c.Output == standardOutput {
				return err
			}
		}
		if c.JSON {
			return t.printReply(reply)
		}
		return t.print(c.describe(v))
	})
}

func (c *word2vecCommand) train(t *terminal) (api.Reply, error) {
	if c.JSON && c.Output == standardOutput {
		return api.Reply{}, words.Say("Standard output can take the vectors or the JSON, but not both.")
	}
	if err := refuseOverwriting(c.Output, c.File); err != nil {
		return api.Reply{}, err
	}
	for _, analogy := range c.Analogy {
		c.Analogies = append(c.Analogies, strings.Fields(strings.ReplaceAll(analogy, ",", " ")))
	}
	nothingPiped := words.Say("")
	text, err := read(c.File, nothingPiped)
	if errors.Is(err, nothingPiped) {
		text.Content = nil
	} else if err != nil {
		return api.Reply{}, err
	}
	reply, err := call(api.Word2vec, c, text.Content, t.progress(words.Say("Training")))
	return reply, renamed(renamed(err, "text", text.Name), "analogies", "analogy")
}

func (c *word2vecCommand) describe(v api.Vectors) string {
	var r report
	if c.Log {
		rows := [][]any{{words.Say("epoch"), words.Say("loss")}}
		for i, loss := range v.Losses {
			rows = append(rows, []any{i + 1, loss})
		}
		r.table(rows)
	}
	r.paragraph(v.Message)
	list := func(question any, answers []api.Neighbour) {
		rows := [][]any{{question, words.Say("cosine")}}
		for _, answer := range answers {
			rows = append(rows, []any{answer.Word, fmt.Sprintf("%.3f", answer.Cosine)})
		}
		r.table(rows)
	}
	for i, answers := range v.Neighbours {
		list(words.Say("near %v", c.Neighbours[i]), answers)
	}
	for i, answers := range v.Analogies {
		list(fmt.Sprintf("%[2]v - %[1]v + %[3]v", c.Analogies[i][0], c.Analogies[i][1], c.Analogies[i][2]), answers)
	}
	if v.PMI != nil {
		r.paragraph(words.Say("Over %v pairs, the correlation between what was learnt and what counting predicts is %v.", len(v.PMI.Pairs), float64(v.PMI.Correlation)))
	}
	return r.String()
}

package lab

import (
	"fmt"
	"slices"

	"downhill/core/control"
	"downhill/core/exercise"
	"downhill/core/formula"
	"downhill/core/kernel"
	"downhill/core/palette"
	"downhill/core/word2vec"
	"downhill/core/wordplot"
	"downhill/core/words"
)

// wordDrawings is everything of word2vec's that is dear to make and often asked for.
type wordDrawings struct {
	language            *words.Catalogue
	figures             memos[*wordplot.Drawing]
	mistakes            memos[*control.Mistake]
	neighbours, answers memo[[]word2vec.Neighbour]
	view                memo[*word2vec.Projection]
	watched             *wordRun // if the view is of a run that is still training, and so must not flip as it turns
	chart               memo[*wordplot.Map]
	outcome             memo[exercise.Outcome]
	wordLandscape
}

// memos has a memo for each name.
type memos[V any] map[string]*memo[V]

func (m *memos[V]) of(name string, key any, makeValue func() V) V {
	if *m == nil {
		*m = memos[V]{}
	}
	if (*m)[name] == nil {
		(*m)[name] = &memo[V]{}
	}
	return (*m)[name].get(key, makeValue)
}

func (w *wordLab) sheet(id string) wordplot.Sheet {
	width, height := w.l.sizeOf(id)
	return wordplot.Sheet{Width: width, Height: height, Theme: w.l.viewer.Theme}
}

// drawing describes a figure, drawn anew whenever what it is of changes. That is nil while there is
// nothing to draw. A click selects the word under it.
func (w *wordLab) drawing(id string, label words.Phrase, of func() any, draw func(wordplot.Sheet) *wordplot.Drawing) (*control.Control, *wordplot.Drawing) {
	l, sheet := w.l, w.sheet(id)
	var subject any
	if w.run != nil {
		subject = of()
	}
	busy := len(l.jobs.unfinished()) > 0 || w.run == nil && w.err == nil && !w.stopped
	d := w.drawn.figures.of(id, keyOf(sheet, subject, subject == nil && busy), func() *wordplot.Drawing {
		switch {
		case subject != nil:
			return draw(sheet)
		case busy:
			return sheet.Blank(words.Say("Training…"))
		}
		return sheet.Blank(words.Say("Nothing to show"))
	})
	l.offerStops(id, len(d.Spots), func(i int) (float64, float64) { return d.Spots[i].X, d.Spots[i].Y })
	return &control.Control{ID: id, Kind: control.Figure, Label: label, Figure: d.Figure(nil, append(slices.Clip(d.Layers), l.hover(id, d.Readout))...),
		Act: l.track(d.Plot, func(in control.Input) error {
			if spot := d.SpotAt(in.X, in.Y); spot != nil && spot.Word >= 0 {
				return w.selectWord(spot.Word)
			}
			return nil
		})}, d
}

// ending changes whenever the furthest vectors do.
func (w *wordLab) ending() any {
	if w.run.recording {
		return w.now()
	}
	return w.run.Furthest()
}

func (w *wordLab) vectorsControl() *control.Control {
	c, _ := w.drawing("vectors", words.Say("Word vectors"),
		func() any { return keyOf(w.now(), w.spec()) },
		func(sheet wordplot.Sheet) *wordplot.Drawing {
			chart := w.wordMap(sheet)
			if chart.Selected, chart.Analogy = w.word(), nil; len(w.answers()) > 0 {
				chart.Analogy = append(w.analogy(), w.answers()[0].Word)
			}
			return chart.Draw(w.run.Model, w.run.Past(w.run.Done()))
		})
	c.Text = words.Say("Each word's direction, seen in the plane where these words end up differing most.").Then(w.l.invitation(words.Say("Click one to select it.")))
	if w.run != nil && len(w.neighbours()) > 0 {
		c.Spoken = words.Say("The nearest word to “%v” is “%v”.", w.run.Words[w.word()], w.run.Words[w.neighbours()[0].Word])
	}
	return c
}

// wordMap adds the selected word to those that decide the plane, so that selecting moves nothing.
func (w *wordLab) wordMap(sheet wordplot.Sheet) *wordplot.Map {
	list := w.mapped()
	older := w.drawn.view.value
	if w.drawn.watched != w.run || !w.run.recording && w.run.Work() <= longRun { // a short run is played from its start
		older = nil
	}
	if w.drawn.watched = nil; w.run.recording {
		w.drawn.watched = w.run
	}
	view := w.drawn.view.get(keyOf(w.ending(), fmt.Sprint(list)), func() *word2vec.Projection { return new(w.run.Furthest().Principal(list, older)) })
	if w.spec().Words == nil {
		list = unique(slices.Concat(list, []int{w.word()}, w.analogy()))
	}
	return w.drawn.chart.get(keyOf(view, sheet, fmt.Sprint(list)), func() *wordplot.Map {
		colours := slices.Repeat([]palette.Colour{sheet.Theme.Ink.Mix(sheet.Theme.Accent, 0.6)}, len(list))
		for number, group := range word2vec.Groups() {
			for i, word := range list {
				if w.spec().Text == nil && slices.Contains(group.Words, w.run.Words[word]) {
					colours[i] = wordplot.GroupColour(number, sheet.Theme)
				}
			}
		}
		return &wordplot.Map{Sheet: sheet, View: *view, Words: list, Colours: colours, Ending: w.run.Furthest()}
	})
}

// update is nil, and not a nil pointer, if there is none.
func (w *wordLab) update() any {
	if u := w.now().update; u != nil {
		return u
	}
	return nil
}

// updateInWords is for those who cannot see the figures.
func (w *wordLab) updateInWords() words.Phrase {
	if w.run == nil || w.now().update == nil {
		return words.Phrase{}
	}
	u := w.now().update
	return words.Say("“%v” pulls in “%v”, at a loss of %v.", w.run.Words[u.Word], w.run.Words[u.Rows[0].Word], exactly(u.Loss, 4))
}

func (w *wordLab) textControl() *control.Control {
	c, _ := w.drawing("text", words.Say("The window on the text"), w.update,
		func(sheet wordplot.Sheet) *wordplot.Drawing { return sheet.Window(w.run.Model, w.now().update) })
	c.Spoken = w.updateInWords()
	return c
}

func (w *wordLab) updateControl() *control.Control {
	asVectors, draw := w.l.shows("as-vectors"), wordplot.Sheet.Target
	caption := words.Say("Nearer is likelier. The true context is pulled in and the others pushed away, each by its error.")
	if asVectors {
		draw, caption = wordplot.Sheet.Update, words.Say("The word's vector pulls the true context its way, and pushes the others back. Lengths, and angles to the word, are true.")
	}
	c, _ := w.drawing("update", words.Say("One update"),
		func() any {
			if w.update() == nil {
				return nil
			}
			return keyOf(w.update(), asVectors)
		},
		func(sheet wordplot.Sheet) *wordplot.Drawing { return draw(sheet, w.run.Model, w.now().update) })
	c.Text, c.Spoken, c.Children = caption, w.updateInWords(), []*control.Control{w.l.toggle("as-vectors", words.Say("As vectors"))}
	return c
}

func (w *wordLab) lossControl() *control.Control {
	c, d := w.drawing("loss", words.Say("Loss curve"), func() any { return w.now() },
		func(sheet wordplot.Sheet) *wordplot.Drawing { return sheet.Loss(w.run.Recording, w.run.Done()) })
	c.Act = w.l.track(d.Plot, func(in control.Input) error {
		if epochs, _ := d.Values(in.X, in.Y); w.run != nil && !w.run.recording {
			w.l.pointer.carrying = 1
			w.seek(w.run.DoneAt(epochs))
		}
		return nil
	})
	if w.run != nil && len(w.run.Curve) > 0 {
		c.Spoken = words.Say("The loss goes from %v to %v.", w.run.Curve[0].Loss, w.run.Curve[len(w.run.Curve)-1].Loss)
	}
	return c
}

func (w *wordLab) parallelogramControl() *control.Control {
	c, _ := w.drawing("parallelogram", words.Say("The analogy"), func() any { return keyOf(w.now(), w.spec()) },
		func(sheet wordplot.Sheet) *wordplot.Drawing {
			if w.analogy() == nil {
				return sheet.Blank(words.Say("Give the analogy three words"))
			}
			return sheet.Parallelogram(w.run.Model, w.analogy(), w.answers())
		})
	c.Text = words.Say("The plane through the three words' directions. The same step from the third leads to the ring; the best answers are shadows on the plane.")
	return c
}

func (w *wordLab) pmiControl() *control.Control {
	c, _ := w.drawing("pmi", words.Say("Learned against counted"),
		func() any {
			if w.run.link == nil {
				return nil
			}
			return keyOf(w.now(), w.word())
		},
		func(sheet wordplot.Sheet) *wordplot.Drawing { return sheet.PMI(w.run.Model, w.run.link, w.word()) })
	c.Text = words.Say("A dot for each pair that an epoch has at least %v times.", word2vec.WellObserved)
	if w.spec().Softmax {
		c.Text = c.Text.Then(words.Say("Softmax is at its best on the dashed line, where it predicts each context as often as the text has it."))
	} else {
		c.Text = c.Text.Then(words.Say("With k negatives, the loss is lowest on the dashed line (Levy and Goldberg). PMI is taken against the noise that they are drawn from."))
	}
	c.Text = c.Text.Then(words.Say("The dots settle as the rate falls."))
	return c
}

// stepControls works the update through.
func (w *wordLab) stepControls() []*control.Control {
	u, m := w.now().update, w.run.Model
	if u == nil {
		return nil
	}
	const mostRivals = 15
	cells := [][]words.Phrase{{words.Say("Context"), words.Say("target y"), words.Say("score s"), words.Say("probability p"), words.Say("slope g"), words.Say("score after")}}
	number := func(x float64) words.Phrase { return verbatim(wordplot.Fixed(x, 4)) }
	rows := wordplot.MainRows(u, mostRivals)
	for i, row := range rows {
		cells = append(cells, []words.Phrase{verbatim(wordplot.RowName(m, row)), verbatim(1 - min(i, 1)), number(row.Score), number(row.Chance), number(row.Slope), number(kernel.Dot(u.After, row.After))})
	}
	about := words.Say("Epoch %v. The word is “%v”, the rate is %v, and this pair's loss is %v.", u.Epoch+1, wordplot.Short(m.Corpus, u.Word), u.Rate, exactly(u.Loss, 4))
	if len(rows) < len(u.Rows) {
		about = about.Then(words.Say("Of its %v rivals, those that are pushed hardest are listed.", len(u.Rows)-1))
	}
	return []*control.Control{note("step-about", about), control.Of(control.Row, "step-columns",
		&control.Control{ID: "step-table", Kind: control.Table, Label: words.Say("This update in numbers"), Cells: cells},
		control.Of(control.Group, "step-rule", mathLines("step-maths", updateRule(m.Settings.Softmax)...),
			note("step-key", words.Say("v is the word's vector, and u a context vector. All moves are worked out before any is made. A word that takes part twice adds both slopes."))))}
}

// updateRule typesets the update.
func updateRule(softmax bool) []formula.Math {
	op, row := formula.Operator, formula.Row
	at := func(name, index string) formula.Math {
		return formula.Math{Tag: "msub", Children: []formula.Math{formula.Symbol(name), formula.Symbol(index)}}
	}
	of := func(name string, argument formula.Math) formula.Math {
		return row(formula.Math{Tag: "mi", Text: name}, formula.Math{Tag: "mo", Text: "(", Rigid: true}, argument, formula.Math{Tag: "mo", Text: ")", Rigid: true})
	}
	sum := func(index string) formula.Math {
		return formula.Math{Tag: "msub", Children: []formula.Math{{Tag: "mi", Text: "Σ"}, formula.Symbol(index)}}
	}
	v, u, s, g, rate := formula.Symbol("v"), at("u", "c"), at("s", "c"), at("g", "c"), formula.Symbol("lr")
	chance := of("σ", s)
	if softmax {
		chance = formula.Math{Tag: "mfrac", Children: []formula.Math{of("exp", s), row(sum("j"), of("exp", at("s", "j")))}}
	}
	return []formula.Math{
		row(s, op("="), v, op("⋅"), u),
		row(at("p", "c"), op("="), chance),
		row(g, op("="), at("p", "c"), op("−"), at("y", "c")),
		row(u, op("←"), u, op("−"), rate, op("⋅"), g, v),
		row(v, op("←"), v, op("−"), rate, op("⋅"), sum("c"), g, u),
	}
}

package word2vec_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/word2vec"
)

func prepared(t *testing.T, text string, s word2vec.Settings) *word2vec.Trainer {
	trainer, err := word2vec.Prepare(text, s, nil)
	require.NoError(t, err)
	return trainer
}

func stepTo(trainer *word2vec.Trainer, done int) {
	for trainer.Done() < done && !trainer.IsOver() {
		trainer.Step(done - trainer.Done())
	}
}

func numbersOf(m *word2vec.Model) []float64 {
	vectors, contexts := m.Tables()
	return slices.Concat(vectors, contexts)
}

// lossOf is the textbook's loss of an update, from all the numbers of a model, with none of Downhill's code.
func lossOf(u *word2vec.Update, s word2vec.Settings, numbers []float64) (loss float64) {
	score := func(context int) (dot float64) {
		for i := range s.Dimensions {
			dot += numbers[u.Word*s.Dimensions+i] * numbers[len(numbers)/2+context*s.Dimensions+i]
		}
		return dot
	}
	if s.Softmax {
		for context := range len(numbers) / 2 / s.Dimensions {
			loss += math.Exp(score(context))
		}
		return math.Log(loss) - score(u.Rows[0].Word)
	}
	loss = math.Log(1 + math.Exp(-score(u.Rows[0].Word)))
	for _, row := range u.Rows {
		loss += float64(row.Draws) * math.Log(1+math.Exp(score(row.Word)))
	}
	return loss
}

// With four words, most updates draw a negative twice, or draw the true context.
func TestEveryUpdateFollowsFiniteDifferences(t *testing.T) {
	twice := 0
	for seed := range 24 {
		s := word2vec.Settings{Dimensions: 1 + seed%7, Negatives: 1 + seed%9, Softmax: seed%3 == 0, Seed: seed, LearningRate: 0.2}
		trainer := prepared(t, "a b c a d. b a c c", s)
		stepTo(trainer, 20*seed)
		u, before := trainer.Next(), numbersOf(trainer.Model)
		trainer.Step(1)
		assert.InDelta(t, lossOf(u, s, before), u.Loss, 1e-12)
		for i, after := range numbersOf(trainer.Model) {
			const h = 1e-5
			up, down := slices.Clone(before), slices.Clone(before)
			up[i], down[i] = up[i]+h, down[i]-h
			require.InDelta(t, (lossOf(u, s, up)-lossOf(u, s, down))/(2*h), (before[i]-after)/u.Rate, 1e-8, "seed %v, number %v", seed, i)
		}
		assert.Equal(t, trainer.Vector(u.Word), u.After)
		for _, row := range u.Rows {
			assert.Equal(t, trainer.Context(row.Word), row.After)
			assert.InDelta(t, row.Before[0]-u.Rate*row.Slope*u.Before[0], row.After[0], 1e-12)
			twice += min(row.Draws/2, 1)
		}
	}
	assert.Greater(t, twice, 5)
}

func TestTheWindowPairsWordsWithinASentence(t *testing.T) {
	trainer := prepared(t, "a b c d. e f", word2vec.Settings{Window: 2, Epochs: 1})
	var pairs []string
	for u := trainer.Next(); u != nil; u = trainer.Next() {
		pairs = append(pairs, trainer.Words[u.Word]+trainer.Words[u.Rows[0].Word])
		trainer.Step(1)
	}
	assert.Equal(t, "ab ac ba bc bd ca cb cd db dc ef fe", strings.Join(pairs, " "))
}

func TestNegativesFollowTheCountsToThreeQuarters(t *testing.T) {
	trainer := prepared(t, strings.Repeat("a ", 81)+strings.Repeat("b ", 16)+"c", word2vec.Settings{Negatives: 50, Dimensions: 1, LearningRate: 1e-3})
	shares := make([]float64, 3)
	for range 400 {
		for _, row := range trainer.Next().Rows {
			shares[row.Word] += float64(row.Draws) / (400 * 50)
		}
		trainer.Step(1)
	}
	assert.InDeltaSlice(t, []float64{27.0 / 36, 8.0 / 36, 1.0 / 36}, shares, 0.008)
}

func TestSubsamplingKeepsAWordAsOftenAsWord2vecDoes(t *testing.T) {
	var text strings.Builder
	for i := range 1000 {
		fmt.Fprint(&text, "the w", i, "\n")
	}
	trainer := prepared(t, text.String(), word2vec.Settings{Subsample: 0.02, Epochs: 20})
	stepTo(trainer, math.MaxInt)
	assert.InDelta(t, 0.2+0.04, float64(trainer.Done())/(2*1000*20), 0.01)
}

func TestSchedulesCountEpochs(t *testing.T) {
	for schedule, want := range map[string]float64{"": 0.15, "linear": 0.15, "constant": 0.2, "step": 0.1, "cosine": 0.1 * (1 + math.Sqrt(0.5)), "lr/t": 0.2 / 11} {
		trainer := prepared(t, "a b", word2vec.Settings{Schedule: schedule, LearningRate: 0.2, Epochs: 40})
		stepTo(trainer, 2*10)
		assert.InDelta(t, want, trainer.Next().Rate, 1e-15, schedule)
	}
}

func TestARunIsTheSameHoweverItIsCutUp(t *testing.T) {
	s := word2vec.Settings{Epochs: 3, Subsample: 0.01, Dimensions: 5, Seed: 7}
	whole, cut := prepared(t, word2vec.BuiltIn, s), prepared(t, word2vec.BuiltIn, s)
	_, err := whole.Train(nil)
	require.NoError(t, err)
	stepTo(cut, 1234)
	saved := cut.Save()
	stepTo(cut, 5000)
	for cut.Restore(saved); cut.Next() != nil; {
		cut.Step(97)
	}
	assert.Equal(t, numbersOf(whole.Model), numbersOf(cut.Model))
	s.Seed++
	assert.NotEqual(t, numbersOf(saved.Model()), numbersOf(prepared(t, word2vec.BuiltIn, s).Model))
}

func TestTheTextFormatReadsBackExactly(t *testing.T) {
	m := prepared(t, "b a a", word2vec.Settings{Dimensions: 3}).Model
	var file strings.Builder
	require.NoError(t, m.WriteText(&file))
	lines := strings.Split(file.String(), "\n")
	require.Equal(t, []string{"2 3", ""}, []string{lines[0], lines[3]})
	for word, line := range lines[1:3] {
		fields := strings.Split(line, " ")
		require.Equal(t, []any{"ab"[word : word+1], 4}, []any{fields[0], len(fields)})
		for i, field := range fields[1:] {
			number, _ := strconv.ParseFloat(field, 64)
			assert.Equal(t, m.Vector(word)[i], number)
		}
	}
}

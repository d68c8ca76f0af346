package fit

import (
	"cmp"
	"slices"

	"downhill/core/formula"
	"downhill/core/words"
)

// ReadLoss takes a loss's name, or a formula in yhat and y.
func ReadLoss(text string) (*formula.Formula, error) {
	if preset, ok := Find(Losses, text); ok {
		text = preset.Text
	}
	loss, err := formula.Parse(text, formula.Vocabulary{Known: []string{"yhat", "y"}})
	switch {
	case err != nil && isWord(text):
		return nil, words.Say("This is neither a loss's name nor a formula such as (yhat - y)^2.").Then(words.Suggest(text, namesOf(Losses)))
	case err == nil && !slices.Contains(loss.Free, "yhat"):
		return nil, words.Say("A loss must depend on the prediction, yhat, as in (yhat - y)^2.")
	}
	return loss, err
}

func (f *Fit) lossText() string {
	if f.Model.Preset == "logistic" {
		return cmp.Or(f.Spec.Loss, "log")
	}
	return cmp.Or(f.Spec.Loss, "half-mse")
}

func (f *Fit) readLoss() (err error) {
	if f.Loss, err = ReadLoss(f.lossText()); err != nil {
		return words.In("loss", err)
	}
	if !f.hasLogLoss() {
		return nil
	}
	if f.Model.Preset != "" && f.Model.Preset != "logistic" {
		return words.In("loss", words.Say("Log loss needs predictions between 0 and 1. Use the logistic model with it."))
	}
	for _, y := range f.Data.Target.Values {
		if y < 0 || y > 1 {
			return words.Say("Log loss needs a target of 0 and 1, but %v holds %v. Choose another target, or recode it.", f.Data.Target.Name, y)
		}
	}
	return nil
}

func (f *Fit) hasLogLoss() bool { return nameIn(Losses, f.lossText()) == "log" }

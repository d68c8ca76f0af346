package fit

import (
	"math"
	"slices"
	"strings"

	"downhill/core/table"
	"downhill/core/words"
)

// Spec says what to learn from a table, and how to feed it. Its zero value is linear regression of
// the last numeric column on the others, in whole batches, on the data as given.
type Spec struct {
	Target   table.Ref   `json:"target,omitzero"`
	Features []table.Ref `json:"features,omitempty"`

	Model  string  `json:"model,omitempty"`  // the name of one of Models, or a formula over the columns
	Degree int     `json:"degree,omitempty"` // the highest power of each feature
	Loss   string  `json:"loss,omitempty"`   // the name of one of Losses, or a formula in yhat and y
	L1     float64 `json:"l1,omitempty"`     // times the sum of the weights' sizes
	L2     float64 `json:"l2,omitempty"`     // times half the sum of their squares
	Scale  bool    `json:"scale,omitempty"`  // descend in coordinates that give every feature the same spread

	BatchSize int    `json:"batchSize,omitempty"` // 0 for all the rows
	Sampling  string `json:"sampling,omitempty"`  // the name of one of Samplings
	Seed      int    `json:"seed,omitempty"`
	Epochs    int    `json:"epochs,omitempty"` // 0 to go on until the run converges

	StartKind string             `json:"startKind,omitempty"` // the name of one of Starts
	Start     map[string]float64 `json:"start,omitempty"`     // in the user's units, in place of what StartKind gives

	Validation float64 `json:"validation,omitempty"` // the share of the rows held out
	Test       float64 `json:"test,omitempty"`
	// Patience stops training after this many epochs without a new lowest validation loss.
	Patience int `json:"patience,omitempty"`
}

// MaxDegree is the highest power in a polynomial. Beyond it, coefficients lose most of their digits.
const MaxDegree = 12

func (s Spec) check() error {
	for _, n := range []struct {
		field       string
		value, most float64
	}{
		{"degree", float64(s.Degree), MaxDegree}, {"l1", s.L1, math.MaxFloat64}, {"l2", s.L2, math.MaxFloat64},
		{"batchSize", float64(s.BatchSize), math.MaxFloat64}, {"epochs", float64(s.Epochs), math.MaxFloat64},
		{"validation", s.Validation, 1}, {"test", s.Test, 1}, {"patience", float64(s.Patience), math.MaxFloat64},
	} {
		if !(n.value >= 0) {
			return words.In(n.field, words.Say("It cannot be negative."))
		} else if n.value > n.most {
			return words.In(n.field, words.Say("It can be at most %v.", n.most))
		}
	}
	if _, ok := Find(Samplings, s.Sampling); !ok && s.Sampling != "" {
		return words.In("sampling", words.Say("There is no sampling %v.", s.Sampling).Then(words.Suggest(s.Sampling, namesOf(Samplings))))
	}
	if _, ok := Find(Starts, s.StartKind); !ok && s.StartKind != "" {
		return words.In("start", words.Say("There is no kind of start %v.", s.StartKind).Then(words.Suggest(s.StartKind, namesOf(Starts))))
	}
	if s.Patience > 0 && s.Validation == 0 {
		return words.In("patience", words.Say("Early stopping watches the validation rows. Hold some out, as with a validation share of 0.2."))
	}
	return nil
}

// Preset is a named choice. A model's Text is its formula for one feature, x.
type Preset struct {
	Name  string
	Title words.Phrase
	Text  string
}

// Models grow to any number of features.
var Models = []Preset{
	{"linear", words.Say("Linear"), "theta0 + theta1*x"},
	{"polynomial", words.Say("Polynomial"), "theta0 + theta1*x + theta2*x^2"},
	{"logistic", words.Say("Logistic"), "sigmoid(theta0 + theta1*x)"},
	{"network", words.Say("Tiny tanh network"), "h1 = tanh(b1 + w1*x)\nh2 = tanh(b2 + w2*x)\nh3 = tanh(b3 + w3*x)\nc + v1*h1 + v2*h2 + v3*h3"},
}

// Losses are averaged over the batch.
var Losses = []Preset{
	{"half-mse", words.Say("Half squared error"), "(yhat - y)^2/2"},
	{"squared", words.Say("Squared error"), "(yhat - y)^2"},
	{"absolute", words.Say("Absolute error"), "abs(yhat - y)"},
	{"huber", words.Say("Huber"), "r = abs(yhat - y)\nif(r < 1, (yhat - y)^2/2, r - 1/2)"},
	{"log", words.Say("Log loss"), "-y*ln(yhat) - (1 - y)*ln(1 - yhat)"},
}

// Samplings say how mini-batches are drawn. The first is the default.
var Samplings = []Preset{
	{Name: "shuffle", Title: words.Say("Shuffled each epoch")},
	{Name: "replacement", Title: words.Say("Drawn with replacement")},
	{Name: "ordered", Title: words.Say("In order")},
}

// Starts say where descent begins. The default is zero for a model that is linear in its
// parameters or logistic, normal for the network, and search for any other.
var Starts = []Preset{
	{Name: "zero", Title: words.Say("Zero")},
	{Name: "uniform", Title: words.Say("Uniform")},
	{Name: "normal", Title: words.Say("Truncated normal")},
	{Name: "search", Title: words.Say("Best of many guesses")},
}

// Find returns the preset with the given name, in any letter case.
func Find(presets []Preset, name string) (Preset, bool) {
	i := slices.IndexFunc(presets, func(p Preset) bool { return strings.EqualFold(p.Name, strings.TrimSpace(name)) })
	if i < 0 {
		return Preset{}, false
	}
	return presets[i], true
}

func nameIn(presets []Preset, name string) string {
	preset, _ := Find(presets, name)
	return preset.Name
}

func namesOf(presets []Preset) []string {
	names := make([]string, len(presets))
	for i, p := range presets {
		names[i] = p.Name
	}
	return names
}

package lab

import (
	"slices"
	"strings"

	"downhill/core/descent"
	"downhill/core/scene"
	"downhill/core/table"
	"downhill/core/words"
)

// Outcome is a ball's run, in the user's units.
type Outcome struct {
	descent.Result
	Names        []string
	Start        []float64
	LearningRate float64
}

func (l *Lab) outcome(b *ball) Outcome {
	sub := l.subject
	o := Outcome{b.Result, sub.problem.Names, sub.toUser(b.at(0)), l.racers[b.racer].method.LearningRate}
	o.Params, o.Path.Values, o.Path.Width = sub.toUser(b.Params), nil, len(o.Names)
	for step := range b.steps() + 1 {
		o.Path.Values = append(o.Path.Values, sub.toUser(b.at(step))...)
	}
	return o
}

// Drop adds a start for the host, whatever is locked. The function that it returns gives the
// selected optimizer's run from there, or nil while Work has yet to finish that.
func (l *Lab) Drop(start map[string]float64) (func() (*Outcome, error), error) {
	if l.part != nil {
		return nil, words.Say("A scene of word2vec has no balls to drop.")
	}
	point, err := l.subject.point(start)
	if err == nil {
		err = l.drop(point)
	}
	if err != nil {
		return nil, err
	}
	key := l.selected().key
	return func() (*Outcome, error) {
		i := slices.IndexFunc(l.balls, func(b *ball) bool { return b.key == key })
		switch {
		case i < 0:
			return nil, words.Say("The scene changed before the run had ended.")
		case l.balls[i].pending:
			return nil, nil
		}
		return new(l.outcome(l.balls[i])), nil
	}, nil
}

// Arrivals remembers which runs have been seen to end.
type Arrivals map[int64]bool

// Since returns the runs that have ended since it was last called.
func (seen *Arrivals) Since(l *Lab) (ended []Outcome) {
	now := Arrivals{}
	for _, b := range l.balls {
		if now[b.serial] = !b.pending && l.hasArrived(b); now[b.serial] && !(*seen)[b.serial] {
			ended = append(ended, l.outcome(b))
		}
	}
	*seen = now
	return ended
}

// DataOf reads a table, and chooses a fit that suits it.
func DataOf(name string, content []byte, target string) (*scene.Data, error) {
	read, err := table.Read(content, table.Options{})
	if err != nil {
		return nil, err
	}
	var ref table.Ref
	if target != "" {
		ref = table.Name(target)
	}
	return &scene.Data{Table: &scene.Table{Table: read}, Name: name, Spec: usualSpec(read, ref)}, nil
}

// Train drops a ball where a fit usually starts, as opening a table in the lab does, unless there is one.
func (l *Lab) Train() error {
	if l.subject.fit == nil || len(l.balls) > 0 {
		return nil
	}
	return l.drop(l.subject.example)
}

// TakesFiles reports whether the scene lets a dropped file replace its problem.
func (l *Lab) TakesFiles() bool {
	return l.sharing.open || l.isFree("side", "subject", "source") || l.isFree("side", "subject", "file") && (l.subject.fit != nil || l.part != nil)
}

// Names are the ids of the controls that docs/embedding.md offers to authors.
var Names = strings.Fields(`lab stage landscape views above arrows lens basins rain batch-surface batch-slopes legend playback play cursor
	side subject source surface about dial cost reading ranges file paste training method optimizer rates rate exact-rate momentum race details rule schedule steps
	results balls drop start verdicts minima figures data map loss log profile panels report batches step sweep graph share exercise
	sliders degree losses points handles exact scale batch-size epochs one-by-one racers
	vectors slow as-vectors word-landscape text update parallelogram pmi parallelogram-panel pmi-panel map-panel nearest word neighbours analogy answers
	dimensions window negatives softmax min-count subsample seed`)

// CheckNames refuses a misspelt id in an element's attributes, which would do nothing and say nothing.
func CheckNames(attributes map[string]string) error {
	for _, attribute := range []string{"show", "only", "hide", "lock"} {
		for _, id := range scene.Words(attributes[attribute]) {
			if !slices.Contains(Names, id) {
				return words.In(attribute, words.Say("There is no control %v.", id).Then(words.Suggest(id, Names)))
			}
		}
	}
	return nil
}

// HasLandscape reports whether the scene shows one to a viewer who can draw it.
func (l *Lab) HasLandscape() bool {
	if l.part != nil {
		return l.part.hasLandscape()
	}
	return l.isShown("stage", "landscape")
}

package lab

import (
	"fmt"
	"math"
	"slices"

	"downhill/core/control"
	"downhill/core/formula"
	"downhill/core/optimizer"
	"downhill/core/palette"
	"downhill/core/scene"
	"downhill/core/words"
)

func (l *Lab) resultControls() *control.Control {
	var verdicts []*control.Control
	for _, b := range l.race() {
		verdicts = append(verdicts, l.verdictControls(b)...)
	}
	return control.Of(control.Group, "results", l.ballControls(), l.startControls(), l.startSliders(), l.lossReading(),
		control.Of(control.Group, "verdicts", verdicts...), l.trainingProgress(), l.minimaControls(), l.basinControls())
}

// Verdict says how the selected ball's run ended, once it has.
func (l *Lab) Verdict() words.Phrase {
	if b := l.selected(); b != nil && l.hasArrived(b) {
		return l.verdictOf(b)
	}
	return words.Phrase{}
}

func (l *Lab) verdictControls(b *ball) []*control.Control {
	c := &control.Control{ID: fmt.Sprint("verdict-", b.racer), Kind: control.Status, Colour: l.trailColour(b), Text: words.Say("Rolling…")}
	if len(l.racers) > 1 {
		c.Label = tagged(l.racerTag(b.racer), l.racers[b.racer].title())
	}
	if b.pending {
		c.Text = words.Say("Training…")
		return []*control.Control{c}
	}
	if !l.hasArrived(b) {
		if !l.IsPlaying() {
			c.Text = l.whereabouts(b)
		}
		return []*control.Control{c}
	}
	if b == l.selected() && !l.IsPlaying() {
		c.Spoken = l.whereabouts(b)
	}
	if c.Text, c.Value = l.verdictOf(b), string(b.Status); b.BetterRate == 0 {
		return []*control.Control{c}
	}
	return []*control.Control{c, button(fmt.Sprint("better-rate-", b.racer), words.Say("Use rate %v", b.BetterRate), func() error {
		l.racer = b.racer
		return l.rerun(func(m *optimizer.Method) { m.LearningRate = b.BetterRate })
	})}
}

// slopeAt is the length of the gradient.
func (l *Lab) slopeAt(point []float64) float64 {
	length := 0.0
	for _, slope := range l.subject.quick.Slopes(point)[0] {
		length = math.Hypot(length, slope)
	}
	return length
}

// ballControls drop, choose and remove balls without a pointer.
func (l *Lab) ballControls() *control.Control {
	count := len(l.scene.Starts)
	drop := button("drop", words.Say("Drop a ball"), func() error {
		if count == 0 {
			return l.drop(l.subject.example)
		}
		// Multiples of these two never repeat, and spread evenly.
		u, v := math.Mod(0.3+0.7549*float64(count), 1), math.Mod(0.1+0.5698*float64(count), 1)
		return l.drop(l.subject.plane.Point(0.05+0.9*u, 0.05+0.9*v))
	})
	if count == 0 {
		return control.Of(control.Row, "balls", drop)
	}
	return control.Of(control.Row, "balls", drop,
		button("remove", words.Say("Remove it"), func() error {
			l.clock.Dropped = slices.Delete(slices.Clone(l.clock.Dropped), l.start, l.start+1)
			return l.edit(func(s *scene.Scene) { s.Starts = slices.Delete(s.Starts, l.start, l.start+1) })
		}),
		button("clear", words.Say("Clear all"), func() error { return l.edit(func(s *scene.Scene) { s.Starts = nil }) }))
}

func (l *Lab) startControls() *control.Control {
	b := l.selected()
	if b == nil {
		return nil
	}
	var fields []*control.Control
	if count := len(l.scene.Starts); count > 1 {
		options := make([]control.Option, count)
		for i := range options {
			options[i] = control.Option{Value: fmt.Sprint(i), Label: verbatim(i + 1)}
		}
		fields = append(fields, selectField("ball", words.Say("Ball"), fmt.Sprint(l.start), options, func(value string) error {
			l.start = max(slices.IndexFunc(options, func(o control.Option) bool { return o.Value == value }), 0)
			return nil
		}))
	}
	start := l.subject.toUser(b.at(0))
	for i, name := range l.subject.problem.Names {
		fields = append(fields, numberField(fmt.Sprint("start-", i), words.Say("Start %v", formula.Label(name)), start[i], func(value float64) error {
			point := slices.Clone(start)
			point[i] = value
			return l.moveStart(l.start, l.subject.fromUser(point))
		}))
	}
	return control.Of(control.Row, "start", fields...)
}

// Headline sums the lab up in a line.
func (l *Lab) Headline() words.Phrase {
	if l.part != nil {
		return l.part.title()
	}
	title := verbatim(l.subject.text)
	if l.subject.surface != nil {
		title = l.subject.surface.Title
	} else if l.subject.fit != nil {
		title = verbatim(l.subject.fit.Data.Target.Name)
	}
	headline := words.Say("%v; %v", title, l.racers[l.racer].title())
	var names []string
	for _, pit := range l.found() {
		names = append(names, pitName(pit))
	}
	if len(names) == 0 {
		return headline
	}
	return words.Say("%v; minima found: %v", headline, words.List(names))
}

// found lists the numbers of the minima that balls have arrived at.
func (l *Lab) found() []int {
	var found []int
	for _, b := range l.balls {
		if b.pit >= 0 && l.hasArrived(b) {
			found = append(found, b.pit)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// minimaControls lists the minima found, and with the basin map all that it shows.
func (l *Lab) minimaControls() *control.Control {
	const most = 10
	sub, shares, listed := l.subject, l.basinShares(), l.found()
	for pit := range shares {
		listed = append(listed, pit)
	}
	slices.Sort(listed)
	listed = slices.Compact(listed)
	var notes []*control.Control
	for _, pit := range listed[:min(len(listed), most)] {
		text := words.Say("cost %v at %v", sub.pitCost(pit), sub.problem.Place(sub.pits[pit].At))
		if sub.pits[pit].Level {
			text = words.Say("cost %v on a level floor through %v", sub.pitCost(pit), sub.problem.Place(sub.pits[pit].At))
		}
		if share, ok := shares[pit]; ok {
			text = words.Say("%v%% of starts; %v", words.Digits(100*share, 3), text)
		}
		notes = append(notes, &control.Control{ID: fmt.Sprint("minimum-", pit), Kind: control.Note, Colour: palette.Mark(pit), Label: verbatim(pitName(pit)), Text: text})
	}
	if len(listed) > most {
		notes = append(notes, note("more-minima", words.Say("And %v more.", len(listed)-most)))
	}
	return titled(control.Of(control.Group, "minima", notes...), words.Say("Minima found"))
}

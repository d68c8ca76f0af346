package lab

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"downhill/core/control"
	"downhill/core/optimizer"
	"downhill/core/word2vec"
	"downhill/core/wordplot"
	"downhill/core/words"
)

func (w *wordLab) controls() *control.Control {
	if w.follow(); w.drawn.language != words.Spoken() {
		w.drawn = wordDrawings{language: words.Spoken()}
	}
	l := w.l
	stage, figures := w.vectorsControl, []*control.Control{nil, l.ifShown("text", w.textControl), l.ifShown("update", w.updateControl), l.ifShown("loss", w.lossControl)}
	// A figure that is asked for alone sits with the others.
	if w.hasLandscape() && !l.viewer.Flat || l.isAskedFor("vectors") {
		stage, figures[0] = w.landscapeControl, l.ifShown("vectors", w.vectorsControl)
	}
	panels := []*control.Control{w.extra("step", words.Say("This update in numbers"), w.stepControls)}
	if figures[0] != nil && len(l.scene.Controls.Only) == 0 { // a fourth would not fit beside the stage
		panels, figures[1] = append([]*control.Control{figures[1]}, panels...), nil
	}
	for _, extra := range []struct {
		id       string
		label    words.Phrase
		describe func() *control.Control
	}{
		{"parallelogram", words.Say("The analogy as a parallelogram"), w.parallelogramControl},
		{"pmi", words.Say("What counting predicts (PMI)"), w.pmiControl},
		{"map", words.Say("One word's cost"), w.mapControl},
	} {
		if l.isAskedFor(extra.id) || l.standsIn(extra.id) {
			figures = append(figures, extra.describe())
		} else {
			panels = append(panels, l.panel(extra.id+"-panel", extra.label, func() []*control.Control { return []*control.Control{extra.describe()} }))
		}
	}
	return control.Of(control.Group, "lab",
		control.Of(control.Group, "stage", stage(), w.viewControls(), w.legend(), w.playbackControls()),
		control.Of(control.Group, "side", w.subjectControls(), w.resultControls(), w.methodControls(), l.shareControls()),
		control.Of(control.Group, "figures", figures...),
		control.Of(control.Group, "panels", panels...))
}

// extra is a panel that has something to show only once there is a run.
func (w *wordLab) extra(id string, label words.Phrase, content func() []*control.Control) *control.Control {
	return w.l.panel(id, label, func() []*control.Control {
		if w.run == nil {
			return nil
		}
		return content()
	})
}

// showsExtra reports whether a figure that lives in a panel can be seen.
func (w *wordLab) showsExtra(id string) bool {
	return w.l.isAskedFor(id) || w.l.standsIn(id) || w.l.shows(id+"-panel")
}

func (w *wordLab) viewControls() *control.Control {
	l := w.l
	views := []*control.Control{l.toggle("slow", words.Say("Slow motion"))}
	if !l.viewer.Flat {
		views = append(views, l.toggle("word-landscape", words.Say("One word's landscape")))
	}
	choose := func(id string, label words.Phrase, list []string) *control.Control {
		return switchField(id, label, len(list) > 0 && slices.Equal(list, w.spec().Words), func(on bool) error {
			return w.edit(func(spec *word2vec.Spec) {
				if spec.Words = nil; on {
					spec.Words = list
				}
			})
		})
	}
	if w.spec().Text == nil {
		for i, group := range word2vec.Groups() {
			c := choose(fmt.Sprint("group-", i), group.Title, group.Words)
			c.Colour, views = wordplot.GroupColour(i, l.viewer.Theme), append(views, c)
		}
	} else if w.run != nil {
		around := switchField("around", words.Say("Around this word"), w.spec().Words != nil, func(on bool) error {
			var list []string
			if on {
				list = append(list, w.run.Words[w.word()])
				for _, n := range w.run.Nearest(w.word(), 29) {
					list = append(list, w.run.Words[n.Word])
				}
			}
			return w.edit(func(spec *word2vec.Spec) { spec.Words = list })
		})
		views = append(views, around)
	}
	return control.Of(control.Row, "views", views...)
}

func (w *wordLab) playbackControls() *control.Control {
	if bar := w.l.progress("train", words.Say("Training")); bar != nil && (w.run == nil || w.run.recording) {
		return control.Of(control.Row, "playback", bar, button("stop", words.Say("Stop"), func() error {
			w.stopped = true
			w.schedule()
			w.seek(math.MaxInt)
			return nil
		}))
	}
	var cursor, last int
	if w.run != nil {
		cursor, last = w.cursor(), w.run.Reached()
	}
	row := transport(cursor, last, w.run == nil, w.isPlaying(), w.togglePlay, w.seek)
	row.Find("cursor").Label = words.Say("Update")
	return row
}

func (w *wordLab) subjectControls() *control.Control {
	l, spec := w.l, w.spec()
	about := words.Say("A small text about people, places, animals and food.")
	var builtIn *control.Control
	if spec.Text != nil {
		about, builtIn = verbatim(spec.Name), button("built-in", words.Say("The built-in text"), func() error { return l.openText("", nil) })
		if spec.Name != "" && w.run != nil {
			about = words.Say("%v:", spec.Name)
		}
	}
	if r := w.run; r != nil {
		if about = about.Then(words.Say("%v words, %v of them different.", r.Length, len(r.Words))); r.Rare > 0 {
			about = about.Then(words.Say("Another %v are left out as too rare.", r.Rare))
		}
	}
	return control.Of(control.Group, "subject",
		l.sourceControls(func() error { return w.turnAway(false) }, func() error { return w.turnAway(true) }), l.uploadControls(), note("about", about),
		control.Of(control.Row, "texts", l.filePicker("file", words.Say("Open a text")), builtIn),
		l.panel("paste", words.Say("Paste a text"), w.pasteControls))
}

func (w *wordLab) methodControls() *control.Control {
	s := settingsOf(w.spec())
	set := func(change func(*word2vec.Settings)) error {
		return w.edit(func(spec *word2vec.Spec) { change(&spec.Settings) })
	}
	whole := func(id string, label words.Phrase, least, most int, field func(*word2vec.Settings) *int) *control.Control {
		setTo := func(value int) error { return set(func(s *word2vec.Settings) { *field(s) = value }) }
		if usual := map[string]int{"dimensions": 32, "window": 8, "negatives": 15, "epochs": 200}[id]; usual > 0 && w.l.isAskedFor(id) {
			return wholeSlider(id, label, *field(&s), least, max(usual, *field(&s)), setTo)
		}
		return wholeField(id, label, *field(&s), least, most, setTo)
	}
	setRate := func(rate float64) error {
		if rate <= 0 {
			return words.Say("The rate must be above 0.")
		}
		return set(func(s *word2vec.Settings) { s.LearningRate = rate })
	}
	setSchedule := func(text string) error { return set(func(s *word2vec.Settings) { s.Schedule = text }) }
	schedule, isPreset := optimizer.Find(word2vec.Schedules(), s.Schedule)
	if !isPreset {
		schedule = optimizer.Preset{Title: words.Say("Own schedule"), Text: s.Schedule}
	}
	negatives := whole("negatives", words.Say("Negatives"), 1, word2vec.MaxNegatives, func(s *word2vec.Settings) *int { return &s.Negatives })
	negatives.Disabled = s.Softmax
	details := func() []*control.Control {
		return []*control.Control{
			switchField("softmax", words.Say("Full softmax"), s.Softmax, func(on bool) error { return set(func(s *word2vec.Settings) { s.Softmax = on }) }),
			control.Of(control.Row, "thinning",
				whole("min-count", words.Say("Minimum count"), 1, word2vec.MaxTokens, func(s *word2vec.Settings) *int { return &s.MinCount }),
				numberField("subsample", words.Say("Subsample above"), s.Subsample, func(share float64) error { return set(func(s *word2vec.Settings) { s.Subsample = share }) })),
			presetField("schedule", words.Say("Schedule"), word2vec.Schedules(), schedule, setSchedule),
			textField("schedule-text", words.Say("Rate in epoch t"), schedule.Text, setSchedule),
			whole("seed", words.Say("Seed"), 0, word2vec.MaxSeed, func(s *word2vec.Settings) *int { return &s.Seed }),
		}
	}
	more := w.l.panel("details", words.Say("Softmax, subsampling and schedule"), details)
	if slices.ContainsFunc(wordDetails(), w.l.isAskedFor) {
		more = control.Of(control.Group, "details", details()...)
	}
	return control.Of(control.Group, "method",
		control.Of(control.Row, "rates", logSlider("rate", words.Say("Learning rate"), s.LearningRate, min(0.001, s.LearningRate), max(2, s.LearningRate), setRate),
			numberField("exact-rate", words.Say("Exact rate"), s.LearningRate, setRate)),
		control.Of(control.Row, "sizes",
			whole("dimensions", words.Say("Dimensions"), 1, word2vec.MaxDimensions, func(s *word2vec.Settings) *int { return &s.Dimensions }),
			whole("window", words.Say("Window"), 1, word2vec.MaxWindow, func(s *word2vec.Settings) *int { return &s.Window })),
		control.Of(control.Row, "length", negatives,
			whole("epochs", words.Say("Epochs"), 1, word2vec.MaxEpochs, func(s *word2vec.Settings) *int { return &s.Epochs })),
		more)
}

// wordDetails are the ids of the settings that are kept in a panel.
func wordDetails() []string { return strings.Fields("softmax min-count subsample schedule seed") }

func (w *wordLab) resultControls() *control.Control {
	if w.run == nil {
		return control.Of(control.Group, "results", w.verdictControls())
	}
	return control.Of(control.Group, "results", w.verdictControls(), w.neighbourControls(), w.analogyControls())
}

// verdictControls says what went wrong even in a figure that shows no verdicts.
func (w *wordLab) verdictControls() *control.Control {
	status := &control.Control{ID: "verdict-0", Kind: control.Status, Text: words.Say("Learning…")}
	var resume *control.Control
	switch run := w.run; {
	case w.err != nil:
		return &control.Control{ID: "trouble", Kind: control.Status, Value: "undefined", Text: verbatim(w.err)}
	case !w.stopped && (w.isStale() || run.recording):
		status.Text = words.Say("Training…")
	case run != nil && run.Err != nil:
		return &control.Control{ID: "trouble", Kind: control.Status, Value: "diverged", Text: verbatim(run.Err)}
	case w.stopped:
		status.Text, resume = words.Say("Training was stopped."), button("resume", words.Say("Train on"), func() error { w.stopped = false; return nil })
		return control.Of(control.Group, "trouble", status, resume)
	case run != nil && run.IsComplete() && w.cursor() == run.Reached():
		status.Text = run.Verdict(run.Reached(), run.Curve[len(run.Curve)-1].Loss)
	case run != nil && !w.playing:
		status.Text = words.Say("Paused in epoch %v of %v.", min(1+int(run.EpochsAt(w.cursor())), run.Settings.Epochs), run.Settings.Epochs)
	}
	return control.Of(control.Group, "verdicts", status)
}

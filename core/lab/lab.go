// Package lab is an open scene: its runs, its playback, and the controls, figures and picture that
// show it. The page and the desktop app are views of a Lab, and hold no state of their own.
package lab

import (
	"cmp"
	"errors"
	"time"

	"downhill/core/control"
	"downhill/core/formula"
	"downhill/core/palette"
	"downhill/core/picture"
	"downhill/core/scene"
	"downhill/core/words"
)

// Viewer is what the lab knows of who is looking.
type Viewer struct {
	Theme palette.Theme
	Still bool // motion is unwelcome, so runs appear finished
	Flat  bool // no landscape can be drawn
	Print bool // nothing can be clicked, so figures invite no clicks
}

// Lab is not safe for concurrent use.
type Lab struct {
	scene    scene.Scene
	revision int
	viewer   Viewer

	// Derived from the scene.
	subject *subject
	racers  []*racer
	balls   []*ball // for each start, one for each racer

	start, racer int // those selected
	firstListed  int // in the table of steps
	clock        picture.Clock
	heardCamera  *picture.Camera // the last that the landscape reported
	refusal      refusal
	effects      []Effect
	upload       upload
	history      history
	keeper       keeper
	sharing      sharing
	editor       editor
	sizes        map[string][2]float64 // of the figures
	pointer      pointer
	jobs         jobs
	findings     findings
	drawn        drawn
	sitting      sitting
	desk         desk
	walker       walker
	part         part // nil unless the scene is of word2vec
	unlinked     bool
	controls     *control.Control // as last described
}

// refusal is the latest input that changed nothing, kept so that it can be shown and mended.
type refusal struct {
	id, typed string
	mistake   *control.Mistake
}

// New opens a scene.
func New(s scene.Scene, viewer Viewer) (*Lab, error) {
	l := &Lab{viewer: viewer, sizes: map[string][2]float64{}}
	return l, l.Open(s)
}

// Open replaces the scene, and plays it from the beginning. On error nothing changes.
func (l *Lab) Open(s scene.Scene) error {
	if err := l.become(s); err != nil {
		return err
	}
	if l.replay(); s.PausedAt != nil {
		l.seek(*s.PausedAt)
	}
	l.record("")
	return nil
}

// Close ends any work in the background.
func (l *Lab) Close() { l.jobs.stopAll() }

// Scene returns a copy of the state.
func (l *Lab) Scene() scene.Scene { return l.withSelection(l.scene.Clone()) }

// Revision grows whenever the scene changes.
func (l *Lab) Revision() int { return l.revision }

// SetViewer changes the theme or the preference for motion.
func (l *Lab) SetViewer(viewer Viewer) { l.viewer = viewer }

// edit changes a copy of the scene, and keeps it only if it is sound.
func (l *Lab) edit(change func(s *scene.Scene)) error {
	s := l.scene.Clone()
	change(&s)
	return l.derive(s)
}

func (l *Lab) derive(s scene.Scene) error { return l.deriveFrom(s, l.subject) }

// deriveFrom works out all that follows from a scene, and reuses what it can of an older subject.
func (l *Lab) deriveFrom(s scene.Scene, old *subject) error {
	if err := cmp.Or(s.Check(), l.checkLinked(s)); err != nil {
		return err
	}
	s, err := l.confine(s)
	if err != nil {
		return err
	}
	subject, err := newSubject(s, old)
	if err != nil {
		return err
	}
	racers, err := subject.racers(s)
	if err != nil {
		return err
	}
	balls, err := subject.roll(s, racers, l.knownRuns())
	if err != nil {
		return err
	}
	l.scene, l.subject, l.racers, l.balls = s, subject, racers, balls
	l.start, l.racer = max(min(l.start, len(s.Starts)-1), 0), min(l.racer, len(racers)-1)
	l.controls, l.revision = nil, l.revision+1
	l.plugIn()
	l.forgetFindings()
	l.retime()
	l.sit()
	return nil
}

// Do acts on a control. If the input is refused, the control shows why, and the error is returned too.
func (l *Lab) Do(input control.Input) error {
	if input.Phase == control.Resize {
		if l.pointer.over == input.ID {
			l.pointer.over = "" // its place may now be outside the figure
		}
		l.sizes[input.ID] = [2]float64{min(max(input.X, 120), 8000), min(max(input.Y, 100), 8000)}
		return nil
	}
	if l.obey(input) {
		return nil
	}
	if l.controls == nil {
		l.Controls()
	}
	target := l.controls.Find(input.ID)
	if target == nil || target.Act == nil || target.Disabled {
		return nil // it went away while the input was on its way
	}
	err := target.Act(input)
	l.recordInput(target, input)
	if l.controls = nil; err != nil {
		l.refusal = refusal{input.ID, input.Value, mistakeOf(err, input.Value)}
	} else if input.Phase != control.Move && input.Phase != control.Leave {
		l.refusal = refusal{}
	}
	return err
}

func mistakeOf(err error, typed string) *control.Mistake {
	if at, ok := errors.AsType[*formula.Error](err); ok && at.End <= len([]rune(typed)) {
		const around = 18
		text := []rune(typed)
		return &control.Mistake{Message: at.Problem, Mended: at.Mended, At: string(text[at.Start:min(at.End, at.Start+2*around)]),
			Before: string(text[max(at.Start-around, 0):at.Start]), After: string(text[at.End:min(at.End+around, len(text))])}
	}
	if in, ok := errors.AsType[*words.FieldError](err); ok {
		err = in.Err
	}
	return &control.Mistake{Message: words.Say("%v", err)}
}

// Advance lets real time pass.
func (l *Lab) Advance(elapsed time.Duration) {
	if l.part != nil {
		l.part.advance(elapsed)
	}
	l.clock.Advance(elapsed.Seconds())
}

// IsPlaying reports whether Advance would change anything.
func (l *Lab) IsPlaying() bool { return l.clock.Speed != 0 || l.part != nil && l.part.isPlaying() }

// Work spends about the given time on what runs in the background, and reports whether any is left.
func (l *Lab) Work(budget time.Duration) bool {
	l.scheduleJobs()
	l.jobs.work(budget)
	l.recordWork()
	l.scheduleJobs()
	return len(l.jobs.unfinished()) > 0
}

// Controls describes the interface as it is now.
func (l *Lab) Controls() *control.Control {
	l.followLanguage()
	l.controls = l.describe()
	l.controls = l.withExercise(l.controls)
	l.showRefusal()
	l.showCursor()
	l.controls = l.restrict(l.controls, false, false)
	l.offerFigures()
	l.offerWayOut()
	return l.controls
}

func (l *Lab) describe() *control.Control {
	if l.part != nil {
		return l.part.controls()
	}
	return control.Of(control.Group, "lab",
		control.Of(control.Group, "stage", l.landscapeControl(), l.viewControls(), l.legend(), l.playbackControls()),
		control.Of(control.Group, "side", l.subjectControls(), l.methodControls(), l.resultControls(), l.shareControls()),
		control.Of(control.Group, "figures", l.ifShown("data", l.dataControl), l.ifShown("map", l.mapControl),
			l.ifShown("loss", l.lossControl), l.ifShown("profile", l.profileControl)),
		control.Of(control.Group, "panels", l.reportPanel(), l.batchPanel(), l.stepPanel(), l.stepsPanel(), l.graphPanel(), l.sweepPanel()),
	)
}

// showRefusal puts the mistake by its field. A button or a figure has no room for it.
func (l *Lab) showRefusal() {
	switch refused := l.controls.Find(l.refusal.id); {
	case refused == nil:
	case refused.Kind == control.Text || refused.Kind == control.Number:
		refused.Mistake, refused.Value = l.refusal.mistake, l.refusal.typed
	case refused.Kind == control.Select:
		refused.Mistake = l.refusal.mistake
	default:
		side := l.controls.Find("side")
		side.Children = prepend(&control.Control{ID: "refusal", Kind: control.Status, Value: "undefined", Text: l.refusal.mistake.Message}, side.Children)
	}
}

package lab

import (
	"encoding/binary"
	"fmt"

	"downhill/core/control"
	"downhill/core/exercise"
	"downhill/core/palette"
	"downhill/core/picture"
	"downhill/core/scene"
	"downhill/core/words"
)

// Picture returns what the landscape shows. Parts that have not changed are the same pointers.
func (l *Lab) Picture() picture.Picture {
	if l.part != nil {
		return l.part.picture()
	}
	l.followLanguage()
	land := l.drawn.land.get(keyOf(l.field(), l.viewer.Theme), l.land)
	return picture.Picture{Land: land, Tint: l.tint(), Cast: l.drawn.cast.get(l.ballsKey(), l.cast), Rain: l.rain(), Cue: l.cue(land)}
}

// ballsKey changes whenever any ball does.
func (l *Lab) ballsKey() any {
	var runs []byte
	for _, b := range l.balls {
		runs = binary.AppendVarint(runs, b.serial)
	}
	return keyOf(l.subject, string(runs), len(l.racers))
}

func (l *Lab) land() *picture.Land {
	sub := l.subject
	depth, _ := sub.depth()
	height := words.Say("cost")
	if sub.field.Scale.Bend != 0 {
		height = words.Say("cost\nlog-like")
	}
	field := *l.field()
	if l.field() == sub.field && !sub.plane.IsCurve() {
		field = field.WithRim(func(u, v float64) float64 { return sub.drawn.Costs(sub.plane.Point(u, v))[0] })
	}
	return &picture.Land{Field: field, Depth: depth, IsCurve: sub.plane.IsCurve(), Home: sub.home(), Theme: l.viewer.Theme, Axes: [3]picture.Axis{
		{Label: sub.labels[0].String(), Ticks: sub.plane.Ranges[0].Ticks(6)},
		{Label: sub.labels[1].String(), Ticks: sub.plane.Ranges[1].Ticks(6)},
		{Label: height.String(), Ticks: sub.field.Scale.Ticks(4)},
	}}
}

func (sub *subject) home() picture.Camera {
	switch {
	case sub.plane.IsCurve():
		return picture.Side
	case sub.surface != nil && sub.surface.Camera.Zoom > 0:
		return sub.surface.Camera
	}
	return picture.Oblique
}

func (l *Lab) cast() *picture.Cast {
	cast, flags := &picture.Cast{}, map[int]int{}
	for _, b := range l.balls {
		shown := picture.Ball{Path: b.places, Start: b.start, Flag: -1, Colour: b.colour, Trail: l.trailColour(b), Tag: l.racerTag(b.racer)}
		if flag, inView := l.flag(b); inView {
			if known, ok := flags[b.pit]; !ok || cast.Flags[known] != flag {
				flags[b.pit], cast.Flags = len(cast.Flags), append(cast.Flags, flag)
			}
			shown.Flag = flags[b.pit]
		}
		cast.Balls = append(cast.Balls, shown)
	}
	return cast
}

// flag marks a ball's minimum. On a level floor, that is wherever the ball stopped.
func (l *Lab) flag(b *ball) (flag picture.Flag, inView bool) {
	if b.pit < 0 {
		return flag, false
	}
	at := l.subject.pits[b.pit].At
	if l.subject.pits[b.pit].Level {
		at = b.Params
	}
	u, v := l.subject.plane.Place(at)
	label := pitName(b.pit) + "  " + words.Digits(l.subject.pitCost(b.pit), 3)
	return picture.Flag{U: u, V: v, Colour: palette.Mark(b.pit), Label: label}, min(u, v, 1-u, 1-v) >= 0
}

// cueAt begins a cue. `home` is the camera of a scene that has none.
func (l *Lab) cueAt(clock picture.Clock, home picture.Camera) picture.Cue {
	cue := picture.Cue{Clock: clock, Camera: home, Still: l.viewer.Still, Selected: -1}
	if l.scene.Camera != nil {
		cue.Camera, cue.IsEcho = *l.scene.Camera, l.scene.Camera == l.heardCamera
	}
	return cue
}

func (l *Lab) cue(land *picture.Land) *picture.Cue {
	cue := l.cueAt(l.clock, land.Home)
	var strokes any
	if len(l.balls) > 0 {
		cue.Selected, cue.Strokes = l.start*len(l.racers)+l.racer, l.strokes()
	} else if !l.shows("rain") && !l.shows("basins") && l.takesBalls() {
		cue.Caption = words.Say("Click anywhere to drop a ball").String()
	}
	if len(cue.Strokes) > 0 {
		strokes = keyOf(l.moment(), len(cue.Strokes))
	}
	// While it plays the landscape keeps time itself, so a second's news is often enough.
	timing := l.clock
	if l.IsPlaying() {
		timing.Time = float64(int(timing.Time))
	}
	return l.drawn.cue.get(keyOf(fmt.Sprint(timing), cue.Camera, cue.Still, cue.Selected, cue.Caption, strokes), func() *picture.Cue { return &cue })
}

// Report acts on something done to the landscape.
func (l *Lab) Report(e picture.Event) error {
	defer l.recordEvent(e)
	l.controls = nil
	if (e.Kind == picture.Drop || e.Kind == picture.Drag) && !l.isFree("stage", "landscape") {
		return nil
	}
	if l.part != nil && e.Kind != picture.Look {
		l.part.report(e)
		return nil
	}
	switch e.Kind {
	case picture.Drop:
		return l.drop(l.subject.plane.Point(e.U, e.V))
	case picture.Drag:
		return l.moveStart(e.Start, l.subject.plane.Point(e.U, e.V))
	case picture.Select:
		l.start = max(min(e.Start, len(l.scene.Starts)-1), 0)
	case picture.Look:
		l.heardCamera = &e.Camera
		return l.look(l.heardCamera)
	case picture.Toggle:
		l.togglePlay()
	}
	return nil
}

func (l *Lab) look(camera *picture.Camera) error {
	l.scene.Camera, l.revision = camera, l.revision+1
	return nil
}

func (l *Lab) landscapeControl() *control.Control {
	help := words.Say("Drag or use the arrow keys to turn. Plus and minus zoom, M shows the map, and Space plays or pauses.")
	if l.takesBalls() {
		help = words.Say("Click or press Enter to drop a ball.").Then(help)
	}
	return &control.Control{ID: "landscape", Kind: control.Landscape, Label: words.Say("The cost as a landscape"), Text: help}
}

// takesBalls reports whether a click on the landscape can drop one.
func (l *Lab) takesBalls() bool {
	return l.isFree("stage", "landscape") && (l.scene.Exercise == nil || l.part != nil || l.leave()[exercise.Start])
}

func (l *Lab) viewControls() *control.Control {
	above := &control.Control{ID: "above", Kind: control.Toggle, Label: words.Say("From above"), On: l.scene.Camera != nil && l.scene.Camera.Pitch == 90,
		Act: func(in control.Input) error {
			if in.On {
				return l.look(new(picture.Above))
			}
			return l.look(nil)
		}}
	if l.subject.plane.IsCurve() {
		above = nil
	}
	arrows := l.toggle("arrows", words.Say("Arrows"))
	arrows.On = l.showsArrows()
	rain := l.toggle("rain", words.Say("Rain"))
	rain.Act = func(in control.Input) error {
		l.findings.rainWaits = in.On
		return l.edit(func(s *scene.Scene) { s.Show["rain"] = in.On })
	}
	views := []*control.Control{above, arrows, l.toggle("lens", words.Say("Curvature"))}
	if l.subject.takesCrowds() {
		views = append(views, l.toggle("basins", words.Say("Basins")), rain)
	}
	if l.subject.isStochastic() {
		views = append(views, l.toggle("batch-surface", words.Say("This batch's surface")), l.toggle("batch-slopes", words.Say("Batch gradients")))
	}
	return control.Of(control.Row, "views", views...)
}

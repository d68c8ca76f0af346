package lab

import (
	"downhill/core/descent"
	"downhill/core/picture"
	"downhill/core/words"
)

// findings is what the jobs have found. Each stays in view until its successor is ready.
type findings struct {
	subject    *subject // that they are about
	basins     *basins
	rain       *picture.Rain
	rainWaits  bool // to fall, as soon as it is ready
	sweeps     [2]*trials
	runs       []*run // that took too long to wait for
	comparison *comparison
	borders    words.Phrase // why none were found
	tuning     words.Phrase // what the tuned rates are best for
}

// forgetFindings follows an edit. It drops what was found on another subject, and the jobs that
// would end by editing the scene as it was.
func (l *Lab) forgetFindings() {
	if l.findings.subject != l.subject {
		l.findings = findings{subject: l.subject, rainWaits: l.scene.Show["rain"]}
	}
	l.jobs.want("tune", nil, nil)
	l.jobs.want("borders", nil, nil)
	l.findings.borders, l.findings.tuning = words.Phrase{}, words.Phrase{}
}

// shows reports whether a switch is on, and applies to the subject.
func (l *Lab) shows(id string) bool {
	if l.conceals() {
		return false
	}
	switch id {
	case "basins", "rain":
		return l.scene.Show[id] && l.subject.takesCrowds()
	case "batches", "batch-surface", "batch-slopes":
		return l.scene.Show[id] && l.subject.fit != nil
	case "sweep":
		return l.scene.Show[id] && !l.isHidden(id) && !l.isHidden("panels")
	}
	return l.scene.Show[id]
}

// takesCrowds reports whether thousands of balls can roll, each just as a single ball would.
func (sub *subject) takesCrowds() bool {
	return sub.fit == nil || len(sub.drawn.Columns) == 0 && !sub.isStochastic()
}

func (l *Lab) scheduleJobs() {
	sub, r := l.subject, l.racers[l.racer]
	when := func(id string, parts ...any) any {
		if !l.shows(id) {
			return nil
		}
		return keyOf(append(parts, sub)...)
	}
	l.jobs.want("basins", when("basins", r.key), func(pulse descent.Pulse) error { return l.mapBasins(sub, r, pulse) })
	l.jobs.want("rain", when("rain", r.key), func(pulse descent.Pulse) error { return l.makeRain(sub, r, pulse) })
	l.scheduleSweeps(when)
	l.scheduleRuns()
	l.scheduleComparison(when)
	l.scheduleExercise()
}

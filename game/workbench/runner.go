package workbench

import (
	"time"

	"downhill/core/control"
	"downhill/core/lab"
	"downhill/core/picture"
)

// runner keeps the lab on a goroutine of its own, as the page keeps it in a worker, so that no
// work of the lab's holds up a frame. At most one request is under way, and input merges meanwhile.
type runner struct {
	lab     *lab.Lab
	queue   []task
	answers chan view
	waiting bool
	elapsed time.Duration // since the latest request
	view
}

// task is work for the lab's goroutine. What it returns, if anything, is then done on the window's.
type task struct {
	do    func(*lab.Lab) func()
	merge string // a later task with the same takes its place
}

// view is all that the window knows of the lab.
type view struct {
	controls   *control.Control
	picture    picture.Picture
	headline   string
	effects    []lab.Effect
	afterwards []func()
	playing    bool
	busy       bool
}

// workPerAnswer lets progress be seen, and input be heard, in every other frame.
const workPerAnswer = 30 * time.Millisecond

func (r *runner) add(t task) {
	if last := len(r.queue) - 1; last >= 0 && t.merge != "" && r.queue[last].merge == t.merge {
		r.queue = r.queue[:last]
	}
	r.queue = append(r.queue, t)
}

func (r *runner) do(work func(*lab.Lab)) {
	r.add(task{do: func(l *lab.Lab) func() { work(l); return nil }})
}

// input is refused, if it is, by a message in the lab's own controls.
func (r *runner) input(in control.Input, continuous bool) {
	t := task{do: func(l *lab.Lab) func() { _ = l.Do(in); return nil }}
	if continuous {
		t.merge = in.ID + " " + string(in.Phase)
	}
	r.add(t)
}

func (r *runner) hasWork() bool { return r.waiting || len(r.queue) > 0 || r.busy }

// request asks for a new view if there may be one.
func (r *runner) request() {
	if r.waiting {
		return
	}
	if !r.playing {
		r.elapsed = 0
	}
	if r.hasWork() || r.playing {
		go r.answer(r.queue, r.elapsed)
		r.queue, r.elapsed, r.waiting = nil, 0, true
	}
}

func (r *runner) answer(tasks []task, elapsed time.Duration) {
	var v view
	l := r.lab
	l.Advance(elapsed)
	for _, t := range tasks {
		if then := t.do(l); then != nil {
			v.afterwards = append(v.afterwards, then)
		}
	}
	v.busy = l.Work(workPerAnswer)
	v.controls, v.playing, v.headline, v.effects = l.Controls(), l.IsPlaying(), l.Headline().String(), l.Effects()
	if v.controls.Find("landscape") != nil {
		v.picture = l.Picture()
	}
	r.answers <- v
}

// receive waits so long for the answer that is under way, and reports whether it came.
func (r *runner) receive(patience time.Duration) bool {
	if !r.waiting {
		return false
	}
	select {
	case r.view = <-r.answers:
		r.waiting = false
		return true
	case <-time.After(patience):
		return false
	}
}

package lab

import (
	"errors"
	"iter"
	"slices"
	"time"

	"downhill/core/descent"
)

// job is long work that runs as a coroutine, a slice at a time. It is never concurrent with the lab,
// so it may write its findings straight into it.
type job struct {
	name     string
	key      any
	resume   func() (float64, bool) // nil once it has finished
	stop     func()
	progress float64
}

type jobs struct {
	list     []*job
	deadline time.Time
	edits    []func() error
}

var errStale = errors.New("the scene has changed")

// want makes sure that the named job has run, or is running, for the key. A nil key cancels it.
func (j *jobs) want(name string, key any, work func(descent.Pulse) error) {
	if i := slices.IndexFunc(j.list, func(old *job) bool { return old.name == name }); i >= 0 {
		if j.list[i].key == key {
			return
		}
		if stale := j.list[i]; stale.resume != nil {
			stale.resume = nil
			stale.stop()
		}
		j.list = slices.Delete(j.list, i, i+1)
	}
	if key == nil {
		return
	}
	started := &job{name: name, key: key}
	started.resume, started.stop = iter.Pull(func(yield func(float64) bool) {
		// Only the pulse makes work fail: its scene has been checked.
		_ = work(func(done float64) error {
			if started.resume == nil || time.Now().After(j.deadline) && !yield(done) {
				return errStale
			}
			return nil
		})
	})
	j.list = append(j.list, started)
}

// afterwards lets a job edit the scene, which would otherwise cancel the job while it runs.
func (j *jobs) afterwards(edit func() error) { j.edits = append(j.edits, edit) }

func (j *jobs) stopAll() {
	for len(j.list) > 0 {
		j.want(j.list[0].name, nil, nil)
	}
}

// running returns the named job if it has not finished.
func (j *jobs) running(name string) *job {
	for _, candidate := range j.unfinished() {
		if candidate.name == name {
			return candidate
		}
	}
	return nil
}

func (j *jobs) unfinished() []*job {
	return slices.DeleteFunc(slices.Clone(j.list), func(candidate *job) bool { return candidate.resume == nil })
}

// work shares the time among the unfinished jobs.
func (j *jobs) work(budget time.Duration) {
	turns := j.unfinished()
	for _, next := range turns {
		j.deadline = time.Now().Add(budget / time.Duration(len(turns)))
		var more bool
		if next.progress, more = next.resume(); !more {
			next.resume = nil
		}
	}
	for ; len(j.edits) > 0; j.edits = j.edits[1:] {
		_ = j.edits[0]() // a job chooses only among sound values
	}
}

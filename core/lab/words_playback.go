package lab

import (
	"math"
	"time"

	"downhill/core/word2vec"
)

// Playback takes the first few updates one by one, and then gathers speed so that it lasts about playSeconds.
const (
	playSeconds = 30
	slowUpdates = 3
	slowPace    = 0.9 // updates a second
)

// While updates rush by, the figures that show a single one hold it for readableFor. While a long run
// trains, all the figures are drawn only every liveFrame and after liveWork, to leave it the time.
const (
	readableFor = 700 * time.Millisecond
	liveFrame   = 150 * time.Millisecond
	liveWork    = 8 * leastTurn
)

type wordPlayback struct {
	at      float64 // updates; infinity is the end, wherever that is
	playing bool
	held    time.Duration // for which the update on show has been
	rushing bool
	moment  *wordMoment
}

// wordMoment is what the figures show. They are drawn anew when it is replaced.
type wordMoment struct {
	run       *wordRun
	done      int
	recording bool
	update    *word2vec.Update
	taken     time.Time
}

// cursor is the update that playback has reached. The vectors may have yet to be wound to it.
func (w *wordLab) cursor() int { return int(min(w.at, float64(w.run.Reached()))) }

// now needs a run on show.
func (w *wordLab) now() *wordMoment {
	run, old := w.run, w.moment
	isSame := old != nil && old.run == run && old.recording == run.recording
	holds := isSame && old.update != nil && (w.playing && w.rushing || run.recording) && w.held < readableFor
	if isSame && (old.done == run.Done() && (holds || !w.rushing) || run.recording && (time.Since(old.taken) < liveFrame || run.WorkOf(run.Done()-old.done) < liveWork && run.Done() < 2*old.done)) {
		return old
	}
	w.moment = &wordMoment{run, run.Done(), run.recording, nil, time.Now()}
	if run.recording && isSame {
		w.held += w.moment.taken.Sub(old.taken)
	}
	if holds {
		w.moment.update = old.update
	} else {
		w.moment.update, w.held, w.rushing = run.Update(), 0, w.rushing && w.playing
	}
	return w.moment
}

// watch shows a run while it trains. Unless the scene names an update, playback is then at its end.
func (w *wordLab) watch(run *wordRun) {
	if w.run = run; w.playing {
		w.seek(math.MaxInt)
	}
}

// show keeps playback where it was.
func (w *wordLab) show(run *wordRun) {
	if w.run = run; w.at >= float64(run.Reached()) && run.IsComplete() {
		w.seek(math.MaxInt)
	}
}

func (w *wordLab) replay() {
	if w.follow(); w.l.viewer.Still {
		w.seek(math.MaxInt)
	} else {
		w.at, w.playing = 0, true
	}
}

func (w *wordLab) seek(step int) {
	w.follow()
	w.at, w.playing, w.drawn.probe = float64(max(step, 0)), false, nil
	if step == math.MaxInt || !w.isStale() && w.run.IsComplete() && step >= w.run.Reached() {
		w.at = math.Inf(1)
	}
}

func (w *wordLab) togglePlay() {
	if w.run == nil || w.run.recording {
		return
	}
	if w.drawn.probe, w.playing = nil, !w.playing; !w.playing {
		w.at = math.Floor(w.at)
	} else if w.cursor() == w.run.Reached() {
		w.at = 0
	}
}

func (w *wordLab) isPlaying() bool { return w.playing && w.run != nil }

func (w *wordLab) advance(elapsed time.Duration) {
	if w.follow(); !w.playing || w.isStale() || w.run.recording {
		return
	}
	total, seconds, from := float64(w.run.Reached()), elapsed.Seconds(), w.at
	slowly := min(seconds, max(slowUpdates-w.at, 0)/slowPace)
	if w.l.shows("slow") {
		slowly = seconds
	}
	if w.at += slowPace * slowly; slowly < seconds {
		w.at = max(total*math.Pow(math.Pow(w.at/total, 0.25)+(seconds-slowly)/playSeconds, 4), w.at)
	}
	if w.held += elapsed; seconds > 0 {
		w.rushing = w.at-from > 4*seconds
	}
	if w.at >= total {
		w.seek(math.MaxInt)
	}
}

func (w *wordLab) pausedAt() *int {
	if w.playing || math.IsInf(w.at, 1) {
		return nil
	}
	return new(int(w.at))
}

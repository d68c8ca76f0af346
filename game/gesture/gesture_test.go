package gesture_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"downhill/game/gesture"
)

type log []string

func (l *log) add(format string, args ...any) { *l = append(*l, fmt.Sprintf(format, args...)) }
func (l *log) Hover(float64, float64, bool)   {}
func (l *log) Click(x, y float64)             { l.add("click %v %v", x, y) }
func (l *log) Grab(x, _ float64) bool         { return x == 50 }
func (l *log) Carry(x, y float64)             { l.add("carry %v %v", x, y) }
func (l *log) Swipe(dx, dy float64)           { l.add("swipe %v %v", dx, dy) }
func (l *log) Zoom(factor, _, _ float64)      { l.add("zoom %v", factor) }
func (l *log) Release()                       { l.add("release") }
func (l *log) Key(string)                     {}

func TestGestures(t *testing.T) {
	at := func(kind gesture.Kind, pointer int, x float64) gesture.Event {
		return gesture.Event{Kind: kind, Pointer: pointer, X: x}
	}
	for name, c := range map[string]struct {
		events []gesture.Event
		want   log
	}{
		"a shaky click":  {[]gesture.Event{at(gesture.Down, 1, 10), at(gesture.Move, 1, 13), at(gesture.Up, 1, 12)}, log{"click 10 0"}},
		"a swipe":        {[]gesture.Event{at(gesture.Down, 1, 10), at(gesture.Up, 1, 30)}, log{"swipe 20 0", "release"}},
		"a carry":        {[]gesture.Event{at(gesture.Down, 1, 50), at(gesture.Move, 1, 70), at(gesture.Cancel, 1, 0)}, log{"carry 70 0", "release"}},
		"a page scrolls": {[]gesture.Event{at(gesture.Down, 1, 10), at(gesture.Cancel, 1, 0), at(gesture.Up, 1, 10)}, nil},
		"a pinch": {[]gesture.Event{at(gesture.Down, 1, 10), at(gesture.Down, 2, 20), at(gesture.Move, 2, 30), at(gesture.Cancel, 1, 0), at(gesture.Cancel, 2, 0)},
			log{"zoom 2", "swipe 5 0", "release", "release"}},
	} {
		var got log
		recogniser := gesture.Recogniser{Slack: 5}
		for _, e := range c.events {
			recogniser.Feed(e, &got)
		}
		assert.Equal(t, c.want, got, name)
	}
}

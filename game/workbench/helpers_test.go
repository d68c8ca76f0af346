package workbench

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"downhill/core/control"
	"downhill/core/scene"
	"downhill/core/words"
	"downhill/game/gesture"
	"downhill/game/widget"
)

// user works a bench with the mouse and the keyboard, and stands in for its window.
type user struct {
	*Bench
	t         testing.TB
	folder    string
	clipboard string
	steered   []gesture.Event
	golf      golf
	impatient bool // does not wait for work in the background
	closed    bool
}

func (u *user) Steer(e gesture.Event)  { u.steered = append(u.steered, e) }
func (u *user) Copy(text string) error { u.clipboard = text; return nil }
func (u *user) Paste() string          { return u.clipboard }
func (u *user) ToggleFullScreen()      {}
func (u *user) Game() (Game, error)    { return &u.golf, nil }
func (u *user) Quit()                  {}

// golf notes what a game is given.
type golf struct{ opened, told []string }

func (g *golf) Open(content []byte) error { g.opened = append(g.opened, string(content)); return nil }
func (g *golf) Tell(message words.Phrase) { g.told = append(g.told, message.String()) }

func start(t testing.TB, o Options) *user {
	u := &user{t: t, folder: t.TempDir()}
	if o.Folder == "" {
		o.Folder = t.TempDir()
	}
	var err error
	u.Bench, err = New(u, o)
	require.NoError(t, err)
	t.Cleanup(u.quit)
	u.settings.Folder = u.folder
	u.Resize(image.Pt(1300, 800), 1)
	u.wait()
	return u
}

func open(t testing.TB, sceneJSON string) *user {
	s, err := scene.Read([]byte(sceneJSON))
	require.NoError(t, err)
	return start(t, Options{Scene: &s})
}

func (u *user) quit() {
	if !u.closed {
		u.closed = true
		require.NoError(u.t, u.Close())
	}
}

// wait lets typing pause, all work end and every ball arrive.
func (u *user) wait() {
	for settled := 0; settled < 2; {
		u.Tick(time.Minute)
		if u.runner.waiting {
			u.exchange(time.Minute)
			u.show()
		}
		if u.Box(""); u.impatient && !u.runner.waiting && len(u.runner.queue) == 0 || !u.IsBusy() && !u.runner.playing {
			settled++
		}
	}
}

func (u *user) control(id string) *control.Control {
	c := u.runner.controls.Find(id)
	if u.dialog != nil {
		c = u.dialog().Find(id)
	}
	require.NotNil(u.t, c, "there is no control %v", id)
	return c
}

// mouse acts at a share of the way across a control.
func (u *user) mouse(id string, across float64, kinds ...widget.Kind) {
	u.Reveal(id)
	_, box := u.Box(id)
	require.False(u.t, box.Empty(), "%v is not on show", id)
	for _, kind := range kinds {
		u.Feed(widget.Event{Kind: kind, X: float64(box.Min.X) + across*float64(box.Dx()), Y: float64(box.Min.Y+box.Max.Y) / 2})
	}
}

func (u *user) click(ids ...string) {
	for _, id := range ids {
		u.mouse(id, 0.5, widget.Move, widget.Down, widget.Up)
		u.wait()
	}
}

// press takes keys such as "Enter" and "ctrl+shift+z".
func (u *user) press(keys ...string) {
	for _, key := range keys {
		u.Feed(widget.Event{Kind: widget.Key, Text: key[strings.LastIndex(key, "+")+1:], Command: strings.Contains(key, "ctrl+"), Shift: strings.Contains(key, "shift+")})
		u.wait()
	}
}

func (u *user) write(text string) {
	for _, r := range text {
		u.Feed(widget.Event{Kind: widget.Type, Text: string(r)})
	}
	u.wait()
}

func (u *user) fill(id, text string) {
	u.click(id)
	u.press("ctrl+a")
	u.write(text)
}

func (u *user) scene() scene.Scene { return u.runner.lab.Scene() }

func (u *user) file(name, content string) string {
	path := filepath.Join(u.folder, name)
	require.NoError(u.t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(u.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (u *user) read(name string) string {
	content, err := os.ReadFile(filepath.Join(u.folder, name))
	require.NoError(u.t, err)
	return string(content)
}

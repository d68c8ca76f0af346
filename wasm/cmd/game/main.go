//go:build js

// Command game is the golf game in a page. wasm/src/game.ts drives it.
package main

import (
	"encoding/json"
	"errors"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"downhill/core/kernel"
	"downhill/core/scene"
	"downhill/core/words"
	"downhill/game/golf/sound"
	"downhill/game/landscape"
	"downhill/game/play"
	"downhill/game/share"
	"downhill/wasm/jsarray"
	"downhill/wasm/jsinput"
	"downhill/wasm/simd"
)

func main() {
	page := js.Global().Get("downhillGame")
	if err := run(page); err != nil {
		page.Call("fail", err.Error())
	}
}

// window fills the page with the game.
type window struct {
	*play.Game
	drawn   js.Value
	waiting []func() // what has arrived between frames
}

func run(page js.Value) error {
	const operationsWorthCompiling = 200_000
	kernel.UseHost(&simd.Host{}, operationsWorthCompiling)
	var catalogue words.Catalogue
	if json.Unmarshal([]byte(page.Get("catalogue").String()), &catalogue) == nil {
		words.Speak(&catalogue)
	}
	w := &window{drawn: page.Get("drawn")}
	var err error
	if w.Game, err = play.New(w.host(page)); err != nil {
		return err
	}
	later := func(prepare func(args []js.Value) func()) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			w.waiting = append(w.waiting, prepare(args))
			return nil
		})
	}
	feed := later(func(args []js.Value) func() {
		e := jsinput.Event(args)
		return func() { w.Feed(e) }
	})
	open := later(func(args []js.Value) func() {
		text := jsarray.Bytes(args[0])
		return func() { _ = w.Open(text) } // the game shows any error
	})
	copied := later(func([]js.Value) func() {
		return func() { w.Tell(words.Say("Link copied. Whoever opens it races your ghost.")) }
	})
	page.Call("ready", feed, open, copied)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{InitUnfocused: page.Get("embedded").Bool()})
}

func (w *window) host(page js.Value) play.Host {
	host := play.Host{
		Store:    storage{page},
		Still:    page.Get("still").Bool(),
		Sound:    func(samples []float32) { page.Call("sound", jsarray.From(samples), sound.Rate) },
		Status:   func(text string) { page.Call("status", text) },
		CopyLink: func(fragment string) { page.Call("copyLink", fragment, words.Say("Copy this link:").String()) },
		SaveFile: func(name string, content []byte) { page.Call("saveFile", name, jsarray.From(content)) },
		PickFile: func() { page.Call("pickFile") },
		OpenInLab: func(s scene.Scene) {
			if fragment, err := share.Link("", s.Write()); err == nil {
				page.Call("openInLab", fragment)
			} else {
				page.Call("saveFile", "downhill-scene.json", jsarray.From(s.Write()))
				w.Tell(share.ErrTooLarge)
			}
		},
	}
	if !page.Get("embedded").Bool() {
		host.Leave = func() { page.Call("leave") }
	}
	return host
}

func (w *window) Update() error {
	waiting := w.waiting
	w.waiting = nil
	for _, do := range waiting {
		do()
	}
	w.Game.Update()
	ebiten.SetCursorShape(w.Cursor())
	return nil
}

func (w *window) Draw(screen *ebiten.Image) {
	w.drawn.Invoke(!w.Game.Draw(screen) && !w.NeedsPolling())
}

func (w *window) LayoutF(width, height float64) (float64, float64) {
	size, unit := landscape.ScreenSize(width, height)
	w.Resize(size, unit)
	return float64(size.X), float64(size.Y)
}

func (w *window) Layout(width, height int) (int, int) { return width, height }

// storage is the browser's. The page's functions give false where it is blocked or full.
type storage struct{ page js.Value }

var errBlocked = errors.New("storage is blocked")

func (s storage) Read() ([]byte, error) {
	switch stored := s.page.Call("read"); stored.Type() {
	case js.TypeString:
		return append([]byte{}, stored.String()...), nil
	case js.TypeNull:
		return nil, nil
	default:
		return nil, errBlocked
	}
}

func (s storage) Write(save []byte) error {
	if !s.page.Call("write", string(save)).Truthy() {
		return errBlocked
	}
	return nil
}

func (s storage) SetAside() (string, error) {
	if key := s.page.Call("setAside"); key.Truthy() {
		return key.String(), nil
	}
	return "", errBlocked
}

//go:build !js

package desktop

import (
	"downhill/game/play"
	"downhill/game/play/native"
	"downhill/game/workbench"
)

// Game implements workbench.Window. The game is made when it is first wanted.
func (w *Window) Game() (workbench.Game, error) {
	if w.game != nil {
		return w.game, nil
	}
	var err error
	w.game, err = play.New(play.Host{
		Store: native.Store{}, Sound: native.Sound, Status: func(text string) { w.status = text },
		OpenInLab: w.bench.OpenInLab, CopyLink: w.bench.CopyChallenge, SaveFile: w.bench.SaveFile, PickFile: w.bench.ChooseToOpen, Leave: w.bench.LeaveGame,
	})
	return w.game, err
}

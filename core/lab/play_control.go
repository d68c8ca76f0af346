package lab

import (
	"downhill/core/control"
	"downhill/core/words"
)

// playButton hands the scene to the game, which makes a level of it.
func (l *Lab) playButton() *control.Control {
	if l.scene.Exercise != nil || l.part != nil { // the game would show its answer, or has no ball to play
		return nil
	}
	return button("play-level", words.Say("Play as a level"), func() error {
		l.sharing.ofResult = false
		l.cause(Effect{Kind: "play-level", Text: string(l.shared().Write())})
		return nil
	})
}

package workbench

import (
	"bytes"
	"os"

	"downhill/core/lab"
	"downhill/core/scene"
	"downhill/core/words"
	"downhill/game/golf/progress"
	"downhill/game/golf/replay"
	"downhill/game/share"
	"downhill/game/source"
)

// Game takes the lab's place in the window. It shows its own errors.
type Game interface {
	Open(content []byte) error
	Tell(words.Phrase)
}

// Read takes a file or a link, whether for the lab or for the game.
func Read(argument string) (source.Source, error) {
	if _, missing := os.Stat(argument); missing != nil && isForGame([]byte(argument)) {
		return source.Source{Content: []byte(argument)}, nil
	}
	return source.Read(argument)
}

func isForGame(content []byte) bool {
	if scene.Resembles(content) {
		return progress.Resembles(content) || replay.Resembles(content)
	}
	link := bytes.TrimSpace(content)
	if len(link) > replay.MostBytes || bytes.ContainsRune(link, '\n') || !bytes.ContainsRune(link, '#') || share.IsLink(string(link)) {
		return false
	}
	_, err := replay.Read(link)
	return err == nil || replay.Resembles(link)
}

// IsPlaying reports whether the game is on show.
func (b *Bench) IsPlaying() bool { return b.playing }

// play shows the game, and has it open a file or a link if there is one.
func (b *Bench) play(content []byte) {
	game, err := b.window.Game()
	if err != nil {
		b.complain(words.Say("That could not be opened."), err)
		return
	}
	if b.game, b.playing, b.stale = game, true, true; content != nil {
		_ = game.Open(content)
	}
}

// LeaveGame shows the lab.
func (b *Bench) LeaveGame() { b.playing, b.stale = false, true }

// OpenInLab leaves the game for a scene.
func (b *Bench) OpenInLab(s scene.Scene) {
	b.LeaveGame()
	b.load(source.Source{Content: s.Write()})
}

// CopyChallenge copies a link to the game that ends in a fragment.
func (b *Bench) CopyChallenge(fragment string) {
	b.askForSite(func(site string) {
		if b.copy(share.Folder(site) + "game/" + fragment) {
			b.game.Tell(words.Say("Link copied. Whoever opens it races your ghost."))
		}
	})
}

// SaveFile asks where to put one.
func (b *Bench) SaveFile(name string, content []byte) {
	b.export(name, func(*lab.Lab) ([]byte, error) { return content, nil })
}

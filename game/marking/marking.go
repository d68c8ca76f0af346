// Package marking replays a class's exercise results or game replays on the lecturer's scene.
package marking

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"downhill/core/descent"
	"downhill/core/words"
	"downhill/game/golf/levels"
)

// MarkAll marks the files against what was set: a scene, or a level of the game. A bad file is a mark,
// and no error. It uses every processor, so the pulse must be safe for concurrent use.
func MarkAll(set levels.Level, files []File, pulse descent.Pulse) ([]Mark, error) {
	var taken atomic.Int64
	marks := make([]Mark, len(files))
	group, stopped := errgroup.WithContext(context.Background())
	for range min(runtime.GOMAXPROCS(0), 1+len(files)/8) {
		group.Go(func() error {
			e, err := newExaminer(set)
			if err != nil {
				return err
			}
			defer e.close()
			for i := int(taken.Add(1) - 1); i < len(files) && stopped.Err() == nil; i = int(taken.Add(1) - 1) {
				if err := pulse.Beat(float64(i) / float64(len(files))); err != nil {
					return err
				}
				if content, err := files[i].Read(); err != nil {
					marks[i].Message = words.Say("It could not be read: %v", err)
				} else {
					marks[i] = e.mark(content)
				}
				marks[i].File = files[i].Name
			}
			return nil
		})
	}
	return marks, group.Wait()
}

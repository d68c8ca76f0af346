// Package marking replays a class's exercise results or game replays on the lecturer's scene.
package marking

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"downhill/core/descent"
	"downhill/core/lab"
	"downhill/core/scene"
	"downhill/core/words"
)

// Mark is the verdict on one file.
type Mark struct {
	File string `json:"file"`
	lab.Mark
}

// examiner marks one file after another.
type examiner interface {
	mark(content []byte) Mark
	Close()
}

type exercises struct{ *lab.Marker }

func (e exercises) mark(content []byte) Mark {
	mark, _ := e.Verify(content, nil) // only a pulse can make it fail
	return Mark{Mark: mark}
}

func examinerFor(s scene.Scene) (examiner, error) {
	marker, err := lab.NewMarker(s)
	return exercises{marker}, err
}

// MarkAll marks the files on every processor. A bad file is a mark, and no error. The pulse must be
// safe for concurrent use.
func MarkAll(s scene.Scene, files []File, pulse descent.Pulse) ([]Mark, error) {
	var taken atomic.Int64
	marks := make([]Mark, len(files))
	group, stopped := errgroup.WithContext(context.Background())
	for range min(runtime.GOMAXPROCS(0), 1+len(files)/8) {
		group.Go(func() error {
			e, err := examinerFor(s)
			if err != nil {
				return err
			}
			defer e.Close()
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

// Package native gives the game a place to save and a voice on the desktop.
package native

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"downhill/game/golf/progress"
)

// Store keeps progress in the user's config folder.
type Store struct{}

func (Store) path() (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "downhill", "progress.json"), err
}

// Read implements progress.Store.
func (s Store) Read() ([]byte, error) {
	path, err := s.path()
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it is only read
	return io.ReadAll(io.LimitReader(file, progress.MostBytes+1))
}

// Write implements progress.Store.
func (s Store) Write(save []byte) error {
	path, err := s.path()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(save))
}

// SetAside implements progress.Store.
func (s Store) SetAside() (string, error) {
	path, err := s.path()
	if err != nil {
		return "", err
	}
	aside, err := os.CreateTemp(filepath.Dir(path), "progress-damaged-*.json")
	if err != nil {
		return "", err
	}
	return aside.Name(), errors.Join(aside.Close(), atomic.ReplaceFile(path, aside.Name()))
}

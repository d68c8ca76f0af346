package source

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Save writes a file whole, or else leaves what was there.
func Save(path string, content []byte) error {
	if err := save(path, content); err != nil {
		return Explain(path, err)
	}
	return nil
}

func save(path string, content []byte) error {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		// A replacement takes this file's permissions, and would otherwise be private.
		if err := os.WriteFile(path, nil, 0o666); err != nil {
			return err
		}
		if err := replace(path, content); err != nil {
			return errors.Join(err, os.Remove(path))
		}
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular(): // a pipe or a device must stay one
		return os.WriteFile(path, content, 0o666)
	case info.Mode().Perm()&0o200 == 0:
		return fs.ErrPermission
	}
	return replace(path, content)
}

func replace(path string, content []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return atomic.WriteFile(target, bytes.NewReader(content))
}

package marking

import (
	"archive/zip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"downhill/core/words"
	"downhill/game/source"
)

// Limits of what is handed in.
const (
	MaxFiles     = 100_000
	maxFileBytes = 2_000_000 // which is more than any result or replay
)

// File is something handed in.
type File struct {
	Name string
	Read func() ([]byte, error)
}

// Pile is all that was handed in. Close it when done.
type Pile struct {
	Files []File
	// Skip names files that are no one's work, though they may lie among it.
	Skip     []fs.FileInfo
	archives []*zip.ReadCloser
}

// Close closes its archives.
func (p *Pile) Close() {
	for _, archive := range p.archives {
		_ = archive.Close() // it was only read
	}
}

// Add takes a file, or all the files in a zip archive, or in a folder and its archives, at any depth.
// Hidden ones are left out.
func (p *Pile) Add(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case info.IsDir():
		err = p.addFolder(path)
	case isArchive(path):
		err = p.addArchive(path)
	default:
		err = p.addFile(path)
	}
	if err != nil {
		return source.Explain(path, err)
	}
	return nil
}

func isArchive(path string) bool { return strings.EqualFold(filepath.Ext(path), ".zip") }

func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__MACOSX", "Thumbs.db", "desktop.ini"}, name)
}

func (p *Pile) addFolder(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return p.addUnreadable(folder, err)
	}
	for _, entry := range entries {
		switch path := filepath.Join(folder, entry.Name()); {
		case isHidden(entry.Name()):
		case entry.IsDir():
			err = p.addFolder(path)
		case entry.Type().IsRegular() && isArchive(path):
			if fault := p.addArchive(path); fault != nil { // one student's must not stop the others
				err = p.addUnreadable(path, fault)
			}
		default:
			err = p.addFile(path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *Pile) addFile(path string) error {
	info, err := os.Stat(path)
	if err == nil && slices.ContainsFunc(p.Skip, func(skipped fs.FileInfo) bool { return os.SameFile(skipped, info) }) {
		return nil
	}
	return p.add(path, func() (io.ReadCloser, error) {
		if err == nil && !info.Mode().IsRegular() { // a pipe would be waited on for ever
			return nil, words.Say("This is not an ordinary file.")
		}
		return os.Open(path)
	})
}

func (p *Pile) addArchive(path string) error {
	archive, err := zip.OpenReader(path)
	if archive == nil {
		return words.Say("It is not a zip archive, or it is damaged: %v.", err)
	}
	p.archives = append(p.archives, archive)
	for _, file := range slices.SortedFunc(slices.Values(archive.File), func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) }) {
		if file.FileInfo().IsDir() || slices.ContainsFunc(strings.Split(strings.TrimPrefix(file.Name, "./"), "/"), isHidden) {
			continue
		}
		if err := p.add(path+"/"+file.Name, file.Open); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pile) addUnreadable(name string, why error) error {
	return p.add(name, func() (io.ReadCloser, error) { return nil, why })
}

func (p *Pile) add(name string, open func() (io.ReadCloser, error)) error {
	if len(p.Files) == MaxFiles {
		return words.Say("At most %v files can be marked at once.", MaxFiles)
	}
	p.Files = append(p.Files, File{name, func() ([]byte, error) {
		file, err := open()
		if err != nil {
			return nil, err
		}
		defer file.Close() //nolint:errcheck // it is only read
		return io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	}})
	return nil
}

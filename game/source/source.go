// Package source opens what an argument names: a scene file, a data file, or a share link.
package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"downhill/core/exercise"
	"downhill/core/lab"
	"downhill/core/scene"
	"downhill/core/table"
	"downhill/core/words"
	"downhill/game/share"
)

// StandardInput is the argument that stands for it.
const StandardInput = "-"

// Source is a file's content, or a link's, as Lab.Load takes it.
type Source struct {
	Name    string // with no folder
	Content []byte
}

// Read takes a path, a link, or StandardInput. A file that holds only a link counts as that link.
// Nothing is ever fetched.
func Read(argument string) (Source, error) {
	s := Source{Name: filepath.Base(argument)}
	var err error
	switch _, missing := os.Stat(argument); {
	case argument == StandardInput:
		s.Name = words.Say("standard input").String()
		argument = s.Name
		s.Content, err = readAll(os.Stdin)
	case missing != nil && share.IsLink(argument):
		return unpack(argument)
	case missing != nil && strings.Contains(argument, "://"):
		return s, words.Say("This address holds no scene, and Downhill fetches nothing. Give a link with #scene= in it, or save the file and open that.")
	default:
		s.Content, err = readFile(argument)
	}
	if err != nil {
		return s, Explain(argument, err)
	}
	if line := bytes.TrimSpace(s.Content); len(line) <= 2*share.MaxScene && !bytes.ContainsAny(line, "\n\"") && share.IsLink(string(line)) {
		return unpack(string(line))
	}
	return s, nil
}

func unpack(link string) (s Source, err error) {
	s.Name = words.Say("The link").String()
	s.Content, err = share.Unpack(link)
	return s, s.blame(err)
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it is only read
	return readAll(file)
}

// readAll refuses what is too large for a table before reading it, if its size can be known.
func readAll(file *os.File) ([]byte, error) {
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, words.Say("It is a folder. Name a file in it.")
	case info.Size() > table.MaxBytes:
		return nil, table.CheckBytes(info.Size())
	case info.Mode().IsRegular() && info.Size() > 0:
		content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
		_, err := content.ReadFrom(io.LimitReader(file, table.MaxBytes+1))
		return content.Bytes(), err
	}
	content, err := io.ReadAll(io.LimitReader(file, table.MaxBytes+1))
	return content, errors.Join(err, table.CheckBytes(int64(len(content))))
}

// Explain puts the system's error about a file into plain words.
func Explain(path string, err error) error {
	switch inner, isOfPath := errors.AsType[*fs.PathError](err); {
	case errors.Is(err, fs.ErrNotExist):
		err = words.Say("There is no such file or folder.")
	case errors.Is(err, fs.ErrPermission):
		err = words.Say("You do not have permission for it.")
	case isOfPath:
		err = inner.Err
	}
	return words.In(path, err)
}

// IsScene tells a scene, sound or not, from a table.
func (s Source) IsScene() bool { return scene.Resembles(s.Content) }

// Scene reads a scene, or a text to learn words from, or else a table with a fit that suits it.
func (s Source) Scene() (scene.Scene, error) { return s.SceneFor("") }

// SceneFor is Scene, with a fit that suits the named column as its target.
func (s Source) SceneFor(target string) (opened scene.Scene, err error) {
	switch {
	case s.IsScene() && exercise.IsResult(s.Content):
		err = words.Say("This is a student's result. Mark it with downhill check, or drop it on its exercise.")
	case s.IsScene():
		opened, err = scene.Read(s.Content)
	case target == "" && lab.IsText(s.Name, s.Content, false):
		opened, err = lab.WithText(opened, s.Name, s.Content)
	default:
		if opened.Data, err = lab.DataOf(s.Name, s.Content, target); err != nil && strings.EqualFold(filepath.Ext(s.Name), ".json") {
			opened, err = scene.Read(s.Content) // which says what is wrong with it as a scene
		}
	}
	return opened, s.blame(err)
}

func (s Source) blame(err error) error {
	if err == nil {
		return nil
	}
	return words.In(s.Name, err)
}

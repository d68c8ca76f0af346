// Package autosave keeps each window's work as scene files, so that a quit or a crash loses none.
// A window writes only files of its own, named after when it opened, so two never overwrite each other.
package autosave

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/natefinch/atomic"
)

// Open is the role of the scene on show. The others are those that the lab can go back to.
const Open = "open"

// mostWindows is how many windows' work is kept.
const mostWindows = 30

const stampLayout = "2006-01-02 15.04.05.000"

// Work is a scene's JSON without its table, and the table as CSV if it has one. word2vec's text goes likewise.
type Work struct{ Scene, Table []byte }

func (w Work) whole() ([]byte, error) {
	if w.Table == nil {
		return w.Scene, nil
	}
	var scene, data map[string]json.RawMessage
	err, part, field := json.Unmarshal(w.Scene, &scene), "data", "table"
	if scene["word2vec"] != nil {
		part, field = "word2vec", "text"
	}
	if err := errors.Join(err, json.Unmarshal(scene[part], &data)); err != nil {
		return nil, err
	}
	data[field], _ = json.Marshal(string(w.Table))
	scene[part], _ = json.Marshal(data)
	return json.Marshal(scene)
}

// Saver writes in the background. While it is behind, only the latest work in each role is written.
type Saver struct {
	folder, stamp string
	wake, done    chan struct{}

	mutex   sync.Mutex
	pending map[string]Work
	err     error
}

// New returns a saver that must be closed.
func New(folder string, now time.Time) *Saver {
	s := &Saver{folder: folder, stamp: now.Format(stampLayout), wake: make(chan struct{}, 1), done: make(chan struct{}), pending: map[string]Work{}}
	go s.run()
	return s
}

// Keep has work written, by its role.
func (s *Saver) Keep(work map[string]Work) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	maps.Copy(s.pending, work)
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Err returns why the latest write failed, if it did.
func (s *Saver) Err() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.err
}

// Close waits until all is written.
func (s *Saver) Close() error {
	close(s.wake)
	<-s.done
	return s.err
}

func (s *Saver) run() {
	defer close(s.done)
	for range s.wake {
		s.flush()
		time.Sleep(100 * time.Millisecond) // a drag changes the scene in every frame
	}
	if s.Err() != nil {
		s.flush()
	}
}

// flush writes what is pending. If that fails it stays pending, unless newer work has come.
func (s *Saver) flush() {
	s.mutex.Lock()
	work := s.pending
	s.pending = map[string]Work{}
	s.mutex.Unlock()

	err := s.write(work)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.err = err; err != nil {
		maps.Copy(work, s.pending)
		s.pending = work
	}
}

func (s *Saver) write(work map[string]Work) error {
	if err := os.MkdirAll(s.folder, 0o700); err != nil {
		return err
	}
	for role, w := range work {
		content, err := w.whole()
		if err == nil {
			err = atomic.WriteFile(filepath.Join(s.folder, s.stamp+" "+role+".json"), bytes.NewReader(content))
		}
		if err != nil {
			return err
		}
	}
	all := windows(s.folder)
	for _, old := range all[:max(len(all)-mostWindows, 0)] {
		for _, path := range old.files {
			_ = os.Remove(path) // another window may have got there first
		}
	}
	return nil
}

// window is the work of one.
type window struct {
	files   map[string]string // by role
	changed time.Time
}

// windows lists them, the one changed last at the end.
func windows(folder string) []*window {
	entries, _ := os.ReadDir(folder)
	byStamp := map[string]*window{}
	for _, entry := range entries {
		stamp, role, ok := parse(entry)
		if info, err := entry.Info(); ok && err == nil {
			if byStamp[stamp] == nil {
				byStamp[stamp] = &window{files: map[string]string{}}
			}
			w := byStamp[stamp]
			if w.files[role] = filepath.Join(folder, entry.Name()); info.ModTime().After(w.changed) {
				w.changed = info.ModTime()
			}
		}
	}
	var all []*window
	for _, stamp := range slices.Sorted(maps.Keys(byStamp)) {
		all = append(all, byStamp[stamp])
	}
	slices.SortStableFunc(all, func(a, b *window) int { return a.changed.Compare(b.changed) })
	return all
}

// parse refuses any file that a saver did not write, so that none is ever removed.
func parse(entry fs.DirEntry) (stamp, role string, ok bool) {
	name, isScene := strings.CutSuffix(entry.Name(), ".json")
	if !isScene || len(name) < len(stampLayout)+2 {
		return "", "", false
	}
	stamp, role = name[:len(stampLayout)], name[len(stampLayout)+1:]
	_, err := time.Parse(stampLayout, stamp)
	return stamp, role, err == nil
}

// Latest returns the files of the work that was changed last, by role, or nil.
func Latest(folder string) map[string]string {
	for _, w := range slices.Backward(windows(folder)) {
		if w.files[Open] != "" {
			return w.files
		}
	}
	return nil
}

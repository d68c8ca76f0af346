package workbench

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"downhill/core/control"
	"downhill/core/lab"
	"downhill/core/words"
	"downhill/game/autosave"
	"downhill/game/source"
)

// keeper stores what the lab asks it to.
type keeper struct {
	folder  string
	saver   *autosave.Saver
	work    map[string]autosave.Work // by role
	unsaved map[string]autosave.Work
	warned  bool
}

func newKeeper(folder string) keeper {
	folder = filepath.Join(folder, "Earlier work")
	return keeper{folder: folder, saver: autosave.New(folder, time.Now()), work: map[string]autosave.Work{}, unsaved: map[string]autosave.Work{}}
}

// restore takes up the work that was changed last. A file that will not open is left as it is.
func (k *keeper) restore(l *lab.Lab) {
	files := autosave.Latest(k.folder)
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(role string) bool { return role == autosave.Open })
	for _, role := range append([]string{autosave.Open}, others...) {
		if text, err := os.ReadFile(files[role]); err == nil {
			_ = l.Do(control.Input{ID: "page:restore-" + role, Value: string(text)})
		}
	}
}

// keep takes the effects of one answer. Those of the first are what the window opened with, which
// is stored somewhere already, so they are written only along with a change.
func (b *Bench) keep(effects []lab.Effect) {
	k := &b.keeper
	isChange := len(k.work) > 0 && len(effects) > 0
	for _, e := range effects {
		role, work := detail[string](e, "role"), autosave.Work{Scene: []byte(e.Text), Table: e.Bytes}
		if work.Table == nil && detail[bool](e, "hasTable") {
			work.Table = k.work[role].Table
		}
		k.work[role], k.unsaved[role] = work, work
	}
	if isChange {
		k.saver.Keep(k.unsaved)
		clear(k.unsaved)
	}
	if err := k.saver.Err(); err != nil && !k.warned {
		k.warned = true
		b.complain(words.Say("Your work is not being kept, so save it before you quit."), source.Explain(k.folder, err))
	}
}

package progress

import (
	"errors"

	"downhill/core/words"
)

// Store is where a save is kept.
type Store interface {
	// Read returns nil if nothing has been saved.
	Read() ([]byte, error)
	// Write replaces the save, wholly or not at all.
	Write(save []byte) error
	// SetAside keeps the save, which is damaged, where nothing will overwrite it, and says where.
	SetAside() (place string, err error)
}

// Keeper holds progress, and saves it if it can. Play goes on whether or not it can.
type Keeper struct {
	*Progress
	store Store   // nil keeps nothing
	saved Endless // as this window last read or wrote it
}

// Open loads what was saved. The phrase, if any, is for the player.
func Open(store Store) (*Keeper, words.Phrase) {
	k := &Keeper{Progress: New(), store: store}
	stored, trouble, _ := k.fetch()
	if stored != nil {
		k.Progress, k.saved = stored, stored.Endless
	}
	return k, trouble
}

func blocked() words.Phrase {
	return words.Say("Progress cannot be saved here. You can play on, and export it from the title screen.")
}

// fetch reads the store, and says whether it may then be written to.
func (k *Keeper) fetch() (stored *Progress, trouble words.Phrase, writable bool) {
	if k.store == nil {
		return nil, words.Phrase{}, false
	}
	text, err := k.store.Read()
	if err != nil {
		return nil, blocked(), false
	}
	if text == nil {
		return nil, words.Phrase{}, true
	}
	if stored, err = Read(text); err == nil {
		return stored, words.Phrase{}, true
	} else if errors.Is(err, errNewer) {
		return nil, errNewer.Then(blocked()), false
	}
	place, err := k.store.SetAside()
	if err != nil || k.store.Write(k.Write()) != nil {
		return nil, blocked(), false
	}
	return nil, words.Say("The saved progress was damaged. It has been kept aside as %v.", place), true
}

// Save merges with what another window may have saved since, and writes. The phrase, if any, is for the player.
func (k *Keeper) Save() words.Phrase {
	stored, trouble, writable := k.fetch()
	if stored != nil {
		latest := k.Endless
		if latest == k.saved {
			latest = stored.Endless
		}
		if k.Merge(stored); k.Endless.Seed != latest.Seed { // a new run replaces an old one, however long that was
			k.Endless.Seed, k.Endless.Holed = latest.Seed, latest.Holed
		}
	}
	if writable && k.store.Write(k.Write()) != nil {
		return blocked()
	}
	k.saved = k.Endless
	return trouble
}

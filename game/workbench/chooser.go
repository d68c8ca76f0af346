package workbench

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"downhill/core/control"
	"downhill/core/words"
	"downhill/game/share"
	"downhill/game/source"
)

// chooser is a dialogue for files. The systems' own need cgo or another program.
type chooser struct {
	*Bench
	folder, typed string
	entries       []fs.DirEntry
	err           error
	saving        bool
	replacing     string // the file that the user has been warned of
	chosen        func(path string)
}

// ChooseToOpen asks for a file or a link.
func (b *Bench) ChooseToOpen() {
	c := &chooser{Bench: b, chosen: b.Open}
	c.enter(b.settings.Folder)
	b.ask("open", words.Say("Open a scene, a table or a link"), c.describe)
}

func (b *Bench) chooseToSave(name string, save func(path string)) {
	c := &chooser{Bench: b, typed: name, saving: true, chosen: save}
	c.enter(b.settings.Folder)
	b.ask("save", words.Say("Save a file"), c.describe)
}

func (c *chooser) enter(folder string) {
	folder, _ = filepath.Abs(folder)
	entries, err := os.ReadDir(folder)
	if c.err = nil; err != nil {
		c.err, c.folder = source.Explain(folder, err), cmp.Or(c.folder, folder)
		return
	}
	c.folder, c.entries = folder, nil
	for _, entry := range entries {
		if entry.Type() == fs.ModeSymlink {
			if info, err := os.Stat(filepath.Join(folder, entry.Name())); err == nil {
				entry = fs.FileInfoToDirEntry(info)
			}
		}
		if !strings.HasPrefix(entry.Name(), ".") {
			c.entries = append(c.entries, entry)
		}
	}
	order := func(e fs.DirEntry) string {
		return map[bool]string{true: "0", false: "1"}[e.IsDir()] + strings.ToLower(e.Name())
	}
	slices.SortFunc(c.entries, func(a, b fs.DirEntry) int { return strings.Compare(order(a), order(b)) })
}

func (c *chooser) describe() []*control.Control {
	label, action := words.Say("Name, path or link"), words.Say("Open")
	var earlier, warning *control.Control
	if c.saving {
		label, action = words.Say("Name"), words.Say("Save")
	} else if _, err := os.Stat(c.keeper.folder); err == nil {
		earlier = button("earlier", words.Say("Earlier work"), func() { c.enter(c.keeper.folder) })
	}
	if c.replacing == c.path() {
		action, warning = words.Say("Replace"), trouble(words.Say("There is already a file %v. Replace it?", filepath.Base(c.replacing)))
	}
	home, _ := os.UserHomeDir()
	return []*control.Control{
		lineField("name", label, &c.typed), {ID: "folder", Kind: control.Note, Label: verbatim(c.folder)}, c.list(), trouble(c.err), warning,
		c.answers(action, c.confirm, button("home", words.Say("Home folder"), func() { c.enter(home) }), earlier),
	}
}

// list narrows to the names that hold what has been typed.
func (c *chooser) list() *control.Control {
	const mostListed = 300
	entry := func(id, icon string, label words.Phrase, press func()) *control.Control {
		e := button("entry:"+id, label, press)
		e.Icon = icon
		return e
	}
	list := control.Of(control.Group, "entries", entry("..", "up", words.Say("Up one folder"), func() { c.enter(filepath.Dir(c.folder)) }))
	list.Value = c.folder
	for _, e := range c.entries {
		switch name := e.Name(); {
		case !c.saving && !strings.Contains(strings.ToLower(name), strings.ToLower(c.typed)):
		case len(list.Children) > mostListed:
			list.Children = append(list.Children, &control.Control{ID: "more", Kind: control.Note, Text: words.Say("There are more. Type a name.")})
			return list
		case e.IsDir():
			list.Children = append(list.Children, entry(name, "folder", verbatim(name), func() {
				if c.enter(filepath.Join(c.folder, name)); !c.saving {
					c.typed = ""
				}
			}))
		default:
			list.Children = append(list.Children, entry(name, "file", verbatim(name), func() {
				if c.typed = name; !c.saving {
					c.confirm()
				}
			}))
		}
	}
	return list
}

// path takes what was typed as a shell or a file manager would have written it.
func (c *chooser) path() string {
	typed := strings.Trim(c.typed, ` "`)
	if rest, ok := strings.CutPrefix(typed, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		home, _ := os.UserHomeDir()
		typed = home + rest
	}
	if filepath.IsAbs(typed) {
		return typed
	}
	return filepath.Join(c.folder, typed)
}

func (c *chooser) confirm() {
	path := c.path()
	switch info, err := os.Stat(path); {
	case !c.saving && (share.IsLink(c.typed) || isForGame([]byte(c.typed))):
		c.dismiss()
		c.chosen(strings.TrimSpace(c.typed))
	case err == nil && info.IsDir():
		c.enter(path)
		c.typed = ""
	case err != nil && !c.saving:
		c.err = source.Explain(path, err)
	case err == nil && c.saving && c.replacing != path:
		c.replacing, c.err = path, nil
	default:
		if folder := filepath.Dir(path); folder != c.keeper.folder {
			c.settings.Folder = folder
			c.settings.write()
		}
		c.dismiss()
		c.chosen(path)
	}
}

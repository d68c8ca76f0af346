package lab

import (
	"cmp"
	"math"

	"downhill/core/control"
	"downhill/core/scene"
	"downhill/core/words"
)

// keeper has the lab's own page store its work, so that a reload loses none.
type keeper struct {
	on       bool
	replaced *scene.Scene // by the latest file or link
	key      any
	stored   map[string]gist
	trouble  words.Phrase
}

// The scenes that are kept.
const (
	keptOpen     = "open"
	keptLeft     = "left"
	keptReplaced = "replaced"
	keptNotes    = "notes" // which are no scene
)

// keep asks for each scene that has changed to be stored. A table or a text goes apart, and only if it is new.
func (l *Lab) keep() {
	k := &l.keeper
	if !k.on {
		return
	}
	if now := (gist{rest: l.Notes()}); now != k.stored[keptNotes] {
		k.stored[keptNotes] = now
		l.cause(Effect{Kind: "keep", Text: now.rest, Detail: map[string]any{"role": keptNotes}})
	}
	open := l.withPause(l.withSelection(l.scene))
	key := keyOf(l.revision, *cmp.Or(open.PausedAt, new(-1)), l.upload.left, k.replaced)
	if key == k.key {
		return
	}
	k.key = key
	for i, s := range []*scene.Scene{k.replaced, l.upload.left, &open} {
		if s == nil {
			continue
		}
		role, now := []string{keptReplaced, keptLeft, keptOpen}[i], gistOf(*s)
		if now == k.stored[role] {
			continue
		}
		effect := Effect{Kind: "keep", Text: now.rest, Detail: map[string]any{"role": role, "hasTable": now.table != nil || now.text != nil}}
		if now.table != nil && now.table != k.stored[role].table {
			effect.Bytes = now.table.CSV()
		} else if now.text != nil && now.text != k.stored[role].text {
			effect.Bytes = []byte(*now.text)
		}
		k.stored[role] = now
		l.cause(effect)
	}
}

// restore takes back one of the kept scenes.
func (l *Lab) restore(role, text string) error {
	if role == keptNotes {
		return l.restoreNotes(text)
	}
	s, err := scene.Read([]byte(text))
	switch err = cmp.Or(err, l.checkLinked(s)); {
	case err != nil:
		return err
	case role == keptLeft:
		l.upload.left = &s
	case role == keptReplaced:
		l.keeper.replaced, l.history.past = &s, []scene.Scene{s}
	default:
		l.history = history{}
		err = l.Open(s)
		if s.PausedAt == nil {
			l.seek(math.MaxInt)
		}
	}
	return err
}

// obey acts on input that comes from the page and not from a control, and reports whether it was such.
// The other half is wasm/src/sharing.ts.
func (l *Lab) obey(in control.Input) bool {
	switch in.ID {
	case "page:end-gesture":
	case "page:keep":
		l.keeper.on, l.keeper.key, l.keeper.stored = true, nil, map[string]gist{}
	case "page:cannot-keep":
		l.keeper.trouble = words.Say("This browser will not store your work, so a reload would lose it. Save it as a file.")
	case "page:restore-" + keptOpen, "page:restore-" + keptLeft, "page:restore-" + keptReplaced, "page:restore-" + keptNotes:
		l.upload.name = words.Say("Your earlier work").String()
		if err := l.restore(in.ID[len("page:restore-"):], in.Value); err != nil {
			l.upload.err = err
		}
	case "page:open-link":
		l.desk.checking = false
		l.linkOpened(l.openFile([]byte(in.Value)))
	case "page:damaged-link":
		l.linkOpened(words.Say("It is damaged or was cut short. Copy all of it, or ask for it again."))
	case "page:huge-link":
		l.linkOpened(words.Say("It unpacks to more than the limit of 1 MB. Ask for the scene as a file."))
	case "page:copied", "page:copied-local", "page:not-copied", "page:too-long", "page:not-exported":
		l.sharing.outcome, l.sharing.text, l.sharing.revision = in.ID, in.Value, l.revision
	default:
		return false
	}
	l.record("")
	l.controls = nil
	return true
}

func (l *Lab) linkOpened(err error) {
	l.upload.name, l.upload.bytes, l.upload.err = words.Say("The link").String(), nil, err
}

// offerWayOut keeps a link that hides or locks the controls from shutting anyone out of their own page.
func (l *Lab) offerWayOut() {
	if !l.keeper.on || l.isFree("side", "sharing", "history", "undo") {
		return
	}
	back, afresh := button("way-back", words.Say("Undo"), l.undo), button("way-out", words.Say("Open the full lab"), func() error { return l.openFile([]byte("{}")) })
	back.Disabled = len(l.history.past) == 0
	l.controls.Children = append(l.controls.Children, control.Of(control.Row, "ways-out", back, afresh))
}

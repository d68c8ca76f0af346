package workbench

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"

	"downhill/core/control"
	"downhill/core/lab"
	"downhill/core/words"
	"downhill/game/raster"
	"downhill/game/render"
	"downhill/game/share"
)

func detail[T any](e lab.Effect, name string) T {
	details, _ := e.Detail.(map[string]any)
	value, _ := details[name].(T)
	return value
}

// perform does what the lab asks, as wasm/src/effects.ts does in a page.
func (b *Bench) perform(effects []lab.Effect) {
	var kept []lab.Effect
	for _, e := range effects {
		switch e.Kind {
		case "keep":
			kept = append(kept, e)
		case "copy":
			b.copyForLab(e.Text)
		case "copy-scene":
			b.copyScene(e)
		case "reveal":
			b.show()
			b.Reveal(e.Text)
		case "save-file":
			b.SaveFile(e.Text, e.Bytes)
		case "play-level":
			b.play([]byte(e.Text))
		case "save-figure", "save-landscape":
			b.exportPicture(detail[string](e, "name"), detail[string](e, "id"))
		}
	}
	b.keep(kept)
}

func (b *Bench) copyForLab(text string) {
	if b.copy(text) {
		b.tell("page:copied", "")
	}
}

func (b *Bench) copyScene(e lab.Effect) {
	b.askForSite(func(site string) {
		text, err := share.Pack(site, []byte(e.Text), share.Packing{Form: detail[string](e, "form"), Layout: detail[string](e, "layout"), Title: detail[string](e, "title")})
		if errors.Is(err, share.ErrTooLarge) {
			b.tell("page:too-long", "")
		} else {
			b.copyForLab(text)
		}
	})
}

// askForSite asks where the web lab is, which a page knows from its own address.
func (b *Bench) askForSite(then func(site string)) {
	site := cmp.Or(b.settings.Site, "http://localhost:8080/")
	confirm := func() {
		b.dismiss()
		b.settings.Site = strings.TrimSpace(site)
		b.settings.write()
		then(b.settings.Site)
	}
	b.ask("site", words.Say("Where is your copy of the web lab?"), func() []*control.Control {
		return []*control.Control{
			{ID: "why", Kind: control.Note, Text: words.Say("Links and embed code lead there. The desktop app opens a link whatever its address is, and fetches nothing.")},
			lineField("site", words.Say("Address"), &site), b.answers(words.Say("Copy it"), confirm),
		}
	})
}

// exportPicture makes a file of a figure or the landscape, as it is now.
func (b *Bench) exportPicture(name, id string) {
	const sharpness = 3 // pixels for each CSS pixel
	shown, picture, paper := b.runner.controls.Find(id), b.runner.picture, b.viewer.Theme.Paper
	size := b.Hole().Size().Mul(1000 * sharpness).Div(int(1000 * b.scale))
	if shown == nil {
		return
	}
	b.export(name, func(*lab.Lab) ([]byte, error) {
		switch {
		case shown.Figure == nil:
			return render.PNG(render.Landscape(picture, size, sharpness)), nil
		case filepath.Ext(name) == ".svg":
			return render.SVG(shown.Figure, shown.Label.String(), paper), nil
		}
		return render.PNG(raster.Picture(shown.Figure, sharpness, paper)), nil
	})
}

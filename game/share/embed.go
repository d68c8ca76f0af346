package share

import (
	"fmt"
	"html"
	"strings"
)

// Packing is the detail of the lab's copy-scene effect.
type Packing struct {
	Form   string // link, tag or iframe
	Layout string // whole, drawing or compact
	Title  string
}

// Pack gives a scene's JSON in the form asked for, as wasm/src/sharing.ts does in a page.
// site is the address of the folder that holds index.html and dist/. If empty, addresses are relative.
func Pack(site string, scene []byte, p Packing) (string, error) {
	size, page, height := `style="display: block; height: 42rem"`, "dist/embed.html", 672
	switch p.Layout {
	case "drawing":
		size, height = `style="display: block; height: 28rem"`, 448
	case "compact":
		size, page = `compact style="display: block; min-height: 34rem"`, page+"?compact"
	}
	switch site = Folder(site); p.Form {
	case "tag":
		return tag(site+"dist/element.js", scene, size)
	case "iframe":
		return iframe(site+page, scene, p.Title, height)
	default:
		return Link(site, scene)
	}
}

// Folder ends a site's address with a slash, unless it is empty.
func Folder(site string) string {
	if site == "" {
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(site, "index.html"), "/") + "/"
}

func tag(script string, scene []byte, size string) (string, error) {
	if len(scene) > MaxScene {
		return "", ErrTooLarge
	}
	// In JSON a < can only be inside a text, where this escape keeps it from ending the script element.
	inert := strings.ReplaceAll(string(scene), "<", `\u003c`)
	return fmt.Sprintf(`<script type="module" src="%s"></script>`+"\n"+
		`<downhill-lab %s><script type="application/json">%s</script>`+
		`This figure needs JavaScript, and a page on a web server.</downhill-lab>`, html.EscapeString(script), size, inert), nil
}

func iframe(page string, scene []byte, title string, height int) (string, error) {
	link, err := Link(page, scene)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf(`<iframe src="%s" title="%s" width="100%%" height="%d" style="border: 0" loading="lazy" allow="clipboard-write"></iframe>`,
		html.EscapeString(link), html.EscapeString(fmt.Sprintf("Downhill: %.100s", title)), height), nil
}

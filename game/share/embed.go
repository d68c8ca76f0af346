package share

import (
	"fmt"
	"html"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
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
		size, page, height = `compact style="display: block; min-height: 44rem"`, page+"?compact", 704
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
	return fmt.Sprintf(`<script type="module" src="%s"></script>`+"\n"+
		`<downhill-lab %s><script type="application/json">%s</script>`+
		`This figure needs JavaScript, and a page on a web server.</downhill-lab>`, html.EscapeString(script), size, inert(scene)), nil
}

// inert escapes JSON, so that it cannot end its script element, and means the same in a page of any encoding.
func inert(json []byte) string {
	var escaped strings.Builder
	for _, unit := range utf16.Encode([]rune(string(json))) {
		if unit < utf8.RuneSelf && unit != '<' {
			escaped.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return escaped.String()
}

func iframe(page string, scene []byte, title string, height int) (string, error) {
	link, err := Link(page, scene)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf(`<iframe src="%s" title="%s" width="100%%" height="%d" style="border: 0" loading="lazy" allow="clipboard-write"></iframe>`,
		html.EscapeString(link), html.EscapeString(fmt.Sprintf("Downhill: %.100s", title)), height), nil
}

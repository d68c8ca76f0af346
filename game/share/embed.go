package share

import (
	"fmt"
	"html"
	"strings"
)

// Pack gives a scene's JSON in a form that the lab's copy-scene effect names: link, tag or iframe.
// site is the address of the folder that holds index.html and dist/. If empty, addresses are relative.
func Pack(form, site string, scene []byte, title string) (string, error) {
	switch site = Folder(site); form {
	case "tag":
		return tag(site+"dist/element.js", scene)
	case "iframe":
		return iframe(site+"dist/embed.html", scene, title)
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

func tag(script string, scene []byte) (string, error) {
	if len(scene) > MaxScene {
		return "", ErrTooLarge
	}
	// In JSON a < can only be inside a text, where this escape keeps it from ending the script element.
	inert := strings.ReplaceAll(string(scene), "<", `\u003c`)
	return fmt.Sprintf(`<script type="module" src="%s"></script>`+"\n"+
		`<downhill-lab style="display: block; height: 42rem"><script type="application/json">%s</script>`+
		`This figure needs JavaScript, and a page on a web server.</downhill-lab>`, html.EscapeString(script), inert), nil
}

func iframe(page string, scene []byte, title string) (string, error) {
	link, err := Link(page, scene)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf(`<iframe src="%s" title="%s" width="100%%" height="672" style="border: 0" loading="lazy" allow="clipboard-write"></iframe>`,
		html.EscapeString(link), html.EscapeString(fmt.Sprintf("Downhill: %.100s", title))), nil
}

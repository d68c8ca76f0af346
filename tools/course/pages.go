package course

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

//go:embed page.html
var layout string

var (
	markdown = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Typographer), goldmark.WithRendererOptions(html.WithUnsafe()))
	// Punctuation is taken along, since a browser would break a line between it and the mathematics.
	mathMark = regexp.MustCompile(`\$\$([^$]+)\$\$|\$([^$]+)\$([.,;:?]?)`)
	pages    = template.Must(template.New("page").Funcs(template.FuncMap{"prose": prose, "inline": inline, "json": inScript}).Parse(layout))
)

// Write puts a page beside each lesson's source, and an index, in place of any pages that are there.
func Write(folder string) error {
	lessons, err := Read(folder)
	if err != nil {
		return err
	}
	type page struct {
		Lessons                []*Lesson
		Lesson, Previous, Next *Lesson
	}
	all := map[string]page{"index.html": {Lessons: lessons}}
	padded := slices.Concat([]*Lesson{nil}, lessons, []*Lesson{nil})
	for i, lesson := range lessons {
		all[lesson.Name+".html"] = page{lessons, lesson, padded[i], padded[i+2]}
	}
	old, _ := filepath.Glob(filepath.Join(folder, "*.html"))
	for _, file := range old {
		if err := os.Remove(file); err != nil {
			return err
		}
	}
	for name, page := range all {
		var out bytes.Buffer
		if err := pages.Execute(&out, page); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := os.WriteFile(filepath.Join(folder, name), out.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// prose renders Markdown with mathematics, which is kept out of Markdown's way meanwhile.
func prose(text string) (template.HTML, error) {
	var swaps []string
	var failure error
	set := func(tex string, display bool) string {
		mathML, err := typeset(tex, display)
		failure = cmp.Or(failure, err)
		return mathML
	}
	text = mathMark.ReplaceAllStringFunc(text, func(mark string) string {
		parts, token := mathMark.FindStringSubmatch(mark), fmt.Sprintf("MATH%dMATH", len(swaps))
		if parts[1] == "" {
			swaps = append(swaps, token, `<span class="inline">`+set(parts[2], false)+parts[3]+"</span>")
			return token
		}
		display := `<span class="display">`
		for _, piece := range strings.Split(parts[1], `\\`) { // which share a line if there is room
			display += set(piece, true)
		}
		swaps = append(swaps, token, display+"</span>")
		return token
	})
	var out strings.Builder
	err := markdown.Convert([]byte(text), &out)
	return template.HTML(strings.NewReplacer(swaps...).Replace(out.String())), cmp.Or(failure, err)
}

func inline(text string) (template.HTML, error) {
	paragraph, err := prose(text)
	return template.HTML(strings.TrimSuffix(strings.TrimPrefix(string(paragraph), "<p>"), "</p>\n")), err
}

// inScript keeps a scene's layout, for those who copy it. Nothing in it can end the script element.
func inScript(scene string) template.JS {
	return template.JS(strings.NewReplacer("<", `\u003c`, "\n", "\n    ").Replace("\n"+scene) + "\n  ")
}

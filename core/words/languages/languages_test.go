package languages_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/words/languages"
)

// formats collects the first argument of every call of Say in the source.
func formats(t *testing.T) map[string]bool {
	found := map[string]bool{}
	visit := func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok && len(call.Args) > 0 {
			callee := call.Fun
			if selector, ok := callee.(*ast.SelectorExpr); ok {
				callee = selector.Sel
			}
			name, _ := callee.(*ast.Ident)
			if text, ok := call.Args[0].(*ast.BasicLit); ok && name != nil && strings.EqualFold(name.Name, "Say") {
				format, err := strconv.Unquote(text.Value)
				require.NoError(t, err)
				found[format] = true
			}
		}
		return true
	}
	for _, folder := range []string{"core", "game", "wasm"} {
		require.NoError(t, filepath.WalkDir("../../../"+folder, func(path string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(path, ".ts") {
				script, err := os.ReadFile(path)
				require.NoError(t, err)
				for _, call := range regexp.MustCompile(`\bsay\("([^"]+)"`).FindAllSubmatch(script, -1) {
					found[string(call[1])] = true
				}
			}
			if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
				file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
				require.NoError(t, err)
				ast.Inspect(file, visit)
			}
			return err
		}))
	}
	for _, text := range pageTexts(t) {
		found[text] = true
	}
	return found
}

// pageTexts collects the text of every element of the site's pages that has data-say, or that a script has said.
func pageTexts(t *testing.T) (texts []string) {
	for _, pattern := range []string{"public/index.html", "public/lab/*.html", "public/game/*.html", "tools/course/*.html", "wasm/src/site/*.ts"} {
		pages, err := filepath.Glob("../../../" + pattern)
		require.NoError(t, err)
		for _, page := range pages {
			html, err := os.ReadFile(page)
			require.NoError(t, err)
			for _, match := range regexp.MustCompile(`data-say>([^<]+)<|said\("\w+", "([^"]+)"`).FindAllSubmatch(html, -1) {
				texts = append(texts, string(match[1])+string(match[2]))
			}
		}
	}
	return texts
}

func TestGermanHasEveryPhraseAndNoOthers(t *testing.T) {
	german, said := *languages.For("de-AT"), formats(t)
	hasWord := regexp.MustCompile(`\pL\pL`)
	for format := range said {
		if hasWord.MatchString(strings.ReplaceAll(format, "%v", " ")) {
			assert.NotEmpty(t, german[format], "German lacks %q", format)
		}
	}
	value := regexp.MustCompile(`%(\[\d+\])?v`)
	for format, translation := range german {
		assert.True(t, said[format], "nothing says %q", format)
		assert.Len(t, value.FindAllString(translation, -1), len(value.FindAllString(format, -1)), format)
	}
}

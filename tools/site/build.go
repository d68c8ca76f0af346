package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"codeberg.org/go-fonts/latin-modern/lmmath"
	"github.com/evanw/esbuild/pkg/api"

	"downhill/core/table"
	"downhill/core/words/languages"
	"downhill/tools/course"
)

const dist = "public/dist"

// programs are the WebAssembly files, and the packages that they are built from.
var programs = map[string]string{
	"core.wasm":      "./wasm/cmd/core",
	"vectors.wasm":   "./wasm/cmd/core",
	"api.wasm":       "./wasm/cmd/api",
	"game.wasm":      "./wasm/cmd/game",
	"landscape.wasm": "./wasm/cmd/landscape",
}

// scripts are bundled one by one, so that each stands alone. The worker and the frame are not
// modules, which a browser would refuse them from another origin, or in a sandbox.
var scripts = map[api.Format][]string{
	api.FormatESModule: {"wasm/src/downhill.ts", "wasm/src/element.ts", "wasm/src/embed.ts", "wasm/src/game.ts", "wasm/src/site/site.ts",
		"wasm/src/site/page.ts", "wasm/src/site/front.ts", "wasm/src/site/lesson.ts"},
	api.FormatIIFE: {"wasm/src/worker.ts", "wasm/src/frame.ts"},
}

var copies = map[string]string{
	"downhill.d.ts":     "wasm/src/api.d.ts",
	"element.d.ts":      "wasm/src/element-api.d.ts",
	"embed.html":        "wasm/src/embed.html",
	"game.html":         "wasm/src/game.html",
	"game.css":          "wasm/src/game.css",
	"embed.css":         "wasm/src/embed.css",
	"scene.schema.json": "core/scene/scene.schema.json",
}

func build() error {
	if err := os.MkdirAll(dist, 0o755); err != nil {
		return err
	}
	for name, pkg := range programs {
		if err := compile(pkg, filepath.Join(dist, name)); err != nil {
			return fmt.Errorf("building %s: %w", name, err)
		}
	}
	release, err := stampPrograms()
	if err != nil {
		return err
	}
	for name, from := range copies {
		if err := copyFile(from, filepath.Join(dist, name)); err != nil {
			return err
		}
	}
	german, err := json.Marshal(languages.For("de"))
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dist, "de.json"), german, 0o644); err != nil {
		return err
	}
	// Brackets and roots stretch only in a font for mathematics, which some systems lack.
	if err := os.WriteFile(filepath.Join(dist, "math.otf"), lmmath.TTF, 0o644); err != nil {
		return err
	}
	for format, entries := range scripts {
		if err := bundle(format, entries, release); err != nil {
			return err
		}
	}
	if err := course.Write("public/lessons"); err != nil {
		return err
	}
	return writeOfflineWorker("public")
}

// inlined are the packages whose speed matters. Inlining the others only makes the download larger.
var inlined = []string{
	"runtime", "internal/runtime/...", "math/...", "encoding/binary", "github.com/hajimehoshi/ebiten/v2/...",
	"downhill/core/kernel", "downhill/core/basin", "downhill/core/table", "downhill/core/terrain",
	"downhill/core/numeric", "downhill/core/palette", "downhill/core/graph", "downhill/core/word2vec", "downhill/game/...",
}

func compile(pkg, to string) error {
	args := []string{"build", "-trimpath", "-ldflags=-s -w", "-gcflags=all=-l"}
	for _, pattern := range inlined {
		args = append(args, "-gcflags="+pattern+"=")
	}
	if filepath.Base(to) == "core.wasm" { // which leaves word2vec to vectors.wasm, and has no room to inline the graph
		args = append(args, "-tags=lean", "-gcflags=downhill/core/graph=-l")
	}
	// Go links anew only if the program has changed since it wrote this file.
	linked := filepath.Join("bin", filepath.Base(to))
	command := exec.Command("go", append(args, "-o", linked, pkg)...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := command.Run(); err != nil {
		return err
	}
	module, err := os.ReadFile(linked)
	if err != nil {
		return err
	}
	if module, err = compact(module); err != nil {
		return err
	}
	return os.WriteFile(to, module, 0o644)
}

func copyFile(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o644)
}

func goOutput(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	return strings.TrimSpace(string(output)), err
}

func bundle(format api.Format, entries []string, release string) error {
	core, err := os.Stat(filepath.Join(dist, "core.wasm"))
	if err != nil {
		return err
	}
	result := api.Build(api.BuildOptions{
		EntryPoints: entries, Outdir: dist, EntryNames: "[name]", Write: true, Bundle: true,
		Define: map[string]string{"CORE_BYTES": fmt.Sprint(core.Size()), "MOST_TABLE_BYTES": fmt.Sprint(table.MaxBytes), "RELEASE": `"` + release + `"`},
		Format: format, Target: api.ES2022, Charset: api.CharsetUTF8,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		Loader:   map[string]api.Loader{".css": api.LoaderText},
		LogLevel: api.LogLevelWarning, Plugins: []api.Plugin{{Name: "wasm-exec", Setup: wasmExec}},
	})
	if len(result.Errors) > 0 {
		return errors.New("bundling the scripts failed")
	}
	return nil
}

// wasmExec provides the module that wasm/src/wasm-exec.d.ts declares. The script must come from
// the toolchain that built the programs, and is wrapped so that it sets no globals.
func wasmExec(plugin api.PluginBuild) {
	plugin.OnResolve(api.OnResolveOptions{Filter: "^wasm-exec$"}, func(api.OnResolveArgs) (api.OnResolveResult, error) {
		root, err := goOutput("env", "GOROOT")
		return api.OnResolveResult{Path: filepath.Join(root, "lib", "wasm", "wasm_exec.js")}, err
	})
	plugin.OnLoad(api.OnLoadOptions{Filter: `wasm_exec\.js$`}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		script, err := os.ReadFile(args.Path)
		wrapped := fmt.Sprintf("/*! Includes wasm_exec.js, copyright The Go Authors, BSD licence. */\n"+
			"export default function (globalThis) {\n%s\nconst { fs } = globalThis;\nreturn new globalThis.Go();\n}", script)
		return api.OnLoadResult{Contents: &wrapped}, err
	})
}

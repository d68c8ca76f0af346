package main

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// offlineWorker is at the site's root, since a plain host lets a service worker serve only its own folder.
const offlineWorker = "offline.js"

// writeOfflineWorker lists every file that a page could ask for, so it must come last in a build.
func writeOfflineWorker(folder string) error {
	site, digests := os.DirFS(folder), map[string]string{}
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		// Pages never ask for sources or types, and some hosts do not serve them as they are.
		if err != nil || entry.IsDir() || name == offlineWorker || strings.HasPrefix(entry.Name(), ".") || path.Ext(name) == ".md" || path.Ext(name) == ".ts" {
			return err
		}
		content, err := fs.ReadFile(site, name)
		digest := sha256.Sum256(content)
		digests[name] = base64.StdEncoding.EncodeToString(digest[:])
		return err
	})
	if err != nil {
		return err
	}
	files, err := json.Marshal(digests)
	if err != nil {
		return err
	}
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{"wasm/src/site/offline-worker.ts"}, Outfile: filepath.Join(folder, offlineWorker), Write: true, Bundle: true,
		Define: map[string]string{"FILES": string(files)}, Format: api.FormatIIFE, Target: api.ES2022, LogLevel: api.LogLevelWarning,
	})
	if len(result.Errors) > 0 {
		return errors.New("bundling the service worker failed")
	}
	return nil
}

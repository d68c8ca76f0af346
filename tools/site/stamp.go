package main

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// stampPrograms ends each program with a custom section that names the release, and returns that name.
// It changes with any program or script. See wasm/src/release.ts.
func stampPrograms() (string, error) {
	var files []string
	err := filepath.WalkDir("wasm/src", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, name)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	sources := len(files)
	for _, name := range slices.Sorted(maps.Keys(programs)) {
		files = append(files, filepath.Join(dist, name))
	}
	contents, digest := make([][]byte, len(files)), sha256.New()
	for i, name := range files {
		if contents[i], err = os.ReadFile(name); err != nil {
			return "", err
		}
		digest.Write(contents[i])
	}
	const title = "release"
	release := hex.EncodeToString(digest.Sum(nil)[:8])
	section := append([]byte{0, byte(1 + len(title) + len(release)), byte(len(title))}, title+release...)
	for i := sources; i < len(files); i++ {
		if err := os.WriteFile(files[i], append(contents[i], section...), 0o644); err != nil {
			return "", err
		}
	}
	return release, nil
}

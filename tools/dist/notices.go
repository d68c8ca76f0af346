package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)|-licen[cs]e`)

// notices gathers the licences of Go and of every module in the program, which ask to go with it.
func notices(system string) (text []byte, err error) {
	listed, err := goTool(system, "list", "-deps", "-f", "{{if .Standard}}Go\t{{.Root}}{{else if not .Module.Main}}{{.Module.Path}}\t{{.Module.Dir}}{{end}}", program)
	if err != nil {
		return nil, err
	}
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(listed)))) {
		module, folder, _ := strings.Cut(strings.TrimSpace(line), "\t")
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return e.IsDir() || !noticeName.MatchString(e.Name()) })
		if len(entries) == 0 && module != "Go" { // some packagers keep Go's elsewhere
			return nil, fmt.Errorf("%v has no licence file", module)
		}
		for _, entry := range entries {
			licence, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "==== %v: %v ====\n\n%s\n", module, entry.Name(), licence)
		}
	}
	return text, nil
}

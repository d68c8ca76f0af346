// Command dist cross-builds the program, and packs an archive for each system into bin/.
// Arguments such as linux/arm64 choose among the systems.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"downhill/game/cli"
)

const program = "./game/cmd/downhill"

var systems = []string{"linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64", "darwin/amd64", "darwin/arm64"}

func main() {
	log.SetFlags(0)
	if len(os.Args) > 1 {
		systems = os.Args[1:]
	}
	var sums []byte
	for _, system := range systems {
		name, archive, err := release(system)
		if err == nil {
			err = write(filepath.Join("bin", name), archive)
		}
		if err != nil {
			log.Fatal(system, ": ", err)
		}
		fmt.Printf("bin/%v  %.1f MB\n", name, float64(len(archive))/1e6)
		sums = fmt.Appendf(sums, "%x  %v\n", sha256.Sum256(archive), name)
	}
	if err := write("bin/SHA256SUMS", sums); err != nil {
		log.Fatal(err)
	}
}

func write(path string, content []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666))
}

// goTool runs Go for a system such as linux/amd64.
func goTool(system string, arguments ...string) ([]byte, error) {
	goos, arch, _ := strings.Cut(system, "/")
	command := exec.Command("go", arguments...)
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+arch), os.Stderr
	return command.Output()
}

// release returns an archive of one folder, which holds the program, its manual and its notices.
func release(system string) (name string, archive []byte, err error) {
	stage, err := os.MkdirTemp("", "downhill")
	if err != nil {
		return "", nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	name = "downhill-" + cli.Version + "-" + strings.NewReplacer("darwin", "macos", "/", "-").Replace(system)
	folder := filepath.Join(stage, name)
	if _, err := goTool(system, "build", "-trimpath", "-ldflags=-s -w", "-o", folder+string(filepath.Separator), program); err != nil {
		return "", nil, err
	}
	if err := addPapers(folder, system); err != nil {
		return "", nil, err
	}
	if strings.HasPrefix(system, "windows") {
		archive, err = zipOf(os.DirFS(stage))
		return name + ".zip", archive, err
	}
	archive, err = tarOf(os.DirFS(stage))
	return name + ".tar.gz", archive, err
}

func addPapers(folder, system string) error {
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return err
	}
	licences, err := notices(system)
	if err != nil {
		return err
	}
	return errors.Join(write(filepath.Join(folder, "README.md"), readme), write(filepath.Join(folder, "NOTICES.txt"), licences),
		os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")))
}

func zipOf(files fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	packer := zip.NewWriter(&archive)
	err := errors.Join(packer.AddFS(files), packer.Close())
	return archive.Bytes(), err
}

func tarOf(files fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	squeezer := gzip.NewWriter(&archive)
	packer := tar.NewWriter(squeezer)
	err := errors.Join(packer.AddFS(files), packer.Close(), squeezer.Close())
	return archive.Bytes(), err
}

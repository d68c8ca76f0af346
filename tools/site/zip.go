package main

import (
	"archive/zip"
	"errors"
	"os"
)

func writeZip(name string) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	return errors.Join(archive.AddFS(os.DirFS("public")), archive.Close(), file.Close())
}

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
)

// buildIndex builds an image for each architecture, from the directory of that name under the root.
func (s imageSpec) buildIndex(arches []string) (v1.ImageIndex, error) {
	var index v1.ImageIndex = empty.Index
	for _, arch := range arches {
		one := s
		one.arch, one.oci = arch, true
		if s.root != "" {
			one.root = filepath.Join(s.root, arch)
		}
		image, err := one.build()
		if err != nil {
			return nil, fmt.Errorf("for %s: %w", arch, err)
		}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{
			Add: image, Descriptor: v1.Descriptor{Platform: &v1.Platform{OS: "linux", Architecture: arch}},
		})
	}
	return index, nil
}

// writeArchive writes an OCI layout as a tar file.
func writeArchive(file string, index v1.ImageIndex, tag name.Tag) error {
	dir, err := os.MkdirTemp("", "pack-image")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	written, err := layout.Write(dir, empty.Index)
	if err != nil {
		return err
	}
	// containerd names what it imports after the first, and other tools go by the second.
	names := map[string]string{"io.containerd.image.name": tag.Name(), "org.opencontainers.image.ref.name": tag.TagStr()}
	if err := written.AppendIndex(index, layout.WithAnnotations(names)); err != nil {
		return err
	}
	archive, err := os.Create(file)
	if err != nil {
		return err
	}
	return errors.Join(writeTar(archive, dir), archive.Close())
}

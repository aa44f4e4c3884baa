package main

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// imageSpec describes an image. An empty field leaves the base's setting as it is.
type imageSpec struct {
	base       string
	root       string
	arch       string
	entrypoint string
	user       string
	env        []string
	// oci gives an image with no base OCI's media types instead of Docker's.
	oci bool
}

func (s imageSpec) build() (v1.Image, error) {
	if s.base == "" && s.root == "" {
		return nil, errors.New("the image would be empty: give -root, -base or both")
	}
	image, err := s.baseImage()
	if err != nil {
		return nil, fmt.Errorf("reading the base image: %w", err)
	}
	if s.root != "" {
		layer, err := s.layer(image)
		if err != nil {
			return nil, fmt.Errorf("packing %s: %w", s.root, err)
		}
		if image, err = mutate.AppendLayers(image, layer); err != nil {
			return nil, fmt.Errorf("adding the layer: %w", err)
		}
	}
	if s.entrypoint == "" && s.user == "" && len(s.env) == 0 {
		return image, nil // so that a plain copy keeps its digest
	}
	return s.configure(image)
}

func (s imageSpec) baseImage() (v1.Image, error) {
	if s.base == "" {
		image := empty.Image
		if s.oci {
			image = mutate.ConfigMediaType(mutate.MediaType(image, types.OCIManifestSchema1), types.OCIConfigJSON)
		}
		return mutate.ConfigFile(image, &v1.ConfigFile{OS: "linux", Architecture: s.arch, RootFS: v1.RootFS{Type: "layers"}})
	}
	ref, err := name.ParseReference(s.base, name.StrictValidation)
	if err != nil {
		return nil, err
	}
	return remote.Image(ref, credentials, remote.WithPlatform(v1.Platform{OS: "linux", Architecture: s.arch}))
}

func (s imageSpec) configure(image v1.Image) (v1.Image, error) {
	file, err := image.ConfigFile()
	if err != nil {
		return nil, fmt.Errorf("reading the image's configuration: %w", err)
	}
	config := file.Config.DeepCopy()
	config.Env = append(config.Env, s.env...)
	if s.entrypoint != "" {
		config.Entrypoint, config.Cmd = []string{s.entrypoint}, nil
	}
	if s.user != "" {
		config.User = s.user
	}
	return mutate.Config(image, *config)
}

// layer packs the root, with the kind of media type that its base has.
func (s imageSpec) layer(base v1.Image) (v1.Layer, error) {
	mediaType := types.DockerLayer
	if kind, err := base.MediaType(); err != nil {
		return nil, err
	} else if kind == types.OCIManifestSchema1 {
		mediaType = types.OCILayer
	}
	var archive bytes.Buffer
	if err := writeTar(&archive, s.root); err != nil {
		return nil, err
	}
	return tarball.LayerFromOpener(func() (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(archive.Bytes())), nil
	}, tarball.WithCompressedCaching, tarball.WithMediaType(mediaType))
}

func writeTar(to io.Writer, dir string) error {
	writer := tar.NewWriter(to)
	tree := os.DirFS(dir)
	err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		return addEntry(writer, tree, path, entry)
	})
	return errors.Join(err, writer.Close())
}

// addEntry drops owner, time and umask, so that the same content gives the same digest and any user can read it.
func addEntry(writer *tar.Writer, tree fs.FS, path string, entry fs.DirEntry) error {
	info, err := entry.Info()
	if err != nil {
		return err
	}
	header := &tar.Header{Name: path, Mode: 0o644}
	switch {
	case info.Mode()&fs.ModeSticky != 0:
		header.Mode = 0o1777
	case info.Mode()&0o100 != 0:
		header.Mode = 0o755
	}

	var content []byte
	switch {
	case entry.IsDir():
		header.Typeflag = tar.TypeDir
	case entry.Type()&fs.ModeSymlink != 0:
		header.Typeflag = tar.TypeSymlink
		header.Linkname, err = fs.ReadLink(tree, path)
	default:
		content, err = fs.ReadFile(tree, path)
		header.Typeflag, header.Size = tar.TypeReg, int64(len(content))
	}
	if err != nil {
		return err
	}
	if err := writer.WriteHeader(header); err != nil {
		return err
	}
	_, err = writer.Write(content)
	return err
}

// Command pack-image builds a container image from a directory, without a container engine,
// pushes it under each reference given or writes it to an archive, and prints its digest.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
)

var credentials = remote.WithAuthFromKeychain(authn.DefaultKeychain)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "pack-image:", err)
		os.Exit(1)
	}
}

func run(args []string, stdout io.Writer) error {
	var spec imageSpec
	flags := flag.NewFlagSet("pack-image [flags] REFERENCE...", flag.ExitOnError)
	flags.StringVar(&spec.base, "base", "", "image to start from (default: an empty one)")
	flags.StringVar(&spec.root, "root", "", "directory whose contents are added at /")
	flags.StringVar(&spec.arch, "arch", runtime.GOARCH, "architecture of the image")
	flags.StringVar(&spec.entrypoint, "entrypoint", "", "program that the container runs")
	flags.StringVar(&spec.user, "user", "", "UID:GID that the container runs as")
	arches := flags.String("index", "", "architectures, such as amd64,arm64: build an OCI index, with an image from ROOT/ARCH for each")
	archive := flags.String("archive", "", "with -index and one reference: write an OCI archive to this file, and push nothing")
	flags.Func("env", "NAME=value to set in the container; may be repeated", func(variable string) error {
		spec.env = append(spec.env, variable)
		return nil
	})
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() == 0 {
		return errors.New("name at least one reference to push to, such as localhost:5000/operator:v1")
	}

	if *archive != "" && (*arches == "" || flags.NArg() > 1) {
		return errors.New("-archive needs -index, and takes one reference")
	}
	var tags []name.Tag
	for _, target := range flags.Args() {
		// Strict, so that a reference without a host never means Docker Hub.
		tag, err := name.NewTag(target, name.StrictValidation)
		if err != nil {
			return fmt.Errorf("%q is not of the form host/repository:tag: %w", target, err)
		}
		tags = append(tags, tag)
	}

	if *arches == "" {
		image, err := spec.build()
		if err != nil {
			return err
		}
		return push(image, tags, stdout)
	}
	index, err := spec.buildIndex(strings.Split(*arches, ","))
	if err != nil {
		return err
	}
	if *archive == "" {
		return push(index, tags, stdout)
	}
	if err := writeArchive(*archive, index, tags[0]); err != nil {
		return fmt.Errorf("writing %s: %w", *archive, err)
	}
	return printDigest(index, stdout)
}

// artifact is an image or an index.
type artifact interface {
	remote.Taggable
	Digest() (v1.Hash, error)
}

func push(built artifact, tags []name.Tag, stdout io.Writer) error {
	for _, tag := range tags {
		if err := remote.Push(tag, built, credentials); err != nil {
			return fmt.Errorf("pushing %s (if the registry wants credentials, run `docker login` first): %w", tag, err)
		}
	}
	return printDigest(built, stdout)
}

func printDigest(built artifact, stdout io.Writer) error {
	digest, err := built.Digest()
	if err != nil {
		return fmt.Errorf("computing the digest: %w", err)
	}
	_, err = fmt.Fprintln(stdout, digest)
	return err
}

// Command pack-image builds a container image from a directory, without a container engine,
// pushes it under each reference given, and prints its digest.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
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

	image, err := spec.build()
	if err != nil {
		return err
	}
	for _, target := range flags.Args() {
		// Strict, so that a reference without a host never means Docker Hub.
		tag, err := name.NewTag(target, name.StrictValidation)
		if err != nil {
			return fmt.Errorf("%q is not of the form host/repository:tag: %w", target, err)
		}
		if err := remote.Write(tag, image, credentials); err != nil {
			return fmt.Errorf("pushing %s (if the registry wants credentials, run `docker login` first): %w", target, err)
		}
	}
	digest, err := image.Digest()
	if err != nil {
		return fmt.Errorf("computing the digest: %w", err)
	}
	_, err = fmt.Fprintln(stdout, digest)
	return err
}

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/types"
	"github.com/google/go-containerregistry/pkg/v1/validate"
)

var bothArches = []string{"amd64", "arm64"}

func treePerArch(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	for _, arch := range bothArches {
		must(t, os.Mkdir(filepath.Join(root, arch), 0o700))
		must(t, os.WriteFile(filepath.Join(root, arch, "manager"), []byte(arch), 0o700))
	}
	return root
}

func TestEachArchitecturePullsItsOwnProgram(t *testing.T) {
	target := startRegistry(t) + "/operator:v1"
	digest := pack(t, "-root", treePerArch(t), "-index", "amd64,arm64", "-entrypoint", "/manager", target)
	ref, err := name.ParseReference(target + "@" + digest)
	must(t, err)

	for _, arch := range bothArches {
		image, err := remote.Image(ref, remote.WithPlatform(v1.Platform{OS: "linux", Architecture: arch}))
		must(t, err)
		if got, want := listFiles(t, image), []string{"manager 755 " + arch}; !slices.Equal(got, want) {
			t.Errorf("files = %q, want %q", got, want)
		}
		manifest, err := image.Manifest()
		must(t, err)
		// Some runtimes refuse an image that mixes OCI's types with Docker's.
		got := []types.MediaType{manifest.MediaType, manifest.Config.MediaType, manifest.Layers[0].MediaType}
		if want := []types.MediaType{types.OCIManifestSchema1, types.OCIConfigJSON, types.OCILayer}; !slices.Equal(got, want) {
			t.Errorf("media types = %q, want %q", got, want)
		}
	}
}

func TestAnArchiveHoldsWhatWouldBePushed(t *testing.T) {
	target, root, dir := startRegistry(t)+"/operator:v1", treePerArch(t), t.TempDir()
	archive := filepath.Join(dir, "operator.tar")
	pack(t, "-root", root, "-index", "amd64,arm64", "-archive", archive, target)
	ref, err := name.ParseReference(target)
	must(t, err)
	if _, err := remote.Head(ref); err == nil {
		t.Error("it was pushed too")
	}

	must(t, exec.Command("tar", "-xf", archive, "-C", dir).Run())
	outer, err := layout.ImageIndexFromPath(dir)
	must(t, err)
	must(t, validate.Index(outer))
	manifest, err := outer.IndexManifest()
	must(t, err)
	held, pushed := manifest.Manifests[0], pack(t, "-root", root, "-index", "amd64,arm64", target)
	if held.Digest.String() != pushed || held.Annotations["io.containerd.image.name"] != target {
		t.Errorf("the archive holds %+v, want %s named %s", held, pushed, target)
	}
}

package main

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
)

func TestPushesTheTreeWithItsSettings(t *testing.T) {
	target := startRegistry(t) + "/operator:v1"
	digest := pack(t, "-root", tree(t), "-arch", "arm64", "-entrypoint", "/manager", "-user", "1:2", "-env", "A=b", target)

	image := pull(t, target)
	if got, err := image.Digest(); err != nil || got.String() != digest {
		t.Errorf("the registry holds %s (%v), but %s was printed", got, err, digest)
	}
	file, err := image.ConfigFile()
	must(t, err)
	got := fmt.Sprintln(file.OS, file.Architecture, file.Config.Entrypoint, file.Config.User, file.Config.Env)
	if want := "linux arm64 [/manager] 1:2 [A=b]\n"; got != want {
		t.Errorf("settings = %q, want %q", got, want)
	}
	want := []string{"link 755 -> manager", "manager 755 program", "notes 644 text", "tmp 1777 "}
	if got := listFiles(t, image); !slices.Equal(got, want) {
		t.Errorf("files = %q, want %q", got, want)
	}
}

func TestDigestFollowsContentAlone(t *testing.T) {
	target, root := startRegistry(t)+"/operator:v1", tree(t)
	program := filepath.Join(root, "manager")
	first := pack(t, "-root", root, target)

	must(t, os.Chtimes(program, time.Time{}, time.Unix(1000, 0)))
	if pack(t, "-root", root, target) != first {
		t.Error("a new modification time changed the digest")
	}
	must(t, os.WriteFile(program, []byte("rebuilt"), 0o700))
	if pack(t, "-root", root, target) == first {
		t.Error("new content kept the digest")
	}
}

func TestCopiesABaseUnderEveryTag(t *testing.T) {
	repository := startRegistry(t) + "/package"
	want := pack(t, "-root", tree(t), repository+":1")
	pack(t, "-base", repository+":1", repository+":2", repository+":3")

	for _, tag := range []string{":2", ":3"} {
		if got, err := pull(t, repository+tag).Digest(); err != nil || got.String() != want {
			t.Errorf("%s is %s (%v), want %s", tag, got, err, want)
		}
	}
}

func TestRefusesBadArguments(t *testing.T) {
	host, root := startRegistry(t), tree(t)
	for want, args := range map[string][]string{
		"at least one reference": {"-root", root},
		"give -root, -base":      {host + "/image:v1"},
		"host/repository:tag":    {"-root", root, host + "/untagged"},
		"no such file":           {"-root", filepath.Join(root, "missing"), host + "/image:v1"},
		"-archive needs -index":  {"-root", root, "-archive", filepath.Join(root, "image.tar"), host + "/image:v1"},
		"for riscv64: packing":   {"-root", root, "-index", "riscv64", host + "/image:v1"},
		"reading the base image": {"-base", host + "/missing:v1", host + "/image:v1"},
	} {
		if err := run(args, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("run(%q) = %v, want an error with %q", args, err, want)
		}
	}
}

func startRegistry(t *testing.T) string {
	t.Helper()
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

// tree is what a build under a strict umask leaves behind.
func tree(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	must(t, os.WriteFile(filepath.Join(root, "manager"), []byte("program"), 0o700))
	must(t, os.WriteFile(filepath.Join(root, "notes"), []byte("text"), 0o600))
	must(t, os.Symlink("manager", filepath.Join(root, "link")))
	must(t, os.Mkdir(filepath.Join(root, "tmp"), 0o700))
	must(t, os.Chmod(filepath.Join(root, "tmp"), 0o777|os.ModeSticky))
	return root
}

func pack(t *testing.T, args ...string) (digest string) {
	t.Helper()
	var stdout strings.Builder
	must(t, run(args, &stdout))
	return strings.TrimSpace(stdout.String())
}

func pull(t *testing.T, reference string) v1.Image {
	t.Helper()
	ref, err := name.ParseReference(reference)
	must(t, err)
	image, err := remote.Image(ref)
	must(t, err)
	return image
}

func listFiles(t *testing.T, image v1.Image) []string {
	t.Helper()
	var files []string
	reader := tar.NewReader(mutate.Extract(image))
	for {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		must(t, err)
		content, err := io.ReadAll(reader)
		must(t, err)
		if header.Typeflag == tar.TypeSymlink {
			content = []byte("-> " + header.Linkname)
		}
		files = append(files, fmt.Sprintf("%s %o %s", header.Name, header.Mode, content))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

package hostfs

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

func TestAWriteThatDiesHalfwayLeavesTheOldFile(t *testing.T) {
	root := Root(t.TempDir())
	if err := root.WriteState("/file", "old"); err != nil {
		t.Fatal(err)
	}
	died := errors.New("died")
	err := replace(filepath.Join(string(root), "file"), io.MultiReader(strings.NewReader("half"), iotest.ErrReader(died)), StateFileMode)
	content, _ := root.ReadFile("/file")
	if entries, _ := root.ReadDir("/"); !errors.Is(err, died) || string(content) != "old" || len(entries) != 1 {
		t.Errorf("error %v, content %q, directory %v", err, content, entries)
	}
}

func TestStateIsNeitherWrittenNorRemovedThroughASymlink(t *testing.T) {
	root := Root(t.TempDir())
	err := errors.Join(
		root.WriteState("/etc/passwd", "kept"),
		os.Symlink("/etc/passwd", filepath.Join(string(root), "flag")),
		os.Symlink("/etc", filepath.Join(string(root), "old-copy")),
		root.WriteState("/flag", "done"),
		root.Remove("/old-copy"),
	)
	if content, _ := root.ReadFile("/etc/passwd"); err != nil || string(content) != "kept" {
		t.Errorf("error %v, content %q", err, content)
	}
}

func TestATreeWithAMountInItIsKept(t *testing.T) {
	root := Root(t.TempDir())
	original := mountsUnder
	t.Cleanup(func() { mountsUnder = original })
	mountsUnder = func(string) (int, error) { return 1, nil }
	if err := root.WriteState("/old-copy/mounted/data", ""); err != nil {
		t.Fatal(err)
	}
	err := root.Remove("/old-copy")
	if kept, _ := root.Exists("/old-copy/mounted/data"); !kept || err == nil {
		t.Errorf("kept: %t, error: %v", kept, err)
	}
}

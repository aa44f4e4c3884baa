package authoring_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLintListsEveryProblem(t *testing.T) {
	dir := newPackage(t)
	write(t, dir, "skyhook_dir/apply.sh", "#!/bin/sh\r\ntrue\r\n", 0o755)
	write(t, dir, "skyhook_dir/config.sh", "true\n", 0o755)
	check(t, os.Remove(filepath.Join(dir, "skyhook_dir/uninstall.sh")))
	out := refuse(t, "has 3 problems", "lint", dir)
	for _, want := range []string{"apply.sh: has CRLF", "config.sh: has no shebang", "uninstall.sh: no such file"} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in:\n%s", want, out)
		}
	}
}

func TestLintSaysWhenThereIsNoPackage(t *testing.T) {
	refuse(t, "has no config.json", "lint", t.TempDir())
	refuse(t, "is not a directory", "lint", filepath.Join(newPackage(t), "config.json"))
}

func TestLintRefusesASymlinkOutOfThePackage(t *testing.T) {
	for _, target := range []string{"/etc/hostname", "../../secret", "../.env"} {
		dir := newPackage(t)
		check(t, os.Symlink(target, filepath.Join(dir, "skyhook_dir/link")))
		refuse(t, "which the image would not hold", "lint", dir)
	}
}

func TestLintWarnsOfAScriptInTheAgentContainerWithoutActingOnTheTerminal(t *testing.T) {
	dir := newPackage(t)
	config, err := os.ReadFile(filepath.Join(dir, "config.json"))
	check(t, err)
	write(t, dir, "config.json", strings.Replace(string(config), `"on_host": true`, `"on_host": false`, 1), 0o644)
	write(t, dir, "skyhook_dir/apply.sh", "#!/bin/\x1b[2Jsh\n", 0o755)
	if out := succeed(t, "lint", dir); !strings.Contains(out, `on_host is false, and the default agent image has no /bin/\x1b[2Jsh`) {
		t.Errorf("lint printed %q", out)
	}
}

func TestTheExamplePackagesLintClean(t *testing.T) {
	if out := succeed(t, "lint", "../../../examples/packages/shellscript"); strings.Contains(out, "warning") {
		t.Error(out)
	}
}

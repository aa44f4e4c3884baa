package agent_test

import (
	"os"
	"path/filepath"
	"testing"

	"skyhook.example/operator/pkg/packageformat"
)

func TestRootDirIsLaidOverTheHost(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", `trace "$(cat "$HOST/etc/app.conf")"`)})
	h.write("/etc/app.conf", "old")
	h.write("/etc/other.conf", "kept")
	h.check(os.Chmod(h.path("/etc"), 0o750))
	h.write(copyDir+"/root_dir/etc/app.conf", "new")
	h.check(writeFile(h.path(copyDir+"/root_dir/opt/tool"), "tool", 0o710))
	h.check(os.Chmod(h.path(copyDir+"/root_dir/opt"), 0o700))
	h.check(os.Symlink("app.conf", h.path(copyDir+"/root_dir/etc/linked.conf")))

	h.succeed("uninstall+check")
	h.wantText(h.read("/etc/app.conf"), "old")

	h.succeed("apply")
	h.wantTrace("new")
	h.wantList(h.list("/etc"), "app.conf", "linked.conf", "other.conf")
	h.wantText(h.read("/etc/linked.conf"), "new")
	h.wantMode("/etc", 0o750)
	h.wantMode("/opt", 0o700)
	h.wantMode("/opt/tool", 0o710)
}

func TestACheckSeesWhatTheStepsMadeOfRootDir(t *testing.T) {
	h := newHost(t)
	h.write(copyDir+"/root_dir/app.conf", "template")
	h.install(modes{
		"apply":       h.steps("a.sh", `echo edited >"$HOST/app.conf"`),
		"apply-check": h.steps("a_check.sh", `trace "$(cat "$HOST/app.conf")"`),
	})
	for _, mode := range []string{"apply-check", "apply", "apply-check"} {
		h.succeed(mode)
	}
	h.wantTrace("template", "edited")
}

func TestTheHostsSymlinksLeadToTheHost(t *testing.T) {
	h, container := newHost(t), t.TempDir()
	h.install(modes{"apply": h.steps("a.sh", "")})
	h.write(copyDir+"/root_dir/link/file", "new")
	h.check(os.MkdirAll(h.path(container), 0o755))
	h.check(os.Symlink(container, h.path("/link")))
	h.check(os.Symlink(container, h.path("/var/log")))
	h.succeed("apply")
	h.wantList(h.list(container), "file", "skyhook")
	if strays, _ := os.ReadDir(container); len(strays) > 0 {
		t.Errorf("written outside the root: %v", strays)
	}
}

func TestASymlinkLoopInRootDirIsAnError(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", "")})
	h.write(copyDir+"/root_dir/opt/file", "")
	h.check(os.Symlink(".", h.path(copyDir+"/root_dir/opt/self")))
	h.fail("look for a symlink", "apply")
}

func TestExpectedConfigFilesAreRequiredExceptToUninstall(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", "")}, func(config *packageformat.Config) { config.ExpectedConfigFiles = []string{"service", "intent"} })
	h.write(copyDir+"/configmaps/service/nested", "")
	h.wantPart(h.fail("configmaps/service: not a regular file", "apply"), `expects the key "intent" in its configMap`)
	h.succeed("uninstall+check")
}

func TestAMissingCopyDirectoryIsFilledOnce(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", `trace "$(cat node-file)"; ./helper.sh`)})
	h.writeProgram(copyDir+"/helper.sh", "trace helper")
	source := filepath.Join(t.TempDir(), "package")
	h.setenv("SKYHOOK_DATA_DIR=" + source)
	h.check(os.Rename(h.path(copyDir), source+".later"))
	h.fail("SKYHOOK_DATA_DIR has no package", "apply")

	h.check(os.Rename(source+".later", source))
	h.write(copyDir+".partial/left-by-a-kill", "")
	for _, content := range []string{"first", "second"} {
		h.check(writeFile(filepath.Join(h.agent.NodeFiles, "node-file"), content, 0o644))
		h.succeed("apply")
		h.wantTrace("first", "helper")
	}
	h.wantList(h.list(copyDir), "config.json", "helper.sh", "node-file", "skyhook_dir")
}

func TestResolvConfIsCopiedOnlyWhenAsked(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", "")})
	h.write("/etc/resolv.conf", "host")
	h.check(writeFile(h.agent.ResolvConf, "container", 0o644))
	h.succeed("apply")
	h.wantText(h.read("/etc/resolv.conf"), "host")
	h.setenv("COPY_RESOLV=true")
	h.succeed("apply")
	h.wantText(h.read("/etc/resolv.conf"), "container")
}

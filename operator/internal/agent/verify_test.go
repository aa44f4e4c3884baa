package agent_test

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"skyhook.example/operator/pkg/packageformat"
)

func (h *host) verify(ctx context.Context, want int, checks string) string {
	h.t.Helper()
	return h.exit(ctx, want, []string{"--verify", checks, h.root, copyDir})
}

// state lists what is under /etc and /var/lib, with the content of each file.
func (h *host) state() []string {
	h.t.Helper()
	var entries []string
	h.check(fs.WalkDir(os.DirFS(h.root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasPrefix(name, "etc") && !strings.HasPrefix(name, "var/lib") {
			return err
		}
		if entry.Type().IsRegular() {
			name += ": " + h.read(name)
		}
		entries = append(entries, name)
		return nil
	}))
	return entries
}

func TestVerifyRunsOnlyChecksAndWritesOnlyLogs(t *testing.T) {
	h := newHost(t)
	h.install(modes{
		"apply": h.steps("apply.sh", "trace work"), "apply-check": h.steps("a.sh", "trace a"),
		"config": h.steps("config.sh", "trace work"), "config-check": h.steps("c.sh", "trace c"),
	})
	h.write(copyDir+"/root_dir/etc/tuned.conf", "wanted")
	h.write("/etc/tuned.conf", "edited")
	h.write(stateDir+"/foo-1.0.0-"+uid+"-1/config.json", "an earlier pass")
	h.write(historyFile, "{unreadable")
	h.check(os.WriteFile(h.agent.ResolvConf, []byte("the container's"), 0o600))
	h.setenv("COPY_RESOLV=true")
	before := h.state()

	h.wantText(h.verify(t.Context(), 0, "apply-check,config-check,post-interrupt-check"), "")
	h.wantTrace("a", "c")
	h.wantList(h.state(), before...)
	if logs := h.list(logDir + "/my_pkg/1.0.0"); len(logs) != 2 {
		t.Errorf("want a log for each check, got %q", logs)
	}
}

func TestVerifyTellsDriftFromNoAnswer(t *testing.T) {
	const refuses, dies = "echo swappiness is 60; exit 3", "kill -KILL $$"
	for name, test := range map[string]struct {
		apply, config string
		code          int
		want          string
	}{
		"a check says no":       {refuses, "", 1, "check \"a\" (a.sh) failed with exit code 3\nswappiness is 60"},
		"a check is killed":     {dies, "", 3, "killed by SIGKILL"},
		"drift outranks a kill": {dies, refuses, 1, "exit code 3; check \"a\" (a.sh) was killed by SIGKILL\nswappiness is 60"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t)
			h.install(modes{
				"apply": h.steps("work.sh", ""), "apply-check": h.steps("a.sh", "trace a; "+test.apply),
				"config": h.steps("work.sh", ""), "config-check": h.steps("c.sh", "trace c; "+test.config),
			})
			h.wantPart(h.verify(t.Context(), test.code, "apply-check,config-check"), test.want)
			h.wantTrace("a", "c")
		})
	}
}

func TestVerifyThatCannotRunIsNotDrift(t *testing.T) {
	h := newHost(t)
	h.wantPart(h.verify(t.Context(), 3, "apply-check"), "the host has no "+copyDir)

	h.install(modes{"apply": h.steps("work.sh", ""), "apply-check": h.steps("a.sh", "exit 1")})
	stopped, stop := context.WithCancel(t.Context())
	stop()
	h.wantPart(h.verify(stopped, 3, "apply-check"), "stopped by SIGTERM")

	h.write(copyDir+"/skyhook_dir/a.sh", "#!/bin/absent\n")
	h.wantPart(h.verify(t.Context(), 3, "apply-check"), `its interpreter "/bin/absent"`)

	h.setenv("SKYHOOK_LOG_DIR=logs")
	h.wantPart(h.verify(t.Context(), 3, "apply-check"), "SKYHOOK_LOG_DIR is ")
}

func TestVerifyTellsUpgradeChecksBothVersions(t *testing.T) {
	h := newHost(t)
	installUpgrade(h, "1.0.0")
	h.succeed("apply+check")
	h.install(modes{
		"upgrade": h.steps("work.sh", ""), "config": h.steps("work.sh", ""),
		"upgrade-check": slices.Concat(
			h.steps("a.sh", `trace "$@"`, func(step *packageformat.Step) { step.TakesVersions = true }),
			h.steps("b.sh", `trace "$PREVIOUS_VERSION"`),
		),
		"config-check": h.steps("c.sh", `trace "${PREVIOUS_VERSION-unset}"`),
	}, func(config *packageformat.Config) { config.Version = "1.1.0" })
	h.succeed("upgrade+check")
	h.wantTrace("1.0.0 1.1.0", "1.0.0")

	h.verify(t.Context(), 0, "upgrade-check,config-check")
	h.wantTrace("1.0.0 1.1.0", "1.0.0", "unset")
}

package agent_test

import (
	"fmt"
	"os"
	"path"
	"slices"
	"testing"
	"time"
)

const stepLogDir = logDir + "/my_pkg/1.0.0"

func TestBothStreamsReachThePodAndTheLog(t *testing.T) {
	h := newHost(t)
	h.agent.Now = func() time.Time { return time.Date(2026, 3, 4, 6, 6, 7, 8, time.FixedZone("", 3600)) }
	h.install(modes{"apply": h.steps("sub/a.sh", `eval "$SAY"`)})
	h.setenv("SAY=printf to-out")
	h.succeed("apply")
	h.wantPart(h.stdout.String(), "True\nto-out")
	h.setenv("SAY=printf to-err >&2")
	h.succeed("apply")
	h.wantPart(h.stderr.String(), "to-err")
	h.wantText(h.read(stepLogDir+"/sub/a.sh-2026-03-04-050607.000000008.log"), "to-out")
	h.wantText(h.read(stepLogDir+"/sub/a.sh-2026-03-04-050607.000000008-1.log"), "to-err")
}

func TestOnlyTheNewestFiveLogsOfAStepAreKept(t *testing.T) {
	h := newHost(t)
	h.agent.Now = func() time.Time { return time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC) }
	h.install(modes{"apply": h.steps("a.sh", "")})
	expired := []string{"a.sh-2020-01-01-000000.log", "a.sh-2020-01-01-000000.log.err", "a.sh-2021-01-01-000000.000000000-2.log"}
	kept := []string{
		"a.sh-2021-01-01-000000.000000000-10.log", "a.sh-2022-01-01-000000.log", "a.sh-2023-01-01-000000.log", "a.sh-2024-01-01-000000.log",
		"a.sh-other.sh-2019-01-01-000000.log",
	}
	for _, name := range slices.Concat(kept, expired) {
		h.write(stepLogDir+"/"+name, "")
	}
	h.succeed("apply")
	h.wantList(h.list(stepLogDir), slices.Insert(kept, 4, "a.sh-2026-01-01-000000.000000000.log")...)
}

func TestOnlyTheLogsOfFiveVersionsAreKept(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", "")})
	for age, name := range []string{"0.1.0", "0.2.0", "0.3.0", "0.4.0", "0.5.0", "notes"} {
		dir, used := logDir+"/my_pkg/"+name, time.Now().AddDate(-age, 0, 0)
		h.write(dir+"/log", "")
		h.check(os.Chtimes(h.path(dir), used, used))
	}
	h.succeed("apply")
	h.wantList(h.list(logDir+"/my_pkg"), "0.1.0", "0.2.0", "0.3.0", "0.4.0", "1.0.0", "notes")
}

func TestStepsRunWithoutLogFiles(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", "trace ran")})
	h.setenv("SKYHOOK_AGENT_WRITE_LOGS=false")
	h.succeed("apply")
	h.wantList(h.list("/var"), "lib")

	h.setenv("SKYHOOK_AGENT_WRITE_LOGS=true")
	h.write("/var/log", "not a directory")
	h.succeed("apply")
	h.wantPart(h.stderr.String(), "warning: creating a log file")
	h.wantTrace("ran", "ran")
}

func TestOnlyThisPackagesEarlierPassesAreRemoved(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", "exit 1")})
	const earlierUID = "ffffffff-1111-4222-8333-444455556666"
	copyOf := func(packageAndVersion, uid string) string {
		return fmt.Sprintf("%s/%s-%s-912", stateDir, packageAndVersion, uid)
	}
	const markers = stateDir + "/interrupts/flags/"
	survives := map[string]bool{
		copyDir:                               true,
		copyOf("foo-2.0.0", uid):              false,
		copyOf("foo-v1.0.0-rc-1", earlierUID): false,
		copyOf("foo-1", uid):                  false,
		copyOf("foo-bar-2.0.0", uid):          true,
		copyOf("foo-2-bar-2.0.0", uid):        true,
		copyOf("my-foo-2.0.0", uid):           true,
		stateDir + "/foo-2.0.0-backup":        true,

		markers + resourceID:                           true,
		markers + "nw-" + uid + "-912_foo_2.0.0":       false,
		markers + "nw-" + earlierUID + "-77_foo_1.0.0": false,
		markers + "nw-" + uid + "-912_foo-bar_2.0.0":   true,
		markers + "other-" + uid + "-912_foo_2.0.0":    true,
	}
	for dir := range survives {
		h.write(dir+"/file", "")
	}
	h.fail("exit code 1", "apply") // a package that keeps failing must not fill the disk either
	for dir, want := range survives {
		if got := slices.Contains(h.list(path.Dir(dir)), path.Base(dir)); got != want {
			t.Errorf("%s survived: %t, want %t", dir, got, want)
		}
	}
}

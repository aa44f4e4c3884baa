package agent_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"skyhook.example/operator/pkg/packageformat"
)

// NVIDIA NodeWright's names for the flags of a.sh, with no arguments.
const (
	legacyFlag = "a.sh_W11fWzBd"
	hashedFlag = "a.sh-d45dad8780d1db8aa894427265a0f6539e8ec5d9d4c5ffb97a99c2dd378dc4bd.flag"
)

func TestBothFlagFormatsAreWritten(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", "", runOnce)})
	h.succeed("apply")
	h.wantList(h.list(flagDir), hashedFlag, legacyFlag)
	for _, flag := range h.list(flagDir) {
		h.wantMode(flagDir+"/"+flag, 0o600)
		if content := h.read(flagDir + "/" + flag); !regexp.MustCompile(`^last_run: \S+\nstep_always_runs: false\n$`).MatchString(content) {
			t.Errorf("%s holds %q", flag, content)
		}
	}
}

func TestEitherFlagOfAnotherAgentSkipsTheStep(t *testing.T) {
	for _, flag := range []string{legacyFlag, hashedFlag} {
		h := newHost(t)
		step := h.steps("a.sh", "trace ran", runOnce)
		h.install(modes{"apply": step, "config": step})
		h.write(flagDir+"/"+flag, "")
		h.succeed("apply")
		h.wantTrace()
		h.succeed("config")
		h.succeed("apply")
		h.wantTrace("ran")
	}
}

func TestOnlyApplyAndPostInterruptSkipAndEachRunsOnce(t *testing.T) {
	h := newHost(t)
	once := h.steps("a.sh", "trace once", runOnce)
	steps := slices.Concat(once, h.steps("b.sh", "trace always"))
	h.install(modes{"apply": steps, "post-interrupt": steps, "config": once, "upgrade": once, "uninstall": once})
	for _, mode := range []string{"config", "upgrade", "uninstall"} {
		h.succeed(mode)
		h.succeed(mode)
		h.wantTrace("once", "once")
	}
	for _, mode := range []string{"apply", "post-interrupt"} {
		h.succeed(mode)
		h.succeed(mode)
		h.wantTrace("once", "always", "always")
	}
	h.setenv("OVERLAY_ALWAYS_RUN_STEP=true")
	h.succeed("apply")
	h.wantTrace("once", "always")
}

func TestStepsThatDifferOnlyInEnvBothRun(t *testing.T) {
	h := newHost(t)
	forDisk := func(disk string) []packageformat.Step {
		return h.steps("a.sh", `trace "$DISK"`, runOnce, func(step *packageformat.Step) { step.Env = map[string]string{"DISK": disk} })
	}
	h.install(modes{"apply": slices.Concat(forDisk("sda"), forDisk("sdb"))})
	h.succeed("apply")
	h.succeed("apply")
	h.wantTrace("sda", "sdb")
}

func TestAwkwardArgumentsAreFlaggedToo(t *testing.T) {
	for _, argument := range []string{strings.Repeat("long", 100), "??????"} { // too long for a name; "/" in base64
		h := newHost(t)
		h.install(modes{"apply": h.steps("a.sh", "trace ran", runOnce, arguments(argument))})
		h.succeed("apply")
		h.succeed("apply")
		h.wantTrace("ran")
	}
}

func TestAStepRunsAgainAfterAFailureAnUninstallOrTheRemovalOfItsFlags(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", `trace ran; exit "$CODE"`, runOnce)})
	h.setenv("CODE=1")
	h.fail("exit code 1", "apply")
	h.setenv("CODE=0")
	h.succeed("apply")
	h.succeed("uninstall+check")
	h.wantList(h.list(flagDir))
	h.succeed("apply")
	h.check(os.RemoveAll(h.path(flagDir)))
	h.succeed("apply")
	h.wantTrace("ran", "ran", "ran", "ran")
}

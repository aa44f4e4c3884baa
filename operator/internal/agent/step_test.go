package agent_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"skyhook.example/operator/pkg/packageformat"
)

func TestAStepRunsOnTheHostInTheCopyDirectory(t *testing.T) {
	h := newHost(t)
	h.write("/etc/only-on-this-host", "found")
	h.setenv("FROM_CR=cr", "BOTH=cr", "SPACED=a b;$(c)", "EMPTY=")
	h.install(modes{"apply": h.steps("sub/a.sh", `
trace "$(cat "$HOST/etc/only-on-this-host")" "stdin=$(cat)"
for path in "$0" "$PWD" "$SKYHOOK_DIR" "$STEP_ROOT"; do trace "${path#"$HOST"}"; done
trace "$FROM_CR $BOTH ${PREVIOUS_VERSION-unset} $PATH"
for argument; do trace "[$argument]"; done`,
		arguments("env:SPACED", "env:EMPTY", "env:BOTH", "*"),
		func(step *packageformat.Step) { step.Env = map[string]string{"BOTH": "step", "SKYHOOK_DIR": "/wrong"} },
	)})
	h.succeed("apply")
	h.wantTrace("found stdin=", copyDir+"/skyhook_dir/sub/a.sh", copyDir, copyDir, copyDir+"/skyhook_dir",
		"cr step unset /usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "[a b;$(c)]", "[]", "[cr]", "[*]")
}

func TestAStepOffTheHostSeesItUnderTheRoot(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", `echo "$PWD $SKYHOOK_DIR $STEP_ROOT" >seen`, func(step *packageformat.Step) { step.OnHost = false })})
	h.succeed("apply")
	h.wantList(strings.Fields(h.read(copyDir+"/seen")), h.path(copyDir), h.path(copyDir), h.path(copyDir+"/skyhook_dir"))
}

func TestOnlyTheListedReturnCodesSucceed(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", `eval "$END"`, func(step *packageformat.Step) { step.ReturnCodes = []int{2, -1, 137} })})
	h.setenv("END=exit 2")
	h.succeed("apply")
	h.setenv("END=exit 0")
	h.fail("failed with exit code 0", "apply")
	h.setenv("END=kill -KILL $$")
	h.fail(`step "a" (a.sh) was killed by SIGKILL`, "apply")
}

func TestWorkStopsAtTheFirstFailureAndSaysWhy(t *testing.T) {
	h := newHost(t)
	h.install(modes{
		"apply":       slices.Concat(h.steps("install.sh", "echo fetching; echo no space; exit 3"), h.steps("next.sh", "trace next")),
		"apply-check": h.steps("check.sh", "trace check"),
	})
	h.wantText(h.fail("", "apply+check"), "step \"install\" (install.sh) failed with exit code 3\nfetching\nno space")
	h.wantTrace()
}

func TestTheTerminationMessageIsShortPlainText(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", `cat output >&2; exit 1`)})
	for output, wantEnd := range map[string]string{
		strings.Repeat("línea\n", 5000) + "\x1b[31mred\x1b[0m\x00\a\xff\r\n": "\nlínea\nred?",
		strings.Repeat("€", 5000): "€€",
	} {
		h.write(copyDir+"/output", output)
		message := h.fail("exit code 1", "apply")
		if len(message) > 2048 || len(message) < 1900 || !utf8.ValidString(message) || !strings.HasSuffix(message, wantEnd) {
			t.Errorf("%d bytes: %q", len(message), message)
		}
	}
}

func TestAStepThatCannotStartNamesTheFileAndTheCause(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", "", arguments("env:TOKEN"))})
	h.fail(`step "a" (a.sh) cannot start: its argument "env:TOKEN" names a variable that is not set`, "apply")
	h.setenv("TOKEN=x")
	for content, want := range map[string]string{
		"#!/bin/sh\r\ntrue\r\n": "skyhook_dir/a.sh: has CRLF",
		"true\n":                "skyhook_dir/a.sh: has no shebang",
		"#!/usr/bin/env sh\n":   `skyhook_dir/a.sh: its interpreter "/usr/bin/env" is not on the host`,
	} {
		h.write(copyDir+"/skyhook_dir/a.sh", content)
		h.fail(want, "apply")
	}
}

func TestABrokenPackageRunsNothing(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", "trace a"), "uninstall": h.steps("gone.sh", "")})
	h.check(os.Remove(h.path(copyDir + "/skyhook_dir/gone.sh")))
	h.fail("skyhook_dir/gone.sh: no such file", "apply")
	h.write(copyDir+"/config.json", "{\n,")
	h.fail("config.json: line 2, column 1", "apply")
	h.wantTrace()
}

func TestAStepThatLinksOutOfThePackageChangesNoModeThere(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", "")})
	h.write("/etc/private", script(""))
	h.check(os.Remove(h.path(copyDir + "/skyhook_dir/a.sh")))
	h.check(os.Symlink("/etc/private", h.path(copyDir+"/skyhook_dir/a.sh")))
	h.fail("cannot start", "apply")
	h.wantMode("/etc/private", 0o644)
}

func TestEveryCheckRunsAndIsSummarised(t *testing.T) {
	h := newHost(t)
	h.install(modes{
		"config":      h.steps("config.sh", ""),
		"apply-check": slices.Concat(h.steps("a.sh", `exit "$CODE"`), h.steps("b.sh", "trace b", runOnce)),
	})
	h.setenv("CODE=0")
	h.succeed("apply-check")
	h.wantList(h.list(stateDir+"/flags"), "START", "apply-check_ALL_CHECKED", "check_results")
	history := h.read(historyFile)

	h.setenv("CODE=4")
	h.fail(`check "a" (a.sh) failed with exit code 4`, "apply-check")
	h.wantTrace("b", "b")
	h.wantText(h.read(stateDir+"/flags/check_results"), "a.sh True\nb.sh False")
	h.wantList(h.list(stateDir+"/flags"), "START", "check_results")
	h.wantText(h.read(historyFile), history)
}

package agent_test

import (
	"os"
	"strings"
	"testing"

	"skyhook.example/operator/pkg/version"
)

func TestABadCommandLineExitsTwo(t *testing.T) {
	h := newHost(t)
	for line, want := range map[string]string{
		"":                                    "no mode",
		"assess ROOT /copy":                   `unknown mode "assess"`,
		"interrupt-check ROOT /copy":          "unknown mode",
		"--version apply":                     "unknown mode",
		"apply":                               "wrong number of arguments",
		"apply ROOT /copy data":               "wrong number of arguments",
		"apply root /copy":                    `ROOT is "root"`,
		"apply ROOT /a/../../b":               `without ".."`,
		"apply copy":                          `COPY_DIR is "copy"`,
		"interrupt copy data":                 `COPY_DIR is "copy"`,
		"--verify":                            "no mode",
		"--verify apply-check,config ROOT /d": `"config" is not one`,
		"--verify apply-check, ROOT /copy":    `"" is not one`,
		"interrupt /copy":                     "needs DATA",
		"--then-check apply-check ROOT /dir":  "--then-check needs",
	} {
		h.wantPart(h.exit(t.Context(), 2, strings.Fields(strings.Replace(line, "ROOT", h.root, 1))), want)
	}
}

func TestVersionIsPrintedAlone(t *testing.T) {
	h := newHost(t)
	h.exit(t.Context(), 0, []string{"--version"})
	h.wantText(h.stdout.String(), version.Version+"\n")
}

func TestTheEnvironmentCannotLeadOutOfTheStateDirectories(t *testing.T) {
	for _, entry := range []string{
		"SKYHOOK_RESOURCE_ID=", "SKYHOOK_RESOURCE_ID=nw_foo", "SKYHOOK_RESOURCE_ID=../../x_foo_1.0.0", "SKYHOOK_RESOURCE_ID=nw_.._..",
		"SKYHOOK_ROOT_DIR=/../outside", "SKYHOOK_LOG_DIR=logs",
	} {
		h := newHost(t)
		h.setenv(entry)
		name, _, _ := strings.Cut(entry, "=")
		h.fail(name+" is ", "interrupt", data(`{"type":"no_op"}`))
		h.wantList(h.list("/var"))
	}
}

func TestAMissingRootIsNotCreated(t *testing.T) {
	h := newHost(t)
	h.root = h.path("absent")
	h.fail("must be mounted at ROOT", "interrupt", data(`{"type":"no_op"}`))
}

func TestNoTerminationLogIsCreated(t *testing.T) {
	h := newHost(t)
	code := h.agent.Run(t.Context(), h.args("apply"))
	if _, err := os.Stat(h.agent.TerminationLog); code != 1 || err == nil || strings.Contains(h.stderr.String(), "warning") {
		t.Errorf("exit %d, termination log: %v, stderr: %s", code, err, h.stderr.String())
	}
}

func TestBannerAndStepHeader(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("run.sh", "echo out", arguments("apply"))})
	h.setenv("OVERLAY_ALWAYS_RUN_STEP=TRUE", "SKYHOOK_AGENT_WRITE_LOGS=yes", "SKYHOOK_ROOT_DIR=", "SKYHOOK_LOG_DIR=")
	h.succeed("apply")
	h.wantPart(h.stderr.String(), `SKYHOOK_AGENT_WRITE_LOGS is "yes", which counts as false`)
	h.wantText(h.stdout.String(), `--------------------
--CLI CONFIGURATION-
mode: apply
root_mount: `+h.root+`
copy_dir: `+copyDir+`
interrupt_data: None
always_run_step: True
--ENV CONFIGURATION-
COPY_RESOLV: False
OVERLAY_ALWAYS_RUN_STEP: True
SKYHOOK_RESOURCE_ID: `+resourceID+`
SKYHOOK_DATA_DIR: /skyhook-package
SKYHOOK_ROOT_DIR: /etc/skyhook
SKYHOOK_LOG_DIR: /var/log/skyhook
SKYHOOK_AGENT_WRITE_LOGS: False
Directory CONFIGURATION
flag_dir: /etc/skyhook/flags/foo/2.0.0
log_dir: /var/log/skyhook/foo/2.0.0
history_file: /etc/skyhook/history/foo.json
--------------------
apply run.sh ['apply'] [0] Idempotence.Disabled True
out
`)
}

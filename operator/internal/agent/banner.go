package agent

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"skyhook.example/operator/internal/agent/state"
	"skyhook.example/operator/pkg/packageformat"
)

// Log parsers read the banner and the step header, so both are spelled as NVIDIA NodeWright's agent spells them.

func (r *run) printBanner() {
	rule, name, version := strings.Repeat("-", 20), r.resource.Package, r.resource.Version
	lines := []string{
		rule,
		"--CLI CONFIGURATION-",
		"mode: " + string(r.mode),
		"root_mount: " + r.root,
		"copy_dir: " + r.copyDir,
		"interrupt_data: " + cmp.Or(r.interruptData, "None"),
		"always_run_step: " + state.PythonBool(r.alwaysRun),
		"--ENV CONFIGURATION-",
		"COPY_RESOLV: " + state.PythonBool(r.copyResolv),
		"OVERLAY_ALWAYS_RUN_STEP: " + state.PythonBool(r.alwaysRun),
		"SKYHOOK_RESOURCE_ID: " + r.resource.String(),
		"SKYHOOK_DATA_DIR: " + r.dataDir,
		"SKYHOOK_ROOT_DIR: " + r.stateDir,
		"SKYHOOK_LOG_DIR: " + r.logDir,
		"SKYHOOK_AGENT_WRITE_LOGS: " + state.PythonBool(r.writeLogs),
		"Directory CONFIGURATION",
		"flag_dir: " + r.store.FlagDir(name, version),
		"log_dir: " + path.Join(r.logDir, name, version),
		"history_file: " + r.store.HistoryFile(name),
		rule,
	}
	_, _ = fmt.Fprintln(r.Stdout, strings.Join(lines, "\n"))
}

// printStepHeader shows env: arguments by name, because their values may be secrets.
func (r *run) printStepHeader(mode packageformat.Mode, step packageformat.Step) {
	idempotence := "Idempotence.Auto"
	if step.Idempotent {
		idempotence = "Idempotence.Disabled"
	}
	_, _ = fmt.Fprintln(r.Stdout, mode, step.Path, state.PythonStrings(step.Arguments), state.PythonInts(step.ReturnCodes),
		idempotence, state.PythonBool(step.OnHost))
}

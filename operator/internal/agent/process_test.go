package agent_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"testing"
)

// agentProcess is the agent as a process of its own.
type agentProcess struct {
	*host
	cmd   *exec.Cmd
	lines *bufio.Scanner
}

// start runs a line of sh, then the agent in that shell's place.
func (h *host) start(prelude, mode string) agentProcess {
	self, err := os.Executable()
	h.check(err)
	cmd := exec.CommandContext(h.t.Context(), "/bin/sh", append([]string{"-c", prelude + `; exec "$0" "$@"`, self}, h.args(mode)...)...)
	cmd.Env = slices.Concat(h.agent.Environ, []string{actAsAgentVariable + "=" + h.agent.TerminationLog, sandboxVariable + "=" + string(activeSandbox)})
	cmd.Stderr, cmd.SysProcAttr = &h.stderr, &syscall.SysProcAttr{Setpgid: true}
	stdout, err := cmd.StdoutPipe()
	h.check(err)
	h.check(cmd.Start())
	return agentProcess{h, cmd, bufio.NewScanner(stdout)}
}

func (p agentProcess) awaitLine(want string) {
	p.t.Helper()
	for p.lines.Scan() {
		if p.lines.Text() == want {
			return
		}
	}
	p.t.Fatalf("the agent ended without printing %q: %v\n%s", want, p.cmd.Wait(), p.stderr.String())
}

const waitAtGate = `{ echo waiting; read -r _; } <"$HOST/gate"`

// The line from the standing step also shows that output streams.
func TestSIGTERMLetsTheStepFinishAndStartsNoOther(t *testing.T) {
	h := newHost(t)
	openGate := h.gate()
	h.install(modes{"apply": slices.Concat(h.steps("a.sh", waitAtGate+"; trace a", runOnce), h.steps("b.sh", "trace b"))})
	agent := h.start(":", "apply+check")
	agent.awaitLine("waiting")
	h.check(syscall.Kill(-agent.cmd.Process.Pid, syscall.SIGTERM))
	agent.awaitLine("agent got SIGTERM")
	openGate()
	h.wantText(fmt.Sprint(agent.cmd.Wait()), "exit status 1")
	h.wantPart(h.stderr.String(), `stopped by SIGTERM before step "b"`)
	h.wantTrace("a")

	h.succeed("apply+check")
	h.wantTrace("b")
}

func TestAKilledAgentResumesAtTheUnfinishedStep(t *testing.T) {
	h := newHost(t)
	h.gate()
	h.install(modes{"apply": slices.Concat(
		h.steps("a.sh", "trace a", runOnce),
		h.steps("b.sh", `trace b; [ -n "$RESUMED" ] || `+waitAtGate, runOnce),
	)})
	agent := h.start(":", "apply")
	agent.awaitLine("waiting")
	h.check(agent.cmd.Process.Kill())
	h.wantText(fmt.Sprint(agent.cmd.Wait()), "signal: killed")
	h.setenv("RESUMED=1")
	h.succeed("apply")
	h.wantTrace("a", "b", "b")
}

func TestStepsGetTheContainersFileLimitAndNotGos(t *testing.T) {
	h := newHost(t)
	h.install(modes{"apply": h.steps("a.sh", `trace "$(ulimit -S -n)"`)})
	h.check(h.start("ulimit -S -n 123", "apply").cmd.Wait())
	h.wantTrace("123")
}

func TestAStepMayLeaveAProcessHoldingItsOutput(t *testing.T) {
	h := newHost(t)
	h.gate()
	h.write("/dev/null", "") // sh opens it for a background job
	h.install(modes{"apply": h.steps("a.sh", waitAtGate+" &")})
	h.succeed("apply")
	h.wantPart(h.stderr.String(), "left a process holding its output")
}

// BenchmarkStepOutput shows that the bytes allocated do not depend on the bytes printed.
func BenchmarkStepOutput(b *testing.B) {
	for _, mebibytes := range []int64{1, 1024} {
		b.Run(fmt.Sprintf("%dMiB", mebibytes), func(b *testing.B) {
			h := newHost(b)
			h.agent.Stdout = io.Discard
			h.write("/zeros", "")
			h.check(os.Truncate(h.path("/zeros"), mebibytes<<20))
			h.install(modes{"apply": h.steps("a.sh", `cat "$HOST/zeros"`)})
			b.SetBytes(mebibytes << 20)
			b.ReportAllocs()
			for b.Loop() {
				h.succeed("apply")
			}
		})
	}
}

package agent_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"skyhook.example/operator/internal/agent"
	"skyhook.example/operator/internal/agent/process"
)

// A sandbox is a way of running a script under a temporary root. The tests use the first that the machine allows.
type sandbox string

const (
	// realChroot is what the agent does on a node, and needs root.
	realChroot sandbox = "chroot"
	// userNamespace does the same chroot, inside a namespace in which an ordinary user may.
	userNamespace sandbox = "userns"
	// pathPrefix does not chroot. It puts the root before the paths that a script is given, and in $HOST.
	pathPrefix sandbox = "prefix"

	// sandboxVariable picks a sandbox by hand.
	sandboxVariable = "SKYHOOK_TEST_SANDBOX"
	// actAsAgentVariable turns the test binary into the agent, for tests of signals and limits.
	actAsAgentVariable = "SKYHOOK_TEST_ACT_AS_AGENT"
)

var (
	activeSandbox sandbox
	// toolbox is a root that holds a few of this machine's programs. Each host gets hard links to them.
	toolbox string
)

func TestMain(m *testing.M) {
	activeSandbox = sandbox(os.Getenv(sandboxVariable))
	if terminationLog := os.Getenv(actAsAgentVariable); terminationLog != "" {
		os.Exit(actAsAgent(terminationLog))
	}
	code, err := runTests(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, "preparing the temporary root:", err)
		code = 1
	}
	os.Exit(code)
}

func actAsAgent(terminationLog string) int {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, func() { fmt.Println("agent got SIGTERM") })
	a := agent.New()
	a.TerminationLog, a.EnterRoot = terminationLog, activeSandbox.enter
	return a.Run(ctx, os.Args[1:])
}

func runTests(m *testing.M) (int, error) {
	var err error
	if toolbox, err = os.MkdirTemp("", "toolbox"); err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(toolbox) }()
	for _, tool := range []string{"sh", "bash", "cat"} {
		if err := addToToolbox(tool); err != nil {
			return 0, err
		}
	}
	if activeSandbox == "" {
		activeSandbox = bestSandbox()
	}
	fmt.Println("sandbox:", activeSandbox)
	return m.Run(), nil
}

func addToToolbox(tool string) error {
	program, err := exec.LookPath(tool)
	if err != nil {
		return err
	}
	sources := map[string]string{"/bin/" + tool: program}
	libraries, _ := exec.CommandContext(context.Background(), "ldd", program).Output() // a static program has none
	for _, library := range regexp.MustCompile(`/\S+`).FindAllString(string(libraries), -1) {
		sources[library] = library
	}
	for target, source := range sources {
		content, err := os.ReadFile(source)
		if err != nil {
			return err
		}
		if err := writeFile(filepath.Join(toolbox, target), string(content), 0o755); err != nil {
			return err
		}
	}
	return nil
}

func bestSandbox() sandbox {
	for _, candidate := range []sandbox{realChroot, userNamespace} {
		probe := &exec.Cmd{Path: "/bin/sh", Args: []string{"sh", "-c", ":"}, Dir: "/", SysProcAttr: &syscall.SysProcAttr{}}
		candidate.enter(probe, toolbox)
		if probe.Run() == nil {
			return candidate
		}
	}
	return pathPrefix
}

func (s sandbox) enter(cmd *exec.Cmd, root string) {
	if s != pathPrefix {
		process.Chroot(cmd, root)
		if s == userNamespace {
			becomeRootInNamespace(cmd.SysProcAttr)
		}
		return
	}
	cmd.Path, cmd.Dir = root+cmd.Path, root+cmd.Dir
	cmd.Env = append(cmd.Env, "HOST="+root)
	for i, entry := range cmd.Env {
		if name, value, _ := strings.Cut(entry, "="); name == "SKYHOOK_DIR" || name == "STEP_ROOT" {
			cmd.Env[i] = name + "=" + root + value
		}
	}
}

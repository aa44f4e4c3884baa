package agent_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"skyhook.example/operator/internal/agent"
	"skyhook.example/operator/pkg/packageformat"
)

const (
	uid        = "0b0e6f3c-1111-4222-8333-444455556666"
	stateDir   = "/var/lib/skyhook/nw"
	logDir     = "/var/log/skyhook/nw"
	copyDir    = stateDir + "/foo-2.0.0-" + uid + "-77"
	resourceID = "nw-" + uid + "-77_foo_2.0.0"
	// The package in config.json is named differently from the NodeWright's, as published ones often are.
	flagDir     = stateDir + "/flags/my_pkg/1.0.0"
	historyFile = stateDir + "/history/my_pkg.json"
)

// host is a temporary root, and the agent that works on it.
type host struct {
	t     testing.TB
	root  string
	agent agent.Agent
	// onNote, if set, sees what the agent writes to stderr, as it does.
	onNote         func(string)
	stdout, stderr bytes.Buffer
}

func newHost(t testing.TB) *host {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	container := t.TempDir()
	h := &host{t: t, root: root}
	h.check(err)
	h.check(fs.WalkDir(os.DirFS(toolbox), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		} else if entry.IsDir() {
			return os.MkdirAll(h.path(name), 0o755)
		}
		return os.Link(filepath.Join(toolbox, name), h.path(name))
	}))
	h.agent = agent.Agent{
		Environ:        []string{"SKYHOOK_RESOURCE_ID=" + resourceID, "SKYHOOK_ROOT_DIR=" + stateDir, "SKYHOOK_LOG_DIR=" + logDir},
		Stdout:         &h.stdout,
		Stderr:         io.MultiWriter(&h.stderr, writerFunc(h.note)),
		TerminationLog: filepath.Join(container, "termination-log"),
		ResolvConf:     filepath.Join(container, "resolv.conf"),
		NodeFiles:      filepath.Join(container, "node-files"),
		EnterRoot:      activeSandbox.enter,
		Now:            time.Now,
		RebootPatience: time.Minute,
	}
	return h
}

type writerFunc func(string)

func (f writerFunc) Write(chunk []byte) (int, error) {
	f(string(chunk))
	return len(chunk), nil
}

func (h *host) note(text string) {
	if h.onNote != nil {
		h.onNote(text)
	}
}

func (h *host) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *host) path(hostPath string) string { return filepath.Join(h.root, hostPath) }

func (h *host) setenv(entries ...string) { h.agent.Environ = append(h.agent.Environ, entries...) }

func writeFile(file, content string, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return errors.Join(os.WriteFile(file, []byte(content), mode), os.Chmod(file, mode))
}

func (h *host) write(hostPath, content string) {
	h.t.Helper()
	h.check(writeFile(h.path(hostPath), content, 0o644))
}

// script gives a body the function `trace`, which adds a line to the host's /trace.
func script(body string) string {
	return "#!/bin/sh\ntrace() { printf '%s\\n' \"$*\" >>\"$HOST/trace\"; }\n" + body + "\n"
}

func (h *host) writeProgram(hostPath, body string) {
	h.t.Helper()
	h.check(writeFile(h.path(hostPath), script(body), 0o755))
}

func (h *host) read(hostPath string) string {
	h.t.Helper()
	content, err := os.ReadFile(h.path(hostPath))
	h.check(err)
	return string(content)
}

func (h *host) list(hostDir string) []string {
	entries, _ := os.ReadDir(h.path(hostDir))
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

type (
	modes      map[packageformat.Mode][]packageformat.Step
	stepOption func(*packageformat.Step)
)

func runOnce(step *packageformat.Step) { step.Idempotent = false }

func arguments(values ...string) stepOption {
	return func(step *packageformat.Step) { step.Arguments = values }
}

// steps writes a script without its exec bit, and returns a list of the one step that runs it.
func (h *host) steps(file, body string, options ...stepOption) []packageformat.Step {
	h.write(copyDir+"/skyhook_dir/"+file, script(body))
	step := packageformat.Step{
		Name: strings.TrimSuffix(filepath.Base(file), ".sh"), Path: file, Arguments: []string{}, ReturnCodes: []int{0}, OnHost: true, Idempotent: true,
	}
	for _, option := range options {
		option(&step)
	}
	return []packageformat.Step{step}
}

// install writes config.json, with a passing check for any work that has none.
func (h *host) install(steps modes, edits ...func(*packageformat.Config)) {
	h.t.Helper()
	for _, work := range packageformat.WorkModes() {
		if steps[work] != nil && steps[work.Check()] == nil {
			steps[work.Check()] = h.steps("pass.sh", "")
		}
	}
	config := packageformat.Config{SchemaVersion: "v1", Name: "my_pkg", Version: "1.0.0", ExpectedConfigFiles: []string{}, Modes: steps}
	for _, edit := range edits {
		edit(&config)
	}
	content, err := json.Marshal(config)
	h.check(err)
	h.write(copyDir+"/config.json", string(content))
}

// args puts the root and the copy directory after the mode, of which "apply+check" asks for --then-check.
func (h *host) args(mode string, data ...string) []string {
	if work, thenCheck := strings.CutSuffix(mode, "+check"); thenCheck {
		return []string{"--then-check", work, h.root, copyDir}
	}
	return append([]string{mode, h.root, copyDir}, data...)
}

// exit runs the agent, and returns its termination message.
func (h *host) exit(ctx context.Context, want int, args []string) string {
	h.t.Helper()
	h.stdout.Reset()
	h.stderr.Reset()
	h.check(os.WriteFile(h.agent.TerminationLog, nil, 0o600))
	if code := h.agent.Run(ctx, args); code != want {
		h.t.Fatalf("%q exited %d, want %d\n%s", args, code, want, h.stderr.String())
	}
	message, err := os.ReadFile(h.agent.TerminationLog)
	h.check(err)
	return string(message)
}

func (h *host) succeed(mode string, data ...string) {
	h.t.Helper()
	h.wantText(h.exit(h.t.Context(), 0, h.args(mode, data...)), "")
}

func (h *host) fail(want, mode string, data ...string) string {
	h.t.Helper()
	message := h.exit(h.t.Context(), 1, h.args(mode, data...))
	firstLine, _, _ := strings.Cut(message, "\n")
	h.wantPart(firstLine, want)
	return message
}

// wantTrace compares what scripts have traced since the last call.
func (h *host) wantTrace(want ...string) {
	h.t.Helper()
	content, _ := os.ReadFile(h.path("trace"))
	h.write("trace", "")
	var got []string
	for line := range strings.Lines(string(content)) {
		got = append(got, strings.TrimSuffix(line, "\n"))
	}
	h.wantList(got, want...)
}

func (h *host) wantList(got []string, want ...string) {
	h.t.Helper()
	if !slices.Equal(got, want) {
		h.t.Errorf("got  %q\nwant %q", got, want)
	}
}

func (h *host) wantText(got, want string) {
	h.t.Helper()
	h.wantList([]string{got}, want)
}

func (h *host) wantPart(got, want string) {
	h.t.Helper()
	if !strings.Contains(got, want) {
		h.t.Errorf("no %q in %q", want, got)
	}
}

func (h *host) wantMode(hostPath string, want fs.FileMode) {
	h.t.Helper()
	info, err := os.Stat(h.path(hostPath))
	h.check(err)
	h.wantText(info.Mode().Perm().String(), want.String())
}

// gate is a pipe on the host. A script that reads it stands still until the returned function is called.
func (h *host) gate() func() {
	h.check(syscall.Mkfifo(h.path("gate"), 0o600))
	pipe, err := os.OpenFile(h.path("gate"), os.O_RDWR, 0)
	h.check(err)
	open := sync.OnceFunc(func() { _, _ = pipe.WriteString("\n") })
	h.t.Cleanup(func() {
		open()
		_ = pipe.Close()
	})
	return open
}

// Package process runs one program to its end, streaming what it prints.
package process

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// lingeringOutput is how long a finished program's children may keep its output open.
const lingeringOutput = 2 * time.Second

// Command is a program to run.
type Command struct {
	// Root is the directory to chroot into, or "" to stay in the container. Path and Dir are relative to it.
	Root string
	Path string
	Args []string
	Dir  string
	// Env is the whole environment; a later entry wins.
	Env []string
}

// Runner runs commands.
type Runner struct {
	Stdout, Stderr io.Writer
	// EnterRoot arranges for a command to run under another root. It is Chroot, except in tests that may not chroot.
	EnterRoot func(cmd *exec.Cmd, root string)
}

// Chroot changes the command's root and nothing else: namespaces and limits stay the container's.
func Chroot(cmd *exec.Cmd, root string) { cmd.SysProcAttr.Chroot = root }

// Result is how a program ended.
type Result struct {
	// Code is the exit code, or -1 after a signal.
	Code   int
	Signal syscall.Signal
	// Tail is the end of its stdout and stderr.
	Tail string
}

// Failure is the error for a program whose result was not the one wanted.
type Failure struct {
	// What names the program for a person.
	What string
	Result
}

func (f *Failure) Error() string {
	if f.Signal != 0 {
		return fmt.Sprintf("%s was killed by %s", f.What, unix.SignalName(f.Signal))
	}
	return fmt.Sprintf("%s failed with exit code %d", f.What, f.Code)
}

// Run waits for the command, copying its output to log as well. It fails only if the command could not be run.
// There is no way to cancel: a package manager stopped halfway leaves a host worse off than one left to finish.
func (r Runner) Run(command Command, log io.Writer) (Result, error) {
	record := &recorder{log: log}
	cmd := &exec.Cmd{
		Path:   command.Path,
		Args:   append([]string{command.Path}, command.Args...),
		Dir:    command.Dir,
		Env:    command.Env,
		Stdout: record.stream(r.Stdout),
		Stderr: record.stream(r.Stderr),
		// Its own process group keeps signals meant for the agent away from it.
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true},
		WaitDelay:   lingeringOutput,
	}
	if command.Root != "" {
		r.EnterRoot(cmd, command.Root)
	}
	err := cmd.Run()
	if cmd.ProcessState == nil {
		return Result{}, err
	}
	if errors.Is(err, exec.ErrWaitDelay) {
		_, _ = fmt.Fprintf(r.Stderr, "warning: %s left a process holding its output, which is no longer read\n", command.Path)
	}
	if record.logErr != nil {
		_, _ = fmt.Fprintf(r.Stderr, "warning: the log file is incomplete: %v\n", record.logErr)
	}
	result := Result{Code: cmd.ProcessState.ExitCode(), Tail: string(record.tail)}
	if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		result.Signal = status.Signal()
	}
	return result, nil
}

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// tick is the unit of CPU time in /proc, which Linux fixes for user space.
const tick = 10 * time.Millisecond

// child is a process that runs until it is stopped.
type child struct {
	cmd      *exec.Cmd
	stopping atomic.Bool
	ended    chan struct{}
}

// startChild appends the process's output to log, and calls fail if it ends by itself.
func startChild(cmd *exec.Cmd, log string, fail context.CancelCauseFunc) (*child, error) {
	output, err := os.OpenFile(log, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	defer output.Close()
	cmd.Stdout, cmd.Stderr = output, output
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("starting %s: %w", cmd.Path, err)
	}
	c := &child{cmd: cmd, ended: make(chan struct{})}
	go func() {
		defer close(c.ended)
		_ = cmd.Wait() // ProcessState says the same
		if !c.stopping.Load() {
			fail(fmt.Errorf("%s ended by itself (%s); see %s", filepath.Base(cmd.Path), cmd.ProcessState, filepath.Base(log)))
		}
	}()
	return c, nil
}

func (c *child) pid() pid { return pid(c.cmd.Process.Pid) }

// stop may be called again.
func (c *child) stop() {
	c.stopping.Store(true)
	_ = c.cmd.Process.Signal(syscall.SIGTERM) // it may have ended
	select {
	case <-c.ended:
	case <-time.After(40 * time.Second):
		_ = c.cmd.Process.Kill()
		<-c.ended
	}
}

// pid is a running process.
type pid int

func (p pid) cpu() (time.Duration, error) { return readProc(fmt.Sprintf("%d/stat", p), parseCPU) }

// peakMemory is the most that was ever resident, in bytes, the program's own pages included.
func (p pid) peakMemory() (int64, error) {
	return readProc(fmt.Sprintf("%d/status", p), parsePeakMemory)
}

func machineCPU() (time.Duration, error) { return readProc("stat", parseMachineCPU) }

func readProc[T any](name string, parse func([]byte) (T, error)) (value T, err error) {
	content, err := os.ReadFile("/proc/" + name)
	if err == nil {
		value, err = parse(content)
	}
	if err != nil {
		return value, fmt.Errorf("reading /proc/%s: %w", name, err)
	}
	return value, nil
}

// parseCPU adds utime and stime. The program's name, which comes before them, may hold spaces and brackets.
func parseCPU(stat []byte) (time.Duration, error) {
	return sumTicks(stat[bytes.LastIndexByte(stat, ')')+1:], 11, 12)
}

// parseMachineCPU adds user, nice and system time.
func parseMachineCPU(stat []byte) (time.Duration, error) { return sumTicks(stat, 1, 2, 3) }

func sumTicks(line []byte, columns ...int) (time.Duration, error) {
	fields := strings.Fields(string(line))
	var sum time.Duration
	for _, column := range columns {
		if column >= len(fields) {
			return 0, fmt.Errorf("it has only %d fields", len(fields))
		}
		ticks, err := strconv.ParseInt(fields[column], 10, 64)
		if err != nil {
			return 0, err
		}
		sum += time.Duration(ticks) * tick
	}
	return sum, nil
}

func parsePeakMemory(status []byte) (int64, error) {
	_, rest, _ := bytes.Cut(status, []byte("VmHWM:"))
	var kibibytes int64
	if _, err := fmt.Sscanf(string(rest), "%d kB", &kibibytes); err != nil {
		return 0, fmt.Errorf("finding VmHWM: %w", err)
	}
	return kibibytes << 10, nil
}

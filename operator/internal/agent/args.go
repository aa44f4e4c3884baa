package agent

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"skyhook.example/operator/pkg/packageformat"
)

const usage = `usage: skyhook-agent [--then-check] MODE [ROOT] COPY_DIR
       skyhook-agent interrupt [ROOT] COPY_DIR DATA
       skyhook-agent --version`

const (
	interruptMode packageformat.Mode = "interrupt"
	defaultRoot                      = "/root"
)

// invocation is the command line.
type invocation struct {
	mode packageformat.Mode
	// thenCheck runs the mode's check after it, which saves the pod a container.
	thenCheck bool
	// root is where the host's / is mounted.
	root string
	// copyDir holds the package, as the host sees it.
	copyDir       string
	interruptData string
}

func parseArgs(args []string) (invocation, error) {
	var call invocation
	if len(args) > 0 && args[0] == "--then-check" {
		call.thenCheck, args = true, args[1:]
	}
	if len(args) == 0 {
		return call, errors.New("no mode was given")
	}
	call.mode, args = packageformat.Mode(args[0]), args[1:]
	switch {
	case call.mode != interruptMode && !call.mode.Valid():
		return call, fmt.Errorf(`unknown mode %q; this agent knows %v, each also with "-check", and interrupt`, call.mode, packageformat.WorkModes())
	case call.thenCheck && (call.mode == interruptMode || call.mode.IsCheck()):
		return call, fmt.Errorf("--then-check needs a mode that has a check, and %s has none", call.mode)
	case call.mode == interruptMode && len(args) > 1:
		call.interruptData, args = args[len(args)-1], args[:len(args)-1]
	}
	if call.mode == interruptMode && call.interruptData == "" {
		return call, errors.New("interrupt needs DATA as its last argument")
	}
	if len(args) == 1 {
		args = []string{defaultRoot, args[0]}
	}
	if len(args) != 2 {
		return call, fmt.Errorf("wrong number of arguments for %s", call.mode)
	}
	var rootErr, copyDirErr error
	call.root, rootErr = absolutePath("ROOT", args[0])
	call.copyDir, copyDirErr = absolutePath("COPY_DIR", args[1])
	return call, errors.Join(rootErr, copyDirErr)
}

func absolutePath(name, value string) (string, error) {
	if !path.IsAbs(value) || slices.Contains(strings.Split(value, "/"), "..") {
		return "", fmt.Errorf(`%s is %q; it must be an absolute path without ".."`, name, value)
	}
	return path.Clean(value), nil
}

//go:build !linux

package agent_test

import "syscall"

// Only Linux has user namespaces, so elsewhere this sandbox fails its probe.
func becomeRootInNamespace(*syscall.SysProcAttr) {}

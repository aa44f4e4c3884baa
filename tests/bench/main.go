// Command bench measures the operator through one rollout, an idle spell and two restarts. The control
// plane and the manager are real processes on loopback; only the kubelets are simulated. tools/bench runs it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

func main() {
	opts, err := parseOptions(os.Args[1:], os.Stderr)
	if errors.Is(err, flag.ErrHelp) {
		return
	}
	if err == nil {
		err = run(opts)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func run(opts options) (err error) {
	ctrllog.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())

	// A closed pipe too must not end this process before its children.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	defer stop()
	ctx, expire := context.WithTimeoutCause(ctx, opts.timeout, fmt.Errorf("not done after %s; raise -timeout", opts.timeout))
	defer expire()

	out := opts.out
	if out == "" {
		out, err = os.MkdirTemp("", "skyhook-bench-")
	} else {
		err = makeEmptyDir(out)
	}
	if err != nil {
		return err
	}
	if err := measure(ctx, opts, out, os.Stdout); err != nil {
		return fmt.Errorf("%w\nThe logs are in %s", err, out)
	}
	if opts.out == "" {
		return os.RemoveAll(out)
	}
	return nil
}

// makeEmptyDir keeps an earlier run's requests and profiles out of this one's.
func makeEmptyDir(dir string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("-out %s is not empty; name a new directory", dir)
	}
	return os.MkdirAll(dir, 0o755)
}

func say(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "==> %s %s\n", time.Now().Format(time.TimeOnly), fmt.Sprintf(format, args...))
}

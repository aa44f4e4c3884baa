package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// operator is the manager's process.
type operator struct {
	*child
	pprof, out string
}

func startOperator(opts options, kubeconfig, out string, fail context.CancelCauseFunc) (o *operator, err error) {
	o = &operator{out: out}
	if opts.profile {
		if o.pprof, err = freeAddress(); err != nil {
			return nil, err
		}
	}
	cmd := exec.Command(opts.manager)
	// The last value wins, so -env can neither name another cluster nor open a port.
	cmd.Env = slices.Concat(opts.env, []string{
		"KUBECONFIG=" + kubeconfig, "NAMESPACE=" + operatorNamespace, "METRICS_PORT=0", "PROBE_PORT=0", "PPROF_PORT=" + o.pprof,
	})
	o.child, err = startChild(cmd, filepath.Join(out, "manager.log"), fail)
	return o, err
}

func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", fmt.Errorf("finding a port for pprof: %w", err)
	}
	return listener.Addr().String(), listener.Close()
}

// settle waits until the operator has all but stopped using the CPU.
func (o *operator) settle(ctx context.Context) error {
	const spell, quiet = 2 * time.Second, 100 * time.Millisecond
	for {
		used, err := o.cpuOver(ctx, spell)
		if err != nil || used <= quiet {
			return err
		}
	}
}

func (o *operator) cpuOver(ctx context.Context, spell time.Duration) (time.Duration, error) {
	before, err := o.pid().cpu()
	if err != nil {
		return 0, err
	}
	if err := pause(ctx, spell); err != nil {
		return 0, err
	}
	after, err := o.pid().cpu()
	return after - before, err
}

// profile saves CPU profiles until the returned function is called, and then one of the heap. They
// come in slices because the length of each must be named beforehand.
func (o *operator) profile(ctx context.Context) (finish func() error) {
	if o.pprof == "" {
		return func() error { return nil }
	}
	wanted, enough := context.WithCancel(ctx)
	result := make(chan error, 1)
	go func() {
		var err error
		for slice := 0; err == nil && wanted.Err() == nil; slice++ {
			err = o.save(ctx, "profile?seconds=15", fmt.Sprintf("cpu-%03d.pprof", slice))
		}
		result <- err
	}()
	return func() error {
		enough()
		return errors.Join(<-result, o.save(ctx, "heap?gc=1", "heap.pprof"))
	}
}

func (o *operator) save(ctx context.Context, profile, name string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+o.pprof+"/debug/pprof/"+profile, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return fmt.Errorf("fetching %s: %w", name, err)
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		return fmt.Errorf("fetching %s: %w", name, err)
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("fetching %s: %s: %s", name, response.Status, content)
	}
	return os.WriteFile(filepath.Join(o.out, name), content, 0o644)
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

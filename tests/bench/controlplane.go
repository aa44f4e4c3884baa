package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

const (
	etcd              = "etcd"
	apiServer         = "kube-apiserver"
	controllerManager = "kube-controller-manager"

	operatorUser = "operator"
	auditLog     = "audit.log"
)

var planePrograms = []string{apiServer, etcd, controllerManager}

// launcher stands in for the program of its own name, since envtest neither sets a niceness nor tells a PID.
// Collecting less often leaves more of the cores to the operator.
const launcher = `#!/bin/sh
echo $$ >"$0.pid"
GOGC=200 exec nice -n %d "$KUBEBUILDER_ASSETS/${0##*/}" "$@"
`

// auditPolicy has the API server list the operator's requests, which then need no proxy and no trust in its own metrics.
const auditPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
  - {level: Metadata, users: [` + operatorUser + `]}
`

type controlPlane struct {
	config *rest.Config
	// dir holds the launchers and the credentials, and goes with the control plane.
	dir         string
	env         *envtest.Environment
	controllers *child
	log         *os.File
}

// start must be followed by stop, even if it fails.
func (p *controlPlane) start(opts options, out string, fail context.CancelCauseFunc) (err error) {
	if p.dir, err = os.MkdirTemp("", "skyhook-bench-plane-"); err != nil {
		return err
	}
	for _, program := range planePrograms {
		if _, err := os.Stat(filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), program)); err != nil {
			return fmt.Errorf("KUBEBUILDER_ASSETS has no %s; put one there, or install micromamba so that tools/tool envtest fetches it", program)
		}
		if err := os.WriteFile(p.path(program), fmt.Appendf(nil, launcher, opts.nice), 0o700); err != nil {
			return err
		}
	}
	if err := os.WriteFile(p.path("audit.yaml"), []byte(auditPolicy), 0o600); err != nil {
		return err
	}
	if p.log, err = os.Create(filepath.Join(out, apiServer+".log")); err != nil {
		return err
	}

	store := &envtest.Etcd{Path: p.path(etcd)}
	store.Configure().Set("quota-backend-bytes", strconv.Itoa(8<<30))
	server := &envtest.APIServer{Path: p.path(apiServer), Out: p.log, Err: p.log}
	server.Configure().
		// No node controller would lift the not-ready taint that the second puts on new nodes.
		Set("disable-admission-plugins", "ServiceAccount,TaintNodesByCondition").
		Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none").
		Set("audit-policy-file", p.path("audit.yaml")).Set("audit-log-path", filepath.Join(out, auditLog)).
		Set("audit-log-maxsize", "1000000") // in MB, so that it is never rotated
	p.env = &envtest.Environment{
		UseExistingCluster: new(false), ControlPlane: envtest.ControlPlane{Etcd: store, APIServer: server},
		CRDDirectoryPaths: []string{opts.crds}, ErrorIfCRDPathMissing: true, CRDInstallOptions: envtest.CRDInstallOptions{MaxTime: 5 * time.Minute},
		ControlPlaneStartTimeout: 5 * time.Minute, ControlPlaneStopTimeout: time.Minute,
	}
	if p.config, err = p.env.Start(); err != nil {
		return fmt.Errorf("starting the control plane: %w", err)
	}
	p.config.QPS, p.config.DisableCompression, p.config.ContentType = -1, true, runtime.ContentTypeProtobuf
	p.config.WarningHandler = rest.NoWarnings{}

	if err := errors.Join(p.addUser(operatorUser), p.addUser(controllerManager)); err != nil {
		return err
	}
	p.controllers, err = startChild(exec.Command(p.path(controllerManager),
		"--kubeconfig", p.kubeconfig(controllerManager), "--leader-elect=false", "--secure-port=0",
		"--controllers=job-controller,ttl-after-finished-controller,garbage-collector-controller",
		"--kube-api-qps", strconv.Itoa(opts.controllerQPS), "--kube-api-burst", strconv.Itoa(opts.controllerQPS*3/2),
	), filepath.Join(out, controllerManager+".log"), fail)
	return err
}

func (p *controlPlane) stop() error {
	var errs []error
	if p.controllers != nil {
		p.controllers.stop()
	}
	if p.env != nil {
		errs = append(errs, p.env.Stop(), p.log.Close())
	}
	return errors.Join(append(errs, os.RemoveAll(p.dir))...)
}

func (p *controlPlane) path(name string) string { return filepath.Join(p.dir, name) }

func (p *controlPlane) kubeconfig(user string) string { return p.path(user + ".kubeconfig") }

func (p *controlPlane) addUser(name string) error {
	user, err := p.env.AddUser(envtest.User{Name: name, Groups: []string{"system:masters"}}, nil)
	if err != nil {
		return fmt.Errorf("adding user %s: %w", name, err)
	}
	kubeconfig, err := user.KubeConfig()
	if err != nil {
		return fmt.Errorf("writing the kubeconfig of %s: %w", name, err)
	}
	return os.WriteFile(p.kubeconfig(name), kubeconfig, 0o600)
}

func (p *controlPlane) cpu(program string) (time.Duration, error) {
	content, err := os.ReadFile(p.path(program + ".pid"))
	if err != nil {
		return 0, err
	}
	number, err := strconv.Atoi(strings.TrimSpace(string(content)))
	if err != nil {
		return 0, fmt.Errorf("reading the PID of %s: %w", program, err)
	}
	return pid(number).cpu()
}

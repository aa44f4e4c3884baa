package sim

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
)

// Packages are a NodeWright's packages, by name.
type Packages = map[string]v1alpha1.Package

// NodeWright selects every node, with no budget.
func NodeWright(name string, packages Packages) *v1alpha1.NodeWright {
	return &v1alpha1.NodeWright{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.NodeWrightSpec{Packages: packages}}
}

// Package is version 1.0.0 of a package with this interrupt, which may be nil.
func Package(interrupt *v1alpha1.Interrupt) v1alpha1.Package {
	return v1alpha1.Package{Image: "registry.example/package", Version: "1.0.0", Interrupt: interrupt}
}

// Reboot is the interrupt.
func Reboot() *v1alpha1.Interrupt { return &v1alpha1.Interrupt{Type: v1alpha1.InterruptReboot} }

// Restart is the interrupt that restarts these services.
func Restart(services ...string) *v1alpha1.Interrupt {
	return &v1alpha1.Interrupt{Type: v1alpha1.InterruptService, Services: services}
}

// Lasting is a duration for a spec.
func Lasting(d time.Duration) *metav1.Duration { return &metav1.Duration{Duration: d} }

package harness

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/uuid"

	"skyhook.example/operator/api/v1alpha1"
)

// Version is the one that Package starts with.
const Version = "1.0.0"

// Packages are a NodeWright's, by name.
type Packages = map[string]v1alpha1.Package

// Package is a package with no interrupt and no config, unless edits give it some.
func Package(edits ...func(*v1alpha1.Package)) v1alpha1.Package {
	return *edited(&v1alpha1.Package{Version: Version, Image: "skyhook.invalid/packages/shellscript"}, edits)
}

// Reboots gives a package a reboot.
func Reboots(p *v1alpha1.Package) { p.Interrupt = &v1alpha1.Interrupt{Type: v1alpha1.InterruptReboot} }

// Restarts gives a package a service interrupt.
func Restarts(services ...string) func(*v1alpha1.Package) {
	return func(p *v1alpha1.Package) {
		p.Interrupt = &v1alpha1.Interrupt{Type: v1alpha1.InterruptService, Services: services}
	}
}

// AtVersion sets a package's version.
func AtVersion(version string) func(*v1alpha1.Package) {
	return func(p *v1alpha1.Package) { p.Version = version }
}

// Config sets one key of a package's configMap.
func Config(key, content string) func(*v1alpha1.Package) {
	return func(p *v1alpha1.Package) { p.ConfigMap = with(p.ConfigMap, key, content) }
}

// DependsOn makes a package wait for another at Version.
func DependsOn(name string) func(*v1alpha1.Package) {
	return func(p *v1alpha1.Package) { p.DependsOn = with(p.DependsOn, name, Version) }
}

// Uninstallable gives a package uninstall steps, and withdraws any request to run them.
func Uninstallable(p *v1alpha1.Package) { p.Uninstall = &v1alpha1.Uninstall{Enabled: true} }

// Uninstalled asks for a package to be uninstalled.
func Uninstalled(p *v1alpha1.Package) { p.Uninstall = &v1alpha1.Uninstall{Enabled: true, Apply: true} }

// AddNodeWright creates a NodeWright. Without edits it selects every node and has no budget.
func (w *World) AddNodeWright(name string, packages Packages, edits ...func(*v1alpha1.NodeWright)) *v1alpha1.NodeWright {
	GinkgoHelper()
	nw := edited(&v1alpha1.NodeWright{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.NodeWrightSpec{Packages: packages}}, edits)
	w.Create(nw)
	return nw
}

// Budget lets a NodeWright work on that many nodes at once.
func Budget(count int) func(*v1alpha1.NodeWright) {
	return func(nw *v1alpha1.NodeWright) { nw.Spec.InterruptionBudget = v1alpha1.InterruptionBudget{Count: &count} }
}

// Selecting limits a NodeWright to the nodes with a label.
func Selecting(key, value string) func(*v1alpha1.NodeWright) {
	return func(nw *v1alpha1.NodeWright) { nw.Spec.NodeSelector.MatchLabels = map[string]string{key: value} }
}

// Protecting makes a NodeWright wait for the workloads of that name.
func Protecting(workload string) func(*v1alpha1.NodeWright) {
	return func(nw *v1alpha1.NodeWright) { nw.Spec.PodNonInterruptLabels.MatchLabels = workloadLabels(workload) }
}

// Priority orders a NodeWright among the others.
func Priority(priority int) func(*v1alpha1.NodeWright) {
	return func(nw *v1alpha1.NodeWright) { nw.Spec.Priority = priority }
}

// UnderPolicy paces a NodeWright by a DeploymentPolicy.
func UnderPolicy(name string) func(*v1alpha1.NodeWright) {
	return func(nw *v1alpha1.NodeWright) { nw.Spec.DeploymentPolicy = name }
}

// Paused pauses a NodeWright.
func Paused(nw *v1alpha1.NodeWright) {
	nw.Annotations = with(nw.Annotations, v1alpha1.AnnotationPause, v1alpha1.True)
}

// Resumed takes the pause away.
func Resumed(nw *v1alpha1.NodeWright) { delete(nw.Annotations, v1alpha1.AnnotationPause) }

// Disabled disables a NodeWright.
func Disabled(nw *v1alpha1.NodeWright) {
	nw.Annotations = with(nw.Annotations, v1alpha1.AnnotationDisable, v1alpha1.True)
}

// AddPolicy creates a DeploymentPolicy whose default compartment has that budget and strategy.
func (w *World) AddPolicy(name string, count int, strategy v1alpha1.Strategy, compartments ...v1alpha1.Compartment) *v1alpha1.DeploymentPolicy {
	GinkgoHelper()
	policy := &v1alpha1.DeploymentPolicy{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.DeploymentPolicySpec{
		Default: v1alpha1.PolicyDefault{Budget: v1alpha1.Budget{Count: &count}, Strategy: &strategy}, Compartments: compartments,
	}}
	w.Create(policy)
	return policy
}

// AddNode creates a Ready node with a boot ID and no taint.
func (w *World) AddNode(name string, edits ...func(*corev1.Node)) *corev1.Node {
	GinkgoHelper()
	node := edited(&corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{}, Annotations: map[string]string{}},
		Status: corev1.NodeStatus{
			NodeInfo:   corev1.NodeSystemInfo{BootID: string(uuid.NewUUID())},
			Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue, Reason: "KubeletReady", LastTransitionTime: metav1.Now()}},
		},
	}, edits)
	w.Create(node)
	return node
}

// AddNodes creates the nodes prefix-01, prefix-02 and so on, and returns their names.
func (w *World) AddNodes(prefix string, count int, edits ...func(*corev1.Node)) []string {
	GinkgoHelper()
	var names []string
	for i := range count {
		names = append(names, w.AddNode(fmt.Sprintf("%s-%02d", prefix, i+1), edits...).Name)
	}
	return names
}

// Labelled sets a node's label.
func Labelled(key, value string) func(*corev1.Node) {
	return func(node *corev1.Node) { node.Labels = with(node.Labels, key, value) }
}

// Annotated sets a node's annotation.
func Annotated(key, value string) func(*corev1.Node) {
	return func(node *corev1.Node) { node.Annotations = with(node.Annotations, key, value) }
}

// Tainted adds a taint to a node.
func Tainted(taint corev1.Taint) func(*corev1.Node) {
	return func(node *corev1.Node) { node.Spec.Taints = append(node.Spec.Taints, taint) }
}

// Cordoned makes a node unschedulable, as kubectl cordon does.
func Cordoned(node *corev1.Node) { node.Spec.Unschedulable = true }

// Uncordoned makes a node schedulable, as kubectl uncordon does.
func Uncordoned(node *corev1.Node) { node.Spec.Unschedulable = false }

// AddWorkload creates a running, ready pod of a ReplicaSet, named "<workload>-<node>" and labelled app=<workload>.
// Nothing replaces it once it is evicted.
func (w *World) AddWorkload(workload, node string, edits ...func(*corev1.Pod)) *corev1.Pod {
	GinkgoHelper()
	pod := edited(&corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Name: workload + "-" + node, Namespace: WorkloadNamespace, Labels: workloadLabels(workload),
			OwnerReferences: []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: "ReplicaSet", Name: workload, UID: uuid.NewUUID(), Controller: new(true)}},
		},
		Spec:   corev1.PodSpec{NodeName: node, Containers: []corev1.Container{{Name: "main", Image: "skyhook.invalid/busybox"}}},
		Status: corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}},
	}, edits)
	status := pod.Status.DeepCopy()
	w.Create(pod)
	amend(w.Hosts, pod, w.Hosts.updateStatus, func(pod *corev1.Pod) bool {
		pod.Status.Phase, pod.Status.Conditions = status.Phase, status.Conditions
		return true
	})
	return pod
}

// AllowEvictions creates or updates a workload's PodDisruptionBudget, so that this many more of its pods can be evicted.
func (w *World) AllowEvictions(workload string, count int32) {
	GinkgoHelper()
	budget := &policyv1.PodDisruptionBudget{
		ObjectMeta: metav1.ObjectMeta{Name: workload, Namespace: WorkloadNamespace},
		Spec:       policyv1.PodDisruptionBudgetSpec{MinAvailable: new(intstr.FromInt32(1)), Selector: &metav1.LabelSelector{MatchLabels: workloadLabels(workload)}},
	}
	if !w.Exists(budget) {
		Expect(w.Client.Create(w.Ctx, budget)).To(Succeed())
	}
	EditStatus(w, budget, func(budget *policyv1.PodDisruptionBudget) {
		budget.Status = policyv1.PodDisruptionBudgetStatus{
			ObservedGeneration: budget.Generation, DisruptionsAllowed: count, DesiredHealthy: 1, CurrentHealthy: 1 + count, ExpectedPods: 1 + count,
		}
	})
}

func workloadLabels(workload string) map[string]string { return map[string]string{"app": workload} }

func edited[T any](value *T, edits []func(*T)) *T {
	for _, edit := range edits {
		edit(value)
	}
	return value
}

func with(values map[string]string, key, value string) map[string]string {
	if values == nil {
		values = map[string]string{}
	}
	values[key] = value
	return values
}

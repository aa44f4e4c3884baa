package cli_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/yaml"

	"skyhook.example/cli/command"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/nodestate"
	h "skyhook.example/tests/harness"
)

// BenchmarkReading times the reading commands against a real API server, with half of the fleet done,
// and counts their requests. It needs KUBEBUILDER_ASSETS.
func BenchmarkReading(b *testing.B) {
	g := NewWithT(b)
	environment := &envtest.Environment{UseExistingCluster: new(false), CRDDirectoryPaths: []string{"../../operator/config/crd"}, ControlPlaneStartTimeout: 3 * time.Minute}
	environment.ControlPlane.GetAPIServer().Configure().Set("disable-admission-plugins", "TaintNodesByCondition")
	config, err := environment.Start()
	g.Expect(err).NotTo(HaveOccurred())
	b.Cleanup(func() { g.Expect(environment.Stop()).To(Succeed()) })
	scheme, kinds := runtime.NewScheme(), runtime.NewSchemeBuilder(corev1.AddToScheme, v1alpha1.AddToScheme)
	g.Expect(kinds.AddToScheme(scheme)).To(Succeed())
	config.QPS = -1
	admin, err := client.New(config, client.Options{Scheme: scheme})
	g.Expect(err).NotTo(HaveOccurred())
	kubeconfig := filepath.Join(b.TempDir(), "kubeconfig")
	g.Expect(os.WriteFile(kubeconfig, environment.KubeConfig, 0o600)).To(Succeed())

	nw := draft(h.Packages{"driver": h.Package(h.Reboots), "tuning": h.Package(h.Config("limits", "1")), "motd": h.Package()})
	nw.Spec.InterruptionBudget.Percent = new(5)
	nw.SetGroupVersionKind(v1alpha1.NodeWrightKind)
	upgrade := nw.DeepCopy()
	driver := upgrade.Spec.Packages["driver"]
	driver.Version = "2.0.0"
	upgrade.Spec.Packages["driver"] = driver
	manifest, err := yaml.Marshal(upgrade)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(admin.Create(b.Context(), nw)).To(Succeed())
	wright := lifecycle.Compile(nw)

	// wait needs one that is complete. It reads the whole fleet all the same.
	done := draft(h.Packages{"motd": h.Package()})
	done.Name, done.Spec.NodeSelector.MatchLabels = "done", map[string]string{"pool": "none"}
	g.Expect(admin.Create(b.Context(), done)).To(Succeed())
	done.Status.ObservedGeneration = done.Generation
	meta.SetStatusCondition(&done.Status.Conditions, metav1.Condition{Type: v1alpha1.ConditionReady, Status: metav1.ConditionTrue, Reason: "Complete"})
	g.Expect(admin.Status().Update(b.Context(), done)).To(Succeed())

	have := 0
	for _, size := range []int{50, 5000} {
		failures := make([]error, size-have)
		workqueue.ParallelizeUntil(b.Context(), 8, size-have, func(i int) { failures[i] = admin.Create(b.Context(), fleetNode(have+i, wright)) })
		g.Expect(failures).To(HaveEach(Succeed()))
		have = size
		for _, line := range []string{
			"status", "explain fleet", "history gpu-0000", "node list --nodewright fleet", "node status", "package status driver --nodewright fleet", "plan -f -",
			"wait done",
		} {
			b.Run(fmt.Sprintf("%d/%s", size, strings.Split(line, " -")[0]), func(b *testing.B) {
				argv := append(strings.Fields(command.Name+" "+line), "-v", "--kubeconfig", kubeconfig)
				var log bytes.Buffer
				began := processorTime()
				for b.Loop() {
					log.Reset()
					if command.Run(b.Context(), argv, genericiooptions.IOStreams{In: bytes.NewReader(manifest), Out: io.Discard, ErrOut: &log}) != 0 {
						b.Fatal(log.String())
					}
				}
				b.ReportMetric(float64((processorTime()-began).Milliseconds())/float64(b.N), "cpu-ms/op")
				b.ReportMetric(float64(strings.Count(log.String(), " /api")), "requests/op")
			})
		}
	}
}

// processorTime is this process's, which leaves out the API server.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// fleetNode has as many labels and images as a cloud's. Every other one has all packages installed.
func fleetNode(i int, wright *lifecycle.Wright) *corev1.Node {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprintf("gpu-%04d", i), Labels: map[string]string{}}}
	node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
	node.Status.NodeInfo.BootID = "boot of " + node.Name
	for n := range 25 {
		node.Labels[fmt.Sprintf("feature.example.com/property-%d", n)] = "present"
		image := fmt.Sprintf("registry.example.com/team/workload-%d", n)
		node.Status.Images = append(node.Status.Images, corev1.ContainerImage{Names: []string{fmt.Sprintf("%s@sha256:%064x", image, n), image + ":1.0.0"}, SizeBytes: 1 << 30})
	}
	if i%2 == 0 {
		state := nodestate.Read(node, wright.Name)
		for _, p := range wright.Packages {
			entry := v1alpha1.PackageStatus{Name: p.Name, Version: p.Version, Image: p.Image, Stage: v1alpha1.StageConfig, State: v1alpha1.StateComplete}
			if p.Interrupt != nil {
				entry.Stage = v1alpha1.StagePostInterrupt
			}
			state.SetEntry(entry)
		}
		state.Write(node)
	}
	// The operator's own decision writes the record and the status.
	lifecycle.Next(node, lifecycle.Observation{
		Now: time.Now(), Wrights: []*lifecycle.Wright{wright}, Random: rand.Uint64,
		Answers: map[lifecycle.Question]lifecycle.Answer{{Topic: lifecycle.AskHeritage, NodeWright: wright.Name}: {}},
	})
	return node
}

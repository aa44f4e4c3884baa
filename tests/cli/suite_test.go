// Package cli_test runs skyhookctl against a real API server and a running operator. Most specs compare
// a transcript with a file in testdata; `go test ./tests/cli -update` writes those again.
package cli_test

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/cli/command"
	"skyhook.example/operator/api/v1alpha1"
	h "skyhook.example/tests/harness"
)

var update = flag.Bool("update", false, "write the golden files again")

var _ = h.Suite()

func TestCLI(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "skyhookctl")
}

// The running spec's cluster, the Deployment by which the CLI finds the operator, the CLI's requests, and what it has printed.
var (
	w          *h.World
	deployment *appsv1.Deployment
	api        *h.Interceptor
	transcript *strings.Builder
)

var _ = BeforeEach(func() {
	w, transcript = h.Start(), &strings.Builder{}
	api = w.NewInterceptor()
	GinkgoT().Setenv("KUBECONFIG", w.KubeconfigThrough(api))
	deployment = addDeployment(w.Namespace, "skyhook.invalid/operator:v0.3.1")
})

func addDeployment(namespace, image string) *appsv1.Deployment {
	GinkgoHelper()
	labels := map[string]string{"control-plane": "controller-manager"}
	d := &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Name: "manager", Namespace: namespace, Labels: labels},
		Spec: appsv1.DeploymentSpec{Selector: &metav1.LabelSelector{MatchLabels: labels}, Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: labels},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "manager", Image: image}}},
		}},
	}
	w.Create(d)
	DeferCleanup(func() { Expect(client.IgnoreNotFound(w.Client.Delete(w.Ctx, d))).To(Succeed()) })
	h.EditStatus(w, d, func(d *appsv1.Deployment) {
		d.Status = appsv1.DeploymentStatus{Replicas: 1, ReadyReplicas: 1, AvailableReplicas: 1}
	})
	return d
}

// call is one run of the program.
type call struct {
	out, err *gbytes.Buffer
	exit     chan int
	stop     context.CancelFunc
}

// start runs a command line in the background. Its words are split at spaces.
func start(stdin io.Reader, line string) call {
	ctx, cancel := context.WithCancel(w.Ctx)
	DeferCleanup(cancel)
	c := call{gbytes.NewBuffer(), gbytes.NewBuffer(), make(chan int, 1), cancel}
	argv := append([]string{command.Name}, strings.Fields(line)...)
	go func() {
		c.exit <- command.Run(ctx, argv, genericiooptions.IOStreams{In: stdin, Out: c.out, ErrOut: c.err})
	}()
	return c
}

type outcome struct {
	Out, Err string
	Exit     int
}

func (c call) finish() (o outcome) {
	GinkgoHelper()
	Eventually(c.exit).Should(Receive(&o.Exit), "the command is still running, after: %s", c.out.Contents())
	o.Out, o.Err = string(c.out.Contents()), string(c.err.Contents())
	return o
}

// run runs a command line with its stdin closed.
func run(line string) outcome {
	GinkgoHelper()
	return start(strings.NewReader(""), line).finish()
}

// succeed runs a command line that must work, and returns its stdout.
func succeed(line string) string {
	GinkgoHelper()
	o := run(line)
	Expect(o.Exit).To(BeZero(), "%s: %s", line, o.Err)
	return o.Out
}

// show runs command lines into the transcript, and returns the outcome of the last.
func show(lines ...string) (last outcome) {
	GinkgoHelper()
	for _, line := range lines {
		last = showWith("", line)
	}
	return last
}

func showWith(stdin, line string) outcome {
	GinkgoHelper()
	return record(line, start(strings.NewReader(stdin), line).finish())
}

func record(line string, o outcome) outcome {
	fmt.Fprintf(transcript, "$ skyhookctl %s\n%s", line, o.Out)
	for text := range strings.Lines(o.Err) {
		transcript.WriteString("[stderr] " + text)
	}
	if o.Exit != 0 {
		fmt.Fprintf(transcript, "[exit %d]\n", o.Exit)
	}
	transcript.WriteString("\n")
	return o
}

// varying is what differs from run to run.
var varying = map[*regexp.Regexp]string{
	regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z`):  "YYYY-MM-DDThh:mm:ssZ",
	regexp.MustCompile(`-[0-9a-f]{10}\b(-[0-9a-z]+)?`):             "-HASH",
	regexp.MustCompile(`; about \w+ left|\n *"secondsLeft": \d+,`): "",
}

// golden compares the transcript with a file.
func golden(name string) {
	GinkgoHelper()
	path, got := filepath.Join("testdata", name+".txt"), strings.ReplaceAll(transcript.String(), w.Namespace, "nodewright")
	for pattern, fixed := range varying {
		got = pattern.ReplaceAllString(got, fixed)
	}
	got = strings.TrimSuffix(got, "\n")
	if *update {
		Expect(os.WriteFile(path, []byte(got), 0o644)).To(Succeed())
	}
	want, err := os.ReadFile(path)
	Expect(err).NotTo(HaveOccurred())
	Expect(strings.Split(got, "\n")).To(BeComparableTo(strings.Split(string(want), "\n")), "in "+path)
}

// fleet is the NodeWright of most specs: one package that reboots, one node at a time.
func fleet(edits ...func(*v1alpha1.NodeWright)) {
	GinkgoHelper()
	w.AddNodeWright("fleet", h.Packages{"tuning": h.Package(h.Reboots)}, append([]func(*v1alpha1.NodeWright){h.Budget(1)}, edits...)...)
}

// installed is a finished rollout of fleet, with no reboot.
func installed(nodes ...string) {
	GinkgoHelper()
	addNodes(nodes...)
	fleet(noReboot, h.Budget(len(nodes)))
	w.AwaitComplete("fleet")
}

// noReboot halves the Jobs of a spec that needs no cordon. Jobs are most of this suite's time.
func noReboot(nw *v1alpha1.NodeWright) { nw.Spec.Packages["tuning"] = h.Package() }

// installedPair is installed with a second package, whose name starts with the first's.
func installedPair(nodes ...string) {
	GinkgoHelper()
	addNodes(nodes...)
	w.AddNodeWright("fleet", h.Packages{"tuning": h.Package(), "tuning-extra": h.Package(h.DependsOn("tuning"))})
	w.AwaitComplete("fleet")
}

func addNodes(names ...string) {
	GinkgoHelper()
	for _, name := range names {
		w.AddNode(name)
	}
	w.Settle()
}

// reach waits until the rollout has that status and the operator has nothing more to do.
func reach(status v1alpha1.Status) {
	GinkgoHelper()
	w.AwaitStatus("fleet", status)
	w.Settle()
}

func underPolicy(name string) func(*v1alpha1.NodeWright) {
	return func(nw *v1alpha1.NodeWright) {
		nw.Spec.InterruptionBudget, nw.Spec.DeploymentPolicy = v1alpha1.InterruptionBudget{}, name
	}
}

// haltAtOnce is a strategy that the first failure halts.
var haltAtOnce = v1alpha1.Strategy{Fixed: &v1alpha1.FixedStrategy{Batching: v1alpha1.Batching{FailureThreshold: new(1)}}}

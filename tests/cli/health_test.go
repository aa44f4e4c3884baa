package cli_test

import (
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/nodestate"
	h "skyhook.example/tests/harness"
)

const gpuHealthy = "GPUHealthy"

func gated(timeout, soak time.Duration) func(*v1alpha1.NodeWright) {
	return func(nw *v1alpha1.NodeWright) {
		nw.Spec.Rollout = &v1alpha1.Rollout{Soak: &metav1.Duration{Duration: soak}, HealthGate: &v1alpha1.HealthGate{
			NodeConditions: []v1alpha1.RequiredCondition{{Type: gpuHealthy, Status: corev1.ConditionTrue}}, Timeout: &metav1.Duration{Duration: timeout},
		}}
	}
}

func gpuIs(status corev1.ConditionStatus) func(*corev1.Node) {
	return func(node *corev1.Node) {
		node.Status.Conditions = slices.DeleteFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool { return c.Type == gpuHealthy })
		node.Status.Conditions = append(node.Status.Conditions, corev1.NodeCondition{Type: gpuHealthy, Status: status})
	}
}

// showPlan plans the spec of fleet as it is stored.
func showPlan() {
	GinkgoHelper()
	showWith(manifestOf(w.NodeWright("fleet")), "plan -f - --exit-code")
}

var _ = Describe("status, explain and plan", func() {
	It("follow a node through its health gate and its soak, and through the failure of each", func() {
		addNodes("a", "b")
		fleet(gated(15*time.Minute, time.Hour))
		awaitWait("a", nodestate.WaitHealthGate)
		show("status fleet", "explain fleet")

		w.EditNodeWright("fleet", gated(time.Millisecond, time.Hour))
		awaitWait("a", nodestate.WaitUnhealthy)
		show("status fleet", "explain fleet")
		showPlan()

		h.EditStatus(w, w.Node("a"), gpuIs(corev1.ConditionTrue))
		awaitWait("a", nodestate.WaitSoak)
		show("status fleet", "explain fleet")
		showPlan()

		h.EditStatus(w, w.Node("a"), gpuIs(corev1.ConditionFalse))
		awaitWait("a", nodestate.WaitUnhealthy)
		h.EditStatus(w, w.Node("a"), gpuIs(corev1.ConditionTrue))
		w.Settle()
		followAdvice(show("wait fleet", "explain fleet"))
		awaitWait("a", nodestate.WaitSoak)
		golden("health")
	})

	It("name the open window and the topology domain that goes first", func() {
		w.AddNode("a", h.Labelled("zone", "east"))
		w.AddNode("b", h.Labelled("zone", "west"))
		w.Settle()
		w.Hosts.On(h.Work{}, h.Hold)
		open := closedWindow()
		open.Duration.Duration = 18 * time.Hour // so yesterday's is still open
		fleet(h.Budget(2), func(nw *v1alpha1.NodeWright) {
			nw.Spec.Rollout = &v1alpha1.Rollout{TopologyKey: "zone", Windows: []v1alpha1.Window{open}}
		})
		w.Hosts.Await(h.Work{})
		w.Settle()
		show("status fleet", "explain fleet b")
		golden("topology")
	})
})

var _ = Describe("check", func() {
	checks := func(node string) h.Work { return h.Work{Node: node, Stage: lifecycle.StageCheck} }

	It("reports drift, a check that cannot run, and the nodes that it leaves out", func() {
		installed("a", "b", "c")
		show("check fleet")

		w.EditNode("c", h.Labelled(v1alpha1.LabelIgnore, v1alpha1.True))
		w.Settle()
		w.Hosts.On(checks("a"), h.FailAlways)
		w.Hosts.On(checks("b"), h.Hold)
		w.Hosts.Await(checks("b"))
		round := start(strings.NewReader(""), "check fleet -o json")
		held := w.Hosts.Await(checks("b"))
		w.Settle()
		show("explain fleet b")
		held.ExceedDeadline()
		record("check fleet -o json", round.finish())
		show("status fleet", "explain fleet")
		showPlan()

		w.Hosts.On(h.Work{}, h.Complete)
		followAdvice(run("explain fleet a"))
		show("explain fleet", "node ignore a b", "check fleet", "pause fleet -y", "check fleet")
		golden("check")
	})

	It("follows a repair that waits for a window, runs, and does not hold", func() {
		addNodes("a")
		fleet()
		w.AwaitComplete("fleet")
		w.EditNodeWright("fleet", func(nw *v1alpha1.NodeWright) {
			nw.Spec.Drift, nw.Spec.Rollout = &v1alpha1.Drift{Action: v1alpha1.DriftRepair}, &v1alpha1.Rollout{Windows: []v1alpha1.Window{closedWindow()}}
		})
		w.Hosts.On(checks("a"), h.FailAlways)
		show("check fleet")
		w.Settle()
		show("status fleet", "explain fleet")
		showPlan()

		w.Hosts.On(h.Work{Stage: v1alpha1.StageConfig}, h.Hold)
		w.Hosts.Await(h.Work{Stage: v1alpha1.StageConfig})
		w.EditNodeWright("fleet", func(nw *v1alpha1.NodeWright) { nw.Spec.Rollout = nil })
		repair := w.Hosts.Await(h.Work{Stage: v1alpha1.StageConfig})
		w.Settle()
		show("status fleet", "explain fleet")

		repair.Succeed()
		show("wait fleet", "check fleet", "status fleet", "explain fleet")
		golden("repair")
	})
})

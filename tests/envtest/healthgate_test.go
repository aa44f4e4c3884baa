package envtest_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"skyhook.example/operator/api/v1alpha1"
	h "skyhook.example/tests/harness"
)

const gpuHealthy corev1.NodeConditionType = "GPUHealthy"

// gatedOnGPU gives a NodeWright a health gate with that timeout, and a soak. Zero is none.
func gatedOnGPU(timeout, soak time.Duration) func(*v1alpha1.NodeWright) {
	return withSpec(func(spec *v1alpha1.NodeWrightSpec) {
		spec.Rollout = &v1alpha1.Rollout{Soak: lasting(soak), HealthGate: &v1alpha1.HealthGate{
			NodeConditions: []v1alpha1.RequiredCondition{{Type: gpuHealthy, Status: corev1.ConditionTrue}}, Timeout: lasting(timeout),
		}}
	})
}

var _ = Describe("A health gate", behaviour, func() {
	var s *site
	BeforeEach(func() {
		s = newSite(pollingOften)
		s.AddNode(siteNode, inGuidePool)
		s.AddNode("next", inGuidePool)
		s.setNodeCondition("next", gpuHealthy, corev1.ConditionTrue)
	})

	It("keeps a node of the guide's example cordoned until it is Ready, its conditions hold and its pods are Ready", func() {
		awaitGate := func(ailment string) {
			GinkgoHelper()
			s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "BudgetFull", ailment)
			Expect(s.cordoned()).To(ConsistOf(siteNode))
		}
		s.applyGuideExample("health-gate.yaml")
		awaitGate("GPUHealthy is absent")

		s.setNodeCondition(siteNode, corev1.NodeReady, corev1.ConditionUnknown)
		s.setNodeCondition(siteNode, gpuHealthy, corev1.ConditionTrue)
		awaitGate("Ready is Unknown")
		s.setNodeCondition(siteNode, corev1.NodeReady, corev1.ConditionTrue)
		awaitGate("app=nvidia-device-plugin")
		plugin := s.AddWorkload("nvidia-device-plugin", siteNode, ofDaemonSet, func(pod *corev1.Pod) { pod.Status.Conditions[0].Status = corev1.ConditionFalse })
		awaitGate(plugin.Name + " is not Ready")
		h.EditStatus(s.World, plugin, func(pod *corev1.Pod) { pod.Status.Conditions[0].Status = corev1.ConditionTrue })

		By("soaking it in service, while it holds the slot")
		s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "BudgetFull", "host (os, soaking)", "soaking until")
		Expect(s.cordoned()).To(BeEmpty())
		Expect(s.status().NodeStatus).To(HaveKeyWithValue(siteNode, v1alpha1.StatusInProgress))
		s.awaitVisits(1)

		By("failing it when its pod stops being Ready meanwhile")
		h.EditStatus(s.World, plugin, func(pod *corev1.Pod) { pod.Status.Conditions[0].Status = corev1.ConditionFalse })
		s.awaitCondition(v1alpha1.ConditionStalled, "HealthGateFailed", "soak", plugin.Name)
		s.awaitVisits(1)
	})

	It("that times out fails the node and stops the rollout, until the node is healthy", func() {
		s.apply(tuning(h.Reboots), h.Budget(1), gatedOnGPU(time.Millisecond, 0))

		s.awaitCondition(v1alpha1.ConditionStalled, "HealthGateFailed", siteNode, "GPUHealthy")
		s.awaitEvent(siteWright, "HealthGateFailed", "GPUHealthy")
		Expect(s.status().Status).To(Equal(v1alpha1.StatusErroring))
		s.awaitVisits(1)
		Expect(s.cordoned()).To(ConsistOf(siteNode))

		s.setNodeCondition(siteNode, gpuHealthy, corev1.ConditionTrue)
		s.finish()
		s.expectRan(siteNode, tuningRuns("apply config interrupt post-interrupt")...)
		Expect(s.History.PeakCordoned()).To(Equal(1))
	})

	It("keeps the taint on a new node, and lifts it for the soak", func() {
		s.EditNode(siteNode, brandNew)
		s.apply(tuning(), requiredAtRuntime, gatedOnGPU(0, time.Hour))
		s.awaitEvent(siteNode, "HealthGate", "GPUHealthy")
		Expect(s.taints(siteNode)).To(HaveLen(1))

		s.setNodeCondition(siteNode, gpuHealthy, corev1.ConditionTrue)

		Eventually(s.taints).WithArguments(siteNode).Should(BeEmpty())
	})

	It("asks nothing of nodes that were finished before it was added", func() {
		s.installed(tuning(h.Reboots))

		s.EditNodeWright(siteWright, gatedOnGPU(0, time.Hour))

		s.finish()
		Expect(s.cordoned()).To(BeEmpty())
	})

	It("does not hold up a deletion", func() {
		s.apply(tuning(h.Reboots), gatedOnGPU(0, 0))
		s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "HealthGate", siteNode)

		s.deleteWright()

		s.awaitWrightGone()
		Expect(s.cordoned()).To(BeEmpty())
	})
})

var _ = Describe("A soak", behaviour, func() {
	var s *site
	BeforeEach(func() {
		s = newSite()
		for _, node := range []string{siteNode, "next"} {
			s.AddNode(node)
			s.setNodeCondition(node, gpuHealthy, corev1.ConditionTrue)
		}
	})

	It("outlasts a restart, and frees the slot by itself when it is over", func() {
		soaking := func(soak time.Duration) func(*v1alpha1.NodeWright) {
			return withSpec(func(spec *v1alpha1.NodeWrightSpec) { spec.Rollout = &v1alpha1.Rollout{Soak: lasting(soak)} })
		}
		s.Hosts.On(h.Work{Node: "next"}, h.Hold)
		s.apply(tuning(h.Reboots), h.Budget(1), soaking(time.Hour))
		s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "BudgetFull", "host (os, soaking)")
		s.Operator.Restart()
		s.awaitVisits(1)

		since := s.State(siteNode, siteWright).Record.Gate.Since.Time
		soak := max(time.Since(since), 0) + 500*time.Millisecond
		s.EditNodeWright(siteWright, soaking(soak))

		s.Hosts.Await(h.Work{Node: "next"})
		Expect(time.Since(since)).To(BeNumerically(">=", soak))
		Expect(s.State(siteNode, siteWright).Status).To(Equal(v1alpha1.StatusComplete))
	})

	It("fails a node that flaps, for good, and halts a policy like any failure", func() {
		s.AddNode("third")
		s.AddPolicy("pace", 3, v1alpha1.Strategy{Fixed: &v1alpha1.FixedStrategy{Batching: v1alpha1.Batching{FailureThreshold: new(1)}}})
		s.apply(tuning(h.Reboots), h.UnderPolicy("pace"), gatedOnGPU(0, time.Hour))
		s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "BatchInProgress", "host (os, soaking)")

		s.setNodeCondition(siteNode, gpuHealthy, corev1.ConditionFalse)
		s.awaitCondition(v1alpha1.ConditionStalled, "Halted", siteNode)
		s.setNodeCondition(siteNode, gpuHealthy, corev1.ConditionTrue)

		s.awaitVisits(1)
		Expect(s.State(siteNode, siteWright).Status).To(Equal(v1alpha1.StatusErroring))
	})
})

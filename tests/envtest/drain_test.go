package envtest_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/app"
	h "skyhook.example/tests/harness"
)

// ofDaemonSet also moves the pod out of the namespace that the handoff's rules expect to be drained.
func ofDaemonSet(pod *corev1.Pod) {
	pod.Namespace, pod.OwnerReferences[0].Kind = metav1.NamespaceSystem, "DaemonSet"
}

// pollingOften shortens the wait between two looks at workload pods.
func pollingOften(o *app.Options) { o.PollInterval = 100 * time.Millisecond }

var _ = Describe("A drain", behaviour, func() {
	var s *site
	BeforeEach(func() {
		s = newSite(pollingOften)
		s.AddNode(siteNode)
	})
	evictions := func() []h.Request { return s.Operator.API.Requests(h.Call("create", "pods/eviction")) }
	draining := func(config v1alpha1.DrainConfig) func(*v1alpha1.NodeWright) {
		return withSpec(func(spec *v1alpha1.NodeWrightSpec) { spec.DrainConfig = &config })
	}
	unmanaged := func(pod *corev1.Pod) { pod.OwnerReferences = nil }
	withScratch := func(pod *corev1.Pod) {
		pod.Spec.Volumes = []corev1.Volume{{Name: "scratch", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}}
	}
	inSystem := func(pod *corev1.Pod) { pod.Namespace = metav1.NamespaceSystem }

	It("evicts every pod of the node but daemons, mirror pods, finished pods and those that tolerate a cordon", func() {
		s.AddWorkload("web", siteNode)
		s.AddWorkload("bare", siteNode, unmanaged)
		s.AddWorkload("cache", siteNode, withScratch)
		s.AddWorkload("dns", siteNode, inSystem)
		s.AddWorkload("starting", siteNode, func(pod *corev1.Pod) { pod.Status = corev1.PodStatus{Phase: corev1.PodPending} })
		s.AddWorkload("web", "elsewhere")
		s.AddWorkload("daemon", siteNode, ofDaemonSet)
		s.AddWorkload("mirror", siteNode, inSystem, unmanaged, func(pod *corev1.Pod) { pod.Annotations = map[string]string{corev1.MirrorPodAnnotationKey: "hash"} })
		s.AddWorkload("finished", siteNode, func(pod *corev1.Pod) { pod.Status.Phase = corev1.PodSucceeded })
		s.AddWorkload("operator", siteNode, inSystem, func(pod *corev1.Pod) {
			pod.Spec.Tolerations = []corev1.Toleration{{Key: corev1.TaintNodeUnschedulable, Operator: corev1.TolerationOpExists}}
		})

		s.installed(tuning(h.Reboots))

		Expect(evictions()).To(ConsistOf(
			HaveField("Name", "web-host"), HaveField("Name", "bare-host"), HaveField("Name", "cache-host"), HaveField("Name", "dns-host"), HaveField("Name", "starting-host")))
		s.awaitEvent(siteNode, v1alpha1.ActionDrainNode, "draining node [host]")
		Expect(s.Node(siteNode).Annotations).NotTo(HaveKey(HavePrefix("nodewright.nvidia.com/drain")))
	})

	It("names the pods that force and deleteEmptyDirData keep, and goes on when they are allowed to go", func() {
		s.AddWorkload("bare", siteNode, unmanaged)
		s.AddWorkload("cache", siteNode, withScratch)

		s.apply(tuning(h.Reboots), draining(v1alpha1.DrainConfig{Force: new(false), DeleteEmptyDirData: new(false)}))
		s.awaitCondition(v1alpha1.ConditionDrainBlocked, "MultipleCauses",
			"1/1 nodes blocked draining (host)", "default/bare-host on host: UnmanagedPod", "default/cache-host on host: EmptyDirData")
		Expect(evictions()).To(BeEmpty())

		s.editSpec(func(spec *v1alpha1.NodeWrightSpec) { spec.DrainConfig.Force = new(true) })
		s.awaitCondition(v1alpha1.ConditionDrainBlocked, "EmptyDirData")
		Expect(s.Node(siteNode).Annotations["nodewright.nvidia.com/drainBlocked_os"]).To(MatchJSON(`[{"namespace":"default","name":"cache-host","reason":"EmptyDirData"}]`))
		s.expectRan(siteNode)

		s.editSpec(func(spec *v1alpha1.NodeWrightSpec) { spec.DrainConfig.DeleteEmptyDirData = nil })
		s.finish()
		s.expectNoCondition(v1alpha1.ConditionDrainBlocked)
	})

	It("evicts daemons too without ignoreDaemonSets", func() {
		daemon := s.AddWorkload("daemon", siteNode, ofDaemonSet)

		s.installed(tuning(h.Reboots), draining(v1alpha1.DrainConfig{IgnoreDaemonSets: new(false)}))

		Expect(s.Exists(daemon)).To(BeFalse())
	})

	DescribeTable("gives a pod the gracePeriod, and starts nothing until it is gone",
		func(disableEviction bool, allowed int32) {
			pod := s.AddWorkload("web", siteNode)
			s.AllowEvictions("web", allowed)
			letGo := s.Hosts.Linger(pod)

			s.apply(tuning(h.Reboots), draining(v1alpha1.DrainConfig{DisableEviction: &disableEviction, GracePeriod: lasting(44500 * time.Millisecond)}))

			s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "Draining", "default/web-host")
			Expect(h.Get(s.World, pod).DeletionGracePeriodSeconds).To(HaveValue(BeEquivalentTo(45)))
			s.expectNoCondition(v1alpha1.ConditionDrainBlocked)
			s.expectRan(siteNode)
			letGo()
			s.finish()
		},
		Entry("when it evicts", false, int32(1)),
		Entry("when it deletes, whatever the pod's budget", true, int32(0)),
	)

	It("names a disruption budget that holds it, and goes on when that allows", func() {
		s.AddWorkload("database", siteNode)
		s.AllowEvictions("database", 0)

		s.apply(tuning(h.Reboots))

		s.awaitCondition(v1alpha1.ConditionDrainBlocked, "PodDisruptionBudget", "default/database-host on host", "budget database")
		Expect(s.status().Status).To(Equal(v1alpha1.StatusInProgress))
		s.AllowEvictions("database", 1)
		s.finish()
	})

	It("that times out fails the node, evicts no more, keeps the slot, and goes on if the node empties", func() {
		s.AddNode("next")
		pod := s.AddWorkload("database", siteNode)
		s.AllowEvictions("database", 0)

		s.apply(tuning(h.Reboots), h.Budget(1), draining(v1alpha1.DrainConfig{Timeout: lasting(300 * time.Millisecond)}))

		s.AwaitStatus(siteWright, v1alpha1.StatusErroring)
		s.awaitCondition(v1alpha1.ConditionStalled, "DrainTimeout", "default/database-host")
		s.awaitEvent(siteWright, v1alpha1.ActionDrainTimeout, "drain timed out after [300ms]")
		s.AllowEvictions("database", 1)
		s.Operator.API.Forget()
		Eventually(func() int { return len(s.Operator.API.Requests(h.Call("list", "pods"))) }).Should(BeNumerically(">=", 2))
		Expect(evictions()).To(BeEmpty())
		Expect(s.cordoned()).To(ConsistOf(siteNode))

		s.Delete(pod)
		s.finish()
		Expect(s.History.PeakCordoned()).To(Equal(1))
	})

	It("evicts nothing, and does not start its clock, until the protected pods have ended by themselves", func() {
		training := s.AddWorkload("training", siteNode)
		s.AddWorkload("web", siteNode)

		s.apply(tuning(h.Reboots), h.Protecting("training"), draining(v1alpha1.DrainConfig{Timeout: lasting(time.Hour)}))

		s.awaitCondition(v1alpha1.ConditionBlocked, "NonInterruptPodsRunning", "1 node blocked by non-interrupt pods (host). Waiting.")
		s.awaitEvent(siteNode, v1alpha1.ActionNonInterruptPods, "drain blocked by non-interrupt pods", "default/training-host")
		Expect(s.cordoned()).To(ConsistOf(siteNode))
		Expect(s.State(siteNode, siteWright).DrainStart).To(BeZero())
		Expect(evictions()).To(BeEmpty())

		h.EditStatus(s.World, training, func(pod *corev1.Pod) { pod.Status.Phase = corev1.PodSucceeded })
		s.finish()
		Expect(evictions()).To(ConsistOf(HaveField("Name", "web-host")))
		s.expectNoCondition(v1alpha1.ConditionBlocked)
	})

	It("works under a cordon that was there first, and leaves it", func() {
		s.EditNode(siteNode, h.Cordoned)
		pod := s.AddWorkload("web", siteNode)

		s.installed(tuning(h.Reboots))
		s.deleteWright()
		s.awaitWrightGone()

		Expect(s.Exists(pod)).To(BeFalse())
		Expect(h.Versions[*corev1.Node](s.World, siteNode)[1:]).To(HaveEach(And(
			HaveField("Spec.Unschedulable", true), HaveField("Annotations", Not(HaveKey(v1alpha1.KeyCordon.For(siteWright)))))))
	})

	It("puts back a cordon that is lifted under a running stage", func() {
		s.hold(v1alpha1.StageApply)
		s.apply(tuning(h.Reboots))
		s.await(v1alpha1.StageApply)

		s.EditNode(siteNode, h.Uncordoned)

		Eventually(s.cordoned).Should(ConsistOf(siteNode))
		s.finish()
		Expect(s.cordoned()).To(BeEmpty())
	})

	It("lifts a cordon whose NodeWright no longer exists", func() {
		s.EditNode(siteNode, h.Cordoned, h.Annotated(v1alpha1.KeyCordon.For("gone"), v1alpha1.True))

		Eventually(s.cordoned).Should(BeEmpty())
		s.awaitEvent(siteNode, v1alpha1.ActionUncordonNode, "nodewright:gone")
	})
})

var _ = It("Fifty blocked drains hold up no other node", behaviour, func() {
	s := newSite(func(o *app.Options) { o.PollInterval = time.Hour })
	blocked := s.AddNodes("blocked", 50)
	for _, node := range blocked {
		s.AddWorkload("database", node)
	}
	s.AllowEvictions("database", 0)
	s.apply(tuning(h.Reboots))
	for _, node := range blocked {
		Eventually(s.State).WithArguments(node, siteWright).Should(HaveField("Blockers", HaveLen(1)))
	}

	s.AddNode(siteNode)

	s.AwaitNodeStatus(siteNode, siteWright, v1alpha1.StatusComplete)
	Expect(s.visited()).To(ConsistOf(siteNode))
})

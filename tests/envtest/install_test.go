package envtest_test

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
	h "skyhook.example/tests/harness"
)

var _ = Describe("An install", behaviour, func() {
	var s *site
	BeforeEach(func() {
		s = newSite()
		s.AddNode(siteNode, h.Labelled("pool", "gpu"))
	})
	interrupting := func(kind v1alpha1.InterruptType) func(*v1alpha1.Package) {
		return func(p *v1alpha1.Package) { p.Interrupt = &v1alpha1.Interrupt{Type: kind} }
	}
	nodeCondition := func(kind corev1.NodeConditionType, status corev1.ConditionStatus, reason string) OmegaMatcher {
		return ContainElement(And(HaveField("Type", kind), HaveField("Status", status), HaveField("Reason", reason)))
	}

	It("with no interrupt disturbs no workload, and leaves the documented marks on the selected nodes alone", func() {
		other, pod := s.AddNode("other"), s.AddWorkload("web", siteNode)

		s.apply(tuning(), h.Selecting("pool", "gpu"))
		s.finish()

		s.expectRan(siteNode, tuningRuns("apply config")...)
		Expect(s.History.PeakCordoned()).To(BeZero())
		Expect(s.Exists(pod)).To(BeTrue())
		Expect(s.Node("other").ResourceVersion).To(Equal(other.ResourceVersion))

		node := s.Node(siteNode)
		Expect(node.Labels).To(HaveKeyWithValue("nodewright.nvidia.com/status_os", "complete"))
		Expect(node.Annotations).To(And(
			HaveKeyWithValue("nodewright.nvidia.com/status_os", "complete"), HaveKey("nodewright.nvidia.com/version_os"),
			HaveKeyWithValue("nodewright.nvidia.com/nodeState_os",
				`{"tuning|1.0.0":{"name":"tuning","version":"1.0.0","image":"skyhook.invalid/packages/shellscript","stage":"config","state":"complete"}}`),
		))
		Expect(node.Status.Conditions).To(And(
			nodeCondition("nodewright.nvidia.com/os/NotReady", corev1.ConditionFalse, "Complete"),
			nodeCondition("nodewright.nvidia.com/os/Erroring", corev1.ConditionFalse, "Not Erroring"),
		))
		nw := s.NodeWright(siteWright)
		Expect(nw.Generation).To(BeEquivalentTo(1), "the operator never writes spec")
		Expect(nw.Finalizers).To(ConsistOf("nodewright.nvidia.com/nodewright"))
		Expect(nw.Annotations).To(HaveKey("nodewright.nvidia.com/version"))
	})

	It("reports its progress in status and in events", func() {
		s.AddNode("next")
		s.hold(v1alpha1.StageInterrupt)
		s.apply(tuning(h.Reboots), h.Budget(1))
		s.await(v1alpha1.StageInterrupt)

		Eventually(s.status).Should(And(
			HaveField("Status", v1alpha1.StatusInProgress), HaveField("NodesInProgress", 1), HaveField("CompleteNodes", "0/2"),
			HaveField("PackageList", "tuning:1.0.0"), HaveField("NodePriority", And(HaveLen(1), HaveKey(siteNode))),
			HaveField("NodeStatus", Equal(map[string]v1alpha1.Status{siteNode: v1alpha1.StatusInProgress, "next": v1alpha1.StatusWaiting})),
			HaveField("NodeState", HaveKeyWithValue(siteNode, HaveKeyWithValue("tuning|1.0.0", HaveField("Stage", v1alpha1.StageInterrupt)))),
			HaveField("CompartmentStatuses", HaveKeyWithValue("__default__", And(HaveField("Matched", 2), HaveField("Ceiling", 1), HaveField("InProgress", 1)))),
		))
		Expect(s.Condition(siteWright, "Ready")).To(And(
			HaveField("Reason", "Progressing"), HaveField("Message", "0/2 nodes complete, 1 in progress (host), 1 waiting (next)")))
		s.awaitCondition("Reconciling", "Progressing")
		s.awaitCondition("ApplyPackage", "ApplyPackage", "Applying package [tuning:1.0.0] to node [host]")
		Expect(s.Node(siteNode).Status.Conditions).To(nodeCondition("nodewright.nvidia.com/os/NotReady", corev1.ConditionTrue, "Incomplete"))

		s.finish()
		s.awaitCondition("Ready", "NodesConverged", "2/2 nodes complete (host, next)")
		s.awaitCondition("nodewright.nvidia.com/Ready", "NodesConverged")
		s.awaitCondition("nodewright.nvidia.com/Transition", "complete")
		Expect(s.status()).To(And(
			HaveField("NodePriority", BeEmpty()), HaveField("NodeOrderOffset", 2),
			HaveField("NodeBootIDs", HaveKeyWithValue(siteNode, s.Node(siteNode).Status.NodeInfo.BootID)),
		))
		s.awaitEvent(siteNode, "ApplyPackage", "Applying package [tuning:1.0.0]", "stage [apply]")
		s.awaitEvent(siteNode, "JobComplete", "Package [tuning:1.0.0] state complete on [nodewright:os]")
		s.awaitEvent(siteNode, "MarkComplete", "NodeWright [os] complete.")
		s.awaitEvent(siteWright, "InterruptNode", "Interrupting node [host] package [tuning:1.0.0]")
		s.awaitEvent(siteWright, "Transition", "NodeWright transitioned [in_progress] -> [complete]")
	})

	It("is complete with no packages, and with no nodes", func() {
		s.apply(nil)
		s.AddNodeWright("nowhere", tuning(), h.Selecting("pool", "none"))

		s.finish()
		s.AwaitComplete("nowhere")

		Expect(s.status().CompleteNodes).To(Equal("1/1"))
		Expect(s.NodeWright("nowhere").Status.CompleteNodes).To(Equal("0/0"))
		s.expectRan(siteNode)
	})

	It("starts a package only when its dependency has been through its interrupt, and never reads complete in between", func() {
		s.apply(h.Packages{"base": h.Package(h.Reboots), "addon": h.Package(h.Reboots, h.DependsOn("base"))})
		s.finish()

		s.expectRan(siteNode, "base:apply", "base:config", "base:interrupt", "base:post-interrupt",
			"addon:apply", "addon:config", "addon:interrupt", "addon:post-interrupt")
		Expect(s.Hosts.Reboots(siteNode)).To(Equal(2))
		for _, trail := range [][]v1alpha1.Status{s.nodeTrail(siteNode), s.wrightTrail()} {
			Expect(slices.Index(trail, v1alpha1.StatusComplete)).To(Equal(len(trail)-1), "%v", trail)
		}
		Expect(s.Events(siteNode, v1alpha1.ActionUncordonNode)).To(HaveLen(1))
	})

	It("reads complete for a generation only when every node has finished it", func() {
		s.AddNode("next")
		s.installed(tuning(h.Reboots), h.Budget(1))

		s.edit(h.AtVersion("2.0.0"))
		s.finish()

		done := map[string]bool{}
		for _, change := range s.History.Changes() {
			switch object := change.Object.(type) {
			case *corev1.Node:
				done[object.Name] = !object.Spec.Unschedulable &&
					nodestate.Read(object, siteWright).Entries["tuning|2.0.0"].State == v1alpha1.StateComplete
			case *v1alpha1.NodeWright:
				if object.Status.ObservedGeneration == 2 && object.Status.Status == v1alpha1.StatusComplete {
					Expect(done).To(Equal(map[string]bool{siteNode: true, "next": true}))
				}
			}
		}
	})

	It("runs independent packages side by side", func() {
		s.hold(v1alpha1.StageApply)
		s.apply(h.Packages{"alpha": h.Package(), "beta": h.Package()})
		s.await(v1alpha1.StageApply)

		s.expectRan(siteNode, "alpha:apply", "beta:apply")
	})

	It("with serial runs packages by name, and a failing one holds the rest", func() {
		s.Hosts.On(h.Work{Package: "beta"}, h.FailAlways)
		s.apply(h.Packages{"alpha": h.Package(), "beta": h.Package(), "gamma": h.Package()}, withSpec(func(spec *v1alpha1.NodeWrightSpec) { spec.Serial = true }))
		s.AwaitStatus(siteWright, v1alpha1.StatusErroring)
		s.Settle()
		s.expectRan(siteNode, "alpha:apply", "alpha:config", "beta:apply")

		s.release()
		s.EditPackage(siteWright, "beta", h.Config("fix", "yes"))
		s.finish()
		s.expectRan(siteNode, "beta:apply", "beta:config", "gamma:apply", "gamma:config")
	})

	DescribeTable("shares one interrupt, the strongest, and gives each package its post-interrupt",
		func(alpha, beta func(*v1alpha1.Package), owner, interrupt string) {
			s.apply(h.Packages{"alpha": h.Package(alpha), "beta": h.Package(beta)})
			s.finish()

			Expect(s.Hosts.Runs(h.Work{Stage: v1alpha1.StageInterrupt})).To(ConsistOf(And(HaveField("Package", owner), HaveField("Interrupt", interrupt))))
			Expect(s.Hosts.Ran(siteNode)[5:]).To(ConsistOf("alpha:post-interrupt", "beta:post-interrupt"))
			Expect(s.History.PeakCordoned()).To(Equal(1))
			Expect(s.cordoned()).To(BeEmpty())
		},
		Entry("a reboot over all services", interrupting(v1alpha1.InterruptAllServices), h.Reboots, "beta", "node_restart"),
		Entry("all services over one", h.Restarts("sshd"), interrupting(v1alpha1.InterruptAllServices), "beta", "restart_all_services"),
		Entry("a service over none", interrupting(v1alpha1.InterruptNoop), h.Restarts("sshd"), "beta", "service_restart"),
		Entry("the first by name among equals", interrupting(v1alpha1.InterruptNoop), interrupting(v1alpha1.InterruptNoop), "alpha", "no_op"),
	)

	It("finishes both packages of a shared reboot from stored state, when its pod is gone", func() {
		s.hold(v1alpha1.StageInterrupt)
		s.apply(h.Packages{"alpha": h.Package(h.Reboots), "beta": h.Package(h.Reboots)})
		reboot := s.await(v1alpha1.StageInterrupt)
		Expect(s.Progress(siteNode, siteWright)).To(HaveKeyWithValue("beta|1.0.0", "interrupt/skipped"))
		pod := reboot.Pod()

		s.Operator.Stop()
		reboot.Succeed()
		s.Delete(pod)
		s.Operator.Start()

		s.finish()
		Expect(s.Progress(siteNode, siteWright)).To(And(HaveLen(2), HaveEach("post-interrupt/complete")))
		Expect(s.Hosts.Reboots(siteNode)).To(Equal(1))
	})

	It("never shows erroring for a reboot that kills its own container, and waits for the node to be back", func() {
		notReady := corev1.Taint{Key: corev1.TaintNodeNotReady, Effect: corev1.TaintEffectNoExecute, TimeAdded: new(metav1.Now())}
		s.AddNode("next")
		s.hold(v1alpha1.StageInterrupt)
		s.apply(tuning(h.Reboots), h.Budget(1))
		reboot := s.await(v1alpha1.StageInterrupt)

		reboot.Report(h.Restarted(1, 143))
		s.EditNode(siteNode, h.Tainted(notReady))
		s.Settle()
		s.expectRan(siteNode, tuningRuns("apply config interrupt")...)
		Expect(s.cordoned()).To(ConsistOf(siteNode), "a node that is down keeps its slot")

		reboot.Interrupt()
		s.EditNode(siteNode, func(node *corev1.Node) { node.Spec.Taints = nil })
		s.finish()
		s.expectRan(siteNode, "tuning:post-interrupt")
		Expect(s.Hosts.Reboots(siteNode)).To(Equal(1))
		Expect(s.nodeTrail(siteNode)).NotTo(ContainElement(BeElementOf(v1alpha1.StatusErroring, v1alpha1.StatusBlocked)))
		Expect(s.cordoned()).To(BeEmpty())
	})
})

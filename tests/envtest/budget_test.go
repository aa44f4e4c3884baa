package envtest_test

import (
	"slices"
	"strconv"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/app"
	"skyhook.example/operator/pkg/nodestate"
	"skyhook.example/operator/pkg/rollout"
	h "skyhook.example/tests/harness"
)

// awaitVisits waits until that many nodes have started, and demands that no more do.
func (s *site) awaitVisits(count int) []string {
	GinkgoHelper()
	Eventually(func() int { return len(s.visited()) }).Should(BeNumerically(">=", count))
	s.Settle()
	Expect(s.visited()).To(HaveLen(count))
	return s.visited()
}

func (s *site) ledger() *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: s.Namespace, Name: rollout.LedgerName}}
}

// orders gives the SKYHOOK_NODE_ORDER values that each node's runs have had.
func (s *site) orders() map[string][]string {
	orders := map[string][]string{}
	for _, run := range s.Hosts.Runs(h.Work{}) {
		orders[run.Node] = slices.Compact(append(orders[run.Node], run.Env["SKYHOOK_NODE_ORDER"]))
	}
	return orders
}

var _ = Describe("The budget", behaviour, func() {
	var s *site
	BeforeEach(func() { s = newSite() })

	It("caps the nodes that are out of service, whatever the cause of the work", func() {
		s.Operator.Options.ReapplyOnReboot = true
		s.Operator.Restart()
		nodes := s.AddNodes("node", 3)
		onEach := func(do func(node string)) func() {
			return func() {
				for _, node := range nodes {
					do(node)
				}
			}
		}
		install := func() {
			s.apply(tuning(h.Restarts("sshd"), h.Uninstallable, h.Config("net.conf", "1"), restartsOnChange("net.conf", "net")), h.Budget(2))
		}
		for _, cause := range []struct {
			name       string
			begin, end func()
		}{
			{"an install", install, s.finish},
			{"an upgrade", func() { s.edit(h.AtVersion("2.0.0")) }, s.finish},
			{"a config change", func() { s.edit(h.Config("net.conf", "2")) }, s.finish},
			{"a rerun", onEach(func(node string) {
				s.EditState(node, siteWright, func(state *nodestate.State) {
					entry := state.Entries["tuning|2.0.0"]
					entry.Stage, entry.State = v1alpha1.StageConfig, v1alpha1.StateInProgress
					state.SetEntry(entry)
				})
			}), s.finish},
			{"a reset", onEach(func(node string) {
				s.EditNode(node, func(node *corev1.Node) { delete(node.Annotations, v1alpha1.KeyNodeState.For(siteWright)) })
			}), s.finish},
			{"a reapply", onEach(s.Hosts.Reboot), s.finish},
			{"an uninstall", func() { s.edit(h.Uninstalled) }, s.finish},
			{"a reinstall", func() { s.edit(h.Uninstallable) }, s.finish},
			{"a deletion", s.deleteWright, s.awaitWrightGone},
		} {
			By(cause.name)
			s.forgetRuns()
			s.Hosts.Only(h.Work{}, h.Hold)

			cause.begin()

			Expect(s.awaitVisits(2)).To(ConsistOf(s.cordoned()), cause.name)
			s.release()
			cause.end()
			Expect(s.visited()).To(ConsistOf(nodes), cause.name)
			Expect(s.History.PeakCordoned()).To(Equal(2), cause.name)
		}
		Expect(s.History.PeakRunning(h.Work{})).To(Equal(2))
	})

	DescribeTable("also caps work that needs no cordon",
		func(budget v1alpha1.InterruptionBudget, ceiling int) {
			s.AddNodes("node", 5)
			s.Hosts.On(h.Work{}, h.Hold)

			s.apply(tuning(), withSpec(func(spec *v1alpha1.NodeWrightSpec) { spec.InterruptionBudget = budget }))

			s.awaitVisits(ceiling)
		},
		Entry("at a percentage, rounded down", v1alpha1.InterruptionBudget{Percent: new(59)}, 2),
		Entry("at one node, for a percentage that rounds to none", v1alpha1.InterruptionBudget{Percent: new(10)}, 1),
		Entry("at one node, for a count of zero", v1alpha1.InterruptionBudget{Count: new(0)}, 1),
		Entry("unless there is none", v1alpha1.InterruptionBudget{}, 5),
	)

	It("fills a freed slot at once, names its holders, and numbers the nodes for good", func() {
		nodes := s.AddNodes("node", 4)
		s.Hosts.On(h.Work{Stage: v1alpha1.StageInterrupt}, h.Hold)
		s.apply(tuning(h.Reboots), h.Budget(2))
		s.awaitVisits(2)
		s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "BudgetFull", "node-01 (os)", "node-02 (os)")

		s.Hosts.Only(h.Work{Node: nodes[0]}, h.Hold)

		s.AwaitNodeStatus(nodes[3], siteWright, v1alpha1.StatusComplete)
		s.finish()
		Expect(s.History.PeakCordoned()).To(Equal(2))
		Expect(s.orders()).To(Equal(map[string][]string{nodes[0]: {"0"}, nodes[1]: {"1"}, nodes[2]: {"2"}, nodes[3]: {"3"}}))

		By("counting from zero in the next rollout")
		s.edit(h.AtVersion("2.0.0"))
		s.finish()
		Expect(s.orders()).To(HaveEach(HaveLen(1)))
	})

	It("stops a bad package, until the failed node is ignored or the package fixed", func() {
		nodes := s.AddNodes("node", 3)
		s.Hosts.On(h.Work{Version: h.Version}, h.FailAlways)
		s.apply(tuning(h.Reboots), h.Budget(1))

		s.AwaitStatus(siteWright, v1alpha1.StatusErroring)
		s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "BudgetFull", "node-01 (os, failed)")
		s.awaitVisits(1)

		s.EditNode(nodes[0], ignoredNode)
		s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "BudgetFull", "node-02 (os, failed)")

		s.edit(h.AtVersion("1.0.1"))
		s.AwaitNodeStatus(nodes[2], siteWright, v1alpha1.StatusComplete)
		Expect(s.cordoned()).To(ConsistOf(nodes[0]))
		Expect(s.History.PeakCordoned()).To(Equal(2))
	})

	DescribeTable("goes to the others, in an order that does not shift, when the chosen node",
		func(obstruct func(*corev1.Node)) {
			nodes := s.AddNodes("node", 3)
			acceptance := s.Operator.API.HoldNext(h.StatePatch(siteWright, func(state *nodestate.State) bool { return state.Record.Grant != nil }))
			s.apply(tuning(h.Reboots), h.Budget(1))
			Expect(acceptance.Await().Name).To(Equal(nodes[0]))

			s.EditNode(nodes[0], obstruct)
			acceptance.Release()

			s.AwaitNodeStatus(nodes[2], siteWright, v1alpha1.StatusComplete)
			s.AwaitStatus(siteWright, v1alpha1.StatusBlocked)
			Expect(s.cordoned()).To(BeEmpty())
			orders := s.orders()
			Expect(orders).To(And(HaveLen(2), HaveEach(HaveLen(1))))
			first, err := strconv.Atoi(orders[nodes[1]][0])
			Expect(err).NotTo(HaveOccurred())
			Expect(orders[nodes[2]]).To(ConsistOf(strconv.Itoa(first + 1)))
		},
		Entry("is ignored before it starts", ignoredNode),
		Entry("is tainted before it starts", h.Tainted(corev1.Taint{Key: "repair", Effect: corev1.TaintEffectNoSchedule})),
	)

	It("is shared with other NodeWrights, which name the holder", func() {
		s.AddNodes("node", 3)
		s.Hosts.On(h.Work{Node: "node-02"}, h.Hold)
		s.apply(tuning(h.Reboots), h.Budget(1), h.Priority(1))
		s.Hosts.Await(h.Work{Node: "node-02"})

		s.AddNodeWright("driver", h.Packages{"driver": h.Package(h.Reboots)}, h.Budget(1))

		s.awaitConditionOf("driver", v1alpha1.ConditionRolloutWaiting, "BudgetFull", "node-02 (os)")
		s.finish()
		s.AwaitComplete("driver")
		Expect(s.History.PeakCordoned()).To(Equal(1))
	})

	It("does not count a cordon that is somebody else's", func() {
		s.AddNode(siteNode)
		s.AddNode("sick", h.Cordoned, h.Tainted(corev1.Taint{Key: "repair", Effect: corev1.TaintEffectNoSchedule}))

		s.apply(tuning(h.Reboots), h.Budget(1))

		s.AwaitNodeStatus(siteNode, siteWright, v1alpha1.StatusComplete)
	})

	It("holds when a hundred nodes are labelled into the selector at once", func() {
		nodes := s.AddNodes("node", 100)
		s.Hosts.On(h.Work{}, h.Hold)
		s.apply(tuning(h.Reboots), h.Budget(3), h.Selecting("pool", "gpu"))
		s.AwaitComplete(siteWright)

		for _, node := range nodes {
			s.EditNode(node, h.Labelled("pool", "gpu"))
		}

		s.AwaitNodeStatus(nodes[99], siteWright, v1alpha1.StatusWaiting)
		s.awaitVisits(3)
		Expect(s.History.PeakCordoned()).To(Equal(3))
	})

	It("has a copy for nodes behind the runtime-required taint, so that a drain can wait for a new node", func() {
		s.AddNode(siteNode)
		s.AddWorkload("database", siteNode)
		s.AllowEvictions("database", 0)
		s.Hosts.On(h.Work{}, h.Hold)
		s.apply(tuning(h.Reboots), h.Budget(1), requiredAtRuntime)
		s.awaitCondition(v1alpha1.ConditionDrainBlocked, "PodDisruptionBudget")

		fresh := s.AddNodes("new", 2, brandNew)

		s.awaitVisits(1)
		s.release()
		for _, node := range fresh {
			Eventually(s.taints).WithArguments(node).Should(BeEmpty())
		}
		Expect(s.History.PeakNodes(func(node *corev1.Node) bool { return node.Spec.Unschedulable && node.Name != siteNode })).To(Equal(1))
	})

	DescribeTable("holds when the ledger",
		func(damage func()) {
			s.AddNodes("node", 3)
			s.Hosts.On(h.Work{}, h.Hold)
			s.apply(tuning(h.Reboots), h.Budget(1))
			s.awaitVisits(1)

			damage()

			Eventually(func() bool { return s.Exists(s.ledger()) }).Should(BeTrue())
			s.awaitVisits(1)
			s.finish()
			Expect(s.History.PeakCordoned()).To(Equal(1))
			Expect(s.Hosts.Runs(h.Work{})).To(HaveLen(12))
			Expect(s.orders()).To(ConsistOf([][]string{{"0"}, {"1"}, {"2"}}))
		},
		Entry("is deleted", func() { s.Delete(s.ledger()) }),
		Entry("is garbled", func() { h.Edit(s.World, s.ledger(), func(c *corev1.ConfigMap) { c.Data[rollout.LedgerKey] = "{" }) }),
	)
})

var _ = It("The cluster's maxUnavailable caps NodeWrights that share no node, and spares work with no cordon", behaviour, func() {
	s := newSite(func(o *app.Options) { o.MaxUnavailable = "50%" })
	s.AddNodes("gpu", 2, h.Labelled("pool", "gpu"))
	s.AddNodes("cpu", 2, h.Labelled("pool", "cpu"))
	s.Hosts.On(h.Work{Package: "tuning"}, h.Hold)
	s.apply(tuning(h.Reboots), h.Selecting("pool", "gpu"))
	s.awaitVisits(2)

	s.AddNodeWright("motd", h.Packages{"motd": h.Package()}, h.Selecting("pool", "cpu"), h.Priority(1))
	s.AddNodeWright("kernel", h.Packages{"kernel": h.Package(h.Reboots)}, h.Selecting("pool", "cpu"))

	s.AwaitComplete("motd")
	s.awaitConditionOf("kernel", v1alpha1.ConditionRolloutWaiting, "MaxUnavailable", "gpu-01 (os)", "gpu-02 (os)")
	s.finish()
	s.AwaitComplete("kernel")
	Expect(s.History.PeakCordoned()).To(Equal(2))
})

var _ = Describe("A node with a protected pod", behaviour, func() {
	var s *site
	BeforeEach(func() {
		s = newSite(pollingOften)
		s.AddNode("busy")
		s.AddWorkload("training", "busy")
	})
	cordons := func(node string) int { return len(s.Events(node, v1alpha1.ActionCordonNode)) }

	It("is not cordoned until the idle nodes are done", func() {
		idle := s.AddNodes("idle", 2)
		s.Hosts.On(h.Work{Node: idle[1]}, h.Hold)

		s.apply(tuning(h.Reboots), h.Budget(1), h.Protecting("training"))

		Expect(s.awaitVisits(2)).To(Equal(idle))
		Expect(cordons("busy")).To(BeZero())
		s.release()
		s.awaitCondition(v1alpha1.ConditionBlocked, "NonInterruptPodsRunning", "busy")
		Expect(s.cordoned()).To(ConsistOf("busy"))
	})

	DescribeTable("hands its slot and its cordon to a node",
		func(before, turnUp func()) {
			before()
			s.apply(tuning(h.Reboots), h.Budget(1), h.Protecting("training"))
			s.awaitCondition(v1alpha1.ConditionBlocked, "NonInterruptPodsRunning", "busy")

			turnUp()

			s.AwaitNodeStatus(siteNode, siteWright, v1alpha1.StatusComplete)
			Eventually(s.cordoned).Should(ConsistOf("busy"))
			Expect(s.History.PeakCordoned()).To(Equal(1))
		},
		Entry("that joins idle", func() {}, func() { s.AddNode(siteNode) }),
		Entry("that falls idle", func() {
			s.AddNode(siteNode)
			s.AddWorkload("training", siteNode)
		}, func() {
			s.Delete(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: h.WorkloadNamespace, Name: "training-" + siteNode}})
		}),
	)
})

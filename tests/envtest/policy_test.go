package envtest_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	h "skyhook.example/tests/harness"
)

var _ = Describe("A DeploymentPolicy", behaviour, func() {
	var s *site
	BeforeEach(func() { s = newSite() })
	paced := h.UnderPolicy("pace")
	fixed := func(batching v1alpha1.Batching) v1alpha1.Strategy {
		return v1alpha1.Strategy{Fixed: &v1alpha1.FixedStrategy{Batching: batching}}
	}
	batchState := func() v1alpha1.BatchState {
		if state := s.status().CompartmentStatuses[v1alpha1.DefaultCompartment].BatchState; state != nil {
			return *state
		}
		return v1alpha1.BatchState{}
	}
	// expectBatches lets held nodes go a batch at a time, and demands that each batch has its size.
	expectBatches := func(sizes ...int) {
		GinkgoHelper()
		for _, size := range sizes {
			batch := s.awaitVisits(size)
			for _, node := range batch {
				s.accounted[node] += 2 // apply and config
			}
			for _, node := range batch {
				s.Hosts.On(h.Work{Node: node}, h.Complete)
			}
		}
	}

	It("grows exponential batches no further than the budget", func() {
		s.AddNodes("node", 12)
		s.Hosts.On(h.Work{}, h.Hold)
		policy := s.AddPolicy("pace", 1, v1alpha1.Strategy{Exponential: &v1alpha1.ExponentialStrategy{}})
		h.Edit(s.World, policy, func(p *v1alpha1.DeploymentPolicy) { p.Spec.Default.Budget = v1alpha1.Budget{Percent: new(25)} })

		s.apply(tuning(), paced)

		expectBatches(1, 2, 3, 3, 3)
		s.finish()
		Expect(s.History.PeakRunning(h.Work{})).To(Equal(3))
		Expect(batchState()).To(Equal(v1alpha1.FreshBatchState()), "completion resets the batches")
	})

	It("grows linear batches, and shrinks them after a failure", func() {
		nodes := s.AddNodes("node", 9)
		s.Hosts.On(h.Work{}, h.Hold)
		s.AddPolicy("pace", 9, v1alpha1.Strategy{Linear: &v1alpha1.LinearStrategy{Delta: new(2)}})
		s.apply(tuning(), paced)
		expectBatches(1)
		s.awaitVisits(3)

		s.forgetRuns()
		s.Hosts.On(h.Work{Node: nodes[1]}, h.FailAlways)
		for _, node := range nodes[2:4] {
			s.accounted[node]++
			s.Hosts.On(h.Work{Node: node}, h.Complete)
		}

		Eventually(batchState).Should(Equal(v1alpha1.BatchState{
			CurrentBatch: 3, ConsecutiveFailures: 1, CompletedNodes: 3, FailedNodes: 1, LastBatchSize: 3, LastBatchFailed: true,
		}))
		expectBatches(1, 3, 1)
		s.AwaitStatus(siteWright, v1alpha1.StatusErroring)
		Expect(s.status().CompleteNodes).To(Equal("8/9"))
	})

	It("lets each node of a batch advance on its own, and starts the next batch when the last has ended", func() {
		nodes := s.AddNodes("node", 3)
		s.Hosts.On(h.Work{Node: nodes[0], Stage: v1alpha1.StageInterrupt}, h.Hold)
		s.AddPolicy("pace", 3, fixed(v1alpha1.Batching{InitialBatch: new(2)}))

		s.apply(tuning(h.Reboots), paced)

		s.AwaitNodeStatus(nodes[1], siteWright, v1alpha1.StatusComplete)
		s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "BatchInProgress", nodes[0])
		s.awaitVisits(2)
		Expect(s.cordoned()).To(ConsistOf(nodes[0]))
		s.finish()
	})

	It("keeps a node's slot between two of its packages", func() {
		nodes := s.AddNodes("node", 3)
		s.AddPolicy("pace", 3, fixed(v1alpha1.Batching{}))

		s.apply(h.Packages{"base": h.Package(), "tuning": h.Package(h.Reboots, h.DependsOn("base"))}, paced)

		s.finish()
		for i, run := range s.Hosts.Runs(h.Work{}) {
			Expect(run.Node).To(Equal(nodes[i/6]), "run %d", i)
		}
	})

	It("advances its compartments side by side, and puts a node that matches several in the safest", func() {
		s.AddNodes("plain", 2)
		s.AddNodes("gpu", 3, h.Labelled("gpu", "yes"))
		s.AddNodes("both", 2, h.Labelled("gpu", "yes"), h.Labelled("critical", "yes"))
		compartment := func(label string, count int, strategy *v1alpha1.Strategy) v1alpha1.Compartment {
			return v1alpha1.Compartment{Name: label, Selector: metav1.LabelSelector{MatchLabels: map[string]string{label: "yes"}}, Budget: v1alpha1.Budget{Count: &count}, Strategy: strategy}
		}
		s.Hosts.On(h.Work{}, h.Hold)
		s.AddPolicy("pace", 1, fixed(v1alpha1.Batching{}), compartment("gpu", 2, nil), compartment("critical", 5, new(fixed(v1alpha1.Batching{}))))

		s.apply(tuning(h.Reboots), paced)

		Expect(s.awaitVisits(4)).To(ConsistOf("plain-01", "gpu-01", "gpu-02", "both-01"))
		standing := func(matched, ceiling, inProgress int) OmegaMatcher {
			return And(HaveField("Matched", matched), HaveField("Ceiling", ceiling), HaveField("InProgress", inProgress))
		}
		Eventually(s.status).Should(HaveField("CompartmentStatuses", And(
			HaveKeyWithValue("__default__", standing(2, 1, 1)), HaveKeyWithValue("gpu", standing(3, 2, 2)), HaveKeyWithValue("critical", standing(2, 5, 1)))))

		By("sliding in the compartment that has no strategy")
		s.Hosts.On(h.Work{Node: "gpu-01"}, h.Complete)
		Expect(s.awaitVisits(5)).To(ContainElement("gpu-03"))
	})

	It("counts a failed node against the budget while it is cordoned", func() {
		s.AddNodes("node", 4)
		s.Hosts.On(h.Work{}, h.FailAlways)
		s.AddPolicy("pace", 2, fixed(v1alpha1.Batching{}))

		s.apply(tuning(h.Reboots), paced)

		s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "BudgetFull", "node-01 (os, failed)", "node-02 (os, failed)")
		s.AwaitStatus(siteWright, v1alpha1.StatusErroring)
		s.awaitVisits(2)
	})

	Context("that has halted a rollout", func() {
		BeforeEach(func() {
			for _, node := range s.AddNodes("node", 5)[:2] {
				s.Hosts.On(h.Work{Node: node, Version: h.Version}, h.FailAlways)
			}
			s.AddPolicy("pace", 5, fixed(v1alpha1.Batching{FailureThreshold: new(2)}))
			s.apply(tuning(), paced)
			s.awaitCondition(v1alpha1.ConditionStalled, "Halted", "node-01", "node-02", "reset")
		})
		editStatus := func(edit func(*v1alpha1.NodeWrightStatus)) {
			h.EditStatus(s.World, s.NodeWright(siteWright), func(nw *v1alpha1.NodeWright) { edit(&nw.Status) })
		}

		It("says so, and stays halted through a pause and the loss of the ledger", func() {
			halted := v1alpha1.BatchState{CurrentBatch: 3, ConsecutiveFailures: 2, FailedNodes: 2, ShouldStop: true, LastBatchSize: 1, LastBatchFailed: true}
			Expect(s.status().Status).To(Equal(v1alpha1.StatusErroring))
			Expect(batchState()).To(Equal(halted))
			s.awaitEvent(siteWright, v1alpha1.ActionHalt, "__default__")

			s.EditNodeWright(siteWright, h.Paused)
			s.AwaitStatus(siteWright, v1alpha1.StatusPaused)
			s.Delete(s.ledger())
			s.EditNodeWright(siteWright, h.Resumed)

			s.AwaitStatus(siteWright, v1alpha1.StatusErroring)
			s.awaitVisits(2)
			Expect(batchState()).To(Equal(halted))
		})

		DescribeTable("goes on, without counting the old failures again,",
			func(reset func(), completeNodes string) {
				reset()

				Eventually(s.status).Should(HaveField("CompleteNodes", completeNodes))
				Expect(batchState().ShouldStop).To(BeFalse())
				s.awaitEvent(siteWright, v1alpha1.ActionResetBatches)
			},
			Entry("on a request that status echoes", func() {
				s.annotate(v1alpha1.AnnotationResetBatch, "ticket-7")
				Eventually(s.status).Should(HaveField("LastBatchReset", "ticket-7"))
			}, "3/5"),
			Entry("when a fresh batchState is patched into status", func() {
				editStatus(func(status *v1alpha1.NodeWrightStatus) {
					*status.CompartmentStatuses[v1alpha1.DefaultCompartment].BatchState = v1alpha1.FreshBatchState()
				})
			}, "3/5"),
			Entry("on a new version", func() { s.edit(h.AtVersion("1.0.1")) }, "5/5"),
		)
	})

	It("keeps its ramp for the next rollout without resetBatchStateOnCompletion, until nodeOrderOffset is zeroed", func() {
		s.AddNodes("node", 4)
		s.AddPolicy("pace", 4, v1alpha1.Strategy{Linear: &v1alpha1.LinearStrategy{}})
		s.installed(tuning(), paced, withSpec(func(spec *v1alpha1.NodeWrightSpec) {
			spec.DeploymentPolicyOptions = &v1alpha1.DeploymentPolicyOptions{ResetBatchStateOnCompletion: new(false)}
		}))
		s.Hosts.On(h.Work{}, h.Hold)

		s.edit(h.AtVersion("2.0.0"))
		s.awaitVisits(3)
		s.finish()

		h.EditStatus(s.World, s.NodeWright(siteWright), func(nw *v1alpha1.NodeWright) { nw.Status.NodeOrderOffset = 0 })
		Eventually(batchState).Should(Equal(v1alpha1.FreshBatchState()))
	})

	It("blocks a NodeWright while it is missing, takes effect when it is edited, and stays while it is in use", func() {
		s.AddNodes("node", 3)
		s.Hosts.On(h.Work{}, h.Hold)
		s.apply(tuning(), paced)
		s.AwaitStatus(siteWright, v1alpha1.StatusBlocked)
		s.awaitCondition(v1alpha1.ConditionDeploymentPolicyNotFound, "DeploymentPolicyNotFound", `DeploymentPolicy "pace" not found`)
		s.awaitVisits(0)

		everyNode := v1alpha1.Compartment{Name: "all", Budget: v1alpha1.Budget{Count: new(1)}}
		policy := s.AddPolicy("pace", 1, fixed(v1alpha1.Batching{}), everyNode)
		s.awaitVisits(1)
		h.Edit(s.World, policy, func(p *v1alpha1.DeploymentPolicy) { p.Spec.Compartments[0].Budget.Count = new(2) })
		s.awaitVisits(2)

		s.Delete(policy)
		s.awaitEvent("pace", v1alpha1.ActionBlockDelete, "still referenced by 1 NodeWright(s)", siteWright)
		s.finish()
		s.deleteWright()
		Eventually(s.Exists).WithArguments(policy).Should(BeFalse())
	})
})

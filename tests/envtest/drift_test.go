package envtest_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/rollout"
	h "skyhook.example/tests/harness"
)

var _ = Describe("A check for drift", behaviour, func() {
	var s *site
	BeforeEach(func() {
		s = newSite()
		s.AddNode(siteNode, inGuidePool)
	})
	checks := h.Work{Stage: lifecycle.StageCheck}
	checkNow := func(token string) {
		GinkgoHelper()
		s.annotate(v1alpha1.AnnotationCheck, token)
		Eventually(s.status).Should(HaveField("LastCheck", token))
		s.Settle()
	}
	drifting := func(drift v1alpha1.Drift) func(*v1alpha1.NodeWright) {
		return withSpec(func(spec *v1alpha1.NodeWrightSpec) { spec.Drift = &drift })
	}
	repairing := drifting(v1alpha1.Drift{Action: v1alpha1.DriftRepair})
	drifted := func() metav1.Condition { return s.Condition(siteWright, v1alpha1.ConditionDrifted) }

	It("runs once for each request, with no cordon, and reports a failure without reopening the rollout", func() {
		s.AddNode("sound")
		s.installed(tuning(h.Reboots, h.Config("motd", "hello")))
		pod := s.AddWorkload("web", siteNode)
		trail := s.wrightTrail()
		s.Hosts.On(h.Work{Node: siteNode}, h.FailAlways)

		checkNow("first")

		s.expectRan(siteNode, "tuning:check")
		s.expectRan("sound", "tuning:check")
		Expect(s.lastRun(lifecycle.StageCheck).Config).To(HaveKeyWithValue("motd", "hello"))
		s.awaitCondition(v1alpha1.ConditionDrifted, "CheckFailed", "(host)", "tuning", h.StepFailure)
		s.awaitEvent(siteNode, v1alpha1.ActionCheckFailed, h.StepFailure)
		Expect(s.Operator.Metric("nodewright_nodes_drifted")).To(BeEquivalentTo(1))
		Expect(s.wrightTrail()).To(Equal(trail))
		Expect(s.Exists(pod)).To(BeTrue())

		s.release()
		checkNow("second")
		s.expectRan(siteNode, "tuning:check")
		Expect(drifted().Status).To(Equal(metav1.ConditionFalse))
	})

	It("runs by itself in the guide's example, on no more nodes at once than allowed, and once for each", func() {
		s.AddNodes("node", 2, inGuidePool)
		// Each node has a random moment in the interval, which must not come while the spec runs.
		const interval = 20 * 365 * 24 * time.Hour
		s.applyGuideExample("drift.yaml", withSpec(func(spec *v1alpha1.NodeWrightSpec) { spec.Drift.Interval.Duration = interval }))
		s.finish()
		s.forgetRuns()
		s.hold(lifecycle.StageCheck)

		By("moving the start of the checks back, as if the operator had been down for an interval")
		s.Operator.Stop()
		h.Edit(s.World, s.ledger(), func(c *corev1.ConfigMap) {
			ledger, err := rollout.DecodeLedger(c.Data[rollout.LedgerKey])
			Expect(err).NotTo(HaveOccurred())
			ledger.Rollouts[siteWright].ChecksSince = time.Now().Add(-interval)
			c.Data[rollout.LedgerKey] = ledger.Encode()
		})
		s.Operator.Start()

		s.awaitVisits(2)
		s.release()
		s.awaitVisits(3)
		Expect(s.History.PeakRunning(checks)).To(Equal(2))
		Expect(s.Hosts.Runs(checks)).To(HaveLen(3))
	})

	It("leads to a repair under the budget and the window, which leaves the rollout finished until it starts", func() {
		s.AddNode("next")
		s.installed(h.Packages{"tuning": h.Package(h.Reboots), "motd": h.Package()}, h.Budget(1), repairing)
		s.EditNodeWright(siteWright, closedWindow())
		s.Hosts.On(h.Work{Package: "tuning", Stage: lifecycle.StageCheck}, h.FailAlways)

		checkNow("first")

		s.awaitCondition(v1alpha1.ConditionDrifted, "CheckFailed", "2 nodes")
		s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "OutsideWindow")
		Expect(s.status().Status).To(Equal(v1alpha1.StatusComplete))
		s.forgetRuns()

		s.EditNodeWright(siteWright, openWindow())
		Eventually(drifted).Should(HaveField("Status", metav1.ConditionFalse))
		s.finish()
		s.expectRan(siteNode, tuningRuns("apply config interrupt post-interrupt")...)
		s.expectRan("next", tuningRuns("apply config interrupt post-interrupt")...)
		Expect(s.lastRun(v1alpha1.StageApply).Env).To(HaveKeyWithValue("OVERLAY_ALWAYS_RUN_STEP", "true"))
		Expect(s.History.PeakCordoned()).To(Equal(1))
	})

	It("gives up on a repair that does not hold, and repairs again only after a check has passed", func() {
		s.installed(tuning(), repairing)
		s.Hosts.On(checks, h.FailAlways)
		checkNow("first")
		s.finish()
		s.expectRan(siteNode, tuningRuns("check apply config")...)

		s.Hosts.On(checks, h.FailAlways)
		checkNow("second")
		s.awaitCondition(v1alpha1.ConditionDrifted, "RepairDidNotHold", siteNode)
		s.awaitEvent(siteWright, v1alpha1.ActionGiveUpRepair)
		s.expectRan(siteNode, "tuning:check")

		s.release()
		checkNow("third")
		s.Hosts.On(checks, h.FailAlways)
		checkNow("fourth")
		s.finish()
		s.expectRan(siteNode, tuningRuns("check check apply config")...)
	})

	It("that could not run is no drift, and leads to no repair", func() {
		s.installed(tuning(h.Reboots), repairing)
		s.hold(lifecycle.StageCheck)
		s.annotate(v1alpha1.AnnotationCheck, "now")

		s.await(lifecycle.StageCheck).EndAttempt(h.Refused)

		Eventually(drifted).Should(And(HaveField("Status", metav1.ConditionUnknown), HaveField("Message", ContainSubstring("OutOfpods"))))
		s.finish()
		s.expectRan(siteNode, "tuning:check")
	})

	It("gives way to an upgrade, and the round ends without its node", func() {
		s.installed(tuning())
		s.Hosts.On(h.Work{Version: h.Version}, h.Hold)
		s.annotate(v1alpha1.AnnotationCheck, "now")
		check := s.await(lifecycle.StageCheck)

		s.edit(h.AtVersion("2.0.0"))

		Eventually(check.Job).Should(BeNil())
		Eventually(s.status).Should(HaveField("LastCheck", "now"))
		s.finish()
		s.expectRan(siteNode, tuningRuns("check upgrade config")...)
		Expect(s.State(siteNode, siteWright).Record.CheckToken).To(BeEmpty(), "the node must not pass for checked")
	})
})

package envtest_test

import (
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"skyhook.example/operator/api/v1alpha1"
	h "skyhook.example/tests/harness"
)

// dailyWindow last opened some 12 hours ago, and stays open until then.
func dailyWindow(until time.Time) func(*v1alpha1.NodeWright) {
	opened := time.Now().UTC().Add(-12 * time.Hour).Truncate(time.Minute)
	return withSpec(func(spec *v1alpha1.NodeWrightSpec) {
		spec.Rollout = &v1alpha1.Rollout{Windows: []v1alpha1.Window{{
			Schedule: fmt.Sprintf("%d %d * * *", opened.Minute(), opened.Hour()), Duration: *lasting(until.Sub(opened)),
		}}}
	})
}

func closedWindow() func(*v1alpha1.NodeWright) { return dailyWindow(time.Now().Add(-time.Hour)) }
func openWindow() func(*v1alpha1.NodeWright)   { return dailyWindow(time.Now().Add(time.Hour)) }

var _ = Describe("A maintenance window", behaviour, func() {
	var s *site
	BeforeEach(func() {
		s = newSite(pollingOften)
		s.AddNode(siteNode, inGuidePool)
	})

	It("holds the guide's example until it opens, and says when that is in its time zone", func() {
		berlin, err := time.LoadLocation("Europe/Berlin")
		Expect(err).NotTo(HaveOccurred())
		day := time.Saturday
		if today := time.Now().In(berlin).Weekday(); today == time.Friday || today == time.Saturday {
			day = time.Wednesday
		}

		s.applyGuideExample("windows.yaml", withSpec(func(spec *v1alpha1.NodeWrightSpec) {
			window := &spec.Rollout.Windows[0]
			window.Schedule = strings.Replace(window.Schedule, "SAT", day.String()[:3], 1)
		}))

		s.AwaitStatus(siteWright, v1alpha1.StatusWaiting)
		Eventually(s.status).Should(HaveField("NextWindow", Not(BeNil())))
		opens := s.status().NextWindow.Time
		Expect(opens.In(berlin).Format("Monday 15:04")).To(Equal(day.String() + " 02:00"))
		Expect(time.Until(opens)).To(BeNumerically("~", 84*time.Hour, 84*time.Hour))
		s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "OutsideWindow", opens.UTC().Format(time.RFC3339))
		s.expectNoCondition(v1alpha1.ConditionStalled)
		s.awaitVisits(0)
		Expect(s.History.PeakCordoned()).To(BeZero())

		s.EditNodeWright(siteWright, openWindow())
		s.finish()
		Expect(s.status().NextWindow).To(BeNil())
	})

	It("lets a started node finish when it closes, and leaves the rest for the next", func() {
		s.AddNode("next")
		s.hold(v1alpha1.StageApply)
		s.apply(tuning(h.Reboots), h.Budget(1), openWindow())
		s.await(v1alpha1.StageApply)

		s.EditNodeWright(siteWright, dailyWindow(time.Now().Add(time.Second)))
		Eventually(s.status).Should(HaveField("NextWindow", Not(BeNil())))
		s.release()

		s.AwaitNodeStatus(siteNode, siteWright, v1alpha1.StatusComplete)
		s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "OutsideWindow")
		s.awaitVisits(1)
		Expect(s.cordoned()).To(BeEmpty())
	})

	It("returns a node to service that was still waiting for a protected pod when it closed", func() {
		s.AddWorkload("training", siteNode)
		s.apply(tuning(h.Reboots), h.Protecting("training"), openWindow())
		s.awaitCondition(v1alpha1.ConditionBlocked, "NonInterruptPodsRunning")

		s.EditNodeWright(siteWright, closedWindow())

		s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "OutsideWindow")
		Expect(s.cordoned()).To(BeEmpty())
	})

	It("holds a node that was in service before autoTaintNewNodes tainted it", func() {
		pod := s.AddWorkload("web", siteNode)
		// Creation times are whole seconds.
		Eventually(time.Now).Should(BeTemporally(">", s.Node(siteNode).CreationTimestamp.Add(time.Second)))

		s.apply(tuning(h.Reboots), requiredAtRuntime, taintingNewNodes, closedWindow())

		s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "OutsideWindow")
		s.awaitVisits(0)
		Expect(s.Exists(pod)).To(BeTrue())
		Expect(s.taints(siteNode)).To(HaveLen(1))
	})

	It("holds neither a new node nor work that needs no cordon", func() {
		s.AddNode("new", brandNew)
		s.AddNodeWright("motd", h.Packages{"motd": h.Package()}, closedWindow())

		s.apply(tuning(h.Reboots), requiredAtRuntime, closedWindow())

		s.AwaitComplete("motd")
		Eventually(s.taints).WithArguments("new").Should(BeEmpty())
		s.Settle()
		s.expectRan(siteNode, "motd:apply", "motd:config")
	})
})

package envtest_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/operator/api/v1alpha1"
	h "skyhook.example/tests/harness"
)

// restartsOnChange makes a change to the matching keys restart a service.
func restartsOnChange(pattern, service string) func(*v1alpha1.Package) {
	return func(p *v1alpha1.Package) {
		if p.ConfigInterrupts == nil {
			p.ConfigInterrupts = map[string]v1alpha1.Interrupt{}
		}
		p.ConfigInterrupts[pattern] = v1alpha1.Interrupt{Type: v1alpha1.InterruptService, Services: []string{service}}
	}
}

var _ = Describe("A config change", behaviour, func() {
	var s *site
	BeforeEach(func() {
		s = newSite()
		s.AddNode(siteNode)
	})
	expectRestartOf := func(services ...string) {
		GinkgoHelper()
		s.finish()
		s.expectRan(siteNode, tuningRuns("config interrupt post-interrupt")...)
		Expect(s.lastRun(v1alpha1.StageInterrupt).Services).To(Equal(services))
	}

	It("to a key with no interrupt runs config alone, with the new files and no cordon, and drops the old revision", func() {
		s.installed(tuning(h.Reboots, h.Config("motd", "old"), h.Config("net.conf", "1"), restartsOnChange("net.conf", "net")))
		pod := s.AddWorkload("web", siteNode)

		s.edit(h.Config("motd", "new"))

		s.finish()
		s.expectRan(siteNode, "tuning:config")
		Expect(s.lastRun(v1alpha1.StageConfig).Config).To(Equal(map[string]string{"motd": "new", "net.conf": "1"}))
		Expect(s.Exists(pod)).To(BeTrue())
		Expect(s.Events(siteNode, v1alpha1.ActionCordonNode)).To(HaveLen(1), "only the install cordons")
		Expect(s.status().ConfigUpdates).To(Equal(map[string][]string{"tuning": {"motd"}}))
		Eventually(func(g Gomega) []corev1.ConfigMap {
			var revisions corev1.ConfigMapList
			g.Expect(s.Client.List(s.Ctx, &revisions, client.InNamespace(s.Namespace), client.HasLabels{v1alpha1.LabelRevision})).To(Succeed())
			return revisions.Items
		}).Should(ConsistOf(And(HaveField("Data", HaveKeyWithValue("motd", "new")), HaveField("Immutable", HaveValue(BeTrue())))))
	})

	It("costs the interrupts of every pattern that matches, after a drain, and not the package's own", func() {
		s.installed(tuning(h.Reboots, h.Config("net.conf", "1"), h.Config("disk.yaml", "1"),
			restartsOnChange("*.conf", "all"), restartsOnChange("net.conf", "net"), restartsOnChange("*.yaml", "disk")))
		pod := s.AddWorkload("web", siteNode)
		s.hold(v1alpha1.StageConfig)

		s.edit(h.Config("net.conf", "2"))

		Eventually(s.Hosts.Ran).WithArguments(siteNode).Should(HaveLen(5))
		Expect(s.Exists(pod)).To(BeFalse())
		expectRestartOf("all", "net")
		Expect(s.Hosts.Reboots(siteNode)).To(Equal(1))
	})

	It("costs nothing for a key that changed earlier, when a pattern for it is added", func() {
		s.installed(tuning(h.Config("a.conf", "1"), h.Config("b.yaml", "1"), restartsOnChange("b.yaml", "bee")))
		s.edit(h.Config("a.conf", "2"))
		s.finish()
		s.expectRan(siteNode, "tuning:config")

		s.edit(restartsOnChange("*.conf", "all"), h.Config("b.yaml", "2"))

		expectRestartOf("bee")
	})

	It("is also the first key's arrival, a key's removal, and the last key's", func() {
		s.installed(tuning())

		s.edit(h.Config("a.conf", "1"), h.Config("b.conf", "1"), restartsOnChange("*.conf", "all"))
		expectRestartOf("all")

		s.edit(func(p *v1alpha1.Package) { delete(p.ConfigMap, "a.conf") })
		expectRestartOf("all")

		s.edit(func(p *v1alpha1.Package) { p.ConfigMap, p.ConfigInterrupts = nil, nil })
		s.finish()
		s.expectRan(siteNode, "tuning:config")
		Expect(s.lastRun(v1alpha1.StageConfig).Config).To(BeEmpty())
	})

	It("costs a node that joins later only the package's own interrupt", func() {
		s.installed(tuning(h.Restarts("own"), h.Config("net.conf", "1"), restartsOnChange("net.conf", "net")))
		s.edit(h.Config("net.conf", "2"))
		expectRestartOf("net")

		s.AddNode("new")

		s.finish()
		Expect(s.lastRun(v1alpha1.StageInterrupt)).To(And(HaveField("Node", "new"), HaveField("Services", []string{"own"})))
	})

	It("that comes with a new version is just an upgrade", func() {
		s.installed(tuning(h.Config("net.conf", "1"), restartsOnChange("net.conf", "net")))

		s.edit(h.AtVersion("2.0.0"), h.Config("net.conf", "2"))

		s.finish()
		s.expectRan(siteNode, tuningRuns("upgrade config")...)
		Expect(s.History.PeakCordoned()).To(BeZero())
		Expect(s.status().ConfigUpdates).To(BeEmpty())
	})

	It("reaches finished nodes while another is blocked, and says which running stage it waits for", func() {
		s.AddNode("blocked", ignoredNode)
		s.AddNode("slow")
		s.Hosts.On(h.Work{Node: "slow"}, h.Hold)
		s.apply(tuning(h.Config("motd", "old")))
		s.AwaitNodeStatus(siteNode, siteWright, v1alpha1.StatusComplete)
		s.Hosts.Await(h.Work{Node: "slow"})

		s.edit(h.Config("motd", "new"))

		Eventually(s.Hosts.Ran).WithArguments(siteNode).Should(Equal(tuningRuns("apply config config")))
		s.awaitCondition(v1alpha1.ConditionSpecIneffective, "ConfigChangeHeld", "slow")
	})

	It("that is made and taken back during a pause runs nothing", func() {
		s.installed(tuning(h.Config("net.conf", "1"), restartsOnChange("net.conf", "net")))
		s.EditNodeWright(siteWright, h.Paused)

		for _, content := range []string{"2", "1"} {
			s.edit(h.Config("net.conf", content))
			s.AwaitStatus(siteWright, v1alpha1.StatusPaused)
		}
		s.EditNodeWright(siteWright, h.Resumed)

		s.finish()
		s.expectRan(siteNode)
	})
})

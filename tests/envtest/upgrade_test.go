package envtest_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
	h "skyhook.example/tests/harness"
)

var _ = Describe("An edit to a package", behaviour, func() {
	var s *site
	BeforeEach(func() {
		s = newSite()
		s.AddNode(siteNode)
	})
	progress := func() map[string]string { return s.Progress(siteNode, siteWright) }

	It("that raises its version upgrades the nodes that have it, and installs on those that do not", func() {
		s.installed(tuning(h.Reboots, h.AtVersion("1.9.0")))

		s.edit(h.AtVersion("1.10.0"))
		s.finish()
		s.AddNode("new")
		s.finish()

		s.expectRan(siteNode, tuningRuns("upgrade config interrupt post-interrupt")...)
		s.expectRan("new", tuningRuns("apply config interrupt post-interrupt")...)
		Expect(progress()).To(Equal(map[string]string{"tuning|1.10.0": "post-interrupt/complete"}))
		Expect(s.Hosts.Reboots(siteNode)).To(Equal(2))
	})

	It("that lowers its version installs from apply and keeps the higher entry, and raising it again upgrades", func() {
		s.installed(tuning(h.AtVersion("2.0.0")))

		s.edit(h.AtVersion("1.0.0"))
		s.finish()
		s.expectRan(siteNode, tuningRuns("apply config")...)
		Expect(progress()).To(Equal(map[string]string{"tuning|1.0.0": "config/complete", "tuning|2.0.0": "config/complete"}))

		s.edit(h.AtVersion("2.0.0"))
		s.finish()
		s.expectRan(siteNode, tuningRuns("upgrade config")...)
		Expect(progress()).To(Equal(map[string]string{"tuning|2.0.0": "config/complete"}))
	})

	It("that takes back a failed upgrade installs the old version again, and returns the node to service", func() {
		s.installed(tuning(h.Reboots))
		s.Hosts.On(h.Work{Version: "2.0.0"}, h.FailAlways)
		s.edit(h.AtVersion("2.0.0"))
		s.AwaitStatus(siteWright, v1alpha1.StatusErroring)

		s.edit(h.AtVersion(h.Version))

		s.finish()
		s.expectRan(siteNode, tuningRuns("upgrade apply config interrupt post-interrupt")...)
		Expect(s.cordoned()).To(BeEmpty())
		s.expectNoCondition(v1alpha1.ConditionPackageFailed)
	})

	It("that raises its version under a running stage replaces that stage, and interrupts once", func() {
		s.hold(v1alpha1.StageConfig)
		s.apply(tuning(h.Reboots))
		s.await(v1alpha1.StageConfig)

		s.Hosts.On(h.Work{Version: "2.0.0"}, h.Complete)
		s.edit(h.AtVersion("2.0.0"))

		s.AwaitComplete(siteWright)
		s.expectRan(siteNode, tuningRuns("apply config upgrade config interrupt post-interrupt")...)
		Expect(progress()).To(HaveLen(1))
	})

	It("that changes only its image or its variables reruns nothing, and says so of the image", func() {
		s.installed(tuning(h.Reboots))
		before := s.Node(siteNode).ResourceVersion

		s.edit(func(p *v1alpha1.Package) {
			p.Image, p.Env = p.Image+"-next", []corev1.EnvVar{{Name: "MODE", Value: "fast"}}
		})

		s.finish()
		s.expectRan(siteNode)
		Expect(s.Node(siteNode).ResourceVersion).To(Equal(before))
		s.awaitCondition(v1alpha1.ConditionSpecIneffective, "ImageChanged", "tuning", "version")
	})

	It("that adds an interrupt drains the node first", func() {
		s.installed(tuning())
		pod := s.AddWorkload("web", siteNode)

		s.edit(h.Reboots)

		s.finish()
		s.expectRan(siteNode, tuningRuns("interrupt post-interrupt")...)
		Expect(s.Exists(pod)).To(BeFalse())
	})

	It("that removes it runs nothing and keeps its entry, so that putting it back runs nothing either", func() {
		s.installed(tuning(h.Reboots))

		s.editSpec(func(spec *v1alpha1.NodeWrightSpec) { spec.Packages = nil })
		s.finish()
		Expect(progress()).To(HaveKey("tuning|1.0.0"))
		s.editSpec(func(spec *v1alpha1.NodeWrightSpec) { spec.Packages = tuning(h.Reboots) })
		s.finish()

		s.expectRan(siteNode)
	})

	It("that removes it under a running stage releases the node, and putting it back still reboots", func() {
		s.hold(v1alpha1.StageConfig)
		s.apply(tuning(h.Reboots))
		s.await(v1alpha1.StageConfig)

		s.editSpec(func(spec *v1alpha1.NodeWrightSpec) { spec.Packages = nil })
		s.AwaitComplete(siteWright)
		Expect(s.cordoned()).To(BeEmpty())

		s.editSpec(func(spec *v1alpha1.NodeWrightSpec) { spec.Packages = tuning(h.Reboots) })
		s.finish()
		Expect(s.Hosts.Reboots(siteNode)).To(Equal(1))
	})

	It("does not rerun a finished package that depends on it", func() {
		s.installed(h.Packages{"tuning": h.Package(), "addon": h.Package(h.DependsOn("tuning"))})

		s.editSpec(func(spec *v1alpha1.NodeWrightSpec) {
			spec.Packages["tuning"] = h.Package(h.AtVersion("2.0.0"))
			spec.Packages["addon"].DependsOn["tuning"] = "2.0.0"
		})

		s.finish()
		s.expectRan(siteNode, tuningRuns("upgrade config")...)
	})

	It("is not needed to run it again: deleting its entry does, with a new reboot and nothing of the others", func() {
		s.installed(h.Packages{"tuning": h.Package(h.Reboots), "other": h.Package()})

		s.EditState(siteNode, siteWright, func(state *nodestate.State) { delete(state.Entries, "tuning|1.0.0") })

		s.finish()
		s.expectRan(siteNode, tuningRuns("apply config interrupt post-interrupt")...)
		Expect(s.Hosts.Reboots(siteNode)).To(Equal(2))
	})
})

package envtest_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"skyhook.example/operator/api/v1alpha1"
	h "skyhook.example/tests/harness"
)

var _ = Describe("An uninstall", behaviour, func() {
	var s *site
	BeforeEach(func() {
		s = newSite()
		s.AddNode(siteNode)
	})
	remove := func(spec *v1alpha1.NodeWrightSpec) { delete(spec.Packages, "tuning") }

	It("runs with the package's config, and only then lets the package leave the spec", func() {
		s.installed(tuning(h.Uninstallable, h.Config("motd", "hello")))
		s.hold(v1alpha1.StageUninstall)

		s.edit(h.Uninstalled)

		Expect(s.await(v1alpha1.StageUninstall).Run.Config).To(HaveKeyWithValue("motd", "hello"))
		s.awaitCondition(v1alpha1.ConditionUninstallInProgress, "UninstallInProgress")
		tooEarly := s.NodeWright(siteWright)
		remove(&tooEarly.Spec)
		Expect(s.Client.Update(s.Ctx, tooEarly)).To(MatchError(ContainSubstring("wait for completion before removing from spec")))

		s.finish()
		s.expectRan(siteNode, "tuning:uninstall")
		Expect(s.Node(siteNode).Annotations).To(HaveKeyWithValue("nodewright.nvidia.com/nodeState_os", "{}"))
		Expect(s.History.PeakCordoned()).To(BeZero())
		s.expectNoCondition(v1alpha1.ConditionUninstallInProgress)
		s.editSpec(remove)
		s.finish()
	})

	It("drains and interrupts, installs nothing on a new node, and makes way for a lower version", func() {
		s.installed(tuning(h.Uninstallable, h.Reboots, h.AtVersion("2.0.0")))
		pod := s.AddWorkload("web", siteNode)

		s.edit(h.Uninstalled)
		s.finish()
		s.AddNode("new")
		s.finish()

		s.expectRan(siteNode, tuningRuns("uninstall uninstall-interrupt")...)
		s.expectRan("new")
		Expect(s.Hosts.Reboots(siteNode)).To(Equal(2))
		Expect(s.Exists(pod)).To(BeFalse())
		Expect(s.cordoned()).To(BeEmpty())

		s.edit(h.Uninstallable, h.AtVersion("1.0.0"))
		s.finish()
		s.expectRan(siteNode, tuningRuns("apply config interrupt post-interrupt")...)
	})

	It("lets a running install stage end, and skips the rest", func() {
		s.hold(v1alpha1.StageApply)
		s.apply(tuning(h.Uninstallable))
		s.await(v1alpha1.StageApply)

		s.edit(h.Uninstalled)
		s.Settle()
		s.expectRan(siteNode, "tuning:apply")

		s.finish()
		s.expectRan(siteNode, "tuning:uninstall")
	})

	It("that is cancelled while it runs is stopped, and the package installed again", func() {
		s.installed(tuning(h.Uninstallable))
		s.hold(v1alpha1.StageUninstall)
		s.edit(h.Uninstalled)
		uninstall := s.await(v1alpha1.StageUninstall)

		s.edit(h.Uninstallable)

		s.AwaitComplete(siteWright)
		Expect(uninstall.Job()).To(BeNil())
		s.expectRan(siteNode, tuningRuns("uninstall apply config")...)
	})

	DescribeTable("finishes its interrupt",
		func(edit func(*v1alpha1.Package), then string) {
			s.installed(tuning(h.Uninstallable, h.Reboots))
			s.hold(v1alpha1.StageUninstallInterrupt)
			s.edit(h.Uninstalled)
			interrupt := s.await(v1alpha1.StageUninstallInterrupt)
			s.forgetRuns()

			s.edit(edit)
			s.Settle()
			interrupt.Succeed()

			s.finish()
			s.expectRan(siteNode, tuningRuns(then)...)
			Expect(s.cordoned()).To(BeEmpty())
		},
		Entry("when it is cancelled, and then installs again", h.Uninstallable, "apply config interrupt post-interrupt"),
		Entry("when the package stops having one", func(p *v1alpha1.Package) { p.Interrupt = nil }, ""),
	)

	It("that fails says so, and keeps the entry", func() {
		s.installed(tuning(h.Uninstallable))
		s.Hosts.On(h.Work{}, h.FailAlways)

		s.edit(h.Uninstalled)

		s.AwaitStatus(siteWright, v1alpha1.StatusErroring)
		s.awaitCondition(v1alpha1.ConditionUninstallFailed, "UninstallPodFailing")
		Expect(s.Progress(siteNode, siteWright)).To(Equal(map[string]string{"tuning|1.0.0": "uninstall/erroring"}))
	})

	It("leaves a finished dependent installed, and blocks an unfinished one", func() {
		s.installed(h.Packages{"tuning": h.Package(h.Uninstallable), "addon": h.Package(h.DependsOn("tuning"))})
		s.edit(h.Uninstalled)
		s.finish()
		s.expectRan(siteNode, "tuning:uninstall")

		s.AddNode("new")

		s.AwaitStatus(siteWright, v1alpha1.StatusBlocked)
		s.awaitCondition(v1alpha1.ConditionBlocked, "DependencyUninstalled", "package addon is blocked: dependency tuning has been uninstalled")
		s.expectRan("new")
		Expect(s.Progress(siteNode, siteWright)).To(Equal(map[string]string{"addon|1.0.0": "config/complete"}))
	})

	It("of a version that is not the installed one runs nothing, and says so", func() {
		s.installed(tuning(h.Uninstallable))

		s.edit(h.Uninstalled, h.AtVersion("2.0.0"))

		s.finish()
		s.expectRan(siteNode)
		s.awaitCondition(v1alpha1.ConditionSpecIneffective, "OtherVersionInstalled", "tuning", siteNode)
	})
})

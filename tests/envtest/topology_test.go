package envtest_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"skyhook.example/operator/api/v1alpha1"
	h "skyhook.example/tests/harness"
)

var _ = Describe("A topology key", behaviour, func() {
	var s *site
	BeforeEach(func() { s = newSite() })
	inZone := func(zone string) func(*corev1.Node) { return h.Labelled(corev1.LabelTopologyZone, zone) }
	byZone := withSpec(func(spec *v1alpha1.NodeWrightSpec) {
		spec.Rollout = &v1alpha1.Rollout{TopologyKey: corev1.LabelTopologyZone}
	})

	It("takes the guide's example through one zone at a time, within the budget, and unlabelled nodes as one more", func() {
		s.AddNodes("west", 1, inGuidePool, inZone("west"))
		east := s.AddNodes("east", 3, inGuidePool, inZone("east"))
		unlabelled := s.AddNodes("plain", 2, inGuidePool)
		s.Hosts.On(h.Work{}, h.Hold)
		pass := func(nodes ...string) {
			for _, node := range nodes {
				s.Hosts.On(h.Work{Node: node}, h.Complete)
			}
		}

		s.applyGuideExample("topology.yaml")

		Expect(s.awaitVisits(2)).To(ConsistOf(unlabelled))
		pass(unlabelled...)
		Expect(s.awaitVisits(4)[2:]).To(ConsistOf(east[:2]))
		pass(east[1:]...)
		s.AwaitNodeStatus(east[2], siteWright, v1alpha1.StatusComplete)
		s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "TopologyDomain", `"east"`, east[0])
		s.awaitVisits(5)
		s.finish()
		Expect(s.History.PeakCordoned()).To(Equal(2))
	})

	DescribeTable("starts no other zone, until it is ignored, after a node has failed",
		func(fail func()) {
			for _, zone := range []string{"east", "west"} {
				s.AddNode(zone, inZone(zone))
				s.setNodeCondition(zone, gpuHealthy, corev1.ConditionTrue)
			}
			s.Hosts.On(h.Work{Node: "west"}, h.Hold)

			fail()

			s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "TopologyDomain", "east (os, failed)")
			s.awaitVisits(1)
			s.EditNode("east", ignoredNode)
			s.Hosts.Await(h.Work{Node: "west"})
		},
		Entry("a stage", func() {
			s.Hosts.On(h.Work{Node: "east"}, h.FailAlways)
			s.apply(tuning(h.Reboots), byZone)
		}),
		Entry("under somebody else's cordon", func() {
			s.EditNode("east", h.Cordoned)
			s.Hosts.On(h.Work{Node: "east"}, h.FailAlways)
			s.apply(tuning(h.Reboots), byZone)
		}),
		Entry("its soak", func() {
			s.apply(tuning(h.Reboots), gatedOnGPU(0, time.Hour), withSpec(func(spec *v1alpha1.NodeWrightSpec) { spec.Rollout.TopologyKey = corev1.LabelTopologyZone }))
			s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "TopologyDomain", "soaking until")
			s.setNodeCondition("east", gpuHealthy, corev1.ConditionFalse)
		}),
	)

	It("waits while another NodeWright disrupts one of its nodes in another zone", func() {
		s.AddNode("east", inZone("east"))
		s.AddNode("west", inZone("west"))
		s.Hosts.On(h.Work{NodeWright: "driver"}, h.Hold)
		s.AddNodeWright("driver", h.Packages{"driver": h.Package(h.Reboots)}, h.Selecting(corev1.LabelTopologyZone, "west"))
		s.awaitVisits(1)

		s.apply(tuning(h.Reboots), byZone)

		s.awaitCondition(v1alpha1.ConditionRolloutWaiting, "TopologyDomain", "west (driver)")
		s.finish()
		Expect(s.History.PeakCordoned()).To(Equal(1))
	})
})

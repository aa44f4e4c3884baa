package envtest_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
	h "skyhook.example/tests/harness"
)

var _ = Describe("A race with a drain or an interrupt", Label("handoff"), func() {
	var r *race
	BeforeEach(func() { r = newRace() })

	evictions := h.Call("create", "pods/eviction")
	interrupts := func() []h.Run { return r.Hosts.Runs(h.Work{Stage: v1alpha1.StageInterrupt}) }

	It("evicts nothing until the cordon is stored, and starts nothing until the pods are gone", races(56, 57), func() {
		pod := r.AddWorkload("web", raceNode)
		letGo := r.Hosts.Linger(pod)
		cordon := h.Call("patch", "nodes").Containing(`"unschedulable":true`)
		slow, refused := r.api.Hold(cordon), r.api.Fail(cordon)
		r.install(h.Reboots)

		slow.Await()
		r.Settle()
		slow.Release()
		refused.Await()
		r.Settle()
		Expect(r.api.Requests(evictions)).To(BeEmpty())

		refused.Release()
		Eventually(func() *corev1.Pod { return h.Get(r.World, pod) }).Should(HaveField("DeletionTimestamp", Not(BeNil())))
		r.poke()
		Expect(r.Jobs(h.Work{})).To(BeEmpty())
		Expect(r.api.Requests(evictions)).To(HaveLen(1))

		letGo()
		r.await("tuning", v1alpha1.StageApply)
	})

	It("says which pods it cannot evict, times out, and lets other nodes finish", races(58), func() {
		const timeout = 2 * time.Second
		r.AddNode("other")
		r.AddWorkload("guarded", raceNode)
		r.AllowEvictions("guarded", 0)
		broken := r.AddWorkload("broken", raceNode)
		r.api.Fail(evictions.Named(broken.Name))
		r.Hosts.On(h.Work{}, h.Complete)

		r.AddNodeWright(raceWright, h.Packages{"tuning": h.Package(h.Reboots)}, func(nw *v1alpha1.NodeWright) {
			nw.Spec.DrainConfig = &v1alpha1.DrainConfig{Timeout: &metav1.Duration{Duration: timeout}}
		})

		r.AwaitNodeStatus(raceNode, raceWright, v1alpha1.StatusErroring)
		state := r.State(raceNode, raceWright)
		Expect(time.Since(state.DrainStart)).To(BeNumerically(">=", timeout))
		Expect(state.Record.Wait.Reason).To(Equal(nodestate.WaitDrainTimeout))
		Expect(state.Blockers).To(ConsistOf(HaveField("Reason", nodestate.BlockedByBudget), HaveField("Reason", nodestate.BlockedByError)))
		r.AwaitNodeStatus("other", raceWright, v1alpha1.StatusComplete)
		Expect(r.ran()).To(BeEmpty())
	})

	It("leaves a node cordoned that another NodeWright has cordoned too", races(59), func() {
		r.Hosts.Only(h.Work{NodeWright: "broken"}, h.FailAlways)
		r.AddNodeWright("broken", h.Packages{"driver": h.Package(h.Reboots)})
		r.AwaitNodeStatus(raceNode, "broken", v1alpha1.StatusErroring)
		r.EditNodeWright("broken", h.Disabled)

		r.install(h.Reboots)
		r.AwaitComplete(raceWright)

		Expect(r.Node(raceNode).Spec.Unschedulable).To(BeTrue())
		Expect(nodestate.Owners(r.Node(raceNode), v1alpha1.KeyCordon)).To(ConsistOf("broken"))
	})

	It("leaves a node cordoned when somebody's cordon overtakes its own", races(59), func() {
		cordon := r.api.HoldNext(h.Call("patch", "nodes").Containing(`"unschedulable":true`))
		r.install(h.Reboots)
		cordon.Await()

		r.EditNode(raceNode, h.Cordoned)
		cordon.Release()

		r.finish()
		Expect(r.Node(raceNode).Spec.Unschedulable).To(BeTrue())
	})

	DescribeTable("holds the interrupt for a package that is between two stages, and not for finished Jobs", races(60, 61, 62),
		func(serial bool) {
			r.holdOnly(h.Work{Package: "sibling", Stage: v1alpha1.StageApply})
			r.AddNodeWright(raceWright, h.Packages{"owner": h.Package(h.Reboots), "sibling": h.Package(h.Restarts("containerd"))},
				func(nw *v1alpha1.NodeWright) { nw.Spec.Serial = serial })
			apply := r.await("sibling", v1alpha1.StageApply)
			Eventually(r.progress).WithArguments("owner").Should(Equal("config/complete"))

			apply.Succeed()

			r.AwaitComplete(raceWright)
			Expect(interrupts()).To(HaveLen(1))
			Expect(r.ran()[3:5]).To(HaveExactElements("sibling:config", "owner:interrupt"))
			Expect(r.Jobs(h.Work{})).To(HaveLen(7), "every Job is retained")

			By("having stored the skipped entry in the write that opened the interrupt, so that it cannot be late")
			opening := r.api.Requests(r.entryWrites().Containing("skipped"))[0]
			Expect(r.runWrite("owner", nodestate.RunOpen)(opening)).To(BeTrue())
			Expect(r.api.Requests(r.entryWrites().Containing(interrupts()[0].Job))[0]).To(Equal(opening))
		},
		Entry("in parallel", false),
		Entry("in series", true),
	)

	It("merges each node's own services", races(63), func() {
		done := `{"alpha|1.0.0":{"name":"alpha","version":"1.0.0","image":"alpha","stage":"post-interrupt","state":"complete"}}`
		r.AddNode("other", h.Annotated(v1alpha1.KeyNodeState.For(raceWright), done))
		r.AddNodeWright(raceWright, h.Packages{"alpha": h.Package(h.Restarts("containerd")), "beta": h.Package(h.Restarts("sshd", "chronyd"))})

		r.finish()

		Expect(interrupts()).To(ConsistOf(
			And(HaveField("Node", raceNode), HaveField("Services", []string{"chronyd", "containerd", "sshd"})),
			And(HaveField("Node", "other"), HaveField("Services", []string{"sshd", "chronyd"})),
		))
	})

	DescribeTable("reboots once, and never shows erroring", races(64),
		func(aftermath func(*h.Execution)) {
			r.install(h.Reboots)
			job := r.reach(v1alpha1.StageInterrupt)

			job.Interrupt()
			aftermath(job)
			r.Settle()

			r.finish()
			Expect(r.Hosts.Reboots(raceNode)).To(Equal(1))
			Expect(r.trail("tuning")).NotTo(ContainElement("interrupt/erroring"))
			Expect(r.statuses()).NotTo(ContainElement(v1alpha1.StatusErroring))
		},
		Entry("when the reboot kills the container", func(job *h.Execution) {
			job.Report(h.CrashLooping(1))
			r.Settle()
			job.Report(h.Restarted(1, 255))
		}),
		Entry("when the Job vanishes and the spec is edited", func(job *h.Execution) {
			r.EditNodeWright(raceWright, h.Priority(5))
			job.Delete()
			r.await("tuning", v1alpha1.StageInterrupt)
		}),
	)

	Context("just before the interrupt", func() {
		var config *h.Execution
		BeforeEach(func() {
			r.AddNodeWright(raceWright, h.Packages{"tuning": h.Package(h.Reboots)}, h.Protecting("training"))
			config = r.reach(v1alpha1.StageConfig)
		})

		It("cordons and drains again a node that was uncordoned", races(65), func() {
			intent := r.api.HoldNext(r.runWrite("tuning", nodestate.RunOpen))
			config.Succeed()
			intent.Await()

			r.EditNode(raceNode, h.Uncordoned)
			pod := r.AddWorkload("web", raceNode)
			intent.Release()

			r.await("tuning", v1alpha1.StageInterrupt)
			Expect(r.Node(raceNode).Spec.Unschedulable).To(BeTrue())
			Expect(r.Exists(pod)).To(BeFalse())
		})

		DescribeTable("waits for a protected pod that has arrived since the drain", races(65),
			func(arrival func(arrive func())) {
				var pod *corev1.Pod
				arrival(func() { pod = r.AddWorkload("training", raceNode) })

				Eventually(r.State).WithArguments(raceNode, raceWright).Should(HaveField("Record.Wait.Reason", nodestate.WaitProtectedPods))
				r.Settle()
				Expect(r.Jobs(h.Work{Stage: v1alpha1.StageInterrupt})).To(BeEmpty())
				Expect(r.api.Requests(evictions)).To(BeEmpty())
				r.Delete(pod)
				r.await("tuning", v1alpha1.StageInterrupt)
			},
			Entry("before it opens the run", func(arrive func()) {
				arrive()
				config.Succeed()
			}),
			Entry("before it creates the Job of a run that a crash left open", func(arrive func()) {
				create := r.api.HoldNext(h.Call("create", "jobs"))
				config.Succeed()
				create.Await()
				r.whileDown(arrive)
			}),
		)
	})
})

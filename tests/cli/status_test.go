package cli_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	h "skyhook.example/tests/harness"
)

var _ = Describe("status", func() {
	It("shows progress by compartment and by node, and why nodes wait", func() {
		show("status", "status -o json", "status fleet")
		w.AddNodes("cpu", 3)
		w.AddNodes("gpu", 2, h.Labelled("pool", "gpu"))
		w.AddNodeWright("base", h.Packages{"motd": h.Package()}, h.Priority(1), h.Selecting("pool", "gpu"))
		w.AwaitComplete("base")
		w.AddPolicy("careful", 2, v1alpha1.Strategy{Fixed: &v1alpha1.FixedStrategy{}}, v1alpha1.Compartment{
			Name: "gpu", Selector: metav1.LabelSelector{MatchLabels: map[string]string{"pool": "gpu"}}, Budget: v1alpha1.Budget{Count: new(1)},
		})
		w.Hosts.On(h.Work{Node: "cpu-02", Stage: v1alpha1.StageInterrupt}, h.Hold)
		w.Hosts.On(h.Work{Node: "gpu-01", Stage: v1alpha1.StageConfig}, h.FailAlways)
		fleet(underPolicy("careful"))
		w.Hosts.Await(h.Work{Node: "cpu-02", Stage: v1alpha1.StageInterrupt})
		w.AwaitNodeStatus("gpu-01", "fleet", v1alpha1.StatusErroring)
		w.Settle()

		show("status", "status fleet", "status base -o yaml")
		golden("status")
	})

	It("keeps a script's escapes out of the terminal", func() {
		addNodes("a")
		w.Hosts.On(h.Work{}, h.Hold)
		fleet()
		w.Hosts.Await(h.Work{}).EndAttempt(h.Exited(1, "\x1b]0;owned\a\x1b[2Jdisk\u009b31m full\nsecond line"))
		awaitRetry("a")
		// The operator cleans what it stores, but anybody may write an entry.
		w.EditNode("a", h.Annotated(v1alpha1.KeyNodeState.For("other"), `{"x\u001b[2J|1":{"name":"x\u001b[2J","version":"1","image":"\u009b31m","stage":"apply","state":"complete"}}`))

		for line, expected := range map[string]string{
			"status fleet": "full | second line", "explain fleet": "full", "history a": "full | second line",
			"node status -o wide": "[2J", "node status -o json": `\u009b31m`, "node status -o yaml": "31m",
		} {
			Expect(succeed(line)).To(And(ContainSubstring(expected), Not(MatchRegexp(`[\x1b\a\x{9b}]`))), line)
		}
	})

	It("watches with plain lines until the generation is complete", func() {
		addNodes("a", "b")
		w.Hosts.On(h.Work{Stage: v1alpha1.StageInterrupt}, h.Hold)
		fleet()
		watch := start(nil, "status fleet --watch")

		for _, node := range []string{"a", "b"} {
			Eventually(watch.out).Should(gbytes.Say(`\d\d:\d\d:\d\d fleet/%s: in_progress tuning:1.0.0 interrupt, cordoned: running\n`, node))
			Expect(watch.exit).NotTo(Receive())
			w.Hosts.Await(h.Work{Node: node, Stage: v1alpha1.StageInterrupt}).Succeed()
		}

		Expect(watch.finish()).To(And(HaveField("Exit", 0), HaveField("Out", And(
			ContainSubstring("fleet/b: complete\n"), ContainSubstring("fleet: complete, 2/2 nodes complete\n"), Not(ContainSubstring("\x1b"))))))
	})

	It("fails when a watch of one rollout is interrupted, and not when one of all is", func() {
		addNodes("a")
		fleet(h.Paused)
		for line, exit := range map[string]int{"status fleet -w": 1, "status -w": 0} {
			watch := start(nil, line)
			Eventually(watch.out).Should(gbytes.Say("fleet: paused"))
			watch.stop()
			Expect(watch.finish().Exit).To(Equal(exit), line)
		}
	})
})

var _ = Describe("wait", func() {
	It("ends with the cause of a stall, and with success after a rerun", func() {
		addNodes("a", "b")
		w.Hosts.On(h.Work{Node: "a"}, h.FailAlways)
		fleet(noReboot)
		show("wait fleet")

		w.Hosts.On(h.Work{}, h.Complete)
		succeed("package rerun tuning --nodewright fleet --node a -y")
		show("wait fleet", "wait other")
		golden("wait")
	})

	It("does not believe a complete status that the nodes or the spec have overtaken", func() {
		installed("a")
		w.Operator.Stop()
		succeed("node reset a --nodewright fleet -y")
		Expect(run("wait fleet --timeout 500ms")).To(And(HaveField("Exit", 1), HaveField("Err", ContainSubstring("timed out"))))

		w.Operator.Start()
		succeed("wait fleet")
		w.Operator.Stop()
		w.EditNodeWright("fleet", h.Priority(7))
		Expect(run("wait fleet --timeout 500ms")).To(And(HaveField("Exit", 1), HaveField("Err", ContainSubstring("timed out"))))
	})

	It("outlasts losing the API server", func() {
		addNodes("a")
		fleet(noReboot, h.Paused)
		reach(v1alpha1.StatusPaused)
		watches := api.Hold(h.Call("watch", ""))
		waiting := start(strings.NewReader(""), "wait fleet")
		Eventually(waiting.err).Should(gbytes.Say("is paused; still waiting"))
		outage := api.Fail(h.Call("", ""))
		watches.Release()
		Eventually(waiting.err).Should(gbytes.Say("lost the cluster"))

		w.EditNodeWright("fleet", h.Resumed)
		outage.Release()
		Expect(waiting.finish()).To(HaveField("Exit", 0))
	})
})

package cli_test

import (
	"io"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
	h "skyhook.example/tests/harness"
)

var _ = Describe("every writing command", func() {
	asking := []string{
		"pause fleet", "resume fleet", "disable fleet", "enable fleet", "reset fleet", "reset fleet --package tuning", "node reset a --nodewright fleet",
		"package rerun tuning --nodewright fleet --node a", "update-state fleet tuning 1.0.0 apply complete", "dp reset fleet",
	}

	It("writes nothing in a dry run, when refused, or when nobody can answer", func() {
		installed("a")
		for _, line := range append(asking, "node ignore a", "check fleet") {
			Expect(succeed(line+" --dry-run")).To(HaveSuffix("[dry-run] No changes applied\n"), line)
		}
		for _, line := range asking {
			Expect(start(strings.NewReader("yeah\n"), line).finish()).To(And(HaveField("Exit", 0), HaveField("Out", HaveSuffix("Continue? [y/N]: Aborted\n"))), line)
			Expect(run(line)).To(And(HaveField("Exit", 1), HaveField("Err", ContainSubstring("pass -y"))), line)
		}
		Expect(api.Requests(h.Writes())).To(BeEmpty())
	})

	It("patches each node once, goes on past one that fails, and exits 1", func() {
		installedPair("a", "b")
		w.Operator.Stop()
		api.Fail(h.Call("patch", "nodes").Named("a"))
		for _, line := range []string{
			"update-state fleet tuning 1.0.0 apply complete -y", "package rerun tuning --nodewright fleet --node a|b -y",
			"reset fleet --package tuning-extra -y", "node ignore a b", "reset fleet --skip-batch-reset -y",
		} {
			api.Forget()
			Expect(run(line)).To(And(HaveField("Exit", 1), HaveField("Out", MatchRegexp(`Successfully .* 1 node\(s\).*\nErrors \w+ some nodes:\n  - patching node a`))), line)
			Expect(api.Requests(h.Call("patch", "nodes").Named("b"))).To(HaveLen(1), line)
		}
	})

	It("keeps what the operator records while the prompt is open", func() {
		addNodes("a")
		w.Hosts.On(h.Work{Package: "slow"}, h.Hold)
		w.AddNodeWright("fleet", h.Packages{"quick": h.Package(), "slow": h.Package()})
		Eventually(w.Progress).WithArguments("a", "fleet").Should(HaveKeyWithValue("quick|1.0.0", "config/complete"))
		keyboard, typing := io.Pipe()
		rerun := start(keyboard, "package rerun quick --nodewright fleet --node a")
		Eventually(rerun.out).Should(gbytes.Say("Continue"))

		w.Hosts.On(h.Work{}, h.Complete)
		w.AwaitComplete("fleet")
		Expect(io.WriteString(typing, "YES\r\n")).Error().NotTo(HaveOccurred())
		Expect(rerun.finish()).To(HaveField("Exit", 0))

		w.AwaitComplete("fleet")
		Expect(w.Hosts.Runs(h.Work{Package: "quick"})).To(HaveLen(4))
		Expect(w.Hosts.Runs(h.Work{Package: "slow"})).To(HaveLen(2))
	})

	It("refuses to edit unreadable state, which only a reset clears", func() {
		installed("a", "b")
		w.EditNode("a", h.Annotated(v1alpha1.KeyNodeState.For("fleet"), "{not json"))
		w.EditNode("b", h.Annotated(v1alpha1.KeyRecord.For("fleet"), "[]"))
		show("update-state fleet tuning 1.0.0 config complete --add --node a -y", "package rerun tuning --nodewright fleet --node a -y")
		Expect(api.Requests(h.Writes())).To(BeEmpty())

		show("node reset a b --nodewright fleet -y", "wait fleet")
		golden("unreadable")
	})
})

var _ = Describe("pause, disable and ignore", func() {
	It("set and remove their marks", func() {
		addNodes("a", "b")
		fleet(noReboot, h.Paused)
		show("node ignore a", "node ignore a b", "node unignore b", "node unignore b", "node ignore c", "disable fleet -y", "pause other --dry-run")
		Expect(showWith("y\n", "resume fleet").Exit).To(BeZero())
		reach(v1alpha1.StatusDisabled)
		Expect(w.Hosts.Runs(h.Work{})).To(BeEmpty())

		show("enable fleet -y")
		w.AwaitNodeStatus("b", "fleet", v1alpha1.StatusComplete)
		Expect(w.Hosts.Ran("a")).To(BeEmpty())
		show("pause fleet -y")
		reach(v1alpha1.StatusPaused)
		golden("switches")
	})
})

var _ = Describe("reset", func() {
	It("runs everything again within the budget, even in mid-rollout", func() {
		addNodes("a", "b")
		w.Hosts.On(h.Work{Node: "b", Stage: v1alpha1.StageConfig}, h.Hold)
		fleet()
		held := w.Hosts.Await(h.Work{Node: "b", Stage: v1alpha1.StageConfig})
		w.Settle()
		closed := w.State("a", "fleet").Record.Closed

		show("reset fleet -y")
		Eventually(held.Job).Should(BeNil())
		w.Hosts.On(h.Work{}, h.Complete)
		show("wait fleet")
		golden("reset")
		Expect(w.Hosts.Reboots("a")).To(Equal(2))
		Expect(w.History.PeakCordoned()).To(Equal(1))
		Expect(w.State("a", "fleet").Record.Closed).To(BeNumerically(">", closed), "grant numbers go on rising")
		Expect(w.NodeWright("fleet").Status.LastBatchReset).NotTo(BeEmpty())
	})

	It("clears what a deleted NodeWright left", func() {
		installed("a")
		nw := w.NodeWright("fleet")
		w.Delete(nw)
		Eventually(w.Exists).WithArguments(nw).Should(BeFalse())
		w.Operator.Stop()
		w.EditNode("a", h.Cordoned, h.Annotated(v1alpha1.KeyCordon.For("fleet"), v1alpha1.True), h.Annotated(v1alpha1.AutoTaintKey(v1alpha1.Group), v1alpha1.True))

		show("reset fleet -y", "reset fleet -y")
		golden("reset-deleted")
		Expect(w.Node("a")).To(And(HaveField("Spec.Unschedulable", true), HaveField("Annotations", Not(HaveKey(MatchRegexp("_fleet|autoTaint"))))))
	})

	It("takes one package, and reports its other versions", func() {
		installedPair("a")
		w.EditState("a", "fleet", func(s *nodestate.State) {
			s.SetEntry(v1alpha1.PackageStatus{Name: "tuning-extra", Version: "3.0.0", Stage: v1alpha1.StageConfig, State: v1alpha1.StateComplete})
		})
		show("reset fleet --package tuning-extra:1.0.0 -y", "wait fleet", "reset fleet --package tun -y", "reset fleet --package tuning: -y", "reset fleet --package= -y")
		golden("reset-package")
		Expect(w.Hosts.Runs(h.Work{Package: "tuning"})).To(HaveLen(2))
		Expect(w.Hosts.Runs(h.Work{Package: "tuning-extra"})).To(HaveLen(4))
		Expect(w.NodeWright("fleet").Annotations).NotTo(HaveKey(v1alpha1.AnnotationResetBatch))
	})
})

var _ = Describe("package rerun and update-state", func() {
	It("move entries, which the operator then acts on", func() {
		installed("a", "b")
		w.AddNode("new", h.Labelled(v1alpha1.LabelIgnore, v1alpha1.True))
		rerun, state := "package rerun tuning --nodewright fleet ", "update-state fleet tuning "
		show(rerun+"--node a --stage config -y", rerun+"--node new -y", rerun+"-y", rerun+"--node a --stage uninstall", "package rerun typo --nodewright fleet --node a",
			state+"1.0.0 apply complete --node b --node new --node nowhere -y")
		w.Settle()
		show(state+"1.0.0 config complete --add -l "+v1alpha1.LabelIgnore+" -y",
			state+"2.0.0 config complete", state+"1.0.0 done complete", state+"1.0.0 config complete --add", state+"1.0.0 config complete --node a -l x=y",
			"node unignore new", "wait fleet")
		golden("entries")
		stages := func(node string) []h.Run { return w.Hosts.Runs(h.Work{Node: node, Package: "tuning"}) }
		again := HaveExactElements(HaveField("Stage", v1alpha1.StageApply), HaveField("Stage", v1alpha1.StageConfig), HaveField("Stage", v1alpha1.StageConfig))
		Expect(stages("a")).To(again)
		Expect(stages("b")).To(again)
		Expect(stages("new")).To(BeEmpty())
	})

	It("retries a failed uninstall instead of forgetting the package", func() {
		addNodes("a")
		w.AddNodeWright("fleet", h.Packages{"tuning": h.Package(h.Uninstallable)})
		w.AwaitComplete("fleet")
		w.Hosts.On(h.Work{}, h.FailAlways)
		w.EditPackage("fleet", "tuning", h.Uninstalled)
		reach(v1alpha1.StatusErroring)

		w.Hosts.On(h.Work{}, h.Complete)
		succeed("package rerun tuning --nodewright fleet --node a -y")
		succeed("wait fleet")
		Expect(w.Hosts.Runs(h.Work{Stage: v1alpha1.StageUninstall})).To(HaveLen(2))
	})
})

var _ = Describe("deployment-policy reset", func() {
	It("lets a halted compartment go on, and clears only statuses that nothing backs", func() {
		addNodes("a", "b", "c", "d")
		w.AddPolicy("strict", 2, haltAtOnce)
		w.Hosts.On(h.Work{Node: "a"}, h.FailAlways)
		fleet(noReboot, underPolicy("strict"))
		reach(v1alpha1.StatusErroring)
		w.Operator.Stop()
		w.EditState("b", "fleet", func(s *nodestate.State) { s.Status, s.Entries = v1alpha1.StatusErroring, v1alpha1.NodeState{} })
		show("dp reset fleet --clear-stale-erroring --dry-run")

		reset := start(nil, "dp reset fleet --clear-stale-erroring -y")
		Eventually(w.NodeWright).WithArguments("fleet").Should(HaveField("Annotations", HaveKey(v1alpha1.AnnotationResetBatch)))
		Expect(w.State("b", "fleet").Status).To(Equal(v1alpha1.StatusWaiting))
		Expect(w.State("a", "fleet").Status).To(Equal(v1alpha1.StatusErroring))
		w.Operator.Start()
		Expect(reset.finish()).To(And(HaveField("Out", HaveSuffix("Successfully reset batch state for NodeWright \"fleet\"\n")), HaveField("Err", "")))
		w.AwaitNodeStatus("b", "fleet", v1alpha1.StatusComplete)

		show("pause fleet -y", "dp reset fleet --clear-stale-erroring -y")
		golden("batches")
	})
})

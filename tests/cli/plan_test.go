package cli_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"skyhook.example/operator/api/v1alpha1"
	h "skyhook.example/tests/harness"
)

func manifestOf(nw *v1alpha1.NodeWright, edits ...func(*v1alpha1.NodeWright)) string {
	GinkgoHelper()
	nw = &v1alpha1.NodeWright{ObjectMeta: metav1.ObjectMeta{Name: nw.Name}, Spec: *nw.Spec.DeepCopy()}
	nw.SetGroupVersionKind(v1alpha1.NodeWrightKind)
	for _, edit := range edits {
		edit(nw)
	}
	manifest, err := yaml.Marshal(nw)
	Expect(err).NotTo(HaveOccurred())
	return string(manifest)
}

func draft(packages h.Packages) *v1alpha1.NodeWright {
	return &v1alpha1.NodeWright{ObjectMeta: metav1.ObjectMeta{Name: "fleet"}, Spec: v1alpha1.NodeWrightSpec{Packages: packages}}
}

// course is a rollout, predicted or observed.
type course struct {
	Waves           [][]string
	Stages          map[string][]string
	Drains, Reboots int
}

func predicted(manifest string) course {
	GinkgoHelper()
	var plan struct {
		NodeWrights []struct {
			Drains, Reboots int
			Waves           []struct {
				Nodes []struct {
					Name   string
					Stages []struct{ Package, Stage string }
				}
			}
		}
	}
	o := start(strings.NewReader(manifest), "plan -f - -o json --exit-code").finish()
	Expect(o.Exit).To(Equal(2), o.Err)
	Expect(json.Unmarshal([]byte(o.Out), &plan)).To(Succeed())
	fleet := plan.NodeWrights[0]
	c := course{Stages: map[string][]string{}, Drains: fleet.Drains, Reboots: fleet.Reboots}
	for _, wave := range fleet.Waves {
		var names []string
		for _, node := range wave.Nodes {
			names = append(names, node.Name)
			for _, s := range node.Stages {
				c.Stages[node.Name] = append(c.Stages[node.Name], s.Package+":"+s.Stage)
			}
		}
		c.Waves = append(c.Waves, names)
	}
	return c
}

// observed is what the hosts and the nodes' histories show of a change.
func observed(nodes []string, change func()) course {
	GinkgoHelper()
	ran, versions, reboots := map[string]int{}, map[string]int{}, map[string]int{}
	for _, node := range nodes {
		ran[node], versions[node], reboots[node] = len(w.Hosts.Ran(node)), len(h.Versions[*corev1.Node](w, node)), w.Hosts.Reboots(node)
	}
	change()
	w.AwaitComplete("fleet")

	c, batches := course{Stages: map[string][]string{}}, map[int64][]string{}
	for _, node := range nodes {
		c.Stages[node] = w.Hosts.Ran(node)[ran[node]:]
		c.Reboots += w.Hosts.Reboots(node) - reboots[node]
		if slices.ContainsFunc(h.Versions[*corev1.Node](w, node)[versions[node]:], func(n *corev1.Node) bool { return n.Spec.Unschedulable }) {
			c.Drains++
		}
		batch := w.State(node, "fleet").Record.Batch
		batches[batch] = append(batches[batch], node)
	}
	for _, batch := range slices.Sorted(maps.Keys(batches)) {
		c.Waves = append(c.Waves, batches[batch])
	}
	return c
}

var _ = Describe("plan", func() {
	It("predicts what then happens, for an install, an upgrade and config changes", func() {
		nodes := w.AddNodes("gpu", 3)
		w.AddPolicy("doubling", 3, v1alpha1.Strategy{Exponential: &v1alpha1.ExponentialStrategy{}})
		w.Settle()
		restartsOnChange := func(p *v1alpha1.Package) {
			p.ConfigInterrupts = map[string]v1alpha1.Interrupt{"limits": {Type: v1alpha1.InterruptService, Services: []string{"containerd"}}}
		}
		nw := draft(h.Packages{
			"driver": h.Package(h.Reboots),
			"tuning": h.Package(h.DependsOn("driver"), h.Config("limits", "1"), h.Config("motd", "hello"), restartsOnChange),
		})
		nw.Spec.DeploymentPolicy = "doubling"

		showWith(manifestOf(nw), "plan -f -")
		install := predicted(manifestOf(nw))
		Expect(api.Requests(h.Writes())).To(HaveEach(HaveField("Query", HaveKeyWithValue("dryRun", []string{"All"}))))
		Expect(w.Exists(nw)).To(BeFalse())
		Expect(observed(nodes, func() { w.Create(nw.DeepCopy()) })).To(Equal(install))

		for _, edit := range []func(*v1alpha1.Package){h.AtVersion("1.1.0"), h.Config("limits", "2"), h.Config("motd", "goodbye")} {
			tuning := nw.Spec.Packages["tuning"]
			edit(&tuning)
			nw.Spec.Packages["tuning"] = tuning
			showWith(manifestOf(nw), "plan -f -")
			change := predicted(manifestOf(nw))
			Expect(observed(nodes, func() { w.EditPackage("fleet", "tuning", edit) })).To(Equal(change))
		}
		showWith(manifestOf(nw), "plan -f - --exit-code")
		golden("plan")
	})

	It("says what would block", func() {
		addNodes("busy", "guarded", "idle")
		w.AddNode("tainted", h.Tainted(corev1.Taint{Key: "team", Value: "ml", Effect: corev1.TaintEffectNoSchedule}))
		w.AddWorkload("train", "busy")
		w.AddWorkload("web", "guarded")
		w.AllowEvictions("web", 0)
		nw := draft(h.Packages{"tuning": h.Package(h.Reboots)})

		showWith(manifestOf(nw, h.Budget(1), h.Protecting("train")), "plan -f - --exit-code")
		showWith(manifestOf(nw, h.UnderPolicy("missing")), "plan -f - -o yaml")
		showWith(manifestOf(nw, h.Selecting("pool", "typo")), "plan -f - --exit-code")
		showWith(strings.Replace(manifestOf(nw), "1.0.0", "1.10", 1), "plan -f -")
		golden("plan-blocked")
	})

	It("follows windows and topology, and a policy in the same file", func() {
		w.AddNodes("east", 3, h.Labelled("zone", "east"))
		w.AddNodes("west", 2, h.Labelled("zone", "west"))
		w.Settle()
		policy := "---\napiVersion: skyhook.nvidia.com/v1alpha1\nkind: DeploymentPolicy\nmetadata: {name: pairs}\n" +
			"spec: {default: {budget: {count: 2}, strategy: {fixed: {initialBatch: 2}}}}\n"
		showWith(manifestOf(draft(h.Packages{"tuning": h.Package(h.Reboots)}), h.UnderPolicy("pairs"), func(nw *v1alpha1.NodeWright) {
			nw.Spec.Rollout = &v1alpha1.Rollout{TopologyKey: "zone", Windows: []v1alpha1.Window{closedWindow()}}
		})+policy, "plan -f -")
		golden("plan-windows")
	})

	It("supposes that a health gate holds, says where it does not yet, and lets soaks outlast a window", func() {
		w.AddNode("a", gpuIs(corev1.ConditionTrue))
		addNodes("b", "c")
		w.AddWorkload("plugin", "a")
		w.AddWorkload("plugin", "b")
		manifest := manifestOf(draft(h.Packages{"tuning": h.Package(h.Reboots)}), h.Budget(1), gated(time.Hour, 40*time.Minute), func(nw *v1alpha1.NodeWright) {
			nw.Spec.Rollout.Windows = []v1alpha1.Window{closedWindow()}
			nw.Spec.Rollout.HealthGate.PodSelector = &metav1.LabelSelector{MatchLabels: map[string]string{"app": "plugin"}}
		})
		showWith(manifest, "plan -f - --exit-code")
		golden("plan-health")
	})

	It("passes on what admission refuses, and starts from a failure as it stands", func() {
		addNodes("a", "b")
		w.Hosts.On(h.Work{Stage: v1alpha1.StageConfig}, h.FailAlways)
		nw := w.AddNodeWright("fleet", h.Packages{"tuning": h.Package(h.Uninstallable)}, h.Budget(1))
		reach(v1alpha1.StatusErroring)

		showWith(manifestOf(nw), "plan -f - --exit-code")
		showWith(manifestOf(nw, func(nw *v1alpha1.NodeWright) {
			nw.Spec.Packages["tuning"] = h.Package(h.Uninstallable, h.Config("fix", "1"))
		}), "plan -f -")
		golden("plan-failed")
		Expect(start(strings.NewReader(manifestOf(draft(nil))), "plan -f -").finish()).To(And(
			HaveField("Exit", 1), HaveField("Err", MatchRegexp("the API server would refuse it: .*before removing from spec"))))
	})
})

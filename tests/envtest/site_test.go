package envtest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/app"
	h "skyhook.example/tests/harness"
)

// site is the scene of the behaviour specs, most of which have NodeWright "os" on node "host".
// When the spec ends, its whole history is checked against the rules of the handoff and of status.
type site struct {
	*h.World
	// accounted counts the runs on each node that expectRan has been through.
	accounted map[string]int
}

const (
	siteWright = "os"
	siteNode   = "host"
)

var behaviour = Label("behaviour")

func newSite(configure ...func(*app.Options)) *site {
	GinkgoHelper()
	w := h.Start(configure...)
	DeferCleanup(func() { Expect(append(brokenHandoffRules(w), brokenStatusRules(w)...)).To(BeEmpty()) })
	return &site{World: w, accounted: map[string]int{}}
}

// brokenStatusRules describes each published status that would mislead a tool which follows kstatus.
func brokenStatusRules(w *h.World) (broken []string) {
	GinkgoHelper()
	for _, nw := range h.Versions[*v1alpha1.NodeWright](w, "") {
		status := nw.Status
		if status.Status == "" {
			continue
		}
		holds := func(kind string) bool { return meta.IsStatusConditionTrue(status.Conditions, kind) }
		ready, reconciling, stalled := holds(v1alpha1.ConditionReady), holds(v1alpha1.ConditionReconciling), holds(v1alpha1.ConditionStalled)
		for rule, kept := range map[string]bool{
			"it is never unknown":                      status.Status != v1alpha1.StatusUnknown,
			"Ready is present":                         meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady) != nil,
			"complete is Ready":                        status.Status != v1alpha1.StatusComplete || ready,
			"Ready is neither Reconciling nor Stalled": !ready || !reconciling && !stalled,
			"Reconciling is not Stalled":               !reconciling || !stalled,
			"conditions describe its generation": !slices.ContainsFunc(status.Conditions, func(c metav1.Condition) bool {
				return c.ObservedGeneration != status.ObservedGeneration
			}),
		} {
			if !kept {
				broken = append(broken, fmt.Sprintf("%s: %s has %+v", rule, nw.Name, status))
			}
		}
	}
	return broken
}

// apply creates the NodeWright, once the operator knows all the nodes so far.
func (s *site) apply(packages h.Packages, edits ...func(*v1alpha1.NodeWright)) {
	GinkgoHelper()
	s.Settle()
	s.AddNodeWright(siteWright, packages, edits...)
}

// installed is apply, seen through to the end. Its runs count as accounted for.
func (s *site) installed(packages h.Packages, edits ...func(*v1alpha1.NodeWright)) {
	GinkgoHelper()
	s.apply(packages, edits...)
	s.finish()
	s.forgetRuns()
}

func (s *site) forgetRuns() {
	clear(s.accounted)
	for _, run := range s.Hosts.Runs(h.Work{}) {
		s.accounted[run.Node]++
	}
}

// finish lets every Job complete, and waits for the NodeWright to.
func (s *site) finish() {
	GinkgoHelper()
	s.release()
	s.AwaitComplete(siteWright)
}

// release lets every Job complete.
func (s *site) release() { s.Hosts.Only(h.Work{}, h.Complete) }

// hold keeps the Jobs of a stage running, and lets all others complete.
func (s *site) hold(stage v1alpha1.Stage) { s.Hosts.Only(h.Work{Stage: stage}, h.Hold) }

// await returns the next Job of a stage, once the operator has nothing more to do about it.
func (s *site) await(stage v1alpha1.Stage) *h.Execution {
	GinkgoHelper()
	job := s.Hosts.Await(h.Work{Stage: stage})
	s.Settle()
	return job
}

// edit changes the package "tuning".
func (s *site) edit(edits ...func(*v1alpha1.Package)) {
	GinkgoHelper()
	s.EditPackage(siteWright, "tuning", edits...)
}

func (s *site) editSpec(edit func(*v1alpha1.NodeWrightSpec)) {
	GinkgoHelper()
	s.EditNodeWright(siteWright, withSpec(edit))
}

func (s *site) annotate(key, value string) {
	GinkgoHelper()
	s.EditNodeWright(siteWright, func(nw *v1alpha1.NodeWright) { metav1.SetMetaDataAnnotation(&nw.ObjectMeta, key, value) })
}

// status may lag behind Settle in all but its word, its generation and Stalled, as news of progress is debounced.
func (s *site) status() v1alpha1.NodeWrightStatus {
	GinkgoHelper()
	return s.NodeWright(siteWright).Status
}

func (s *site) deleteWright() {
	GinkgoHelper()
	s.Delete(s.NodeWright(siteWright))
}

func (s *site) awaitWrightGone() {
	GinkgoHelper()
	Eventually(s.Exists).WithArguments(&v1alpha1.NodeWright{ObjectMeta: metav1.ObjectMeta{Name: siteWright}}).Should(BeFalse())
	s.Settle()
}

// expectRan demands exactly these runs on a node, as "package:stage", since it was last asked.
func (s *site) expectRan(node string, runs ...string) {
	GinkgoHelper()
	ran := s.Hosts.Ran(node)
	Expect(ran[s.accounted[node]:]).To(HaveExactElements(runs), "the new runs on %s", node)
	s.accounted[node] = len(ran)
}

// visited lists the nodes that have had a run which is not accounted for, in the order of the first.
func (s *site) visited() []string {
	var nodes []string
	counts := map[string]int{}
	for _, run := range s.Hosts.Runs(h.Work{}) {
		if counts[run.Node]++; counts[run.Node] == s.accounted[run.Node]+1 {
			nodes = append(nodes, run.Node)
		}
	}
	return nodes
}

func (s *site) lastRun(stage v1alpha1.Stage) h.Run {
	GinkgoHelper()
	runs := s.Hosts.Runs(h.Work{Stage: stage})
	Expect(runs).NotTo(BeEmpty(), "no %s has run", stage)
	return runs[len(runs)-1]
}

// cordoned names the nodes that are unschedulable now.
func (s *site) cordoned() (names []string) {
	GinkgoHelper()
	for _, node := range s.Nodes() {
		if node.Spec.Unschedulable {
			names = append(names, node.Name)
		}
	}
	return names
}

// nodeTrail is the statuses that a node has been through.
func (s *site) nodeTrail(name string) (trail []v1alpha1.Status) {
	GinkgoHelper()
	for _, node := range h.Versions[*corev1.Node](s.World, name) {
		if status := node.Annotations[v1alpha1.KeyStatus.For(siteWright)]; status != "" {
			trail = append(trail, v1alpha1.Status(status))
		}
	}
	return slices.Compact(trail)
}

// wrightTrail is the statuses that the NodeWright has been through.
func (s *site) wrightTrail() (trail []v1alpha1.Status) {
	GinkgoHelper()
	for _, nw := range h.Versions[*v1alpha1.NodeWright](s.World, siteWright) {
		if nw.Status.Status != "" {
			trail = append(trail, nw.Status.Status)
		}
	}
	return slices.Compact(trail)
}

// awaitCondition waits until the NodeWright's condition is True, for that reason, with each fragment in its message.
func (s *site) awaitCondition(kind, reason string, fragments ...string) {
	GinkgoHelper()
	s.awaitConditionOf(siteWright, kind, reason, fragments...)
}

func (s *site) awaitConditionOf(nodeWright, kind, reason string, fragments ...string) {
	GinkgoHelper()
	Eventually(s.Condition).WithArguments(nodeWright, kind).Should(
		And(HaveField("Status", metav1.ConditionTrue), HaveField("Reason", reason), HaveField("Message", mentioning(fragments...))),
		func() string { return fmt.Sprintf("%s among %+v", kind, s.NodeWright(nodeWright).Status.Conditions) })
}

func (s *site) expectNoCondition(kind string) {
	GinkgoHelper()
	Expect(s.Condition(siteWright, kind).Status).NotTo(Equal(metav1.ConditionTrue), kind)
}

// awaitEvent waits for an event about the named object with each fragment in its message.
func (s *site) awaitEvent(regarding string, action v1alpha1.EventAction, fragments ...string) {
	GinkgoHelper()
	Eventually(func() (notes []string) {
		for _, event := range s.Events(regarding, action) {
			notes = append(notes, event.Note)
		}
		return notes
	}).Should(ContainElement(mentioning(fragments...)), "an event %s on %s", action, regarding)
}

// setNodeCondition reports a condition as a kubelet or a health checker does.
func (s *site) setNodeCondition(name string, kind corev1.NodeConditionType, status corev1.ConditionStatus) {
	GinkgoHelper()
	h.EditStatus(s.World, s.Node(name), func(node *corev1.Node) {
		others := slices.DeleteFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool { return c.Type == kind })
		node.Status.Conditions = slices.Concat(others, []corev1.NodeCondition{{Type: kind, Status: status, LastHeartbeatTime: metav1.Now()}})
	})
}

// applyGuideExample creates the NodeWright of a file in examples/guides, under the name that the other helpers use.
func (s *site) applyGuideExample(file string, edits ...func(*v1alpha1.NodeWright)) {
	GinkgoHelper()
	manifest, err := os.ReadFile(filepath.Join(h.RepositoryRoot(), "examples", "guides", file))
	Expect(err).NotTo(HaveOccurred())
	nw := &v1alpha1.NodeWright{}
	Expect(yaml.UnmarshalStrict(manifest, nw)).To(Succeed())
	nw.Name = siteWright
	for _, edit := range edits {
		edit(nw)
	}
	s.Settle()
	s.Create(nw)
}

// inGuidePool makes a node one of those that the guides' examples select.
var inGuidePool = h.Labelled("skyhook.example/pool", "guides")

var ignoredNode = h.Labelled(v1alpha1.LabelIgnore, v1alpha1.True)

// tuning is the packages of a NodeWright that has only the one called "tuning".
func tuning(edits ...func(*v1alpha1.Package)) h.Packages {
	return h.Packages{"tuning": h.Package(edits...)}
}

// tuningRuns spells out runs of "tuning" for expectRan, from stages that are separated by spaces.
func tuningRuns(stages string) (runs []string) {
	for stage := range strings.FieldsSeq(stages) {
		runs = append(runs, "tuning:"+stage)
	}
	return runs
}

func withSpec(edit func(*v1alpha1.NodeWrightSpec)) func(*v1alpha1.NodeWright) {
	return func(nw *v1alpha1.NodeWright) { edit(&nw.Spec) }
}

func lasting(d time.Duration) *metav1.Duration { return &metav1.Duration{Duration: d} }

func mentioning(fragments ...string) types.GomegaMatcher {
	var all []types.GomegaMatcher
	for _, fragment := range fragments {
		all = append(all, ContainSubstring(fragment))
	}
	return And(all...)
}

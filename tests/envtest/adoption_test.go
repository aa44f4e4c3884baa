package envtest_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
	h "skyhook.example/tests/harness"
)

// nvidiaFleet writes what NVIDIA NodeWright would have left of a NodeWright named "fleet".
type nvidiaFleet struct {
	w  *h.World
	nw *v1alpha1.NodeWright
}

func leftByNVIDIA(w *h.World, packages h.Packages, edits ...func(*v1alpha1.NodeWright)) nvidiaFleet {
	GinkgoHelper()
	f := nvidiaFleet{w, w.AddNodeWright("fleet", packages, append(edits, func(nw *v1alpha1.NodeWright) { nw.Finalizers = []string{v1alpha1.Finalizer} })...)}
	for name, pkg := range packages {
		if len(pkg.ConfigMap) > 0 {
			w.Create(&corev1.ConfigMap{ObjectMeta: f.owned(f.configMapName(name)), Data: pkg.ConfigMap})
		}
	}
	return f
}

func (f nvidiaFleet) configMapName(pkg string) string { return "fleet-" + pkg + "-" + h.Version }

func (f nvidiaFleet) owned(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Name: name, Namespace: f.w.Namespace, Labels: map[string]string{v1alpha1.LabelName: "fleet"},
		OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(f.nw, v1alpha1.NodeWrightKind)},
	}
}

// at gives a node its status and its entries, each as "package stage state".
func (f nvidiaFleet) at(status v1alpha1.Status, entries ...string) func(*corev1.Node) {
	state := v1alpha1.NodeState{}
	for _, entry := range entries {
		words := strings.Fields(entry)
		state[v1alpha1.PackageKey(words[0], h.Version)] = v1alpha1.PackageStatus{
			Name: words[0], Version: h.Version, Image: h.Package().Image, Stage: v1alpha1.Stage(words[1]), State: v1alpha1.State(words[2]),
		}
	}
	encoded, err := json.Marshal(state)
	Expect(err).NotTo(HaveOccurred())
	return func(node *corev1.Node) {
		node.Annotations[v1alpha1.KeyNodeState.For("fleet")], node.Annotations[v1alpha1.KeyVersion.For("fleet")] = string(encoded), "v0.22.0"
		node.Annotations[v1alpha1.KeyStatus.For("fleet")], node.Labels[v1alpha1.KeyStatus.For("fleet")] = string(status), string(status)
	}
}

func (nvidiaFleet) cordoned(node *corev1.Node) {
	node.Spec.Unschedulable, node.Annotations[v1alpha1.KeyCordon.For("fleet")] = true, v1alpha1.True
}

// job starts a Job of NVIDIA NodeWright's name and shape, and holds it. An interrupt is a reboot.
func (f nvidiaFleet) job(node, pkg string, stage v1alpha1.Stage) *h.Execution {
	GinkgoHelper()
	pass := fmt.Sprintf("%s-%d", f.nw.UID, f.nw.Generation)
	agent := corev1.Container{
		Name: pkg + "-" + string(stage), Image: "example.com/nvidia/agent:v7",
		Args: []string{string(stage), "/root", fmt.Sprintf("/var/lib/skyhook/fleet/%s-%s-%s", pkg, h.Version, pass)},
		Env:  []corev1.EnvVar{{Name: "SKYHOOK_RESOURCE_ID", Value: fmt.Sprintf("fleet-%s_%s_%s", pass, pkg, h.Version)}},
	}
	meta, restart := f.owned(lifecycle.SafeName(63, "fleet", pkg, h.Version, string(stage), node)), corev1.RestartPolicyNever
	if stage.Interrupts() {
		meta.Name, meta.Labels[v1alpha1.LabelInterrupt] = lifecycle.SafeName(63, "fleet", string(stage), "reboot", node), "True"
		agent.Name, restart = "interrupt", corev1.RestartPolicyOnFailure
		agent.Args = append(agent.Args, base64.StdEncoding.EncodeToString([]byte(`{"type":"node_restart"}`)))
	}
	meta.Labels[v1alpha1.LabelPackage], meta.Labels[v1alpha1.LabelStage] = pkg+"-"+h.Version, string(stage)
	meta.Labels[v1alpha1.LabelNode], meta.Labels[v1alpha1.LabelGeneration] = node, fmt.Sprint(f.nw.Generation)
	purpose := fmt.Sprintf(`{"name":%q,"version":%q,"skyhook":"fleet","stage":%q,"image":%q}`, pkg, h.Version, stage, h.Package().Image)
	meta.Annotations = map[string]string{v1alpha1.AnnotationPackage: purpose, v1alpha1.AnnotationResourceID: "fleet-" + pass}

	work := h.Work{Node: node, Package: pkg, Stage: stage}
	f.w.Hosts.On(work, h.Hold)
	f.w.Create(&batchv1.Job{ObjectMeta: meta, Spec: batchv1.JobSpec{BackoffLimit: new(int32(3)), Template: corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: meta.Labels, Annotations: map[string]string{v1alpha1.AnnotationPackage: purpose}},
		Spec: corev1.PodSpec{
			NodeName: node, RestartPolicy: restart, InitContainers: []corev1.Container{agent},
			Containers: []corev1.Container{{Name: "done", Image: h.Package().Image}},
		},
	}}})
	return f.w.Hosts.Await(work)
}

func (f nvidiaFleet) mark(job *h.Execution) {
	h.Edit(f.w, job.Job(), func(job *batchv1.Job) {
		job.Annotations[v1alpha1.AnnotationStateRecorded], job.Spec.TTLSecondsAfterFinished = v1alpha1.True, new(int32(3600))
	})
}

var _ = Describe("Taking over from NVIDIA NodeWright", func() {
	const done = "driver post-interrupt complete"
	var w *h.World
	BeforeEach(func() { w = h.New() })

	tuned := func(p *v1alpha1.Package) {
		p.ConfigMap = map[string]string{"a.conf": "1", "b.conf": "1"}
		p.ConfigInterrupts = map[string]v1alpha1.Interrupt{"a.conf": {Type: v1alpha1.InterruptService, Services: []string{"tuned"}}}
	}
	changed := func(f nvidiaFleet) {
		h.EditStatus(w, f.nw, func(nw *v1alpha1.NodeWright) { nw.Status.ConfigUpdates = map[string][]string{"driver": {"a.conf"}} })
	}
	takeOver := func() {
		w.Operator.Start()
		w.Settle()
	}

	It("leaves a finished fleet as it is, and later runs only what an edit costs", func() {
		f := leftByNVIDIA(w, h.Packages{"driver": h.Package(h.Reboots, tuned), "tuning": h.Package()})
		changed(f)
		nodes := w.AddNodes("gpu", 2, f.at(v1alpha1.StatusComplete, done, "tuning config complete"))
		key := v1alpha1.KeyNodeState.For("fleet")
		before := w.Node(nodes[0]).Annotations[key]
		takeOver()
		w.AwaitComplete("fleet")
		Expect(w.Hosts.Runs(h.Work{})).To(BeEmpty())
		Expect(h.Versions[*corev1.Node](w, "")).To(HaveEach(And(
			HaveField("Annotations", HaveKeyWithValue(key, before)), HaveField("Labels", HaveKeyWithValue(v1alpha1.KeyStatus.For("fleet"), "complete")))))

		w.EditPackage("fleet", "driver", h.Config("b.conf", "2"))
		w.AwaitComplete("fleet")
		Expect(w.Hosts.Ran(nodes[0])).To(Equal([]string{"driver:config"}))
		Expect(w.History.PeakCordoned()).To(BeZero())
	})

	It("lets a running stage finish in its own Job and directory, and counts its node against the budget", func() {
		f := leftByNVIDIA(w, h.Packages{"driver": h.Package(h.Reboots)}, h.Budget(1))
		w.AddNode("a-waiting", f.at(v1alpha1.StatusWaiting))
		w.AddNode("b-done", f.at(v1alpha1.StatusComplete, done))
		w.AddNode("c-running", f.at(v1alpha1.StatusInProgress, "driver apply in_progress"), f.cordoned)
		job := f.job("c-running", "driver", v1alpha1.StageApply)
		w.EditNodeWright("fleet", h.Priority(10)) // the generation is no longer the Job's
		takeOver()
		Expect(w.Jobs(h.Work{})).To(ConsistOf(And(HaveField("Name", job.Name), HaveField("DeletionTimestamp", BeNil()))))

		job.Succeed()
		w.AwaitComplete("fleet")
		Expect(job.Marked()).To(BeTrue())
		Expect(w.Hosts.Ran("c-running")).To(Equal([]string{"driver:apply", "driver:config", "driver:interrupt", "driver:post-interrupt"}))
		Expect(w.Hosts.Runs(h.Work{Node: "c-running"})).To(HaveEach(And(HaveField("CopyDir", job.Run.CopyDir), HaveField("ResourceID()", job.Run.ResourceID()))))
		Expect(w.Hosts.Ran("b-done")).To(BeEmpty())
		Expect(w.History.PeakCordoned()).To(Equal(1))
		Expect(w.Nodes()).To(HaveEach(HaveField("Spec.Unschedulable", BeFalse())))
	})

	DescribeTable("reboots once for two packages that share an interrupt", func(meanwhile func(*h.Execution)) {
		f := leftByNVIDIA(w, h.Packages{"driver": h.Package(h.Reboots), "tuning": h.Package(h.Restarts("tuned"))})
		w.AddNode("a", f.at(v1alpha1.StatusInProgress, "driver interrupt in_progress", "tuning interrupt skipped"), f.cordoned)
		meanwhile(f.job("a", "driver", v1alpha1.StageInterrupt))
		takeOver()
		w.Hosts.On(h.Work{}, h.Complete)
		w.AwaitComplete("fleet")
		Expect(w.Hosts.Reboots("a")).To(Equal(1))
		Expect(w.Hosts.Runs(h.Work{Stage: v1alpha1.StageInterrupt})).To(HaveEach(HaveField("Package", "driver")))
		Expect(w.Hosts.Runs(h.Work{Stage: v1alpha1.StagePostInterrupt})).To(HaveLen(2))
		Expect(w.Node("a").Spec.Unschedulable).To(BeFalse())
	},
		Entry("that has yet to reboot", func(*h.Execution) {}),
		Entry("that ended while no operator ran", (*h.Execution).Succeed),
		Entry("whose Job was lost after the reboot", func(job *h.Execution) {
			job.Interrupt()
			job.Delete()
		}),
	)

	It("still owes the interrupt of a node between two stages, and drains before it", func() {
		f := leftByNVIDIA(w, h.Packages{"driver": h.Package(h.Reboots)})
		w.AddNode("a", f.at(v1alpha1.StatusInProgress, "driver config complete"), f.cordoned)
		workload := w.AddWorkload("web", "a")
		letGo := w.Hosts.Linger(workload)
		takeOver()
		Expect(w.Hosts.Ran("a")).To(BeEmpty())
		letGo()
		w.AwaitComplete("fleet")
		Expect(w.Hosts.Ran("a")).To(Equal([]string{"driver:interrupt", "driver:post-interrupt"}))
	})

	It("finishes a config change with the interrupt of its key, under the budget", func() {
		f := leftByNVIDIA(w, h.Packages{"driver": h.Package(h.Reboots, tuned)}, h.Budget(1))
		changed(f)
		w.AddNode("a", f.at(v1alpha1.StatusInProgress, "driver config in_progress"), f.cordoned)
		w.AddNode("b", f.at(v1alpha1.StatusInProgress, "driver config in_progress"))
		job := f.job("a", "driver", v1alpha1.StageConfig)
		takeOver()
		job.Succeed()
		w.AwaitComplete("fleet")
		for _, node := range []string{"a", "b"} {
			Expect(w.Hosts.Ran(node)).To(Equal([]string{"driver:config", "driver:interrupt", "driver:post-interrupt"}))
		}
		Expect(w.Hosts.Runs(h.Work{Stage: v1alpha1.StageInterrupt})).To(HaveEach(HaveField("Services", ConsistOf("tuned"))))
		Expect(w.History.PeakCordoned()).To(Equal(1))
	})

	It("applies a config edit that had not reached the ConfigMap", func() {
		f := leftByNVIDIA(w, h.Packages{"driver": h.Package(h.Reboots, tuned)})
		w.AddNode("a", f.at(v1alpha1.StatusComplete, done))
		w.EditPackage("fleet", "driver", h.Config("a.conf", "2"))
		takeOver()
		w.AwaitComplete("fleet")
		Expect(w.Hosts.Runs(h.Work{})).To(HaveExactElements(
			HaveField("Config", HaveKeyWithValue("a.conf", "2")), HaveField("Services", ConsistOf("tuned")), HaveField("Stage", v1alpha1.StagePostInterrupt)))
	})

	It("leaves a failed stage parked until its Job is deleted", func() {
		f := leftByNVIDIA(w, h.Packages{"tuning": h.Package()})
		w.AddNode("a", f.at(v1alpha1.StatusErroring, "tuning apply erroring"))
		job := f.job("a", "tuning", v1alpha1.StageApply)
		job.Fail()
		f.mark(job)
		w.Hosts.On(h.Work{}, h.Complete)
		takeOver()
		w.AwaitStatus("fleet", v1alpha1.StatusErroring)
		Expect(w.Jobs(h.Work{})).To(ConsistOf(HaveField("Name", job.Name)))

		job.Delete()
		w.AwaitComplete("fleet")
		Expect(w.Hosts.Ran("a")).To(Equal([]string{"tuning:apply", "tuning:apply", "tuning:config"}))
	})
})

var _ = It("A manifest with a namespace, integer resources, a wildcard toleration and indirect variables works as written", func() {
	w := h.Start()
	w.AddNode("a", h.Tainted(corev1.Taint{Key: "gpu", Effect: corev1.TaintEffectNoSchedule}))
	manifest := &unstructured.Unstructured{}
	Expect(yaml.Unmarshal([]byte(`
apiVersion: nodewright.nvidia.com/v1alpha1
kind: NodeWright
metadata: {name: fleet, namespace: skyhook}
spec:
  additionalTolerations: [{operator: Exists}]
  packages:
    tuning:
      image: example.com/tuning
      version: 1.0.0
      resources: {cpuRequest: 2, cpuLimit: 4, memoryRequest: 1Gi, memoryLimit: 8192Mi}
      env:
        - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
        - {name: TOKEN, valueFrom: {secretKeyRef: {name: site, key: token}}}
        - {name: GREETING, value: "hello $(NODE)"}
`), manifest)).To(Succeed())
	w.Create(manifest)
	w.AwaitComplete("fleet")
	Expect(w.Hosts.Ran("a")).To(Equal([]string{"tuning:apply", "tuning:config"}))
	Expect(w.NodeWright("fleet").Generation).To(BeEquivalentTo(1), "the operator never writes the spec")

	pod := w.Jobs(h.Work{Stage: v1alpha1.StageApply})[0].Spec.Template.Spec
	Expect(pod.Tolerations).To(ContainElement(corev1.Toleration{Operator: corev1.TolerationOpExists}))
	var step corev1.Container
	Expect(slices.Concat(pod.InitContainers, pod.Containers)).To(ContainElement(HaveField("Name", "tuning-apply"), &step))
	Expect(step.Resources.Limits.Cpu().Value()).To(BeEquivalentTo(4))
	// In this order, and unescaped, so that the kubelet expands $(NODE).
	Expect(step.Env[:3]).To(HaveExactElements(
		HaveField("ValueFrom.FieldRef.FieldPath", "spec.nodeName"), HaveField("ValueFrom.SecretKeyRef.Key", "token"), HaveField("Value", "hello $(NODE)")))
})

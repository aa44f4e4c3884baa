package envtest_test

import (
	"encoding/json"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	h "skyhook.example/tests/harness"
)

var _ = Describe("What merely looks like a package's", behaviour, func() {
	var s *site
	var apply *h.Execution
	BeforeEach(func() {
		s = &site{World: h.Start(pollingOften)} // not audited, as the audit would take the forgeries for the operator's work
		s.AddNode(siteNode)
		s.Hosts.On(h.Work{}, h.Hold)
		s.apply(tuning(h.Reboots), h.Protecting("training"))
		apply = s.await(v1alpha1.StageApply)
	})
	// lookalike has all of the real pod's labels and annotations. The UID of a Job is what it cannot have.
	lookalike := func(namespace string) *corev1.Pod {
		genuine := apply.Pod()
		return s.AddWorkload("lookalike", siteNode, func(pod *corev1.Pod) {
			pod.Namespace, pod.Labels, pod.Annotations = namespace, genuine.Labels, genuine.Annotations
			pod.OwnerReferences[0].APIVersion, pod.OwnerReferences[0].Kind, pod.OwnerReferences[0].Name = "batch/v1", "Job", apply.Name
			pod.Spec.Containers[0].Name = genuine.Spec.Containers[0].Name
		})
	}
	expectApplyStillOpen := func() {
		GinkgoHelper()
		s.Settle()
		Expect(s.Progress(siteNode, siteWright)).To(Equal(map[string]string{"tuning|1.0.0": "apply/in_progress"}))
		Expect(apply.Job()).To(And(Not(BeNil()), Not(Satisfy(h.Marked))))
	}

	It("Job completes no stage, in the operator's namespace or under the same name in another", func() {
		genuine := apply.Job()
		s.Hosts.On(h.Work{}, h.NeverStart)
		s.Operator.Stop() // or it would delete a stray Job before that could finish
		for namespace, name := range map[string]string{s.Namespace: "lookalike", h.WorkloadNamespace: genuine.Name} {
			job := &batchv1.Job{
				ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: genuine.Labels, Annotations: genuine.Annotations, OwnerReferences: genuine.OwnerReferences},
				Spec:       batchv1.JobSpec{Template: corev1.PodTemplateSpec{Spec: genuine.Spec.Template.Spec}},
			}
			s.Create(job.DeepCopy())
			h.EditStatus(s.World, job, func(job *batchv1.Job) {
				now := metav1.Now()
				job.Status = batchv1.JobStatus{StartTime: &now, CompletionTime: &now, Succeeded: 1, Conditions: []batchv1.JobCondition{
					{Type: batchv1.JobSuccessCriteriaMet, Status: corev1.ConditionTrue}, {Type: batchv1.JobComplete, Status: corev1.ConditionTrue},
				}}
			})
		}
		s.Operator.Start()

		Eventually(func() []h.Request { return s.Operator.API.Requests(h.Writes().Named("lookalike")) }).ShouldNot(BeEmpty())
		expectApplyStillOpen()
	})

	It("pod fails no stage, even in the operator's namespace", func() {
		h.EditStatus(s.World, lookalike(s.Namespace), h.Exited(1, "forged"))

		expectApplyStillOpen()
		s.expectNoCondition(v1alpha1.ConditionPackageFailed)
	})

	It("pod is drained like any other", func() {
		pod := lookalike(h.WorkloadNamespace)

		s.finish()

		Expect(s.Operator.API.Requests(h.Call("create", "pods/eviction"))).To(ConsistOf(HaveField("Name", pod.Name)))
	})
})

var _ = Describe("A package's", behaviour, func() {
	var s *site
	BeforeEach(func() {
		s = newSite()
		s.AddNode(siteNode)
	})

	It("pods get no service account token", func() {
		s.installed(tuning(h.Reboots, h.Uninstallable))
		s.annotate(v1alpha1.AnnotationCheck, "now")
		Eventually(s.status).Should(HaveField("LastCheck", "now"))
		s.edit(h.Uninstalled)
		s.finish()

		s.expectRan(siteNode, tuningRuns("check uninstall uninstall-interrupt")...)
		Expect(h.Versions[*corev1.Pod](s.World, "")).To(HaveEach(And(
			HaveField("Spec.AutomountServiceAccountToken", HaveValue(BeFalse())), HaveField("Spec.Volumes", HaveEach(HaveField("Projected", BeNil()))))))
	})

	It("env values reach no log, event, status, node or ConfigMap, through failures, edits and an invalid spec", func() {
		const secret = "hunter2"
		variables := func(env ...corev1.EnvVar) func(*v1alpha1.Package) {
			return func(p *v1alpha1.Package) { p.Env = env }
		}
		s.Hosts.On(h.Work{}, h.FailAlways)
		s.apply(tuning(h.Reboots, variables(corev1.EnvVar{Name: "TOKEN", Value: secret})))
		s.AwaitStatus(siteWright, v1alpha1.StatusErroring)
		s.edit(variables(
			corev1.EnvVar{Name: "TOKEN", Value: secret, ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "spec.nodeName"}}},
			corev1.EnvVar{Name: "", Value: secret},
		))
		s.awaitCondition(v1alpha1.ConditionStalled, "InvalidSpec", "env")
		s.release()
		s.edit(variables(corev1.EnvVar{Name: "TOKEN", Value: secret + "-rotated"}))
		s.finish()
		s.awaitEvent(siteNode, v1alpha1.ActionMarkComplete)

		Expect(s.lastRun(v1alpha1.StageApply).Env).To(HaveKeyWithValue("TOKEN", ContainSubstring(secret)))
		told := fmt.Sprint(s.Operator.Logs(""), s.Events("", ""), h.Versions[*corev1.Node](s.World, ""), h.Versions[*corev1.ConfigMap](s.World, ""))
		for _, nw := range h.Versions[*v1alpha1.NodeWright](s.World, "") {
			status, err := json.Marshal(nw.Status)
			Expect(err).NotTo(HaveOccurred())
			told += string(status)
		}
		Expect(told).To(ContainSubstring(h.StepFailure))
		Expect(told).NotTo(ContainSubstring(secret))
	})
})

package envtest_test

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/app"
	h "skyhook.example/tests/harness"
)

var _ = Describe("A package's Job", behaviour, func() {
	var s *site
	BeforeEach(func() {
		s = newSite(func(o *app.Options) {
			o.ImagePullSecret, o.JobBackoffLimit, o.JobTTLSucceeded = "registry", 2, 5*time.Minute
		})
		s.AddNode(siteNode, h.Labelled("pool", "gpu"))
	})
	jobOf := func(stage v1alpha1.Stage) batchv1.Job {
		GinkgoHelper()
		jobs := s.Jobs(h.Work{Stage: stage})
		Expect(jobs).To(HaveLen(1))
		return jobs[0]
	}
	containersOf := func(job batchv1.Job) []corev1.Container {
		return slices.Concat(job.Spec.Template.Spec.InitContainers, job.Spec.Template.Spec.Containers)
	}

	It("has the documented name, labels, limits and environment", func() {
		digest := "sha256:" + strings.Repeat("a", 64)
		s.installed(tuning(h.Restarts("sshd"), func(p *v1alpha1.Package) {
			p.ContainerSHA, p.StageTimeout, p.GracefulShutdown = digest, lasting(90500*time.Millisecond), lasting(2*time.Minute)
			p.Env = []corev1.EnvVar{{Name: "MODE", Value: "fast"}}
			p.Resources = &v1alpha1.Resources{
				CPURequest: resource.MustParse("1"), CPULimit: resource.MustParse("2"), MemoryRequest: resource.MustParse("1Gi"), MemoryLimit: resource.MustParse("2Gi"),
			}
		}))

		apply := jobOf(v1alpha1.StageApply)
		Expect(apply.Name).To(MatchRegexp(`^os-tuning-1-0-0-apply-host-[0-9a-f]+$`))
		Expect(metav1.IsControlledBy(&apply, s.NodeWright(siteWright))).To(BeTrue())
		for key, value := range map[string]string{"name": "os", "package": "tuning-1.0.0", "stage": "apply", "generation": "1", "node": "host"} {
			Expect([]map[string]string{apply.Labels, apply.Spec.Template.Labels}).To(HaveEach(HaveKeyWithValue("nodewright.nvidia.com/"+key, value)))
		}
		Expect(apply.Spec).To(And(
			HaveField("BackoffLimit", HaveValue(BeEquivalentTo(2))), HaveField("TTLSecondsAfterFinished", HaveValue(BeEquivalentTo(300))),
			HaveField("PodReplacementPolicy", HaveValue(Equal(batchv1.Failed))), HaveField("PodFailurePolicy.Rules", HaveLen(1)),
		))
		Expect(apply.Spec.Template.Spec).To(And(
			HaveField("HostPID", true), HaveField("HostNetwork", true), HaveField("RestartPolicy", corev1.RestartPolicyNever),
			HaveField("ActiveDeadlineSeconds", HaveValue(BeEquivalentTo(91))), HaveField("TerminationGracePeriodSeconds", HaveValue(BeEquivalentTo(120))),
			HaveField("ImagePullSecrets", ConsistOf(HaveField("Name", "registry"))),
		))
		run := s.lastRun(v1alpha1.StageApply)
		Expect(containersOf(apply)).To(HaveExactElements(
			And(HaveField("Name", "tuning-init"), HaveField("Image", "skyhook.invalid/packages/shellscript@"+digest)),
			And(HaveField("Name", "tuning-apply"), HaveField("Command", Not(BeEmpty())), HaveField("Args", []string{"apply", "/root", run.CopyDir})),
		))
		Expect(containersOf(apply)).To(HaveEach(HaveField("Resources.Limits", HaveKeyWithValue(corev1.ResourceMemory, resource.MustParse("2Gi")))))
		Expect(run.CopyDir).To(HavePrefix("/var/lib/skyhook/os/tuning-1.0.0-"))
		Expect(run.Env).To(And(
			HaveKeyWithValue("MODE", "fast"), HaveKeyWithValue("SKYHOOK_LOG_DIR", "/var/log/skyhook/os"), HaveKeyWithValue("SKYHOOK_ROOT_DIR", "/var/lib/skyhook/os"),
			HaveKeyWithValue("COPY_RESOLV", "false"), HaveKeyWithValue("SKYHOOK_NODE_ORDER", "0"),
			HaveKeyWithValue("SKYHOOK_RESOURCE_ID", MatchRegexp(`^os-%s-\d+_tuning_1\.0\.0$`, s.NodeWright(siteWright).UID)),
		))
		Expect(s.Hosts.Runs(h.Work{})).To(HaveEach(HaveField("CopyDir", run.CopyDir)), "the stages of a pass share a directory")

		interrupt := jobOf(v1alpha1.StageInterrupt)
		Expect(interrupt.Labels).To(HaveKeyWithValue("nodewright.nvidia.com/interrupt", "True"))
		Expect(interrupt.Spec.ActiveDeadlineSeconds).To(HaveValue(BeEquivalentTo(91)))
		Expect(interrupt.Spec.Template.Spec.RestartPolicy).To(Equal(corev1.RestartPolicyOnFailure))
		Expect(containersOf(interrupt)).To(ConsistOf(HaveField("Name", "interrupt")))
	})

	It("runs work and check apart for another agent, and has no deadline for a stageTimeout of zero", func() {
		s.installed(tuning(func(p *v1alpha1.Package) {
			p.AgentImageOverride, p.StageTimeout = "skyhook.invalid/other-agent:v6", lasting(0)
		}))

		config := jobOf(v1alpha1.StageConfig)
		agent := func(name, mode string) OmegaMatcher {
			return And(HaveField("Name", name), HaveField("Image", "skyhook.invalid/other-agent:v6"), HaveField("Command", BeEmpty()), HaveField("Args", ContainElement(mode)))
		}
		Expect(containersOf(config)).To(HaveExactElements(HaveField("Name", "tuning-init"), agent("tuning-config", "config"), agent("tuning-configcheck", "config-check")))
		Expect(config.Spec.Template.Spec.ActiveDeadlineSeconds).To(BeNil())
	})

	It("is given the node's labels and the list of packages", func() {
		s.installed(tuning())

		var metadata corev1.ConfigMapList
		Expect(s.Client.List(s.Ctx, &metadata, client.InNamespace(s.Namespace), client.MatchingLabels{v1alpha1.LabelNodeMetadata: siteWright})).To(Succeed())
		Expect(metadata.Items).To(HaveLen(1))
		var labels map[string]string
		Expect(json.Unmarshal([]byte(metadata.Items[0].Data["labels.json"]), &labels)).To(Succeed())
		Expect(labels).To(HaveKeyWithValue("pool", "gpu"))
		Expect(metadata.Items[0].Data).To(And(HaveKey("annotations.json"), HaveKeyWithValue("packages.json", ContainSubstring(`"tuning":{"name":"tuning","version":"1.0.0"`))))
	})

	It("can be created for the longest names that are allowed", func() {
		node := strings.Repeat("n", 62) + "." + strings.Repeat("o", 62) + "." + strings.Repeat("d", 63) + "." + strings.Repeat("e", 63)
		s.AddNode(node, h.Labelled("pool", "long"))
		name := strings.Repeat("w", v1alpha1.MaxNameLength)

		s.AddNodeWright(name, h.Packages{strings.Repeat("p", 43): h.Package(h.Reboots, h.AtVersion("1.0.0-rc.20240706.1234567"), h.Config("a.conf", "1"),
			func(p *v1alpha1.Package) { p.AgentImageOverride = "skyhook.invalid/other-agent:v6" })}, h.Selecting("pool", "long"))

		s.AwaitComplete(name)
		Expect(s.Hosts.Ran(node)).To(HaveLen(4))
	})
})

// Package jobs turns runs into Jobs, and reads what became of them.
package jobs

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
)

// checkTimeout bounds a check for drift, since other work on the node waits for it.
const checkTimeout = 10 * time.Minute

// Settings are the operator's options that shape Jobs.
type Settings struct {
	lifecycle.Settings
	Namespace  string
	AgentImage string
	// AgentNative means that AgentImage is our agent, which can run a stage and its check in one container.
	AgentNative             bool
	CopyDirRoot, LogRoot    string
	ImagePullSecret         string
	BackoffLimit            int32
	StageTimeout            time.Duration
	TTLSucceeded, TTLFailed time.Duration
}

// packageAnnotation is the value of AnnotationPackage.
type packageAnnotation struct {
	Name         string         `json:"name"`
	Version      string         `json:"version"`
	NodeWright   string         `json:"skyhook"`
	Stage        v1alpha1.Stage `json:"stage"`
	Image        string         `json:"image"`
	ContainerSHA string         `json:"containerSHA,omitempty"`
}

// Build is the Job of an open run.
func Build(launch lifecycle.Launch, node string, settings Settings) *batchv1.Job {
	w, p, run := launch.Wright, launch.Package, launch.Run
	labels := map[string]string{
		v1alpha1.LabelName: w.Name, v1alpha1.LabelPackage: labelValue(p.Name + "-" + p.Version), v1alpha1.LabelStage: string(run.Stage),
		v1alpha1.LabelGeneration: strconv.FormatInt(w.Generation, 10), v1alpha1.LabelNode: labelValue(node),
	}
	work := encode(packageAnnotation{p.Name, p.Version, w.Name, run.Stage, p.Image, p.ContainerSHA})
	job := &batchv1.Job{
		ObjectMeta: ownedBy(w, settings.Namespace, run.Job, labels, map[string]string{
			v1alpha1.AnnotationPackage: work, v1alpha1.AnnotationResourceID: w.Name + "-" + launch.Pass.ID, v1alpha1.AnnotationRun: run.ID,
		}),
		Spec: batchv1.JobSpec{
			Parallelism: new(int32(1)), Completions: new(int32(1)), PodReplacementPolicy: new(batchv1.Failed),
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: labels, Annotations: map[string]string{v1alpha1.AnnotationPackage: work}},
				Spec:       hostPod(w, node, settings),
			},
		},
	}
	timeout := settings.StageTimeout
	if p.StageTimeout != nil {
		timeout = p.StageTimeout.Duration
	}
	if run.Stage == lifecycle.StageCheck && (timeout <= 0 || timeout > checkTimeout) {
		timeout = checkTimeout
	}
	var deadline *int64
	if timeout > 0 {
		deadline = new(int64(seconds(timeout)))
	}

	pod := &job.Spec.Template.Spec
	if run.Stage.Interrupts() {
		labels[v1alpha1.LabelInterrupt] = "True"
		// The pod must outlive a reboot, so its container restarts in place and the deadline spans the stage.
		job.Spec.BackoffLimit, job.Spec.ActiveDeadlineSeconds = new(int32(math.MaxInt32)), deadline
		if run.Interrupt.Type != v1alpha1.InterruptReboot {
			job.Annotations[v1alpha1.AnnotationRestartAllowance] = strconv.Itoa(int(settings.BackoffLimit))
		}
		fillInterruptPod(pod, launch, settings)
		return job
	}
	job.Spec.BackoffLimit, pod.ActiveDeadlineSeconds = &settings.BackoffLimit, deadline
	if run.Stage == lifecycle.StageCheck {
		// Its deadline is the Job's, which also passes on a node that never starts the pod.
		job.Spec.BackoffLimit, job.Spec.ActiveDeadlineSeconds, pod.ActiveDeadlineSeconds = new(int32(0)), deadline, nil
	}
	job.Spec.PodFailurePolicy = &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{{
		Action:          batchv1.PodFailurePolicyActionIgnore,
		OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}},
	}}}
	if len(p.ConfigMap) > 0 {
		job.Annotations[v1alpha1.AnnotationConfigMap] = RevisionName(w, p)
	}
	fillStagePod(pod, launch, settings)
	return job
}

func hostPod(w *lifecycle.Wright, node string, settings Settings) corev1.PodSpec {
	pod := corev1.PodSpec{
		NodeName: node, HostPID: true, HostNetwork: true, AutomountServiceAccountToken: new(false), EnableServiceLinks: new(false),
		Tolerations: lifecycle.Tolerations(w, settings.Settings),
		Volumes:     []corev1.Volume{{Name: hostVolume, VolumeSource: corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/"}}}},
	}
	// Otherwise admission adds these with a limit of five minutes, which a reboot can outlast.
	for _, key := range []string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable} {
		if !lifecycle.Tolerates(pod.Tolerations, corev1.Taint{Key: key, Effect: corev1.TaintEffectNoExecute}) {
			pod.Tolerations = append(slices.Clip(pod.Tolerations), corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute})
		}
	}
	if settings.ImagePullSecret != "" {
		pod.ImagePullSecrets = []corev1.LocalObjectReference{{Name: settings.ImagePullSecret}}
	}
	return pod
}

// ownedBy does not block the owner's deletion: a foreground deletion would then last as long as
// the uninstall, and collect each of its Jobs.
func ownedBy(w *lifecycle.Wright, namespace, name string, labels, annotations map[string]string) metav1.ObjectMeta {
	owner := metav1.OwnerReference{APIVersion: v1alpha1.GroupVersion.String(), Kind: v1alpha1.NodeWrightKind.Kind, Name: w.Name, UID: w.UID, Controller: new(true)}
	return metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: labels, Annotations: annotations, OwnerReferences: []metav1.OwnerReference{owner}}
}

func labelValue(value string) string {
	if len(value) > validation.LabelValueMaxLength || strings.Contains(value, "+") || strings.HasSuffix(value, "-") {
		return lifecycle.SafeName(validation.LabelValueMaxLength, value)
	}
	return value
}

// seconds rounds up, and stays within what the API accepts.
func seconds(d time.Duration) int32 { return int32(min(math.Ceil(d.Seconds()), math.MaxInt32)) }

func encode[T packageAnnotation | packagesFile | interruptRequest | map[string]string](value T) string {
	encoded, _ := json.Marshal(value) // plain data, which always encodes
	return string(encoded)
}

package kube

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/facts"
	"skyhook.example/operator/internal/kube/jobs"
	"skyhook.example/operator/internal/memo"
	"skyhook.example/operator/pkg/rollout"
)

// remembered is how many shared values of each kind are kept in mind. One that has been forgotten only costs another copy.
const remembered = 1024

// Nodes and finished Jobs are most of the operator's memory, and much of each is the same as in the next.
// These functions return one copy for all of them.
var (
	// sharedText returns the first equal string that it saw. Package unique would forget it at the next garbage collection.
	sharedText = memo.Func(remembered, func(text string) string { return text })

	sharedJobLabels = memo.Func(remembered, func(nodeWright string) map[string]string {
		return map[string]string{v1alpha1.LabelName: nodeWright}
	})

	// sharedOwners keeps only the controller's UID, which is all that is read of a cached Job's owners.
	sharedOwners = memo.Func(remembered, func(controller types.UID) []metav1.OwnerReference {
		return []metav1.OwnerReference{{UID: controller, Controller: new(true)}}
	})
)

func trimming[T client.Object](trim func(T)) toolscache.TransformFunc {
	return func(object any) (any, error) {
		if typed, ok := object.(T); ok {
			typed.SetManagedFields(nil)
			trim(typed)
		}
		return object, nil
	}
}

// trimNode keeps the facts, which leaves out most of a node and all of its heartbeat.
// Its annotations are not shared, because they are mostly its own state.
func trimNode(node *corev1.Node) {
	*node = *facts.Of(node).Object()
	node.Labels = withSharedText(node.Labels)
}

func trimConfigMap(configMap *corev1.ConfigMap) {
	if configMap.Name != rollout.LedgerName {
		configMap.Data = nil
		configMap.BinaryData = nil
		configMap.OwnerReferences = nil
	}
}

func trimJob(job *batchv1.Job) {
	job.Labels = sharedJobLabels(job.Labels[v1alpha1.LabelName])
	job.Annotations = withSharedText(job.Annotations)
	if owner := metav1.GetControllerOfNoCopy(job); owner != nil {
		job.OwnerReferences = sharedOwners(owner.UID)
	}
	job.Spec = batchv1.JobSpec{
		Suspend: job.Spec.Suspend, ActiveDeadlineSeconds: job.Spec.ActiveDeadlineSeconds, TTLSecondsAfterFinished: job.Spec.TTLSecondsAfterFinished,
		Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{NodeName: jobs.NodeOf(job)}},
	}
	var conditions []batchv1.JobCondition
	for _, kind := range []batchv1.JobConditionType{batchv1.JobComplete, batchv1.JobFailed, batchv1.JobFailureTarget} {
		if c := jobs.Condition(job, kind); c != nil {
			conditions = append(conditions, batchv1.JobCondition{Type: kind, Status: c.Status, Reason: c.Reason, LastTransitionTime: c.LastTransitionTime})
			delete(job.Annotations, v1alpha1.AnnotationConfigMap) // it will mount nothing more
		}
	}
	succeeded := job.Status.Succeeded
	if uncounted := job.Status.UncountedTerminatedPods; uncounted != nil {
		succeeded += int32(len(uncounted.Succeeded))
	}
	job.Status = batchv1.JobStatus{Conditions: conditions, StartTime: job.Status.StartTime, Active: job.Status.Active, Succeeded: succeeded, Failed: job.Status.Failed}
}

func trimPod(pod *corev1.Pod) {
	pod.Labels = only(pod.Labels, v1alpha1.LabelName, v1alpha1.LegacyLabelName, batchv1.JobNameLabel)
	pod.Annotations = only(pod.Annotations, v1alpha1.AnnotationPackage, jobs.LegacyAnnotationPackage)
	pod.Spec = corev1.PodSpec{NodeName: pod.Spec.NodeName, ActiveDeadlineSeconds: pod.Spec.ActiveDeadlineSeconds}
	states := func(statuses []corev1.ContainerStatus) []corev1.ContainerStatus {
		for i, s := range statuses {
			statuses[i] = corev1.ContainerStatus{Name: s.Name, State: s.State, LastTerminationState: s.LastTerminationState, RestartCount: s.RestartCount}
		}
		return statuses
	}
	pod.Status = corev1.PodStatus{
		Phase: pod.Status.Phase, Reason: pod.Status.Reason, Message: pod.Status.Message,
		Conditions:            slices.Clone(slices.DeleteFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type != corev1.DisruptionTarget })),
		InitContainerStatuses: states(pod.Status.InitContainerStatuses), ContainerStatuses: states(pod.Status.ContainerStatuses),
	}
}

func only(all map[string]string, keys ...string) map[string]string {
	kept := map[string]string{}
	for _, key := range keys {
		if value, ok := all[key]; ok {
			kept[key] = value
		}
	}
	return kept
}

// withSharedText returns an equal map, whose keys and values share their memory with those of other objects.
func withSharedText(all map[string]string) map[string]string {
	if len(all) == 0 {
		return all
	}
	shared := make(map[string]string, len(all))
	for key, value := range all {
		shared[sharedText(key)] = sharedText(value)
	}
	return shared
}

package lifecycle

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
)

var cordonTaint = corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}

// SortOut says what stands in the way among a node's pods, and which of them are to be removed.
func SortOut(pods []corev1.Pod, w *Wright, operatorNamespace string) (left Drain, removable []*corev1.Pod) {
	config := ptr.Deref(w.Spec.DrainConfig, v1alpha1.DrainConfig{})
	for i := range pods {
		pod := &pods[i]
		name := pod.Namespace + "/" + pod.Name
		block := func(reason nodestate.BlockerReason) {
			left.Blockers = append(left.Blockers, nodestate.Blocker{Namespace: pod.Namespace, Name: pod.Name, Reason: reason})
		}
		switch {
		case w.Protects(pod, operatorNamespace):
			left.Protected = append(left.Protected, name)
		case !occupies(pod) || staysPut(pod, config):
		case pod.DeletionTimestamp != nil:
			left.Leaving = append(left.Leaving, name)
		case metav1.GetControllerOfNoCopy(pod) == nil && !ptr.Deref(config.Force, true):
			block(nodestate.BlockedByUnmanaged)
		case hasEmptyDir(pod) && !ptr.Deref(config.DeleteEmptyDirData, true):
			block(nodestate.BlockedByEmptyDir)
		default:
			removable = append(removable, pod)
		}
	}
	return left, removable
}

// occupies counts a pod in an unknown phase: it may well be running.
func occupies(pod *corev1.Pod) bool {
	return pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed
}

// Protects reports whether the pod must end by itself before its node is drained.
func (w *Wright) Protects(pod *corev1.Pod, operatorNamespace string) bool {
	ours := pod.Namespace == operatorNamespace && JobOf(pod) != nil
	return w.Protected != nil && occupies(pod) && !ours && w.Protected.Matches(labels.Set(pod.Labels))
}

// staysPut needs no rule for package pods, which tolerate the cordon. So their labels excuse nobody.
func staysPut(pod *corev1.Pod, config v1alpha1.DrainConfig) bool {
	_, mirror := pod.Annotations[corev1.MirrorPodAnnotationKey]
	owner := metav1.GetControllerOfNoCopy(pod)
	daemon := owner != nil && owner.Kind == "DaemonSet" && ptr.Deref(config.IgnoreDaemonSets, true)
	return mirror || daemon || Tolerates(pod.Spec.Tolerations, cordonTaint)
}

func hasEmptyDir(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.EmptyDir != nil })
}

// JobOf is the Job that controls a package pod, or nil if this is no such pod.
func JobOf(pod *corev1.Pod) *metav1.OwnerReference {
	if owner := metav1.GetControllerOfNoCopy(pod); owner != nil && owner.Kind == "Job" && pod.Labels[v1alpha1.LabelName] != "" {
		return owner
	}
	return nil
}

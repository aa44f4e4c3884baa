package legacy

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// PodFinished reports whether a package pod from before there were Jobs can no longer touch its host.
// Its steps were init containers; what follows them only idles, and may never end.
func PodFinished(pod *corev1.Pod) bool {
	if pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed {
		return true
	}
	steps := pod.Status.InitContainerStatuses
	return len(steps) > 0 && len(steps) == len(pod.Spec.InitContainers) && !slices.ContainsFunc(steps, func(step corev1.ContainerStatus) bool {
		return step.State.Terminated == nil || step.State.Terminated.ExitCode != 0
	})
}

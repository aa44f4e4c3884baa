package plan

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"skyhook.example/operator/pkg/lifecycle"
)

// sortOut tells protected pods from those that a drain would evict.
func sortOut(pods []corev1.Pod, w *lifecycle.Wright, _ string) (left lifecycle.Drain, evicted []*corev1.Pod) {
	for i, pod := range pods {
		switch owner := metav1.GetControllerOf(&pod); {
		case pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed:
		case w.Protected != nil && w.Protected.Matches(labels.Set(pod.Labels)):
			left.Protected = append(left.Protected, pod.Namespace+"/"+pod.Name)
		case owner == nil || owner.Kind != "DaemonSet":
			evicted = append(evicted, &pods[i])
		}
	}
	return left, evicted
}

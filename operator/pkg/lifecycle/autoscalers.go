package lifecycle

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
)

// holdOffAutoscalers keeps a drained node from being taken for an unneeded one. It never changes or
// removes an annotation that somebody else set.
func holdOffAutoscalers(node *corev1.Node, plan *Plan) {
	disrupted := false
	for _, s := range plan.Standings {
		disrupted = disrupted || s.Grant != nil && s.Grant.Disruptive && s.Grant.Unconfirmed == ""
	}
	before := strings.Split(node.Annotations[v1alpha1.AnnotationAutoscalerHolds], ",")
	var ours []string
	for _, key := range v1alpha1.AutoscalerHolds {
		added := slices.Contains(before, key) && node.Annotations[key] == v1alpha1.True
		switch {
		case disrupted && (added || !metav1.HasAnnotation(node.ObjectMeta, key)):
			nodestate.SetAnnotation(node, key, v1alpha1.True)
			ours = append(ours, key)
		case added:
			delete(node.Annotations, key)
		}
	}
	nodestate.SetAnnotation(node, v1alpha1.AnnotationAutoscalerHolds, strings.Join(ours, ","))
}

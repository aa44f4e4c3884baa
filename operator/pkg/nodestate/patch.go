package nodestate

import (
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// mergePatch is a JSON merge patch of what a Change may edit. A nil value removes its key.
type mergePatch struct {
	Metadata struct {
		ResourceVersion string             `json:"resourceVersion,omitempty"`
		Labels          map[string]*string `json:"labels,omitempty"`
		Annotations     map[string]*string `json:"annotations,omitempty"`
	} `json:"metadata"`
	Spec struct {
		Unschedulable *bool           `json:"unschedulable,omitempty"`
		Taints        *[]corev1.Taint `json:"taints,omitempty"`
	} `json:"spec,omitzero"`
}

// lockedPatch turns before into after, if before is still the stored version. The library's diff
// would encode and decode both nodes whole, at a twentieth of the operator's CPU.
func lockedPatch(before, after *corev1.Node) []byte {
	var patch mergePatch
	patch.Metadata.ResourceVersion = before.ResourceVersion
	patch.Metadata.Labels, patch.Metadata.Annotations = edits(before.Labels, after.Labels), edits(before.Annotations, after.Annotations)
	if before.Spec.Unschedulable != after.Spec.Unschedulable {
		patch.Spec.Unschedulable = &after.Spec.Unschedulable
	}
	if !sameTaints(before, after) {
		patch.Spec.Taints = &after.Spec.Taints
	}
	encoded, _ := json.Marshal(patch) // plain data, which always encodes
	return encoded
}

func edits(before, after map[string]string) map[string]*string {
	changed := map[string]*string{}
	for key := range before {
		if _, kept := after[key]; !kept {
			changed[key] = nil
		}
	}
	for key, value := range after {
		if old, had := before[key]; !had || old != value {
			changed[key] = new(value)
		}
	}
	return changed
}

func sameTaints(a, b *corev1.Node) bool {
	return slices.EqualFunc(a.Spec.Taints, b.Spec.Taints, func(x, y corev1.Taint) bool { return x.MatchTaint(&y) && x.Value == y.Value })
}

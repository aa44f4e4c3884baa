package lifecycle

import (
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
)

// likeness is all that Next reads of a node and its offers, less the names and numbers that steer nothing.
// Whatever else Next comes to read must be added.
type likeness struct {
	Young, Booted, Unschedulable bool
	Taints                       []corev1.Taint
	Conditions                   map[corev1.NodeConditionType]corev1.ConditionStatus
	// Matches has, for each NodeWright, whether the node is older and which requirements of its selector hold.
	Matches             []bool
	Offers              map[string]Offer
	Labels, Annotations map[string]string
	Records             map[string]nodestate.Record
}

// Likeness is the same for two nodes only if, given the same answers and results, Next takes both through
// the same steps. A forecast can then follow one node of each kind. The text is only for comparing.
func Likeness(node *corev1.Node, seen Observation) string {
	l := likeness{
		Young: seen.Now.Sub(node.CreationTimestamp.Time) <= young, Booted: node.Status.NodeInfo.BootID != "",
		Unschedulable: node.Spec.Unschedulable, Taints: node.Spec.Taints,
		Conditions: map[corev1.NodeConditionType]corev1.ConditionStatus{}, Offers: map[string]Offer{},
		Labels: ourKeys(node.Labels), Annotations: ourKeys(node.Annotations), Records: map[string]nodestate.Record{},
	}
	for _, c := range node.Status.Conditions {
		l.Conditions[c.Type] = c.Status
	}
	for _, w := range seen.Wrights {
		l.Matches = append(l.Matches, node.CreationTimestamp.Before(&w.CreationTimestamp))
		// One by one, because another may be about a label of ours, which changes on the way.
		requirements, _ := w.selector.Requirements()
		for _, requirement := range requirements {
			l.Matches = append(l.Matches, requirement.Matches(labels.Set(node.Labels)))
		}
	}
	for name, offer := range seen.Offers {
		offer.Order = 0
		l.Offers[name] = offer
	}
	if _, bootstrapped := l.Annotations[v1alpha1.AnnotationBootstrappedAt]; bootstrapped {
		l.Annotations[v1alpha1.AnnotationBootstrappedAt] = ""
	}
	for _, name := range nodestate.Owners(node, v1alpha1.KeyRecord) {
		if state := nodestate.Read(node, name); state.RecordErr == nil {
			l.Records[name] = anonymous(state.Record, node.Status.NodeInfo.BootID)
			delete(l.Annotations, v1alpha1.KeyRecord.For(name))
		}
	}
	encoded, _ := json.Marshal(l) // plain data, which always encodes
	return string(encoded)
}

func ourKeys(all map[string]string) map[string]string {
	ours := map[string]string{}
	for key, value := range all {
		if strings.HasPrefix(key, v1alpha1.Prefix) || strings.HasPrefix(key, v1alpha1.LegacyPrefix) || slices.Contains(v1alpha1.AutoscalerHolds, key) {
			ours[key] = value
		}
	}
	return ours
}

// anonymous leaves any run but a successful one as it is, so a node in mid-work is like no other.
func anonymous(record nodestate.Record, bootID string) nodestate.Record {
	if record.BootID != "" && record.BootID == bootID {
		record.BootID = "current"
	}
	if record.Turn != nil {
		record.Turn.Order = 0
	}
	record.Checked = metav1.Time{}
	for _, rec := range record.Packages {
		rec.Pass.Dir, rec.Pass.ID = "", ""
		if rec.Run.In(nodestate.RunSucceeded) {
			rec.Run.Job = ""
		}
	}
	return record
}

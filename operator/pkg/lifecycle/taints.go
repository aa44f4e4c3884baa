package lifecycle

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
)

// young is how long a Node counts as having just joined.
const young = 5 * time.Minute

// Tolerations are the taints that never hold a NodeWright back: a cordon, runtime-required, and its own.
func Tolerations(w *Wright, settings Settings) []corev1.Toleration {
	tolerations := []corev1.Toleration{{Key: corev1.TaintNodeUnschedulable, Operator: corev1.TolerationOpExists}}
	for _, taint := range settings.runtimeTaints() {
		tolerations = append(tolerations, corev1.Toleration{Key: taint.Key, Operator: corev1.TolerationOpEqual, Value: taint.Value, Effect: taint.Effect})
	}
	return append(tolerations, w.Spec.AdditionalTolerations...)
}

// Tolerates reports whether any of the tolerations covers the taint.
func Tolerates(tolerations []corev1.Toleration, taint corev1.Taint) bool {
	return slices.ContainsFunc(tolerations, func(t corev1.Toleration) bool { return t.ToleratesTaint(logr.Discard(), &taint, false) })
}

// untolerated names the first taint that blocks this NodeWright here, or returns "".
func (v *visit) untolerated() string {
	if len(v.node.Spec.Taints) == 0 {
		return ""
	}
	tolerations := Tolerations(v.wright, v.seen.Settings)
	// A node goes through these taints as it reboots, and must not lose its turn over them.
	started := v.record.Turn != nil || v.state.Cordoned || v.executing()
	for _, taint := range v.node.Spec.Taints {
		down := taint.Key == corev1.TaintNodeNotReady || taint.Key == corev1.TaintNodeUnreachable
		if !Tolerates(tolerations, taint) && (!down || !started) {
			return taint.ToString()
		}
	}
	return ""
}

func (s Settings) runtimeTaints() []corev1.Taint {
	return slices.Compact([]corev1.Taint{s.RuntimeRequiredTaint, v1alpha1.LegacyRuntimeRequiredTaint})
}

func (s Settings) isRuntimeTaint(taint corev1.Taint) bool {
	return taint.MatchTaint(&s.RuntimeRequiredTaint) || taint.MatchTaint(&v1alpha1.LegacyRuntimeRequiredTaint)
}

func behindRuntimeTaint(node *corev1.Node, settings Settings) bool {
	return slices.ContainsFunc(node.Spec.Taints, settings.isRuntimeTaint)
}

// isNew reports whether the node has been kept from workloads since it joined.
func isNew(node *corev1.Node, settings Settings) bool {
	return behindRuntimeTaint(node, settings) && taintCause(node) == ""
}

func taintCause(node *corev1.Node) v1alpha1.TaintCause {
	return v1alpha1.TaintCause(node.Annotations[v1alpha1.AnnotationTaintedInService])
}

func forgetLiftedTaint(node *corev1.Node, settings Settings) {
	if !behindRuntimeTaint(node, settings) {
		delete(node.Annotations, v1alpha1.AnnotationTaintedInService)
	}
}

func autoTaints(w *Wright) bool {
	return w.Spec.RuntimeRequired && w.Spec.AutoTaintNewNodes && w.Valid() && !w.Deleting()
}

// autoTainter is the NodeWright for which a node that the operator has never touched is to be tainted, or nil.
func autoTainter(node *corev1.Node, wrights []*Wright, settings Settings) *Wright {
	i := slices.IndexFunc(wrights, func(w *Wright) bool { return autoTaints(w) && w.Selects(node) })
	if i < 0 || behindRuntimeTaint(node, settings) {
		return nil
	}
	for key := range node.Annotations {
		if strings.HasPrefix(key, v1alpha1.Prefix) {
			return nil
		}
	}
	return wrights[i]
}

func autoTaint(node *corev1.Node, seen *Observation, plan *Plan) {
	w := autoTainter(node, seen.Wrights, seen.Settings)
	if w == nil {
		return
	}
	taint := seen.Settings.RuntimeRequiredTaint
	node.Spec.Taints = append(node.Spec.Taints, taint)
	nodestate.SetAnnotation(node, v1alpha1.AutoTaintKey(taint.Key), v1alpha1.True)
	if joined := node.CreationTimestamp; joined.Before(&w.CreationTimestamp) || seen.Now.Sub(joined.Time) > young {
		nodestate.SetAnnotation(node, v1alpha1.AnnotationTaintedInService, string(v1alpha1.TaintedLate))
	}
	plan.Notes = append(plan.Notes, taintNote(w, node, taint))
}

// retaint keeps workloads off a node whose packages are about to be reapplied.
func (v *visit) retaint() {
	if autoTaints(v.wright) && !behindRuntimeTaint(v.node, v.seen.Settings) {
		v.node.Spec.Taints = append(v.node.Spec.Taints, v.seen.Settings.RuntimeRequiredTaint)
		nodestate.SetAnnotation(v.node, v1alpha1.AnnotationTaintedInService, string(v1alpha1.TaintedAfterReboot))
		v.note(taintNote(v.wright, v.node, v.seen.Settings.RuntimeRequiredTaint))
	}
}

func taintNote(w *Wright, node *corev1.Node, taint corev1.Taint) Note {
	return Note{
		NodeWright: w.Name, Audience: OnNode, Reason: v1alpha1.EventAutoTaint, Action: v1alpha1.ActionTaintNode,
		Message: fmt.Sprintf("Tainted node [%s] with %s until [nodewright:%s] is done", node.Name, taint.ToString(), w.Name),
	}
}

// requirers are the NodeWrights that must be done on the node before it takes workloads.
func requirers(node *corev1.Node, wrights []*Wright) []*Wright {
	return slices.DeleteFunc(slices.Clone(wrights), func(w *Wright) bool {
		return !w.Spec.RuntimeRequired || w.Deleting() || !w.Selects(node)
	})
}

// liftRuntimeTaint opens the node to workloads once every NodeWright that requires it is done there.
func liftRuntimeTaint(node *corev1.Node, seen *Observation, plan *Plan) {
	required := requirers(node, seen.Wrights)
	if len(required) == 0 || !behindRuntimeTaint(node, seen.Settings) ||
		slices.ContainsFunc(required, func(w *Wright) bool { return !plan.Standings[w.Name].InService }) {
		return
	}
	for _, standing := range plan.Standings {
		if standing.Grant != nil && standing.Grant.BringUp || standing.Cordoned && standing.Started {
			return // it would move, disrupted, into a budget that never admitted it
		}
	}
	node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, seen.Settings.isRuntimeTaint)
	forgetLiftedTaint(node, seen.Settings)
	message := fmt.Sprintf("Lifted the runtime-required taint from node [%s]", node.Name)
	if slices.ContainsFunc(required, func(w *Wright) bool { return w.Spec.RuntimeRequiredCordonAfter }) {
		node.Spec.Unschedulable = true
		nodestate.SetAnnotation(node, v1alpha1.AnnotationRuntimeRequiredCordon, v1alpha1.True)
		message += ", and cordoned it as runtimeRequiredCordonAfter asks; uncordon it when it is ready"
	}
	plan.Notes = append(plan.Notes, Note{
		NodeWright: required[0].Name, Audience: OnNode, Reason: v1alpha1.EventRuntimeRequired, Action: v1alpha1.ActionLiftTaint, Message: message,
	})
}

// warnOfKeptTaint says so when the last NodeWright that could have lifted the taint leaves the node.
func (v *visit) warnOfKeptTaint() {
	if v.wright.Spec.RuntimeRequired && behindRuntimeTaint(v.node, v.seen.Settings) && len(requirers(v.node, v.seen.Wrights)) == 0 {
		v.note(Note{
			Audience: OnNode, Warning: true, Reason: v1alpha1.EventRuntimeRequired, Action: v1alpha1.ActionKeepTaint,
			Message: fmt.Sprintf("Node [%s] keeps its runtime-required taint: [nodewright:%s] left before it was done, and no other will lift it", v.node.Name, v.wright.Name),
		})
	}
}

func forgetLiftedRuntimeCordon(node *corev1.Node) {
	if !node.Spec.Unschedulable {
		delete(node.Annotations, v1alpha1.AnnotationRuntimeRequiredCordon)
	}
}

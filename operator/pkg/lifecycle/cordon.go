package lifecycle

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
)

// cordon makes the node unschedulable, and reports whether it already was. A cordon that somebody
// else placed first is worked under and not claimed, so that it is never lifted.
func (v *visit) cordon() bool {
	already := v.node.Spec.Unschedulable
	if already && (v.state.Cordoned || len(v.cordonHolders()) == 0) {
		return true
	}
	if !v.state.Cordoned {
		v.record.CordonedAt = metav1.NewTime(v.seen.Now)
	}
	v.node.Spec.Unschedulable, v.state.Cordoned = true, true
	if grant := v.record.Grant; grant != nil && !already {
		grant.Drained = false
	}
	v.note(Note{
		Audience: OnNode, Reason: v1alpha1.EventCordon, Action: v1alpha1.ActionCordonNode,
		Message: fmt.Sprintf("Cordoned node [%s] for [nodewright:%s]", v.node.Name, v.wright.Name),
	})
	return already
}

// keepCordon puts back a cordon that was lost under an open run, and otherwise lets go of one that somebody lifted.
func (v *visit) keepCordon() {
	if v.node.Spec.Unschedulable {
		return
	}
	grant := v.record.Grant
	mayDisrupt := v.state.Cordoned || grant != nil && grant.Disruptive && grant.Unconfirmed == ""
	if mayDisrupt && slices.ContainsFunc(v.at(StepRunning), func(t task) bool { return t.disruptive }) {
		v.cordon()
		return
	}
	v.dropCordon()
}

func (v *visit) dropCordon() {
	if since := v.record.CordonedAt; v.state.Cordoned && !since.IsZero() {
		v.plan.Outages = append(v.plan.Outages, Outage{NodeWright: v.wright.Name, Lasted: v.seen.Now.Sub(since.Time)})
	}
	v.state.Cordoned, v.record.CordonedAt = false, metav1.Time{}
}

// releaseCordon gives up this NodeWright's claim, and uncordons the node if it was the last.
func (v *visit) releaseCordon(why string) {
	v.record.Disturbed = false
	v.forgetDrain()
	if !v.state.Cordoned {
		return
	}
	v.dropCordon()
	message := fmt.Sprintf("Uncordoned node [%s] for [nodewright:%s]: %s", v.node.Name, v.wright.Name, why)
	if holders := v.cordonHolders(); len(holders) > 0 {
		message = fmt.Sprintf("Node [%s] stays cordoned for %v, and no longer for [nodewright:%s]: %s", v.node.Name, holders, v.wright.Name, why)
	} else {
		v.node.Spec.Unschedulable = false
	}
	v.note(Note{Audience: OnNode, Reason: v1alpha1.EventCordon, Action: v1alpha1.ActionUncordonNode, Message: message})
}

// cordonHolders lists the operator's other claims on the cordon.
func (v *visit) cordonHolders() []string {
	holders := slices.DeleteFunc(nodestate.Owners(v.node, v1alpha1.KeyCordon), func(name string) bool { return name == v.wright.Name })
	if _, ok := v.node.Annotations[v1alpha1.AnnotationRuntimeRequiredCordon]; ok {
		holders = append(holders, "runtimeRequiredCordonAfter")
	}
	return holders
}

// releaseWhenFinished returns the node to service once there is nothing more to do on it.
func (v *visit) releaseWhenFinished() {
	if v.record.Grant != nil {
		return
	}
	switch {
	case !v.finished() || v.record.Gate != nil && !v.record.Gate.Soaking:
		return
	case !v.selected:
		v.releaseCordon("the node no longer matches nodeSelectors")
	case v.wright.Deleting():
		v.releaseCordon("it is being deleted")
	case v.done():
		v.releaseCordon("all its packages are done")
	default:
		v.releaseCordon(v.missingDependencies())
	}
	if v.record.Gate == nil {
		v.record.Turn = nil
	}
}

// finished reports whether everything that can be done on the node is done.
func (v *visit) finished() bool {
	if v.readable() {
		return len(v.at(StepDone, StepDependency)) == len(v.tasks)
	}
	// With a spec or a state that cannot be relied on, the only way forward is out.
	return v.leaving() && !v.mayOweUninstall() && (!v.executing() || v.quiet())
}

// mayOweUninstall reports whether a deletion could leave a package that asked to be uninstalled.
func (v *visit) mayOweUninstall() bool {
	return v.selected && slices.ContainsFunc(v.wright.Packages, func(p *Package) bool {
		_, installed := v.state.Entry(p.Name, p.Version)
		return v.wright.Uninstalls(p) && (installed || v.state.EntriesErr != nil)
	})
}

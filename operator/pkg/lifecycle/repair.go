package lifecycle

import (
	"fmt"
	"slices"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
)

func (w *Wright) repairs() bool {
	return w.Spec.Drift != nil && w.Spec.Drift.Action == v1alpha1.DriftRepair
}

// drifted lists the packages that are due a repair.
func (v *visit) drifted() []task {
	return slices.DeleteFunc(v.installed(), func(t task) bool { return t.rec.Drift.Cause == "" || t.rec.Drift.Repair != "" })
}

func (v *visit) repairable() bool { return v.wright.repairs() && v.checkable() && len(v.drifted()) > 0 }

// acceptRepairs turns drift into work. Until then the node reads as done, however long it waits for a slot or a window.
func (v *visit) acceptRepairs() {
	for _, t := range v.drifted() {
		t.rec.Drift.Repair = nodestate.RepairGranted
		v.note(Note{
			Audience: OnBoth, Reason: v1alpha1.EventDrift, Action: v1alpha1.ActionRepair,
			Message: fmt.Sprintf("Repairing package [%s:%s] on node [%s] by running it again", t.name, t.rec.Version, v.node.Name),
		})
	}
	v.schedule()
}

// noticeRepairs ends the repairs that have run, and calls off those that are no longer asked for and have not begun.
func (v *visit) noticeRepairs() {
	calledOff := false
	for _, t := range v.tasks {
		switch {
		case t.rec == nil:
		case t.rec.Drift.Repair == nodestate.RepairRunning && t.step == StepDone:
			t.rec.Drift = nodestate.Drift{Repair: nodestate.RepairDone}
		case t.rec.Drift.Repair == nodestate.RepairGranted && !v.wright.repairs():
			t.rec.Drift.Repair, calledOff = "", true
		}
	}
	if calledOff {
		v.schedule()
	}
}

// driftAfterNewPass forgets what was found of an install that is being replaced, unless this is its repair.
func driftAfterNewPass(drift nodestate.Drift, reapplies bool) nodestate.Drift {
	if reapplies && (drift.Repair == nodestate.RepairGranted || drift.Repair == nodestate.RepairRunning) {
		return nodestate.Drift{Cause: drift.Cause, Repair: nodestate.RepairRunning}
	}
	return nodestate.Drift{}
}

// standForChecks adds what a finished node has to do with checks and repairs.
func (v *visit) standForChecks(s *Standing) {
	s.Checkable, s.Checked, s.CheckToken = s.Done && v.checkable(), v.record.Checked.Time, v.record.CheckToken
	if !s.Done || v.earlier != "" || !v.repairable() {
		return
	}
	s.Wants, s.Repairs = true, true
	for _, t := range v.drifted() {
		debt := v.begin(t.item, startPass(v1alpha1.StageApply)).Debt
		s.Disruptive = s.Disruptive || debt.Interrupts() || debt.PostInterrupt
	}
}

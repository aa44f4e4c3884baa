package lifecycle

import (
	"fmt"
	"slices"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
)

// noticeReboot keeps the boot ID, and with ReapplyOnReboot marks the packages that were done before this boot.
func (v *visit) noticeReboot() {
	before, now := v.record.BootID, v.node.Status.NodeInfo.BootID
	if v.seen.Settings.ReapplyOnReboot && v.awaitsResultFromBefore(now) {
		return
	}
	if now != "" {
		v.record.BootID = now
	}
	rebooted := before != "" && now != "" && before != now
	var installed []*nodestate.PackageRecord
	for _, t := range v.installed() {
		installed = append(installed, t.rec)
	}
	for _, rec := range installed {
		if rec.Reapply == nodestate.ReapplyRunning {
			rec.Reapply = ""
		}
		if rebooted && v.seen.Settings.ReapplyOnReboot {
			rec.Reapply = nodestate.ReapplyNoted
		}
	}
	if rebooted && v.seen.Settings.ReapplyOnReboot && len(installed) > 0 {
		v.note(Note{
			Audience: OnBoth, Reason: v1alpha1.EventReboot, Action: v1alpha1.ActionResetNodeState,
			Message: fmt.Sprintf("detected reboot, resetting node [%s] to reapply [nodewright:%s]", v.node.Name, v.wright.Name),
		})
		v.retaint()
	}
	noted := slices.DeleteFunc(installed, func(rec *nodestate.PackageRecord) bool { return rec.Reapply != nodestate.ReapplyNoted })
	if len(noted) == 0 || !v.done() {
		return
	}
	for _, rec := range noted {
		rec.Reapply = nodestate.ReapplyDue
	}
	v.schedule()
}

// awaitsResultFromBefore reports whether a stage of an earlier boot has ended and is yet to be
// recorded. Its package may have been done before this boot.
func (v *visit) awaitsResultFromBefore(boot string) bool {
	return slices.ContainsFunc(v.unendedRuns(), func(run *nodestate.Run) bool {
		job, _ := v.executors().Job(run.Job)
		return run.In(nodestate.RunOpen) && run.BootID != boot && !run.Stage.Interrupts() && job.Outcome == Succeeded && !job.Terminating
	})
}

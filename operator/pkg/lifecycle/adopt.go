package lifecycle

import (
	"cmp"
	"fmt"
	"slices"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
)

// adopt writes the record for entries that have none: those that NVIDIA NodeWright left, and those
// that somebody added by hand.
func (v *visit) adopt() {
	if !v.selected {
		return
	}
	var adopted []item
	for _, p := range v.items() {
		entry, ok := v.orphanEntry(p)
		if !ok {
			continue
		}
		heritage, known := v.answer(AskHeritage)
		if !known {
			v.unadopted = true
			return
		}
		p.rec = v.recordFor(p.spec, entry, heritage.Heritage)
		v.setRecord(p.name, p.rec)
		adopted = append(adopted, p)
		v.note(Note{
			Audience: OnNode, Reason: v1alpha1.EventState, Action: v1alpha1.ActionAdopt,
			Message: fmt.Sprintf("Adopted package [%s:%s] at %s/%s on [nodewright:%s]", p.name, entry.Version, entry.Stage, entry.State, v.wright.Name),
		})
	}
	v.adoptSharedInterrupt(adopted)
}

func (v *visit) orphanEntry(p item) (v1alpha1.PackageStatus, bool) {
	if p.spec == nil {
		return v1alpha1.PackageStatus{}, false
	}
	entry, exists := v.state.Entry(p.name, p.spec.Version)
	if !exists || p.rec == nil {
		return entry, exists
	}
	busy := p.run().In(nodestate.RunOpen) || p.run().In(nodestate.RunStopping)
	return entry, !busy && p.rec.Version != entry.Version && !slices.Contains(p.rec.Stale, entry.Version)
}

func (v *visit) recordFor(spec *Package, entry v1alpha1.PackageStatus, heritage map[string]map[string]string) *nodestate.PackageRecord {
	// The generation is the number that the earlier operator's directories and markers carry.
	pass := fmt.Sprintf("%s-%d", v.wright.UID, v.wright.Generation)
	rec := &nodestate.PackageRecord{
		Version: spec.Version, Stale: v.otherVersions(spec.Name, spec.Version),
		Applied: spec.Config, Configured: !entry.Stage.Installs(),
	}
	if hashes, ok := heritage[spec.Name]; ok {
		rec.Applied = hashes
	}
	if entry.Stage == v1alpha1.StageConfig || entry.Stage == v1alpha1.StageInterrupt || entry.Stage == v1alpha1.StagePostInterrupt {
		rec.Changed = slices.Sorted(slices.Values(v.wright.Status.ConfigUpdates[spec.Name]))
		rec.Debt.Keys = rec.Changed
		rec.OwnPaid = len(rec.Changed) > 0 && !entry.InterruptPending
	}
	rec.Debt.Uninstalled = entry.Stage == v1alpha1.StageUninstallInterrupt
	price(rec, spec)
	if entry.Stage == v1alpha1.StagePostInterrupt {
		pay(rec)
	}

	if entry.State != v1alpha1.StateComplete && entry.State != v1alpha1.StateSkipped {
		rec.Run = &nodestate.Run{Stage: entry.Stage, Phase: nodestate.RunStopped, Reason: nodestate.ReasonRetry}
	}
	for _, job := range v.seen.Executors.Jobs {
		if job.Work != (Work{v.wright.Name, spec.Name, spec.Version, entry.Stage}) || job.Terminating {
			continue
		}
		pass = cmp.Or(job.Pass, pass)
		parked := job.Outcome == Failed && job.Marked && entry.State == v1alpha1.StateErroring
		if rec.Run == nil || job.Marked && !parked {
			continue
		}
		rec.Run = &nodestate.Run{
			ID: job.Run, Job: job.Name, Stage: entry.Stage, Phase: nodestate.RunOpen,
			Program: spec.program, Spec: v.wright.specOf(spec.Name), BootID: v.node.Status.NodeInfo.BootID,
		}
		if parked {
			rec.Run.Phase, rec.Run.Cause = nodestate.RunFailed, "it failed before this operator took over"
		}
		break
	}
	rec.Pass.Dir, rec.Pass.ID = pass, pass
	return rec
}

// adoptSharedInterrupt ties skipped entries to the interrupt that stands in for them. If no package
// is left to run one, it has already run.
func (v *visit) adoptSharedInterrupt(adopted []item) {
	var skipped, owners []item
	for _, p := range adopted {
		switch entry, _ := v.entry(p); {
		case entry.State == v1alpha1.StateSkipped:
			skipped = append(skipped, p)
		case p.rec.Debt.Interrupts() && (entry.Stage != v1alpha1.StageInterrupt || entry.State != v1alpha1.StateComplete):
			owners = append(owners, p)
		}
	}
	if len(owners) == 0 {
		for _, p := range skipped {
			entry, _ := v.entry(p)
			pay(p.rec)
			afterSuccess(v.state, p.rec, entry)
		}
	}
	for _, owner := range adopted {
		run := owner.run()
		if run == nil || run.Job == "" || !run.Stage.Interrupts() {
			continue
		}
		run.Interrupt = MergeInterrupts(&v1alpha1.Interrupt{Type: v1alpha1.InterruptNoop}, owed(owner.rec.Debt))
		for _, p := range skipped {
			run.Covers = append(run.Covers, p.name)
			run.Interrupt = MergeInterrupts(run.Interrupt, owed(p.rec.Debt))
		}
		run.Spec = v.wright.specOf(append([]string{owner.name}, run.Covers...)...)
	}
}

package lifecycle

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
)

// StageCheck is the stage of a Job that checks a finished package for drift. No entry is ever at it.
const StageCheck v1alpha1.Stage = "check"

// CheckToken stands for the NodeWright's current request for checks, or is empty.
func (w *Wright) CheckToken() string {
	if token := w.Annotations[v1alpha1.AnnotationCheck]; token != "" {
		return digest(token)
	}
	return ""
}

// checkable reports whether the node is finished and in a state to be checked.
func (v *visit) checkable() bool {
	return v.obstacle().Reason == "" && !v.leaving() && v.done() && v.record.Gate == nil && !v.state.Cordoned
}

// installed lists the finished packages that the spec wants on the node.
func (v *visit) installed() []task {
	return slices.DeleteFunc(v.at(StepDone), func(t task) bool {
		_, tracked := v.entry(t.item)
		return !tracked || t.spec == nil || v.wright.Uninstalls(t.spec)
	})
}

func (v *visit) probes() []item {
	return slices.DeleteFunc(v.items(), func(p item) bool { return p.rec == nil || p.rec.Probe == nil })
}

// runChecks opens a check of each package under a grant for checks, and gives open ones their Jobs.
func (v *visit) runChecks() {
	if grant := v.record.Grant; !grant.Probed {
		grant.Probed, grant.CheckToken = true, v.wright.CheckToken()
		for _, t := range v.installed() {
			run := &nodestate.Run{ID: v.newRunID(), Stage: StageCheck, Phase: nodestate.RunOpen, BootID: v.node.Status.NodeInfo.BootID}
			run.Job, run.Spec = jobName(v.node, v.wright.Name, t.name, t.rec.Version, run), v.wright.specOf(t.name)
			t.rec.Probe = run
			v.launchCheck(t.item)
		}
		return
	}
	for _, p := range v.probes() {
		if _, exists := v.executors().Job(p.rec.Probe.Job); !exists && p.rec.Probe.In(nodestate.RunOpen) {
			if v.cleared(func(e Executors) string { return e.busy(p.rec.Probe.Job) }, "before its check starts again") {
				v.launchCheck(p)
			}
		}
	}
}

func (v *visit) launchCheck(p item) {
	checks := []v1alpha1.Stage{v1alpha1.StageApply, v1alpha1.StageConfig}
	if p.rec.Upgraded {
		checks[0] = v1alpha1.StageUpgrade
	}
	if entry, _ := v.entry(p); p.spec.Interrupt != nil || entry.Stage == v1alpha1.StagePostInterrupt {
		checks = append(checks, v1alpha1.StagePostInterrupt)
	}
	v.plan.Launch = append(v.plan.Launch, Launch{Wright: v.wright, Package: p.spec, Pass: p.rec.Pass, Run: *p.rec.Probe, Checks: checks})
}

// abandonChecks makes way for anything that matters more, which is everything.
func (v *visit) abandonChecks() {
	for _, p := range v.probes() {
		probe := p.rec.Probe
		if probe.In(nodestate.RunOpen) && (!v.checkable() || probe.Spec != v.wright.specOf(p.name)) {
			probe.Phase, probe.Reason = nodestate.RunStopping, nodestate.ReasonCheckAbandoned
			if grant := v.record.Grant; grant != nil {
				grant.CheckToken = v.record.CheckToken // the request is still to be answered
			}
			v.ask(AskExecutors)
		} else if probe.In(nodestate.RunStopping) && !v.asked(AskExecutors) &&
			v.cleared(func(e Executors) string { return e.remains(probe.Job) }, "because its check was abandoned") {
			p.rec.Probe = nil
		}
	}
}

// probe is the package's check, if this is its Job.
func (c claim) probe(job Job) *nodestate.Run {
	if c.rec == nil || c.rec.Probe == nil || c.rec.Probe.Job != job.Name || c.rec.Probe.ID != job.Run {
		return nil
	}
	return c.rec.Probe
}

func (c claim) judgeCheck(job Job) Fate {
	switch probe := c.probe(job); {
	case job.Outcome != "":
		return Fate{Mark: !job.Marked}
	case probe == nil:
		return Fate{Delete: nodestate.ReasonUnclaimed}
	default:
		return Fate{Delete: probe.Reason}
	}
}

// recordCheck keeps what a check found. It touches no entry, so a finished rollout stays finished.
func (c claim) recordCheck(node *corev1.Node, job Job, result Result) []Note {
	note := Note{NodeWright: job.NodeWright, Job: job.Name, Audience: OnBoth, Warning: true, Reason: v1alpha1.EventDrift, Action: v1alpha1.ActionCheckFailed}
	subject, cause := fmt.Sprintf("Package [%s:%s] on node [%s]", job.Package, job.Version, node.Name), tidyCause(cmp.Or(result.Cause, result.Reason))
	switch drift := &c.rec.Drift; {
	case result.Outcome == Succeeded:
		*drift = nodestate.Drift{}
		note.Audience, note.Action, note.Message = LogOnly, v1alpha1.ActionCheckPackage, subject+" passed its checks"
	case !result.Rejected:
		drift.Doubt = cause
		note.Audience, note.Action, note.Message = OnNode, v1alpha1.ActionCheckInconclusive, subject+" could not be checked: "+cause
	case drift.Repair == nodestate.RepairDone:
		drift.Cause, drift.Doubt = cause, ""
		note.Action, note.Message = v1alpha1.ActionGiveUpRepair, subject+" has drifted again since its repair, so it is not repaired again: "+cause
	default:
		drift.Cause, drift.Doubt = cause, ""
		note.Message = subject + " has drifted: " + cause
	}
	c.rec.Probe = nil
	c.state.Write(node)
	return []Note{note}
}

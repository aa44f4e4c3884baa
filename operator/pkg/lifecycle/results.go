package lifecycle

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
	"skyhook.example/operator/pkg/text"
)

// maxCause bounds a failure's account, which must fit in an event with room to spare.
const maxCause = 700

// Result is how a Job ended.
type Result struct {
	Outcome Outcome
	// Blameless means that no attempt failed by the package's own fault.
	Blameless bool
	// Rejected means that the agent ran a check to its end, and the check failed.
	Rejected bool
	// Cause may be empty when the pods that knew it are gone.
	Cause string
	// Reason is Kubernetes' own word for a failure.
	Reason   string
	Restarts int32
}

// Evidence is what a pod shows about a run that is still open.
type Evidence struct {
	// Cause is set when an attempt failed by the package's own fault.
	Cause     string
	Restarts  int32
	PullError string
}

// claim is a Job as the node's state knows it.
type claim struct {
	state *nodestate.State
	rec   *nodestate.PackageRecord
	// run is nil unless the record names this Job.
	run     *nodestate.Run
	entry   v1alpha1.PackageStatus
	tracked bool
}

func claimOf(node *corev1.Node, job Job) claim {
	c := claim{state: nodestate.Read(node, job.NodeWright)}
	c.entry, c.tracked = c.state.Entry(job.Package, job.Version)
	if c.rec = c.state.Record.Packages[job.Package]; c.rec != nil && c.rec.Run != nil && c.rec.Run.Job == job.Name &&
		(c.rec.Run.ID == "" || c.rec.Run.ID == job.Run) {
		c.run = c.rec.Run
	}
	return c
}

// open is the create-nothing rule: the record names the run, and the entry exists, unfinished, at its stage.
func (c claim) open() bool {
	return c.run.In(nodestate.RunOpen) && editedAway(c.run, c.entry, c.tracked) == ""
}

// OpenRun returns the Job's run if it is open.
func OpenRun(node *corev1.Node, job Job) (nodestate.Run, bool) {
	if c := claimOf(node, job); c.open() {
		return *c.run, true
	} else if probe := c.probe(job); probe.In(nodestate.RunOpen) {
		return *probe, true
	}
	return nodestate.Run{}, false
}

// RebootedDuring reports whether the node has booted since the Job's run opened.
func RebootedDuring(node *corev1.Node, job Job) bool {
	run, open := OpenRun(node, job)
	return open && run.BootID != "" && run.BootID != node.Status.NodeInfo.BootID
}

// RecordResult edits the node to hold a Job's result and closes its run. A result whose run is not
// open creates nothing.
func RecordResult(node *corev1.Node, job Job, result Result) []Note {
	c := claimOf(node, job)
	if c.probe(job).In(nodestate.RunOpen) {
		return c.recordCheck(node, job, result)
	}
	if c.run == nil || c.state.Malformed() != nil {
		return nil
	}
	open := c.open()
	note := Note{NodeWright: job.NodeWright, Job: job.Name, Audience: OnNode, Reason: v1alpha1.EventState, Action: v1alpha1.ActionJobComplete}
	// The restart happened, whatever has become of its owner's entry since.
	if result.Outcome == Succeeded && c.run.Stage.Interrupts() && (c.run.In(nodestate.RunOpen) || c.run.In(nodestate.RunStopping)) && !c.rec.Pass.Interrupted {
		c.payInterrupt()
		note.Message = fmt.Sprintf("Interrupt complete on [nodewright:%s]", job.NodeWright)
	}
	switch {
	case !open && note.Message == "":
		return nil
	case !open:
	case result.Outcome == Succeeded:
		c.entry.Restarts = max(c.entry.Restarts, result.Restarts)
		afterSuccess(c.state, c.rec, c.entry)
		*c.run = nodestate.Run{Job: c.run.Job, Stage: c.run.Stage, Phase: nodestate.RunSucceeded}
		note.Message = fmt.Sprintf("Package [%s:%s] state complete on [nodewright:%s] at stage %s", job.Package, job.Version, job.NodeWright, job.Stage)
	case result.Blameless && c.entry.State != v1alpha1.StateErroring:
		c.run.Phase, c.run.Reason = nodestate.RunStopped, nodestate.ReasonRetry
		note.Warning, note.Action = true, v1alpha1.ActionJobRetried
		note.Message = fmt.Sprintf("Package [%s:%s] stage %s on [nodewright:%s] gets a new Job, as no attempt failed by its own fault: %s",
			job.Package, job.Version, job.Stage, job.NodeWright, tidyCause(result.Cause))
	default:
		if c.run.Cause == "" || !result.Blameless && result.Cause != "" {
			c.run.Cause = tidyCause(result.Cause)
		}
		if c.run.Cause == "" {
			c.run.Cause = "its Job ended with " + result.Reason
		}
		if c.run.PullError != "" {
			c.run.Cause = tidyCause(c.run.Cause + "; " + c.run.PullError)
		}
		c.run.Phase, c.run.PullError = nodestate.RunFailed, ""
		c.entry.State, c.entry.Restarts = v1alpha1.StateErroring, max(c.entry.Restarts, result.Restarts)
		c.state.SetEntry(c.entry)
		note.Audience, note.Warning, note.Action = OnBoth, true, v1alpha1.ActionJobFailed
		note.Message = fmt.Sprintf("Package [%s:%s] stage %s failed on [nodewright:%s]: %s on node [%s]: %s",
			job.Package, job.Version, job.Stage, job.NodeWright, result.Reason, node.Name, c.run.Cause)
	}
	c.state.Write(node)
	return []Note{note}
}

// payInterrupt settles the debts of the interrupt's owner and of every package that it stood in for.
func (c claim) payInterrupt() {
	pay(c.rec)
	for _, name := range c.run.Covers {
		rec := c.state.Record.Packages[name]
		if rec == nil {
			continue
		}
		pay(rec)
		if entry, ok := c.state.Entry(name, rec.Version); ok && entry.Stage.Interrupts() && entry.State == v1alpha1.StateSkipped {
			afterSuccess(c.state, rec, entry)
		}
	}
}

// RecordEvidence edits the node to show what a pod of an open run has to tell. It completes nothing.
func RecordEvidence(node *corev1.Node, job Job, evidence Evidence) []Note {
	c := claimOf(node, job)
	if !c.open() {
		return nil
	}
	var notes []Note
	note := Note{NodeWright: job.NodeWright, Job: job.Name, Reason: v1alpha1.EventApply}
	// An older attempt's pod must not replace the cause of a newer one.
	if evidence.Cause != "" && (c.entry.State != v1alpha1.StateErroring || evidence.Restarts > c.entry.Restarts) {
		c.entry.State, c.entry.Restarts = v1alpha1.StateErroring, max(c.entry.Restarts, evidence.Restarts)
		c.run.Cause = tidyCause(evidence.Cause)
		c.state.SetEntry(c.entry)
		note.Audience, note.Action = OnNode, v1alpha1.ActionUpdateNodeState
		note.Message = fmt.Sprintf("Package [%s:%s] state erroring at stage %s: %s", job.Package, job.Version, job.Stage, c.run.Cause)
		notes = append(notes, note)
	}
	if evidence.PullError != "" && c.run.PullError == "" {
		// The kubelet rewords its message at every retry, and the first says as much as any.
		c.run.PullError = tidyCause(evidence.PullError)
		note.Audience, note.Warning, note.Action = OnBoth, true, v1alpha1.ActionImagePullFailed
		note.Message = fmt.Sprintf("Node [%s] cannot pull a package image: package [%s:%s] %s", node.Name, job.Package, job.Version, c.run.PullError)
		notes = append(notes, note)
	}
	c.state.Write(node)
	return notes
}

// ClearPullError edits the node to show that an open run's images have arrived.
func ClearPullError(node *corev1.Node, job Job) {
	if c := claimOf(node, job); c.open() && c.run.PullError != "" {
		c.run.PullError = ""
		c.state.Write(node)
	}
}

// ParkedJobs names the failed Jobs that keep entries on the node parked.
func ParkedJobs(node *corev1.Node) []Job {
	var parked []Job
	for _, name := range nodestate.Owners(node, v1alpha1.KeyRecord) {
		for pkg, rec := range nodestate.Read(node, name).Record.Packages {
			if rec.Run.In(nodestate.RunFailed) {
				parked = append(parked, Job{Name: rec.Run.Job, Run: rec.Run.ID, Work: Work{name, pkg, rec.Version, rec.Run.Stage}})
			}
		}
	}
	return parked
}

// Unpark edits the node so that the stage whose failed Job is gone gets another try.
func Unpark(node *corev1.Node, job Job) []Note {
	c := claimOf(node, job)
	if !c.run.In(nodestate.RunFailed) {
		return nil
	}
	c.run.Phase, c.run.Reason = nodestate.RunStopping, nodestate.ReasonRetry
	c.state.Write(node)
	return []Note{{
		NodeWright: job.NodeWright, Job: job.Name, Audience: OnNode, Reason: v1alpha1.EventState, Action: v1alpha1.ActionJobRetried,
		Message: fmt.Sprintf("Package [%s:%s] stage %s will be tried again, as its failed Job is gone", job.Package, job.Version, job.Stage),
	}}
}

func tidyCause(cause string) string { return text.Shorten(text.Printable(cause), maxCause) }

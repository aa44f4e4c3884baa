package lifecycle

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
)

// Node is how one node stands with every NodeWright that selects it or has left something on it.
type Node struct {
	Name string
	UID  types.UID
	// Version is the resourceVersion that was surveyed.
	Version string
	Labels  labels.Set
	Created time.Time
	BootID  string
	Ignored bool
	// BringUp means that the node is still behind the runtime-required taint, and so carries no workload.
	// Retainted means that it is behind it again, after a reboot.
	BringUp, Retainted bool
	Standings          map[string]*Standing
}

// Standing is how one node stands with one NodeWright.
type Standing struct {
	Selected bool
	Status   v1alpha1.Status
	Wait     nodestate.Wait
	// Done means that every package is done and the node is released.
	Done bool
	// Failed means that nothing more happens here until somebody acts.
	Failed bool
	// Wants means that the node would use a grant now, and Disruptive that it needs a disruptive one.
	Wants, Disruptive bool
	// Executing means that some run may have a pod, and Started that the node's turn has begun.
	Executing, Started bool
	Cordoned           bool
	CordonedAt         time.Time
	// CanMakeWay means that the node only waits for protected pods, and could hand its cordon back.
	CanMakeWay bool
	// Gated means that the node keeps its slot for the health gate or the soak, and InService that it may take workloads.
	Gated, InService bool
	// Checkable means that the node would run its checks now. Checked is when it last did, for the request CheckToken.
	Checkable  bool
	Checked    time.Time
	CheckToken string
	// Repairs means that what the node Wants is to repair drift. It is Done until that is granted.
	Repairs bool
	// Lingers means that the node carries something that must go before the NodeWright can.
	Lingers bool
	// Unadopted means that entries written by someone else have yet to be given a record.
	Unadopted bool
	Malformed bool
	// Untolerated names a taint that blocks the node, or would if it had work.
	Untolerated string

	Grant         *nodestate.Grant
	Closed, Batch int64
	Turn          *nodestate.Turn
	Entries       v1alpha1.NodeState
	Blockers      []nodestate.Blocker
	// Packages are those of the spec, and any other that is unfinished.
	Packages []PackageStanding
}

// Working reports whether the node holds a grant for anything but checks.
func (s *Standing) Working() bool { return s.Grant != nil && !s.Grant.Check }

// PackageStanding is one package's next step on one node.
type PackageStanding struct {
	Name, Version string
	Step          Step
	// Stage is the one that runs, has failed, or comes next.
	Stage v1alpha1.Stage
	// Needs is the dependency that a StepDependency waits for.
	Needs string
	// Job, Cause and PullError are those of a run that is open or has failed.
	Job, Cause, PullError string
	// ConfigHeld means that a config change waits for the running stage to end.
	ConfigHeld bool
	// Changed lists the keys of the latest config change.
	Changed []string
	Drift   nodestate.Drift
}

// Survey says how a node stands under the given specs, even if the operator has yet to act on them.
func Survey(node *corev1.Node, wrights []*Wright, settings Settings) *Node {
	plan := Plan{Standings: map[string]*Standing{}}
	if hasLegacyKeys(node) {
		node = nodestate.Editable(node)
		importLegacy(node, wrights)
	}
	forEachVisit(node, &Observation{Wrights: wrights, Settings: settings}, &plan, (*visit).glance)
	if autoTainter(node, wrights, settings) != nil {
		// Its taint decides which budget it starts under.
		for _, standing := range plan.Standings {
			standing.Wants = false
		}
	}
	return &Node{
		Name: node.Name, UID: node.UID, Version: node.ResourceVersion, Labels: node.Labels,
		Created: node.CreationTimestamp.Time, BootID: node.Status.NodeInfo.BootID,
		Ignored: ignored(node), BringUp: isNew(node, settings), Retainted: taintCause(node) == v1alpha1.TaintedAfterReboot,
		Standings: plan.Standings,
	}
}

func ignored(node *corev1.Node) bool { return node.Labels[v1alpha1.LabelIgnore] == v1alpha1.True }

// standing sums the visit up. With acted, the visit's edits are about to be stored.
func (v *visit) standing(acted bool) *Standing {
	s := &Standing{
		Selected: v.selected && v.wright.UID != "", Cordoned: v.state.Cordoned, CordonedAt: v.record.CordonedAt.Time, Lingers: v.lingers(),
		Executing: v.executing(), Started: v.record.Turn != nil, Unadopted: v.unadopted, Malformed: v.state.Malformed() != nil,
		Untolerated: v.untolerated(), Grant: v.record.Grant, Closed: v.record.Closed, Batch: v.record.Batch, Turn: v.record.Turn,
		Entries: v.state.Entries, Blockers: v.state.Blockers, Packages: v.packageStandings(),
	}
	if v.unadopted || v.specIsOlder() {
		for _, entry := range v.state.Entries {
			s.Executing = s.Executing || v.unadopted && entry.State != v1alpha1.StateComplete
		}
		s.Status, s.Wait = v1alpha1.StatusWaiting, nodestate.Wait{Reason: nodestate.WaitOperator, Message: "the operator has yet to look at this node"}
		return s
	}
	// Until the operator's last write is stored, a cordon or a taint may still be on the node.
	released := !s.Working() && !s.Cordoned && (acted || v.leaving() || v.state.Status != "")
	gate := v.record.Gate
	s.Done = released && v.finished() && v.done() && gate == nil
	s.InService = s.Done || released && v.atGate() && v.done() && gate.Soaking && gate.Failure == ""
	s.Gated = gate != nil && gate.Failure == "" && (v.atGate() || !gate.Since.IsZero())
	timedOut := v.drainTimedOut() && v.needsDisruption()
	s.Failed = timedOut || v.failure() != "" && !v.hasWork() && !s.Executing || v.atGate() && gate.Failure != ""
	s.Disruptive = v.needsDisruption()
	s.Wants = v.hasWork() && !timedOut && v.obstacle().Reason == "" && v.earlier == ""
	v.standForChecks(s)
	s.Wait = v.waitsFor(s, acted)
	s.CanMakeWay = s.Grant != nil && s.Wait.Reason == nodestate.WaitProtectedPods && !v.record.Disturbed && !s.Executing
	s.Status = v.status(s)
	return s
}

// obstacle is what keeps the NodeWright from starting anything on this node, whatever its packages need.
func (v *visit) obstacle() nodestate.Wait {
	wait := func(reason nodestate.WaitReason, message string) nodestate.Wait {
		return nodestate.Wait{Reason: reason, Message: message}
	}
	switch {
	case v.wright.Paused():
		return wait(nodestate.WaitPaused, "the NodeWright is paused")
	case v.wright.Disabled():
		return wait(nodestate.WaitDisabled, "the NodeWright is disabled")
	case !v.wright.Valid():
		return wait(nodestate.WaitInvalidSpec, "the NodeWright's spec is invalid")
	case v.state.Malformed() != nil:
		return wait(nodestate.WaitMalformed, fmt.Sprintf("cannot read %v; correct it or remove it", v.state.Malformed()))
	case ignored(v.node):
		return wait(nodestate.WaitIgnored, "the node has the label "+v1alpha1.LabelIgnore)
	}
	if taint := v.untolerated(); taint != "" {
		return wait(nodestate.WaitTaint, fmt.Sprintf("taint %s is not tolerated; remove it or add it to additionalTolerations", taint))
	}
	return nodestate.Wait{}
}

// watched are the waits that only a look at pods or Jobs can find, so a survey takes them from the record.
var watched = []nodestate.WaitReason{nodestate.WaitProtectedPods, nodestate.WaitDrain, nodestate.WaitDrainTimeout, nodestate.WaitExecutor, nodestate.WaitHealthGate}

func (v *visit) waitsFor(s *Standing, acted bool) nodestate.Wait {
	if s.Done {
		return nodestate.Wait{}
	}
	found := v.wait
	if undecided := !acted || len(v.plan.Questions) > 0; undecided && found.Reason == "" && slices.Contains(watched, v.record.Wait.Reason) {
		found = v.record.Wait
	}
	switch obstacle := v.obstacle(); {
	case obstacle.Reason != "":
		return obstacle
	case v.atGate():
		return v.gateWait(found)
	case found.Reason != "" && found.Reason != nodestate.WaitHealthGate:
		return found
	case s.Failed:
		return nodestate.Wait{Reason: nodestate.WaitFailed, Message: v.failure()}
	case s.Working() || s.Executing && !s.Wants:
		return nodestate.Wait{}
	case !v.hasWork() && v.missingDependencies() != "":
		return nodestate.Wait{Reason: nodestate.WaitDependency, Message: v.missingDependencies()}
	case !v.hasWork():
		return nodestate.Wait{Reason: nodestate.WaitOperator, Message: "the operator has yet to release this node"}
	case v.earlier != "":
		return nodestate.Wait{Reason: nodestate.WaitOrdering, Message: fmt.Sprintf("NodeWright %s runs first on this node", v.earlier)}
	}
	return nodestate.Wait{Reason: nodestate.WaitSlot, Message: "waiting for a slot in the rollout"}
}

func (v *visit) status(s *Standing) v1alpha1.Status {
	blocking := []nodestate.WaitReason{
		nodestate.WaitInvalidSpec, nodestate.WaitMalformed, nodestate.WaitIgnored, nodestate.WaitTaint, nodestate.WaitDependency,
	}
	switch {
	case v.wright.Paused():
		return v1alpha1.StatusPaused
	case v.wright.ReadsDisabled() || v.wright.Disabled() && !s.Done:
		return v1alpha1.StatusDisabled
	case s.Done:
		return v1alpha1.StatusComplete
	case slices.Contains(blocking, s.Wait.Reason):
		return v1alpha1.StatusBlocked
	case s.Failed || v.failure() != "":
		return v1alpha1.StatusErroring
	case s.Working() || s.Executing || s.Gated && v.atGate():
		return v1alpha1.StatusInProgress
	}
	return v1alpha1.StatusWaiting
}

func (v *visit) packageStandings() []PackageStanding {
	var packages []PackageStanding
	for _, t := range v.tasks {
		if t.spec == nil && t.step == StepDone {
			continue
		}
		p := PackageStanding{Name: t.name, Step: t.step, Stage: t.stage, Needs: t.needs}
		if t.spec != nil {
			p.Version = t.spec.Version
		}
		if t.rec != nil && t.rec.Version == p.Version {
			p.Changed, p.Drift = t.rec.Changed, t.rec.Drift
		}
		if t.step == StepRunning || t.step == StepParked {
			run := t.run()
			p.Version, p.Job, p.Cause, p.PullError = t.rec.Version, run.Job, run.Cause, run.PullError
			p.ConfigHeld = t.spec != nil && t.spec.Version == t.rec.Version && t.configChanged()
		}
		packages = append(packages, p)
	}
	return packages
}

package explain

import (
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/cli/internal/fleet"
	"skyhook.example/cli/internal/session"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
	"skyhook.example/operator/pkg/rollout"
	"skyhook.example/operator/pkg/text"
)

// namesInSentence bounds each list of nodes in prose.
const namesInSentence = 5

type explainer struct {
	*session.Session
	snapshot *fleet.Snapshot
	rollout  *fleet.Rollout
	// operator is nil if its Deployment was not found.
	operator *appsv1.Deployment
}

func (e *explainer) explain(node string) explanation {
	r := e.rollout
	result := explanation{NodeWright: r.Name, Node: node, Summary: e.summary(), Findings: []finding{}}
	members := r.Members
	if node != "" {
		found := r.Where(func(m fleet.Member) bool { return m.Node.Name == node })
		if len(found) == 0 {
			result.Summary = fmt.Sprintf("NodeWright %q does not select node %s, whose labels do not match %s.", r.Name, node, e.selector())
			return result
		}
		result.Summary = fmt.Sprintf("Under NodeWright %q, node %s is %s.", r.Name, node, spoken(found[0].Status))
		if hold := found[0].Hold; hold != nil {
			found = append(found, r.Where(func(m fleet.Member) bool { return m.Node.Name != node && slices.Contains(hold.Holders, m.Node.Name) })...)
		}
		members = found
	}
	unfinished := slices.ContainsFunc(members, func(m fleet.Member) bool { return !m.Done || m.Repairs })
	if node == "" || unfinished {
		result.Findings = append(append(result.Findings, e.aboutOperator()...), e.aboutNodeWright(unfinished)...)
	}
	result.Findings = append(result.Findings, e.aboutNodes(members)...)
	slices.SortStableFunc(result.Findings, func(a, b finding) int { return rank(a) - rank(b) })
	if last := len(result.Findings) - 1; unfinished && last >= 0 && !result.Findings[0].NeedsAction {
		follow := remedy{"Follow it", e.Suggest("status", r.Name, "--watch")}
		result.Findings[last].Commands = append(result.Findings[last].Commands, follow)
	}
	return result
}

func rank(f finding) int {
	if f.NeedsAction {
		return 0
	}
	return 1
}

func spoken(status v1alpha1.Status) string { return strings.ReplaceAll(string(status), "_", " ") }

func (e *explainer) summary() string {
	r := e.rollout
	state := spoken(r.Derived.Status)
	if r.Stall() != nil {
		state = "stalled"
	}
	if r.Deleting() {
		return fmt.Sprintf("NodeWright %q is being deleted, and has yet to release %s.", r.Name,
			text.Count(len(r.Where(func(m fleet.Member) bool { return !m.Done || m.Lingers })), "node"))
	}
	selected := r.Where(func(m fleet.Member) bool { return m.Selected })
	done := r.Where(func(m fleet.Member) bool { return m.Selected && m.Done })
	return fmt.Sprintf("NodeWright %q is %s, with %d of %s done.", r.Name, state, len(done), text.Count(len(selected), "node"))
}

func (e *explainer) selector() string {
	return metav1.FormatLabelSelector(&e.rollout.Spec.NodeSelector)
}

func (e *explainer) editSpec(purpose string) remedy {
	return remedy{purpose, e.SuggestKubectl("edit", "nodewright", e.rollout.Name)}
}

func (e *explainer) operatorLog() remedy {
	return remedy{"Read the operator's log", e.SuggestKubectl("logs", "-n", e.snapshot.Namespace, "-l", "control-plane=controller-manager", "--tail", "50")}
}

func (e *explainer) aboutOperator() []finding {
	namespace := e.snapshot.Namespace
	pods := remedy{"Look at the operator's pods", e.SuggestKubectl("get", "pods", "-n", namespace, "-l", "control-plane=controller-manager")}
	down := finding{Reason: "OperatorUnavailable", NeedsAction: true, Commands: []remedy{pods}}
	switch stall := e.rollout.Stall(); {
	case e.operator != nil && e.operator.Status.AvailableReplicas == 0:
		down.Message = fmt.Sprintf("The operator is not running: Deployment %s/%s has no available replica. Nothing moves until it has one.", namespace, e.operator.Name)
	case stall != nil && stall.Reason == string(rollout.HoldLedger):
		down.Reason, down.Message = stall.Reason, "No node can start: "+stall.Message+"."
		down.Commands = []remedy{e.operatorLog()}
	case !e.rollout.Observed():
		down.NeedsAction = e.snapshot.LedgerErr != nil
		down.Message = fmt.Sprintf("The operator has yet to report on generation %d. If that lasts more than a few seconds, it is not running.", e.rollout.Generation)
	case e.snapshot.LedgerErr != nil:
		return []finding{{Reason: string(rollout.HoldLedger), Message: fmt.Sprintf("What is said of slots and batches may be inexact: %v.", e.snapshot.LedgerErr)}}
	default:
		return nil
	}
	return []finding{down}
}

// aboutNodeWright covers what holds every node alike.
func (e *explainer) aboutNodeWright(unfinished bool) (findings []finding) {
	r := e.rollout
	add := func(reason, message string, commands ...remedy) {
		findings = append(findings, finding{Reason: reason, NeedsAction: true, Message: message, Commands: commands})
	}
	if !r.Valid() {
		add(string(nodestate.WaitInvalidSpec), "Its spec is invalid, so no node is touched:", e.editSpec("Correct the spec"))
		for _, problem := range r.Problems {
			findings[0].Details = append(findings[0].Details, problem.Error())
		}
	}
	if policy := r.Report.Policy; policy != nil {
		fix := remedy{"Correct the policy", e.SuggestKubectl("edit", "deploymentpolicies."+v1alpha1.Group, r.Spec.DeploymentPolicy)}
		if policy.Reason == rollout.HoldPolicyNotFound {
			fix = e.editSpec("Create that policy, or name another in spec.deploymentPolicy")
		}
		add(string(policy.Reason), policy.Message+", so no node starts.", fix)
	}
	if r.Paused() {
		add(string(nodestate.WaitPaused), "It is paused: running stages are suspended, and no other starts."+e.leftCordoned(), remedy{"Resume it", e.Suggest("resume", r.Name)})
	}
	if r.Disabled() && unfinished {
		add(string(nodestate.WaitDisabled), "It is disabled: no stage starts, and later NodeWrights pass it."+e.leftCordoned(), remedy{"Enable it", e.Suggest("enable", r.Name)})
	}
	if len(r.Members) == 0 && r.Valid() && !r.Deleting() {
		add("NoNodesSelected", fmt.Sprintf("It selects no node: none has labels that match %s.", e.selector()),
			remedy{"See which labels nodes have", e.SuggestKubectl("get", "nodes", "--show-labels")}, e.editSpec("Label some nodes, or change spec.nodeSelectors"))
	}
	if c := r.Condition(v1alpha1.ConditionDeletionBlocked); c != nil {
		findings = append(findings, finding{Reason: c.Type, Message: c.Message + "."})
	}
	if c := r.Condition(v1alpha1.ConditionSpecIneffective); c != nil {
		findings = append(findings, finding{Reason: c.Reason, Message: "Note that " + c.Message + "."})
	}
	return findings
}

func (e *explainer) leftCordoned() string {
	cordoned := e.rollout.Where(func(m fleet.Member) bool { return m.Cordoned })
	if len(cordoned) == 0 {
		return ""
	}
	return " " + subject(cordoned, "stays", "stay") + " cordoned meanwhile."
}

func (e *explainer) explainOther(name string) remedy {
	return remedy{fmt.Sprintf("See how NodeWright %q is doing", name), e.Suggest("explain", name)}
}

// subject starts a sentence about some nodes, with the verb that agrees.
func subject(members []fleet.Member, singular, plural string) string {
	if len(members) == 1 {
		return "Node " + members[0].Node.Name + " " + singular
	}
	return fmt.Sprintf("%d nodes (%s) %s", len(members), text.FirstFew(fleet.Names(members), namesInSentence), plural)
}

// where names some nodes after a preposition.
func where(members []fleet.Member) string {
	if len(members) == 1 {
		return "node " + members[0].Node.Name
	}
	return fmt.Sprintf("%d nodes (%s)", len(members), text.FirstFew(fleet.Names(members), namesInSentence))
}

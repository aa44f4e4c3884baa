package explain

import (
	"fmt"
	"slices"
	"strings"

	"skyhook.example/cli/internal/fleet"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
	"skyhook.example/operator/pkg/text"
)

// unknownReason is for what a later release of the operator has recorded.
const unknownReason = "for a reason that this version cannot explain"

// aboutWait is nil for the waits that aboutNodeWright covers.
func (e *explainer) aboutWait(c cause, members []fleet.Member) *finding {
	name, nodes := e.rollout.Name, commandNodes(members)
	f := &finding{Reason: string(c.wait)}
	say := func(singular, plural, rest string) { f.Message = subject(members, singular, plural) + " " + rest }
	quote := func() { f.Details = details(members, func(m fleet.Member) string { return m.Wait.Message }) }
	need := func(commands ...remedy) { f.NeedsAction, f.Commands = true, commands }
	switch c.wait {
	case nodestate.WaitPaused, nodestate.WaitDisabled, nodestate.WaitInvalidSpec:
		return nil
	case "", nodestate.WaitSlot:
		f.Reason = "Starting"
		say("is", "are", "about to start a stage.")
	case nodestate.WaitOperator:
		say("waits", "wait", "for the operator's next look, which takes a moment.")
	case nodestate.WaitOrdering:
		say("waits", "wait", fmt.Sprintf("for NodeWright %q, which runs first.", c.about))
		f.NeedsAction, f.Commands = e.needsAction(c.about), []remedy{e.explainOther(c.about)}
	case nodestate.WaitIgnored:
		say("has", "have", "the label "+v1alpha1.LabelIgnore+", so nothing runs there and the rollout cannot complete."+stillCordoned(members))
		need(remedy{"Stop ignoring" + someOf(members), e.Suggest(append([]string{"node", "unignore"}, nodes...)...)})
	case nodestate.WaitTaint:
		say("has", "have", fmt.Sprintf("the taint %s, which the NodeWright does not tolerate.", c.about))
		need(e.editSpec("Tolerate it in spec.additionalTolerations"), e.liftTaint(c.about, members))
	case nodestate.WaitMalformed:
		say("holds", "hold", "state that cannot be read. The operator never overwrites it.")
		quote()
		need(remedy{"Correct the annotation, or clear it and run every package again" + someOf(members),
			e.Suggest(slices.Concat([]string{"node", "reset"}, nodes, []string{"--nodewright", name})...)})
	case nodestate.WaitDependency:
		say("cannot", "cannot", "finish: "+c.about+".")
		need(e.editSpec("Set the dependency's uninstall.apply to false, or take it out of dependsOn"))
	case nodestate.WaitProtectedPods:
		say("is", "are", "cordoned, and will be drained once the pods that match podNonInterruptLabels have ended by themselves.")
		quote()
		if protected := e.rollout.Protected; protected != nil {
			f.Commands = []remedy{{"See those pods", e.SuggestKubectl("get", "pods", "-A", "-o", "wide", "-l", protected.String())}}
		}
	case nodestate.WaitDrain, nodestate.WaitDrainTimeout:
		e.aboutDrain(f, members)
	case nodestate.WaitExecutor:
		say("waits", "wait", "for an earlier Job or pod to end, so that two never run on a host at once.")
		quote()
		f.Commands = []remedy{{"See the pods on the node", e.SuggestKubectl("get", "pods", "-n", e.snapshot.Namespace, "--field-selector", "spec.nodeName="+nodes[0])}}
	case nodestate.WaitHealthGate, nodestate.WaitSoak, nodestate.WaitUnhealthy:
		e.aboutHealth(f, c, members)
		quote()
	case nodestate.WaitFailed:
		say("has", "have", "failed, and nothing more happens there until somebody acts."+stillCordoned(members))
		quote()
		need(remedy{"See what happened", e.Suggest("history", nodes[0])})
	default:
		say("waits", "wait", unknownReason+".")
		quote()
	}
	return f
}

// needsAction reports whether another NodeWright would stay as it is if left alone.
func (e *explainer) needsAction(name string) bool {
	other := e.snapshot.Rollouts(name)[0]
	return other.Stall() != nil || other.Paused()
}

// liftTaint offers to remove a taint unless Kubernetes would put it back.
func (e *explainer) liftTaint(taint string, members []fleet.Member) remedy {
	if strings.HasPrefix(taint, "node.kubernetes.io/") {
		return remedy{"Or find out what is wrong with the node: Kubernetes lifts this taint once it is well", e.SuggestKubectl("describe", "node", members[0].Node.Name)}
	}
	return remedy{"Or remove the taint" + someOf(members), e.SuggestKubectl(slices.Concat([]string{"taint", "nodes"}, commandNodes(members), []string{taint + "-"})...)}
}

var blockerAccounts = map[nodestate.BlockerReason]string{
	nodestate.BlockedByBudget:    "cannot be evicted under a PodDisruptionBudget",
	nodestate.BlockedByUnmanaged: "would not be replaced, having no controller, and drainConfig.force is false",
	nodestate.BlockedByEmptyDir:  "would lose the data in an emptyDir, and drainConfig.deleteEmptyDirData is false",
	nodestate.BlockedByError:     "could not be evicted",
}

func (e *explainer) aboutDrain(f *finding, members []fleet.Member) {
	const maxGroups = 5
	timedOut := members[0].Wait.Reason == nodestate.WaitDrainTimeout
	// A group is the pods of one namespace that the same thing holds, such as one budget.
	var groups []nodestate.Blocker
	pods, nodes := map[nodestate.Blocker][]string{}, map[nodestate.Blocker][]string{}
	for _, m := range members {
		for _, b := range m.Blockers {
			group := nodestate.Blocker{Namespace: b.Namespace, Reason: b.Reason, Detail: b.Detail}
			if pods[group] == nil {
				groups = append(groups, group)
			}
			pods[group], nodes[group] = append(pods[group], b.Name), append(nodes[group], m.Node.Name)
		}
	}
	for _, g := range groups[:min(len(groups), maxGroups)] {
		f.Details = append(f.Details, strings.TrimSuffix(fmt.Sprintf("%s in namespace %s (%s; on %s) %s: %s", text.Count(len(pods[g]), "pod"), g.Namespace,
			text.FirstFew(pods[g], namesInSentence), text.FirstFew(slices.Compact(nodes[g]), namesInSentence), blockerAccounts[g.Reason], g.Detail), ": "))
		if g.Reason == nodestate.BlockedByBudget {
			f.Commands = append(f.Commands, remedy{"Give the budget room, with more replicas or a lower minimum; see what it allows now", e.SuggestKubectl("get", "poddisruptionbudgets", "-n", g.Namespace)})
		}
		doomed := pods[g][:min(len(pods[g]), namesInSentence)]
		f.Commands = append(f.Commands, remedy{"As a last resort, delete what can be lost", e.SuggestKubectl(slices.Concat([]string{"delete", "pod"}, doomed, []string{"-n", g.Namespace})...)})
	}
	f.NeedsAction = timedOut || len(f.Details) > 0
	switch {
	case timedOut:
		f.Message = fmt.Sprintf("The drain of %s has outlasted drainConfig.timeout, so no more evictions are tried.%s Work goes on once the pods are gone.", where(members), stillCordoned(members))
		f.Commands = append(f.Commands, e.editSpec("Or raise spec.drainConfig.timeout, and evictions start again"))
	case f.NeedsAction:
		f.Message = subject(members, "is", "are") + " cordoned and cannot be drained. The operator keeps trying."
	default:
		f.Message = subject(members, "is", "are") + " being drained."
	}
	if len(f.Details) == 0 {
		f.Details = details(members, func(m fleet.Member) string { return m.Wait.Message })
	}
}

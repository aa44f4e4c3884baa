package lifecycle

import (
	"fmt"
	"slices"
	"time"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
	"skyhook.example/operator/pkg/text"
)

// maxBlockers bounds the annotation that lists them.
const maxBlockers = 20

// drained cordons and drains the node, one step at a time, and reports whether that is done.
// One drain serves all the stages of a grant, but an interrupt always looks again.
func (v *visit) drained(lookAgain bool) bool {
	if !v.cordon() || v.asked(AskDrain) {
		v.ask(AskDrain) // nothing is evicted until the cordon is stored
		return false
	}
	if v.record.Grant.Drained && !lookAgain {
		return true
	}
	answer, known := v.answer(AskDrain)
	if !known {
		return false
	}
	left := answer.Drain
	if left.Empty() {
		v.record.Grant.Drained, v.record.Disturbed = true, true
		v.forgetDrain()
		return true
	}
	v.plan.Poll = true
	if len(left.Protected) > 0 {
		v.forgetDrain() // the timeout does not cover this wait
		v.wait = nodestate.Wait{Reason: nodestate.WaitProtectedPods, Message: "drain blocked by non-interrupt pods: " + text.FirstFew(left.Protected, 3)}
		return false
	}
	if v.state.DrainStart.IsZero() {
		v.state.DrainStart, v.record.Disturbed = v.seen.Now, true
	}
	v.state.Blockers = left.Blockers[:min(len(left.Blockers), maxBlockers)]
	v.wait = nodestate.Wait{Reason: nodestate.WaitDrain, Message: fmt.Sprintf("draining node [%s]: waiting for %s", v.node.Name, describe(left))}
	if deadline, limited := v.drainDeadline(); limited {
		v.plan.wakeAt(deadline)
	}
	return false
}

// watchTimedOutDrain evicts nothing more after the timeout, and lets the node go on if it empties anyway.
func (v *visit) watchTimedOutDrain() {
	if v.state.DrainStart.IsZero() || !v.readable() {
		return
	}
	if !v.needsDisruption() {
		v.forgetDrain()
		return
	}
	if deadline, limited := v.drainDeadline(); !limited || v.seen.Now.Before(deadline) {
		return
	}
	answer, known := v.answer(AskOccupants)
	if !known {
		return
	}
	if answer.Drain.Empty() {
		v.forgetDrain()
		return
	}
	// Only an eviction would tell which budget holds a pod, so what the last one told is kept.
	v.state.Blockers = slices.DeleteFunc(v.state.Blockers, func(b nodestate.Blocker) bool {
		same := func(other nodestate.Blocker) bool { return other.Namespace == b.Namespace && other.Name == b.Name }
		return !slices.Contains(answer.Drain.Leaving, b.Namespace+"/"+b.Name) && !slices.ContainsFunc(answer.Drain.Blockers, same)
	})
	left := Drain{Blockers: v.state.Blockers, Protected: answer.Drain.Protected}
	left.Leaving = slices.DeleteFunc(slices.Clone(answer.Drain.Leaving), func(pod string) bool {
		return slices.ContainsFunc(left.Blockers, func(b nodestate.Blocker) bool { return pod == b.Namespace+"/"+b.Name })
	})
	if len(left.Blockers) == 0 {
		left.Blockers = answer.Drain.Blockers
	}
	v.plan.Poll = true
	v.wait = nodestate.Wait{Reason: nodestate.WaitDrainTimeout, Message: fmt.Sprintf(
		"drain timed out after [%s] on node [%s], which stays cordoned until these are gone: %s",
		v.wright.Spec.DrainConfig.Timeout.Duration, v.node.Name, describe(left))}
}

func (v *visit) drainDeadline() (time.Time, bool) {
	config := v.wright.Spec.DrainConfig
	if v.state.DrainStart.IsZero() || config == nil || config.Timeout == nil || config.Timeout.Duration <= 0 {
		return time.Time{}, false
	}
	return v.state.DrainStart.Add(config.Timeout.Duration), true
}

// drainTimedOut needs the verdict of a look at the pods, so that the failure is never stored without
// its reason. A survey has no clock, and goes by the verdict alone.
func (v *visit) drainTimedOut() bool {
	deadline, limited := v.drainDeadline()
	verdict := v.wait.Reason == nodestate.WaitDrainTimeout || v.record.Wait.Reason == nodestate.WaitDrainTimeout
	return limited && verdict && (v.seen.Now.IsZero() || !v.seen.Now.Before(deadline))
}

func (v *visit) forgetDrain() { v.state.DrainStart, v.state.Blockers = time.Time{}, nil }

func describe(left Drain) string {
	var pods []string
	for _, b := range left.Blockers {
		pods = append(pods, fmt.Sprintf("%s/%s (%s)", b.Namespace, b.Name, b.Why()))
	}
	return text.FirstFew(slices.Concat(pods, left.Protected, left.Leaving), 3)
}

// announce tells of a new wait: always in the log, and in an event when it may need a person.
func (v *visit) announce(wait nodestate.Wait) {
	note := Note{Reason: v1alpha1.EventWaiting, Action: v1alpha1.EventAction(wait.Reason), Message: wait.Message}
	switch wait.Reason {
	case "":
		return
	case nodestate.WaitDrain:
		note.Audience, note.Reason, note.Action = OnNode, v1alpha1.EventDrain, v1alpha1.ActionDrainNode
	case nodestate.WaitDrainTimeout:
		note.Audience, note.Warning, note.Reason, note.Action = OnBoth, true, v1alpha1.EventDrain, v1alpha1.ActionDrainTimeout
	case nodestate.WaitProtectedPods:
		note.Audience, note.Warning, note.Reason, note.Action = OnBoth, true, v1alpha1.EventDrain, v1alpha1.ActionNonInterruptPods
	case nodestate.WaitHealthGate, nodestate.WaitSoak:
		note.Audience, note.Reason = OnNode, v1alpha1.EventHealthGate
	case nodestate.WaitUnhealthy:
		note.Audience, note.Warning, note.Reason = OnBoth, true, v1alpha1.EventHealthGate
	case nodestate.WaitTaint, nodestate.WaitMalformed, nodestate.WaitDependency:
		note.Audience, note.Warning = OnNode, true
	}
	v.note(note)
}

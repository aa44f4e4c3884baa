package explain

import (
	"fmt"
	"slices"
	"strings"

	"skyhook.example/cli/internal/fleet"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/rollout"
)

// aboutHold is nil for the holds that aboutNodeWright covers.
func (e *explainer) aboutHold(hold *rollout.Hold, members []fleet.Member) *finding {
	f, why := &finding{Reason: string(hold.Reason)}, hold.Message
	switch hold.Reason {
	case rollout.HoldPolicyNotFound, rollout.HoldPolicyInvalid:
		return nil
	case rollout.HoldHalted:
		why, _, _ = strings.Cut(why, "; fix the cause")
		f.NeedsAction, f.Commands = true, []remedy{{"Once the cause is fixed, let the batches start again", e.Suggest("deployment-policy", "reset", e.rollout.Name)}}
	case rollout.HoldLedger:
		f.NeedsAction, f.Commands = true, []remedy{e.operatorLog()}
	case rollout.HoldWindow:
		f.Commands = []remedy{e.editSpec("To start sooner, change spec.rollout.windows")}
	case rollout.HoldBudget, rollout.HoldBatch, rollout.HoldMaxUnavailable, rollout.HoldTopology,
		rollout.HoldBarrier, rollout.HoldNodeTaken, rollout.HoldGrantLimit, rollout.HoldReconciling:
		// The operator's own words say it all, and the holders have findings of their own.
	default:
		why = unknownReason + ", " + why
	}
	f.Message = fmt.Sprintf("%s to start: %s.", subject(members, "waits", "wait"), why)
	for _, other := range e.othersAtWork(hold) {
		f.NeedsAction = f.NeedsAction || hold.Stuck || hold.Reason == rollout.HoldBarrier && e.needsAction(other)
		f.Commands = append(f.Commands, e.explainOther(other))
	}
	return f
}

// othersAtWork names the other NodeWrights that a hold waits for.
func (e *explainer) othersAtWork(hold *rollout.Hold) (names []string) {
	for _, w := range e.snapshot.Wrights {
		if w.Name == e.rollout.Name && hold.Reason == rollout.HoldBarrier {
			break // only an earlier one can be a barrier
		}
		if w.Name != e.rollout.Name && slices.ContainsFunc(hold.Holders, func(node string) bool {
			i, _ := e.snapshot.Index(node)
			standing := e.snapshot.Surveyed[i].Standings[w.Name]
			if hold.Reason == rollout.HoldBarrier {
				return w.Spec.Sequencing == v1alpha1.SequencingAll && w.Gates() && standing != nil && !standing.Done
			}
			return standing != nil && (standing.Cordoned || standing.Grant != nil)
		}) {
			names = append(names, w.Name)
		}
	}
	return names
}

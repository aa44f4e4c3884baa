package rollout

import (
	"slices"

	"k8s.io/utils/ptr"

	"skyhook.example/operator/api/v1alpha1"
)

// StrategyKind says how a compartment's batches grow.
type StrategyKind string

// The kinds of strategy. With NoStrategy there are no batches, and a freed slot is filled at once.
const (
	Fixed       StrategyKind = "fixed"
	Linear      StrategyKind = "linear"
	Exponential StrategyKind = "exponential"
	NoStrategy  StrategyKind = ""
)

// strategy has its defaults filled in, since a policy may have been stored under a CRD without them.
type strategy struct {
	kind StrategyKind
	// step is the delta or the growth factor. A failureThreshold of 0 never halts.
	initial, step, batchThreshold, failureThreshold, safetyLimit int
}

func strategyOf(declared *v1alpha1.Strategy) strategy {
	build := func(kind StrategyKind, shared v1alpha1.Batching, step int) strategy {
		return strategy{
			kind: kind, step: step, initial: ptr.Deref(shared.InitialBatch, 1), batchThreshold: ptr.Deref(shared.BatchThreshold, 100),
			failureThreshold: ptr.Deref(shared.FailureThreshold, 0), safetyLimit: ptr.Deref(shared.SafetyLimit, 50),
		}
	}
	switch {
	case declared == nil:
	case declared.Fixed != nil:
		return build(Fixed, declared.Fixed.Batching, 0)
	case declared.Linear != nil:
		return build(Linear, declared.Linear.Batching, ptr.Deref(declared.Linear.Delta, 1))
	case declared.Exponential != nil:
		return build(Exponential, declared.Exponential.Batching, ptr.Deref(declared.Exponential.GrowthFactor, 2))
	}
	return strategy{kind: NoStrategy}
}

func (s strategy) risk() int {
	return slices.Index([]StrategyKind{Fixed, Linear, Exponential, NoStrategy}, s.kind)
}

// cautious reports whether failures still slow or halt a compartment of n nodes.
func (s strategy) cautious(state v1alpha1.BatchState, n int) bool {
	return (state.CompletedNodes+state.FailedNodes)*100/max(1, n) < s.safetyLimit
}

// size is how many nodes the next batch would take if there were no budget.
func (s strategy) size(state v1alpha1.BatchState, n int) int {
	last, slow := state.LastBatchSize, state.LastBatchFailed && s.cautious(state, n)
	step := min(s.step, max(2, n)) // a larger one changes nothing, and could overflow
	switch {
	case last == 0 || s.kind == Fixed:
		return s.initial
	case s.kind == Linear && slow:
		return max(1, last-step)
	case s.kind == Linear:
		return last + step
	case slow:
		return max(1, last/step)
	}
	return last * step
}

// score is the state after a batch of which ok nodes succeeded and bad ones failed. Its totals must be current.
func (s strategy) score(state v1alpha1.BatchState, ok, bad, n int) v1alpha1.BatchState {
	state.CurrentBatch++
	state.LastBatchSize, state.LastBatchFailed = ok+bad, ok*100/(ok+bad) < s.batchThreshold
	if !state.LastBatchFailed {
		state.ConsecutiveFailures = 0
		return state
	}
	state.ConsecutiveFailures++
	state.ShouldStop = s.overThreshold(state) && s.cautious(state, n)
	return state
}

func (s strategy) overThreshold(state v1alpha1.BatchState) bool {
	return s.failureThreshold > 0 && state.ConsecutiveFailures >= s.failureThreshold
}

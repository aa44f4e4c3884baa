package rollout_test

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/sim"
)

func TestBatches(t *testing.T) {
	strict := v1alpha1.Batching{InitialBatch: new(4), BatchThreshold: new(80), FailureThreshold: new(2)}
	lapsing := strict
	lapsing.SafetyLimit = new(40)
	for _, c := range []struct {
		name     string
		nodes    int
		budget   v1alpha1.Budget
		strategy *v1alpha1.Strategy
		failing  []int
		want     []int
		ends     v1alpha1.Status
	}{
		{"the budget caps a fixed batch", 10, count(2), fixed(v1alpha1.Batching{InitialBatch: new(4)}), nil, []int{2, 2, 2, 2, 2}, v1alpha1.StatusComplete},
		{"exponential", 50, count(50), exponential(v1alpha1.Batching{}), nil, []int{1, 2, 4, 8, 16, 19}, v1alpha1.StatusComplete},
		{"the budget caps the growth", 16, v1alpha1.Budget{Percent: new(25)}, exponential(v1alpha1.Batching{}), nil, []int{1, 2, 4, 4, 4, 1}, v1alpha1.StatusComplete},
		{"linear slows down only below the safety limit", 20, count(20), linear(v1alpha1.Batching{}, 2), []int{1, 8}, []int{1, 3, 1, 3, 5, 7}, v1alpha1.StatusErroring},
		{"two failed batches halt", 40, count(40), exponential(strict), []int{4, 5, 12}, []int{4, 8, 4}, v1alpha1.StatusErroring},
		{"the threshold lapses at the safety limit", 40, count(40), exponential(lapsing), []int{4, 5, 12}, []int{4, 8, 4, 8, 16}, v1alpha1.StatusErroring},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := fleet(t, c.nodes)
			for _, i := range c.failing {
				w.Host(nodeName(i)).Broken.Insert("pkg:apply")
			}
			w.SetPolicy(policy(v1alpha1.PolicyDefault{Budget: c.budget, Strategy: c.strategy}))
			w.Apply(underPolicy(nil))
			w.Settle()

			g := NewWithT(t)
			g.Expect(waves(w)).To(Equal(c.want))
			g.Expect(w.Status(name).Status).To(Equal(c.ends))
		})
	}
}

func TestHaltAndReset(t *testing.T) {
	g, w := NewWithT(t), fleet(t, 40)
	for _, i := range []int{4, 5, 12} {
		w.Host(nodeName(i)).Broken.Insert("pkg:apply")
	}
	strict := v1alpha1.Batching{InitialBatch: new(4), BatchThreshold: new(80), FailureThreshold: new(2)}
	w.SetPolicy(policy(v1alpha1.PolicyDefault{Budget: count(40), Strategy: exponential(strict)}))
	w.Apply(underPolicy(nil))
	w.Settle()
	halted := v1alpha1.BatchState{
		CurrentBatch: 4, ConsecutiveFailures: 2, CompletedNodes: 13, FailedNodes: 3, ShouldStop: true, LastBatchSize: 4, LastBatchFailed: true,
	}
	state := func() *v1alpha1.BatchState {
		return w.Status(name).CompartmentStatuses[v1alpha1.DefaultCompartment].BatchState
	}
	g.Expect(state()).To(Equal(&halted))
	g.Expect(message(w.Status(name), v1alpha1.ConditionStalled)).To(And(ContainSubstring("n04, n05, n12"), ContainSubstring("deployment-policy reset "+name)))
	waves(w)

	w.DeleteLedger()
	w.Settle()
	g.Expect(state()).To(Equal(&halted), "a rebuilt ledger takes the halt from status")
	g.Expect(waves(w)).To(BeEmpty())

	w.Annotate(name, v1alpha1.AnnotationResetBatch, "again")
	w.Settle()
	g.Expect(waves(w)).To(Equal([]int{4, 8, 12}), "the nodes that failed before the reset are not scored again")
	g.Expect(w.Status(name).LastBatchReset).To(Equal("again"))
}

func TestTheSafestCompartmentClaimsANode(t *testing.T) {
	w := sim.Test(t)
	for i := range 10 {
		w.AddNode(nodeName(i), map[string]string{"a": "yes", "b": "yes", "d": "yes", fmt.Sprint("half", i%2): "yes"})
	}
	w.SetPolicy(policy(v1alpha1.PolicyDefault{Budget: count(1), Strategy: fixed(v1alpha1.Batching{})},
		compartment("a", "a", "yes", count(1), linear(v1alpha1.Batching{}, 1)),
		compartment("b", "b", "yes", v1alpha1.Budget{Percent: new(50)}, fixed(v1alpha1.Batching{})),
		compartment("c", "half0", "yes", count(4), fixed(v1alpha1.Batching{})),
		compartment("d", "d", "yes", count(1), nil),
	))
	w.Apply(underPolicy(nil))
	w.Settle()

	matched := map[string]int{}
	for compartment, status := range w.Status(name).CompartmentStatuses {
		matched[compartment] = status.Matched
	}
	NewWithT(t).Expect(matched).To(Equal(map[string]int{"a": 0, "b": 5, "c": 5, "d": 0, v1alpha1.DefaultCompartment: 0}))
}

func TestCeiling(t *testing.T) {
	for _, c := range []struct {
		budget      v1alpha1.Budget
		nodes, want int
	}{
		{v1alpha1.Budget{Percent: new(25)}, 10, 2},
		{v1alpha1.Budget{Percent: new(10)}, 5, 1},
		{v1alpha1.Budget{Percent: new(58)}, 50, 29},
		{count(0), 3, 1},
		{v1alpha1.Budget{}, 3, 3},
	} {
		w := fleet(t, c.nodes)
		w.Apply(budgeted(name, c.budget, nil))
		w.Settle()
		NewWithT(t).Expect(waves(w)[0]).To(Equal(c.want))
	}
}

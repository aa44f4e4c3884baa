package rollout_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/sim"
)

const (
	name       = "tuning"
	policyName = "policy"
)

func count(n int) v1alpha1.Budget { return v1alpha1.Budget{Count: &n} }

func fixed(batching v1alpha1.Batching) *v1alpha1.Strategy {
	return &v1alpha1.Strategy{Fixed: &v1alpha1.FixedStrategy{Batching: batching}}
}

func linear(batching v1alpha1.Batching, delta int) *v1alpha1.Strategy {
	return &v1alpha1.Strategy{Linear: &v1alpha1.LinearStrategy{Batching: batching, Delta: &delta}}
}

func exponential(batching v1alpha1.Batching) *v1alpha1.Strategy {
	return &v1alpha1.Strategy{Exponential: &v1alpha1.ExponentialStrategy{Batching: batching}}
}

func policy(fallback v1alpha1.PolicyDefault, compartments ...v1alpha1.Compartment) *v1alpha1.DeploymentPolicy {
	return &v1alpha1.DeploymentPolicy{
		ObjectMeta: metav1.ObjectMeta{Name: policyName},
		Spec:       v1alpha1.DeploymentPolicySpec{Default: fallback, Compartments: compartments},
	}
}

func compartment(name, key, value string, budget v1alpha1.Budget, strategy *v1alpha1.Strategy) v1alpha1.Compartment {
	return v1alpha1.Compartment{Name: name, Selector: metav1.LabelSelector{MatchLabels: map[string]string{key: value}}, Budget: budget, Strategy: strategy}
}

// message is that of a condition which holds, or "".
func message(status v1alpha1.NodeWrightStatus, condition string) string {
	if meta.IsStatusConditionTrue(status.Conditions, condition) {
		return meta.FindStatusCondition(status.Conditions, condition).Message
	}
	return ""
}

func nodeName(i int) string { return fmt.Sprintf("n%02d", i) }

func fleet(t *testing.T, nodes int) *sim.World {
	t.Helper()
	w := sim.Test(t)
	for i := range nodes {
		w.AddNode(nodeName(i), map[string]string{"pool": "gpu"})
	}
	return w
}

func budgeted(name string, budget v1alpha1.Budget, interrupt *v1alpha1.Interrupt) *v1alpha1.NodeWright {
	nw := sim.NodeWright(name, sim.Packages{"pkg": sim.Package(interrupt)})
	nw.Spec.InterruptionBudget = v1alpha1.InterruptionBudget(budget)
	return nw
}

func underPolicy(interrupt *v1alpha1.Interrupt) *v1alpha1.NodeWright {
	nw := budgeted(name, v1alpha1.Budget{}, interrupt)
	nw.Spec.DeploymentPolicy = policyName
	return nw
}

// waves counts the hosts whose first stage ended together, and empties the journals.
func waves(w *sim.World) []int {
	var starts []time.Time
	for _, node := range w.Nodes() {
		if host := w.Host(node); len(host.Journal) > 0 {
			starts, host.Journal = append(starts, host.Journal[0].At), nil
		}
	}
	slices.SortFunc(starts, time.Time.Compare)
	var sizes []int
	for i, at := range starts {
		if i == 0 || at.Sub(starts[i-1]) > 5*time.Second {
			sizes = append(sizes, 0)
		}
		sizes[len(sizes)-1]++
	}
	return sizes
}

type outage struct {
	node     string
	from, to time.Time
}

// outages lists the cordons, the first first, and empties the journals.
func outages(w *sim.World) []outage {
	var all []outage
	for _, node := range w.Nodes() {
		host := w.Host(node)
		for _, entry := range host.Journal {
			switch entry.What {
			case "cordon":
				all = append(all, outage{node, entry.At, w.Now()})
			case "uncordon":
				all[len(all)-1].to = entry.At
			}
		}
		host.Journal = nil
	}
	slices.SortFunc(all, func(a, b outage) int { return a.from.Compare(b.from) })
	return all
}

func order(outages []outage) []string {
	var nodes []string
	for _, o := range outages {
		nodes = append(nodes, o.node)
	}
	return nodes
}

func mostAtOnce(outages []outage) (most int) {
	for i, latest := range outages {
		most = max(most, len(slices.DeleteFunc(slices.Clone(outages[:i+1]), func(o outage) bool { return o.to.Before(latest.from) })))
	}
	return most
}

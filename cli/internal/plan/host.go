package plan

import (
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/nodestate"
)

// maxDecisions is far above what a node takes for the most packages that a spec may have.
const maxDecisions = 10_000

// host stands in for a node's kubelet, and for whatever the operator would ask of the cluster.
type host struct {
	// node began as a copy of start.
	node, start *corev1.Node
	// work is by NodeWright, and healthy names those whose gate is supposed to hold.
	work    map[string]*nodeWork
	healthy sets.Set[string]
	// wakes is when the node moves on by itself.
	wakes time.Time
}

// newHost supposes that a gate which the node has yet to fail will hold.
func newHost(node *corev1.Node, surveyed *lifecycle.Node, wrights []*lifecycle.Wright) *host {
	h := &host{node: nodestate.Editable(node), start: node, work: map[string]*nodeWork{}, healthy: sets.New[string]()}
	for _, w := range wrights {
		if standing := surveyed.Standings[w.Name]; standing != nil && standing.Gated {
			h.heal(w)
		}
	}
	return h
}

func (h *host) run(seen lifecycle.Observation) error {
	seen.Answers = map[lifecycle.Question]lifecycle.Answer{}
	drained := sets.New[string]()
	for range maxDecisions {
		before := nodestate.Editable(h.node)
		next := lifecycle.Next(h.node, seen)
		learnt := false
		for _, question := range next.Questions {
			if question.Topic == lifecycle.AskGatePods && !h.healthy.Has(question.NodeWright) {
				continue // the failure stands
			}
			_, known := seen.Answers[question]
			seen.Answers[question], learnt = answer(question, seen), learnt || !known
			if question.Topic == lifecycle.AskDrain {
				drained.Insert(question.NodeWright)
			}
		}
		for _, launch := range next.Launch {
			h.execute(launch, drained.Has(launch.Wright.Name))
		}
		if !learnt && len(next.Launch) == 0 && nodestate.SameEditable(before, h.node) {
			h.wakes = next.Deadline
			return nil
		}
	}
	return fmt.Errorf("the simulation of node %s does not come to an end; please report this", h.node.Name)
}

// as is what would have become of a node that was alike at the start. It shares all but the name and the labels.
func (h *host) as(other *corev1.Node) *host {
	alike, node := *h, *h.node
	node.Name, node.UID, node.ResourceVersion, node.CreationTimestamp = other.Name, other.UID, other.ResourceVersion, other.CreationTimestamp
	node.Labels = maps.Clone(other.Labels)
	for key := range h.start.Labels {
		if _, kept := h.node.Labels[key]; !kept {
			delete(node.Labels, key)
		}
	}
	for key, value := range h.node.Labels {
		if value != h.start.Labels[key] {
			nodestate.SetLabel(&node, key, value)
		}
	}
	alike.node, alike.start = &node, other
	return &alike
}

// answer is that nothing stands in the way.
func answer(question lifecycle.Question, seen lifecycle.Observation) lifecycle.Answer {
	switch w := lifecycle.Find(seen.Wrights, question.NodeWright); {
	case question.Topic == lifecycle.AskLedger:
		return lifecycle.Answer{UID: simulatedLedger}
	case question.Topic == lifecycle.AskNodeWright && w != nil:
		return lifecycle.Answer{UID: w.UID}
	case question.Topic == lifecycle.AskGatePods:
		ready := corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}}
		return lifecycle.Answer{GatePods: []corev1.Pod{{Status: ready}}}
	}
	return lifecycle.Answer{}
}

func (h *host) execute(launch lifecycle.Launch, drained bool) {
	name, run := launch.Wright.Name, launch.Run
	job := lifecycle.Job{Name: run.Job, Run: run.ID, Work: lifecycle.Work{NodeWright: name, Package: launch.Package.Name, Version: launch.Package.Version, Stage: run.Stage}}
	lifecycle.RecordResult(h.node, job, lifecycle.Result{Outcome: lifecycle.Succeeded})
	if run.Stage == lifecycle.StageCheck {
		return // one that was under way, and changes nothing on the host
	}
	if h.work[name] == nil {
		h.work[name] = &nodeWork{}
		h.heal(launch.Wright)
	}
	ran := stage{launch.Package.Name, launch.Package.Version, run.Stage, run.Interrupt, launch.Repairs}
	work := h.work[name]
	work.Drain, work.Stages = work.Drain || drained, append(work.Stages, ran)
	if ran.reboots() {
		h.node.Status.NodeInfo.BootID = run.ID
	}
}

func (h *host) heal(w *lifecycle.Wright) {
	h.healthy.Insert(w.Name)
	for _, required := range unmetConditions(h.node, w) {
		h.node.Status.Conditions = slices.DeleteFunc(slices.Clone(h.node.Status.Conditions), func(c corev1.NodeCondition) bool { return c.Type == required.Type })
		h.node.Status.Conditions = append(h.node.Status.Conditions, corev1.NodeCondition{Type: required.Type, Status: required.Status})
	}
}

// unmetConditions are those of the health gate that the node lacks.
func unmetConditions(node *corev1.Node, w *lifecycle.Wright) []v1alpha1.RequiredCondition {
	if w.Rollout.HealthGate == nil {
		return nil
	}
	all := append([]v1alpha1.RequiredCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}, w.Rollout.HealthGate.NodeConditions...)
	return slices.DeleteFunc(all, func(required v1alpha1.RequiredCondition) bool {
		return slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool { return c.Type == required.Type && c.Status == required.Status })
	})
}

package plan

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"skyhook.example/cli/internal/fleet"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
)

type result struct {
	NodeWrights []outlook `json:"nodeWrights"`
}

// outlook is what would happen under one NodeWright.
type outlook struct {
	Name     string     `json:"name"`
	Change   change     `json:"change"`
	Selected int        `json:"selected"`
	Touched  int        `json:"touched"`
	Drains   int        `json:"drains"`
	Reboots  int        `json:"reboots"`
	Waves    []wave     `json:"waves"`
	Blockers []obstacle `json:"blockers"`
	Notes    []string   `json:"notes,omitempty"`
}

// wave is nodes that start together.
type wave struct {
	// NotBefore is the opening of the maintenance window that the wave waits for.
	NotBefore time.Time  `json:"notBefore,omitzero"`
	Nodes     []nodeWork `json:"nodes"`
}

type nodeWork struct {
	Name   string  `json:"name"`
	Drain  bool    `json:"drain"`
	Stages []stage `json:"stages"`
}

type stage struct {
	Package   string              `json:"package"`
	Version   string              `json:"version"`
	Stage     v1alpha1.Stage      `json:"stage"`
	Interrupt *v1alpha1.Interrupt `json:"interrupt,omitempty"`
	// Repair means that the stage runs again because the package has drifted.
	Repair bool `json:"repair,omitempty"`
}

func (s stage) reboots() bool {
	return s.Interrupt != nil && s.Interrupt.Type == v1alpha1.InterruptReboot
}

func (sim *simulation) outlook(w *lifecycle.Wright, how change, pods *workloads) outlook {
	o := outlook{Name: w.Name, Change: how, Waves: []wave{}}
	touched, drained := sets.New[string](), sets.New[string]()
	others, ahead := sets.New[string](), sets.New[string]()
	for _, r := range sim.rounds {
		next := wave{NotBefore: r.notBefore.UTC()}
		for _, v := range r.visits {
			if v.nodeWright != w.Name {
				continue
			}
			next.Nodes = append(next.Nodes, v.nodeWork)
			touched.Insert(v.Name)
			if v.Drain {
				o.Drains++
				drained.Insert(v.Name)
			}
			o.Reboots += len(slices.DeleteFunc(slices.Clone(v.Stages), func(s stage) bool { return !s.reboots() }))
		}
		if len(next.Nodes) > 0 {
			o.Waves, ahead = append(o.Waves, next), others.Clone()
		}
		for _, v := range r.visits {
			others.Insert(v.nodeWright)
		}
	}
	final := sim.Rollout(w, sim.last)
	o.Selected, o.Touched = len(final.Where(func(m fleet.Member) bool { return m.Selected })), touched.Len()
	o.Blockers = append(append([]obstacle{}, leftUnfinished(final)...), pods.obstacles(w, sim.Namespace, drained)...)
	for _, other := range sets.List(ahead.Delete(w.Name)) {
		o.Notes = append(o.Notes, fmt.Sprintf("NodeWright %q has work to do too, which these waves suppose to succeed", other))
	}
	o.Notes = slices.Concat(o.Notes, specNotes(final, o), paceNotes(w, o), sim.healthNotes(w, sets.List(touched), pods), driftNotes(final))
	return o
}

package main

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"skyhook.example/operator/api/v1alpha1"
)

// referee checks the operator's promises against what the API server's watches show, and times its
// reactions. Each rule rests on one watch alone, since two watches have no order between them.
type referee struct {
	budget int
	steps  []step

	hosts             map[string]*host
	cordoned, working sets.Set[string]

	mostCordoned, mostWorking int
	// finished counts the nodes that have run every step.
	finished  int
	reactions []time.Duration
}

type host struct {
	jobs, pods sets.Set[step]
	ended      map[step]time.Time
	// began is when its first Job was created.
	began time.Time
}

func newReferee(budget int, steps []step) *referee {
	return &referee{budget: budget, steps: steps, hosts: map[string]*host{}, cordoned: sets.New[string](), working: sets.New[string]()}
}

func (r *referee) host(node string) *host {
	if r.hosts[node] == nil {
		r.hosts[node] = &host{jobs: sets.New[step](), pods: sets.New[step](), ended: map[step]time.Time{}}
	}
	return r.hosts[node]
}

func (r *referee) nodeSeen(node string, cordoned bool) error {
	if !cordoned {
		r.cordoned.Delete(node)
		return nil
	}
	r.cordoned.Insert(node)
	if r.mostCordoned = max(r.mostCordoned, len(r.cordoned)); len(r.cordoned) > r.budget {
		return fmt.Errorf("%d nodes are cordoned, and the budget is %d", len(r.cordoned), r.budget)
	}
	return nil
}

// jobCreated counts a node as working from its first Job until its last has ended.
func (r *referee) jobCreated(node string, s step, now time.Time) error {
	h := r.host(node)
	switch {
	case !slices.Contains(r.steps, s):
		return fmt.Errorf("node %s got a Job for %s, which the NodeWright does not ask for", node, s)
	case h.jobs.Has(s):
		return fmt.Errorf("node %s got a second Job for %s", node, s)
	case len(h.jobs) == 0:
		h.began = now
	}
	h.jobs.Insert(s)
	if due := h.due(s); !due.IsZero() {
		r.reactions = append(r.reactions, now.Sub(due))
	}
	r.working.Insert(node)
	if r.mostWorking = max(r.mostWorking, len(r.working)); len(r.working) > r.budget {
		return fmt.Errorf("%d nodes are at work, and the budget is %d", len(r.working), r.budget)
	}
	return nil
}

// due is when the last Job that a step waits for ended: its package's, or for an interrupt any.
// It is zero for a package's first step.
func (h *host) due(s step) time.Time {
	var due time.Time
	for earlier, at := range h.ended {
		if (earlier.pkg == s.pkg || s.stage == v1alpha1.StageInterrupt) && at.After(due) {
			due = at
		}
	}
	return due
}

// jobEnded may be told of the same Job again.
func (r *referee) jobEnded(node string, s step, now time.Time) {
	h := r.host(node)
	if _, known := h.ended[s]; known {
		return
	}
	if h.ended[s] = now; len(h.ended) == len(r.steps) {
		r.working.Delete(node)
		r.finished++
	}
}

func (r *referee) podCreated(node string, s step) error {
	h := r.host(node)
	if h.pods.Has(s) {
		return fmt.Errorf("node %s ran %s twice", node, s)
	}
	h.pods.Insert(s)
	return nil
}

// percentile goes by nearest rank, so the result is one of the samples. It is zero if there are none.
func percentile(samples []time.Duration, percent int) time.Duration {
	if len(samples) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(samples))[(len(samples)*percent+99)/100-1]
}

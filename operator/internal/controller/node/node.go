// Package node takes each node through the work of every NodeWright on it: cordon, drain, stages, release.
package node

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"skyhook.example/operator/internal/drain"
	"skyhook.example/operator/internal/fleet"
	"skyhook.example/operator/internal/jobs"
	"skyhook.example/operator/internal/ledger"
	"skyhook.example/operator/internal/metrics"
	"skyhook.example/operator/internal/report"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/nodestate"
)

// maxRounds bounds the decisions in one reconcile. A grant takes three to reach its first Job.
const maxRounds = 8

// Reconciler is keyed by node.
type Reconciler struct {
	Client   client.Client
	Live     client.Reader
	Nodes    *fleet.Nodes
	Wrights  *fleet.Wrights
	Ledger   *ledger.Store
	Drainer  drain.Drainer
	Reporter *report.Reporter
	Metrics  *metrics.Metrics
	Settings jobs.Settings
	Polls    *fleet.Polls

	created createdJobs
}

// Reconcile decides, stores the decision, acts on it, and goes round again with the answers to its questions.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	node, err := r.Nodes.Get(ctx, request.Name)
	if err != nil {
		return reconcile.Result{}, err
	}
	answers := map[lifecycle.Question]lifecycle.Answer{}
	var failures error
	for round := 0; node != nil; round++ {
		var plan lifecycle.Plan
		if node, plan, err = r.decide(ctx, node, answers); err != nil {
			return reconcile.Result{}, errors.Join(failures, err)
		} else if node == nil {
			break
		}
		if len(plan.Launch)+len(plan.Suspend)+len(plan.Resume) > 0 {
			// One NodeWright's trouble with its Jobs must not keep the others from their answers.
			failures = errors.Join(failures, r.act(ctx, node, plan))
			maps.DeleteFunc(answers, func(q lifecycle.Question, _ lifecycle.Answer) bool { return q.Topic == lifecycle.AskExecutors })
		}
		if len(plan.Questions) == 0 || round == maxRounds {
			return r.finish(ctx, node, plan, failures)
		}
		for _, question := range plan.Questions {
			if answers[question], err = r.answer(ctx, node, plan, question); err != nil {
				return reconcile.Result{}, errors.Join(failures, err)
			}
		}
	}
	r.Polls.Next(request.Name, false, time.Time{})
	r.created.forgetNode(request.Name)
	return reconcile.Result{}, r.dropMetadata(ctx, request.Name, nil)
}

// decide stores the next decision about the node. A plan that acts rests on our own write or on a live read.
func (r *Reconciler) decide(ctx context.Context, node *corev1.Node, answers map[lifecycle.Question]lifecycle.Answer) (*corev1.Node, lifecycle.Plan, error) {
	var plan lifecycle.Plan
	var seen lifecycle.Observation
	updated, err := r.Nodes.Update(ctx, node, func(current *corev1.Node) (err error) {
		// The answers were about the node as it was, so they do not outlive somebody else's change to it.
		if current.UID != node.UID || !nodestate.SameEditable(current, node) {
			clear(answers)
		}
		if seen, err = r.observe(ctx, current); err == nil {
			seen.Answers = answers
			plan = lifecycle.Next(current, seen)
		}
		return err
	}, plan.Acts)
	if updated.Written {
		r.Reporter.Tell(updated.Node, seen.Wrights, plan.Notes...)
		for _, outage := range plan.Outages {
			r.Metrics.CordonEnded(outage)
		}
	}
	return updated.Node, plan, err
}

func (r *Reconciler) observe(ctx context.Context, node *corev1.Node) (lifecycle.Observation, error) {
	seen := lifecycle.Observation{Now: time.Now(), Settings: r.Settings.Settings, Random: rand.Uint64}
	stored, err := r.Ledger.Cached(ctx)
	if err != nil {
		return seen, err
	}
	if stored != nil {
		seen.Offers = stored.Offers[node.UID]
	}
	if seen.Wrights, err = r.Wrights.List(ctx); err != nil {
		return seen, err
	}
	seen.Executors, err = r.cachedExecutors(ctx, node.Name)
	return seen, err
}

func (r *Reconciler) finish(ctx context.Context, node *corev1.Node, plan lifecycle.Plan, failures error) (reconcile.Result, error) {
	if err := errors.Join(failures, r.publishConditions(ctx, node, plan.Standings), r.dropMetadata(ctx, node.Name, plan.Standings)); err != nil {
		return reconcile.Result{}, err
	}
	wait := r.Polls.Next(node.Name, plan.Poll || len(plan.Questions) > 0, time.Now())
	if wait == 0 && len(r.created.on(node.Name)) > 0 {
		wait = createdFor
	}
	return fleet.Soonest(wait, plan.Deadline), nil
}

// Package rollout keeps the ledger. It makes the only fleet-wide decision: which nodes may start.
package rollout

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/drain"
	"skyhook.example/operator/internal/fleet"
	"skyhook.example/operator/internal/ledger"
	"skyhook.example/operator/internal/report"
	"skyhook.example/operator/pkg/rollout"
)

// Reconciler has one key.
type Reconciler struct {
	Client   client.Client
	Live     client.Reader
	Nodes    *fleet.Nodes
	Wrights  *fleet.Wrights
	Surveyor *fleet.Surveyor
	Views    *fleet.Views
	Ledger   *ledger.Store
	Drainer  drain.Drainer
	Reporter *report.Reporter
	Settings rollout.Settings
	Polls    *fleet.Polls
	// Debounce is the shortest wait for more changes before a cycle. Interval is the longest gap between cycles.
	Debounce, Interval time.Duration

	fleetSize atomic.Int64
	busy      map[string]busyNodes
}

// busyGapPerNode makes the list of protected pods as much rarer as it is dearer.
const busyGapPerNode = 12 * time.Millisecond

// busyNodes is a list of protected pods, by their nodes.
type busyNodes struct {
	nodes sets.Set[string]
	at    time.Time
}

// Reconcile runs one cycle: observe, decide, store, publish.
func (r *Reconciler) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	stored, err := r.Ledger.Open(ctx)
	if err == nil && errors.Is(stored.Err, rollout.ErrNewerLedger) {
		err = fmt.Errorf("reading the ledger: %w; run that release, or delete the ledger to have it rebuilt", stored.Err)
	}
	var view *fleet.View
	if err == nil {
		view, err = r.cycle(ctx, stored)
	}
	switch {
	case apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || stored != nil && apierrors.IsNotFound(err):
		// Somebody else wrote first, so the decision is void.
		_, err = r.Ledger.Current(ctx)
		return fleet.Soonest(r.debounce(), time.Time{}), err
	case err != nil:
		r.publishFailure(ctx, stored, err)
		return reconcile.Result{}, err
	}
	r.Views.Publish(view)
	r.Reporter.Tell(nil, view.Wrights, view.Notes...)
	wait := r.Polls.Next("", view.Poll || len(view.Doubts) > 0, time.Now())
	if wait == 0 {
		wait = r.Interval
	}
	return fleet.Soonest(wait, view.Deadline), nil
}

func (r *Reconciler) cycle(ctx context.Context, stored *ledger.Version) (*fleet.View, error) {
	if stored.Err != nil {
		r.Reporter.Log.Error(stored.Err, "the ledger cannot be read; rebuilding it from the nodes")
	}
	seen, current, err := r.observe(ctx, stored.Ledger)
	if err != nil {
		return nil, err
	}
	if seen.Busy, err = r.busyNodes(ctx, seen); err != nil {
		return nil, err
	}
	decision := rollout.Decide(seen, current)
	if len(decision.Doubts) > 0 {
		if seen.Gone, err = r.confirmGone(ctx, decision.Doubts); err != nil {
			return nil, err
		}
		decision = rollout.Decide(seen, current)
	}
	if err := r.Ledger.Replace(ctx, stored, decision.Ledger); err != nil {
		return nil, err
	}
	r.logGrants(stored.Grants, decision.Ledger.Grants)
	return &fleet.View{Wrights: seen.Wrights, Nodes: seen.Nodes, Decision: decision}, nil
}

// observe reads the caches, and goes to the API server for whatever the ledger shows them to lag behind.
func (r *Reconciler) observe(ctx context.Context, current rollout.Ledger) (rollout.Fleet, rollout.Ledger, error) {
	seen, err := r.observeCaches(ctx)
	if err == nil && (current.Format == 0 || current.Outlives(seen.Wrights)) {
		if seen.Wrights, err = r.Wrights.ListLive(ctx); err == nil {
			seen.Nodes, err = r.Surveyor.Survey(ctx, seen.Wrights)
		}
	}
	if err == nil && current.AheadOf(seen.Nodes) {
		seen.Nodes, err = fleet.SurveyLive(ctx, r.Live, seen.Wrights, r.Settings.Settings)
		current = current.CatchUp(seen.Nodes)
	}
	return seen, current, err
}

func (r *Reconciler) observeCaches(ctx context.Context) (seen rollout.Fleet, err error) {
	seen = rollout.Fleet{Now: time.Now(), Settings: r.Settings, Policies: map[string]*v1alpha1.DeploymentPolicy{}}
	var policies v1alpha1.DeploymentPolicyList
	if err := r.Client.List(ctx, &policies, client.UnsafeDisableDeepCopy); err != nil {
		return seen, fmt.Errorf("listing DeploymentPolicies: %w", err)
	}
	for i := range policies.Items {
		seen.Policies[policies.Items[i].Name] = &policies.Items[i]
	}
	if seen.Wrights, err = r.Wrights.List(ctx); err != nil {
		return seen, err
	}
	seen.Nodes, err = r.Surveyor.Survey(ctx, seen.Wrights)
	r.fleetSize.Store(int64(len(seen.Nodes)))
	return seen, err
}

// busyNodes lists protected pods once per selector, and no more often than a poll would.
func (r *Reconciler) busyNodes(ctx context.Context, seen rollout.Fleet) (map[string]sets.Set[string], error) {
	byWright, bySelector := map[string]sets.Set[string]{}, map[string]busyNodes{}
	for _, w := range seen.Wrights {
		if !rollout.NeedsBusyNodes(w, seen.Nodes) {
			continue
		}
		selector := w.Protected.String()
		listed := r.busy[selector]
		if fresh, ok := bySelector[selector]; ok {
			listed = fresh
		} else if seen.Now.Sub(listed.at) >= max(r.Polls.First, busyGapPerNode*time.Duration(len(seen.Nodes))) {
			nodes, err := r.Drainer.BusyNodes(ctx, w)
			if err != nil {
				return nil, err
			}
			listed = busyNodes{nodes, seen.Now}
		}
		byWright[w.Name], bySelector[selector] = listed.nodes, listed
	}
	r.busy = bySelector
	return byWright, nil
}

func (r *Reconciler) confirmGone(ctx context.Context, doubts []rollout.Grant) (sets.Set[types.UID], error) {
	gone := sets.New[types.UID]()
	for _, grant := range doubts {
		node, err := r.Nodes.GetLive(ctx, grant.Node)
		if err != nil {
			return nil, err
		}
		if node == nil || node.UID != grant.UID {
			gone.Insert(grant.UID)
		}
	}
	return gone, nil
}

// publishFailure keeps status going while the ledger is out of reach, and has it say why nothing starts.
func (r *Reconciler) publishFailure(ctx context.Context, stored *ledger.Version, cause error) {
	lasting := apierrors.IsForbidden(cause) || apierrors.IsInvalid(cause) || apierrors.IsNotFound(cause) || errors.Is(cause, rollout.ErrNewerLedger)
	seen, err := r.observeCaches(ctx)
	if err != nil || !lasting {
		return
	}
	var last rollout.Ledger
	if stored != nil {
		last = stored.Ledger
	}
	seen.Frozen = cause.Error()
	r.Views.Publish(&fleet.View{Wrights: seen.Wrights, Nodes: seen.Nodes, Decision: rollout.Decide(seen, last)})
}

func (r *Reconciler) logGrants(before, after []rollout.Grant) {
	log := r.Reporter.Log.V(1)
	if !log.Enabled() {
		return
	}
	for _, grant := range after {
		if !slices.Contains(before, grant) {
			log.Info("granted", "node", grant.Node, "nodewright", grant.NodeWright, "terms", grant.Terms)
		}
	}
}

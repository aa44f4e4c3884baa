// Package job carries each finished Job's result into node state, and removes Jobs that no longer belong.
package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/lru"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"skyhook.example/operator/internal/fleet"
	"skyhook.example/operator/internal/jobs"
	"skyhook.example/operator/internal/metrics"
	"skyhook.example/operator/internal/report"
	"skyhook.example/operator/pkg/lifecycle"
)

const (
	workers = 16
	// handledJobs is how many Jobs are remembered as marked or deleted until the cache shows that.
	handledJobs = 4096
)

// Reconciler is keyed by node, so that one node's results never conflict with each other.
type Reconciler struct {
	Client   client.Client
	Live     client.Reader
	Nodes    *fleet.Nodes
	Wrights  *fleet.Wrights
	Deleter  *jobs.Deleter
	Reporter *report.Reporter
	Metrics  *metrics.Metrics
	Settings jobs.Settings

	// handled has, by UID, the resourceVersion at which a Job was marked or deleted.
	handled *lru.Cache
}

// Setup registers the reconciler, and the one that tells of Jobs that disappear.
func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	r.handled = lru.New(handledJobs)
	// Even a change that decides nothing counts: it may have voided a deletion, which is conditional on the version.
	jobChanged := func(_ context.Context, was, now *batchv1.Job, q fleet.Queue) {
		if node := jobs.NodeOf(cmp.Or(now, was)); node != "" {
			q.Add(fleet.Named(node))
		}
	}
	return errors.Join(r.watchDisappearances(mgr), ctrl.NewControllerManagedBy(mgr).Named("job").WithOptions(fleet.Workers(workers)).
		WatchesRawSource(fleet.Changes(mgr.GetCache(), &batchv1.Job{}, jobChanged)).
		WatchesRawSource(source.Kind(mgr.GetCache(), &corev1.Node{}, &handler.TypedEnqueueRequestForObject[*corev1.Node]{}, fleet.WithoutHeartbeats())).
		Complete(r))
}

// Reconcile settles each of the node's Jobs, going on past any that fails.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	var list batchv1.JobList
	if err := r.Client.List(ctx, &list, client.MatchingFields{fleet.ByNode: request.Name}); err != nil {
		return reconcile.Result{}, fmt.Errorf("listing the node's Jobs: %w", err)
	}
	wrights, err := r.Wrights.List(ctx)
	if err != nil {
		return reconcile.Result{}, err
	}
	var errs []error
	var deadline time.Time
	for i := range list.Items {
		job := &list.Items[i]
		if version, _ := r.handled.Get(job.UID); version == job.ResourceVersion {
			continue
		}
		errs = append(errs, r.settle(ctx, job, wrights))
		if due := givingUpAt(job); time.Now().Before(due) && (deadline.IsZero() || due.Before(deadline)) {
			deadline = due
		}
	}
	if err := errors.Join(append(errs, r.unpark(ctx, request.Name, list.Items, wrights))...); err != nil {
		return reconcile.Result{}, err
	}
	return fleet.Soonest(0, deadline), nil
}

func (r *Reconciler) settle(ctx context.Context, job *batchv1.Job, wrights []*lifecycle.Wright) error {
	node, err := r.Nodes.Get(ctx, jobs.NodeOf(job))
	if err != nil {
		return err
	}
	read := jobs.Read(job)
	w := lifecycle.Find(wrights, read.NodeWright)
	fate := lifecycle.Judge(node, w, read)
	if fate.Delete != "" {
		if node, err = r.Nodes.GetLive(ctx, jobs.NodeOf(job)); err != nil {
			return err
		}
		fate = lifecycle.Judge(node, w, read)
	}
	switch due := givingUpAt(job); {
	case fate.Delete != "":
		if err = r.Deleter.Delete(ctx, job, fate.Delete); err == nil {
			r.handled.Add(job.UID, job.ResourceVersion)
		}
	case fate.Mark:
		err = r.handOff(ctx, node, job, wrights)
	case node != nil && !due.IsZero() && !time.Now().Before(due):
		err = r.giveUp(ctx, node, job, wrights)
	}
	return err
}

// unpark gives another try to each stage whose failed Job is gone.
func (r *Reconciler) unpark(ctx context.Context, name string, cached []batchv1.Job, wrights []*lifecycle.Wright) error {
	node, err := r.Nodes.Get(ctx, name)
	if node == nil {
		return err
	}
	for _, parked := range lifecycle.ParkedJobs(node) {
		if slices.ContainsFunc(cached, func(job batchv1.Job) bool { return job.Name == parked.Name }) {
			continue
		}
		err := r.Live.Get(ctx, client.ObjectKey{Namespace: r.Settings.Namespace, Name: parked.Name}, &batchv1.Job{})
		if client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("reading Job %s: %w", parked.Name, err)
		} else if err == nil {
			continue
		}
		unpark := func(current *corev1.Node) []lifecycle.Note { return lifecycle.Unpark(current, parked) }
		if _, err := r.Nodes.Record(ctx, node, wrights, unpark, nil); err != nil {
			return err
		}
	}
	return nil
}

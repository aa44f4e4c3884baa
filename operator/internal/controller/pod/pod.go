// Package pod records what package pods show about a stage that is still open: failed attempts,
// restarts and image pulls. It never completes a stage and never creates an entry.
package pod

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/fleet"
	"skyhook.example/operator/internal/jobs"
	"skyhook.example/operator/internal/report"
	"skyhook.example/operator/pkg/lifecycle"
)

const workers = 4

// Reconciler is keyed by the pods' Job, because an attempt is counted and pruned among its fellows.
type Reconciler struct {
	Client   client.Client
	Nodes    *fleet.Nodes
	Wrights  *fleet.Wrights
	Reporter *report.Reporter
}

// Setup registers the reconciler.
func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	podChanged := func(_ context.Context, was, now *corev1.Pod, q fleet.Queue) {
		pod := cmp.Or(now, was)
		if owner := lifecycle.JobOf(pod); owner != nil {
			q.Add(reconcile.Request{NamespacedName: types.NamespacedName{Namespace: pod.Namespace, Name: owner.Name}})
		}
	}
	jobChanged := func(_ context.Context, was, now *batchv1.Job, q fleet.Queue) {
		if now != nil && (was == nil || was.Status.Failed != now.Status.Failed) {
			q.Add(reconcile.Request{NamespacedName: client.ObjectKeyFromObject(now)})
		}
	}
	return ctrl.NewControllerManagedBy(mgr).Named("pod").WithOptions(fleet.Workers(workers)).
		WatchesRawSource(fleet.Changes(mgr.GetCache(), &corev1.Pod{}, podChanged)).
		WatchesRawSource(fleet.Changes(mgr.GetCache(), &batchv1.Job{}, jobChanged)).
		Complete(r)
}

// Reconcile weighs the pods of one Job.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	job := &batchv1.Job{}
	if err := r.Client.Get(ctx, request.NamespacedName, job); err != nil || job.DeletionTimestamp != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.Client.List(ctx, &pods, client.MatchingFields{fleet.ByNode: jobs.NodeOf(job)}); err != nil || len(pods.Items) == 0 {
		return reconcile.Result{}, err
	}
	node, err := r.Nodes.Get(ctx, jobs.NodeOf(job))
	if node == nil {
		return reconcile.Result{}, err
	}

	read := jobs.Read(job)
	attempts := jobs.Examine(job, pods.Items, false)
	run, open := lifecycle.OpenRun(node, read)
	uneventful := attempts.Cause == "" && attempts.PullError == "" && run.PullError == ""
	if read.Outcome == "" && read.Stage != lifecycle.StageCheck && !uneventful {
		var wrights []*lifecycle.Wright
		if wrights, err = r.Wrights.List(ctx); err != nil {
			return reconcile.Result{}, err
		}
		// The cached node may be from before the run opened, so evidence is dropped only on a live read.
		_, err = r.Nodes.Record(ctx, node, wrights, func(current *corev1.Node) []lifecycle.Note {
			attempts = jobs.Examine(job, pods.Items, lifecycle.RebootedDuring(current, read))
			if attempts.Pulled && attempts.PullError == "" {
				lifecycle.ClearPullError(current, read)
			}
			return lifecycle.RecordEvidence(current, read, attempts.Evidence)
		}, func() bool { return !open && (attempts.Cause != "" || attempts.PullError != "") })
		if err == nil && attempts.Exhausted {
			err = r.endRestarts(ctx, node, job, attempts.Restarts, wrights)
		}
	}
	return reconcile.Result{}, errors.Join(err, r.prune(ctx, attempts.Surplus))
}

func (r *Reconciler) endRestarts(ctx context.Context, node *corev1.Node, job *batchv1.Job, restarts int32, wrights []*lifecycle.Wright) error {
	if _, ended := job.Annotations[v1alpha1.AnnotationRestartLimitExceeded]; ended {
		return nil
	}
	ended, err := jobs.EndRestarts(ctx, r.Client, job, restarts)
	if ended {
		r.Reporter.Tell(node, wrights, lifecycle.Note{
			NodeWright: job.Labels[v1alpha1.LabelName], Job: job.Name, Audience: lifecycle.OnBoth, Warning: true,
			Reason: v1alpha1.EventInterrupt, Action: v1alpha1.ActionRestartLimitExceeded,
			Message: fmt.Sprintf("Ending interrupt Job %s on node [%s]: it still fails after %d restarts", job.Name, node.Name, restarts),
		})
	}
	return err
}

// prune keeps a Job's first and latest failed pods, for their logs.
func (r *Reconciler) prune(ctx context.Context, surplus []*corev1.Pod) error {
	for _, pod := range surplus {
		if err := r.Client.Delete(ctx, pod.DeepCopy(), client.Preconditions{UID: &pod.UID}); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("pruning pod %s: %w", pod.Name, err)
		}
		r.Reporter.Log.V(1).Info("pruned a failed pod between the first and the latest", "pod", pod.Name)
	}
	return nil
}

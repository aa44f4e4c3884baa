package job

import (
	"context"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/jobs"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/nodestate"
)

// watchDisappearances tells of every Job that goes, whoever deleted it.
func (r *Reconciler) watchDisappearances(mgr ctrl.Manager) error {
	type queue = workqueue.TypedRateLimitingInterface[jobs.Deletion]
	enqueue := handler.TypedFuncs[*batchv1.Job, jobs.Deletion]{
		DeleteFunc: func(_ context.Context, e event.TypedDeleteEvent[*batchv1.Job], q queue) {
			q.Add(jobs.DeletionOf(e.Object, time.Now()))
		},
		// A watch that was cut off shows a Job that was deleted and created again as an update.
		UpdateFunc: func(_ context.Context, e event.TypedUpdateEvent[*batchv1.Job], q queue) {
			if e.ObjectOld.UID != e.ObjectNew.UID {
				q.Add(jobs.DeletionOf(e.ObjectOld, time.Now()))
			}
		},
	}
	return builder.TypedControllerManagedBy[jobs.Deletion](mgr).Named("job-deletions").
		WatchesRawSource(source.TypedKind(mgr.GetCache(), &batchv1.Job{}, enqueue)).
		Complete(reconcile.TypedFunc[jobs.Deletion](r.explain))
}

func (r *Reconciler) explain(ctx context.Context, deletion jobs.Deletion) (reconcile.Result, error) {
	if deletion.Reason == "" {
		ownerDeleted, err := r.ownerDeleted(ctx, deletion)
		if err != nil {
			return reconcile.Result{}, err
		}
		if deletion.Reason = nodestate.ReasonDeletedExternally; ownerDeleted {
			deletion.Reason = nodestate.ReasonOwnerDeleted
		}
	}
	r.Deleter.Tell(deletion)
	return reconcile.Result{}, nil
}

// ownerDeleted blames somebody only after a live read has shown the NodeWright to be alive.
func (r *Reconciler) ownerDeleted(ctx context.Context, deletion jobs.Deletion) (bool, error) {
	wrights, err := r.Wrights.List(ctx)
	if err != nil || deletion.Owner == "" {
		return false, err
	}
	if w := lifecycle.Find(wrights, deletion.NodeWright); w == nil || w.UID != deletion.Owner || w.Deleting() {
		return true, nil
	}
	var live metav1.PartialObjectMetadata
	live.SetGroupVersionKind(v1alpha1.NodeWrightKind)
	if err := r.Live.Get(ctx, client.ObjectKey{Name: deletion.NodeWright}, &live); client.IgnoreNotFound(err) != nil {
		return false, fmt.Errorf("reading NodeWright %s: %w", deletion.NodeWright, err)
	}
	return live.UID != deletion.Owner || live.DeletionTimestamp != nil, nil
}

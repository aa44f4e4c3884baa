package node

import (
	"cmp"
	"context"
	"maps"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/fleet"
	"skyhook.example/operator/internal/jobs"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/rollout"
)

const workers = 16

// Setup registers the reconciler.
func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	cache := mgr.GetCache()
	return ctrl.NewControllerManagedBy(mgr).Named("node").WithOptions(fleet.Workers(workers)).
		WatchesRawSource(source.Kind(cache, &corev1.Node{}, &handler.TypedEnqueueRequestForObject[*corev1.Node]{}, fleet.WithoutHeartbeats())).
		WatchesRawSource(fleet.Changes(cache, &v1alpha1.NodeWright{}, r.wrightChanged, fleet.WithoutStatusWrites())).
		WatchesRawSource(fleet.Changes(cache, &corev1.ConfigMap{}, r.configMapChanged())).
		WatchesRawSource(fleet.Changes(cache, &batchv1.Job{}, r.jobChanged)).
		WatchesRawSource(fleet.Changes(cache, &corev1.Pod{}, podChanged)).
		Complete(r)
}

// wrightChanged wakes the nodes that the NodeWright selects or has left something on. They go behind
// the nodes that are in mid-work, which may be cordoned.
func (r *Reconciler) wrightChanged(ctx context.Context, was, now *v1alpha1.NodeWright, q fleet.Queue) {
	w := lifecycle.Compile(cmp.Or(now, was).DeepCopy())
	var nodes corev1.NodeList
	if err := r.Client.List(ctx, &nodes); err != nil {
		r.Reporter.Log.Error(err, "listing nodes", "nodewright", w.Name)
	}
	for i := range nodes.Items {
		node := &nodes.Items[i]
		switch status := v1alpha1.Status(node.Annotations[v1alpha1.KeyStatus.For(w.Name)]); {
		case status == v1alpha1.StatusInProgress:
			q.Add(fleet.Named(node.Name))
		case status != "" || w.Selects(node) || node.Annotations[v1alpha1.KeyRecord.For(w.Name)] != "":
			fleet.AddLast(q, fleet.Named(node.Name))
		}
	}
}

// configMapChanged wakes the nodes whose grants changed, and those whose Job has lost its config.
func (r *Reconciler) configMapChanged() func(context.Context, *corev1.ConfigMap, *corev1.ConfigMap, fleet.Queue) {
	var offered map[types.UID]map[string]lifecycle.Offer
	var granted []rollout.Grant
	return func(ctx context.Context, was, now *corev1.ConfigMap, q fleet.Queue) {
		switch configMap := cmp.Or(now, was); {
		case configMap.Name == rollout.LedgerName:
			before, held := offered, granted
			if offered, granted = nil, nil; now != nil {
				stored := r.Ledger.Observe(now)
				offered, granted = stored.Offers, stored.Grants
			}
			for _, grants := range [][]rollout.Grant{held, granted} {
				for _, grant := range grants {
					if !maps.Equal(before[grant.UID], offered[grant.UID]) {
						q.Add(fleet.Named(grant.Node))
					}
				}
			}
		case now == nil:
			var mounting batchv1.JobList
			if err := r.Client.List(ctx, &mounting, client.MatchingFields{fleet.ByRevision: configMap.Name}); err != nil {
				r.Reporter.Log.Error(err, "listing Jobs", "configMap", configMap.Name)
			}
			for i := range mounting.Items {
				q.Add(fleet.Named(jobs.NodeOf(&mounting.Items[i])))
			}
		case was == nil && configMap.Annotations[v1alpha1.AnnotationNodeName] != "":
			// Its node may have gone while no operator ran.
			if name := configMap.Annotations[v1alpha1.AnnotationNodeName]; r.Client.Get(ctx, client.ObjectKey{Name: name}, &corev1.Node{}) != nil {
				fleet.AddLast(q, fleet.Named(name))
			}
		}
	}
}

func (r *Reconciler) jobChanged(_ context.Context, was, now *batchv1.Job, q fleet.Queue) {
	job := cmp.Or(now, was)
	r.created.forget(jobs.NodeOf(job), job.Name)
	after := jobs.Read(job)
	switch {
	case was == nil && after.Marked:
	case was == nil || now == nil || jobs.Read(was) != after:
		q.Add(fleet.Named(jobs.NodeOf(job)))
	}
}

// podChanged wakes a node when one of its executors has ended.
func podChanged(_ context.Context, was, now *corev1.Pod, q fleet.Queue) {
	executing := func(pod *corev1.Pod) bool {
		if pod == nil {
			return false
		}
		_, executing := jobs.Executing(pod)
		return executing
	}
	// A pod may have been seen by a live read only, so its first event counts too.
	if pod := cmp.Or(now, was); !executing(now) && (was == nil || executing(was)) && pod.Spec.NodeName != "" {
		q.Add(fleet.Named(pod.Spec.NodeName))
	}
}

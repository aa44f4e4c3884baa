package rollout

import (
	"cmp"
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/fleet"
	"skyhook.example/operator/pkg/rollout"
)

// debouncePerNode makes a cycle as much rarer as it is dearer, so that the cost per node stays level.
const debouncePerNode = time.Millisecond

var key = fleet.Named(rollout.LedgerName)

// Setup registers the reconciler.
func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	cache := mgr.GetCache()
	ledgerChanged := func(_ context.Context, was, now *corev1.ConfigMap, q fleet.Queue) {
		if cmp.Or(now, was).Name == rollout.LedgerName {
			q.AddAfter(key, r.debounce())
		}
	}
	atStart := source.Func(func(_ context.Context, q fleet.Queue) error {
		q.Add(key)
		return nil
	})
	return ctrl.NewControllerManagedBy(mgr).Named("rollout").WithOptions(fleet.Workers(1)).
		WatchesRawSource(atStart).
		WatchesRawSource(fleet.Changes(cache, &corev1.Node{}, wake[*corev1.Node](r), fleet.WithoutHeartbeats())).
		WatchesRawSource(fleet.Changes(cache, &v1alpha1.NodeWright{}, wake[*v1alpha1.NodeWright](r), fleet.WithoutStatusWrites())).
		WatchesRawSource(fleet.Changes(cache, &v1alpha1.DeploymentPolicy{}, wake[*v1alpha1.DeploymentPolicy](r))).
		WatchesRawSource(fleet.Changes(cache, &corev1.ConfigMap{}, ledgerChanged)).
		Complete(r)
}

func wake[T client.Object](r *Reconciler) func(context.Context, T, T, fleet.Queue) {
	return func(_ context.Context, _, _ T, q fleet.Queue) { q.AddAfter(key, r.debounce()) }
}

func (r *Reconciler) debounce() time.Duration {
	return max(r.Debounce, time.Duration(r.fleetSize.Load())*debouncePerNode)
}

package fleet

import (
	"context"
	"fmt"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	legacyapi "skyhook.example/operator/api/legacy/v1alpha1"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
)

// Fingerprint is everything about a NodeWright that can change a decision.
type Fingerprint struct {
	uid                                       string
	generation                                int64
	paused, disabled, deleting, readsDisabled bool
	reset, check, migrated                    string
}

// FingerprintOf takes a NodeWright's fingerprint.
func FingerprintOf(nw *v1alpha1.NodeWright) Fingerprint {
	return Fingerprint{
		uid: string(nw.UID), generation: nw.Generation, paused: nw.Paused(), disabled: nw.Disabled(), deleting: nw.Deleting(),
		readsDisabled: (&lifecycle.Wright{NodeWright: nw}).ReadsDisabled(),
		reset:         nw.Annotations[v1alpha1.AnnotationResetBatch], check: nw.Annotations[v1alpha1.AnnotationCheck],
		migrated: nw.Annotations[legacyapi.AnnotationMigratedAt],
	}
}

// WithoutStatusWrites drops the NodeWright updates that leave the fingerprint as it was.
func WithoutStatusWrites() predicate.TypedPredicate[*v1alpha1.NodeWright] {
	return predicate.TypedFuncs[*v1alpha1.NodeWright]{UpdateFunc: func(e event.TypedUpdateEvent[*v1alpha1.NodeWright]) bool {
		return FingerprintOf(e.ObjectOld) != FingerprintOf(e.ObjectNew)
	}}
}

// Wrights compiles each version of a NodeWright once.
type Wrights struct {
	Cache, Live client.Reader

	mutex    sync.Mutex
	compiled map[Fingerprint]*lifecycle.Wright
}

// List returns the cached NodeWrights, sorted. Each has the status that it had when it was compiled.
func (w *Wrights) List(ctx context.Context) ([]*lifecycle.Wright, error) {
	var list v1alpha1.NodeWrightList
	if err := w.Cache.List(ctx, &list, client.UnsafeDisableDeepCopy); err != nil {
		return nil, fmt.Errorf("listing NodeWrights: %w", err)
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	wrights, compiled := make([]*lifecycle.Wright, len(list.Items)), make(map[Fingerprint]*lifecycle.Wright, len(list.Items))
	for i := range list.Items {
		key := FingerprintOf(&list.Items[i])
		if wrights[i] = w.compiled[key]; wrights[i] == nil {
			// Its own copy: spelling a quantity out writes to it.
			wrights[i] = lifecycle.Compile(list.Items[i].DeepCopy())
		}
		compiled[key] = wrights[i]
	}
	w.compiled = compiled
	lifecycle.Sort(wrights)
	return wrights, nil
}

// ListLive returns the API server's NodeWrights, sorted.
func (w *Wrights) ListLive(ctx context.Context) ([]*lifecycle.Wright, error) {
	var list v1alpha1.NodeWrightList
	if err := w.Live.List(ctx, &list); err != nil {
		return nil, fmt.Errorf("listing NodeWrights: %w", err)
	}
	var wrights []*lifecycle.Wright
	for i := range list.Items {
		wrights = append(wrights, lifecycle.Compile(&list.Items[i]))
	}
	lifecycle.Sort(wrights)
	return wrights, nil
}

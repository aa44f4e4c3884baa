package fleet

import (
	"context"
	"sync"
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

const (
	// longestPoll is a multiple of the first interval.
	longestPoll  = 15
	longestRetry = 30 * time.Second
)

// Queue is a reconciler's work queue.
type Queue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// Named is the request for a cluster-scoped object.
func Named(name string) reconcile.Request {
	return reconcile.Request{NamespacedName: client.ObjectKey{Name: name}}
}

// Workers are the options of a reconciler. The default backoff, of up to 16 minutes, is too long for a cordoned node.
func Workers(n int) controller.Options {
	return controller.Options{
		MaxConcurrentReconciles: n,
		RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](5*time.Millisecond, longestRetry),
	}
}

// Changes calls react with the object before and after each event. One that does not exist is nil.
func Changes[T client.Object](c cache.Cache, kind T, react func(ctx context.Context, was, now T, q Queue), filters ...predicate.TypedPredicate[T]) source.Source {
	var none T
	return source.Kind(c, kind, handler.TypedFuncs[T, reconcile.Request]{
		CreateFunc: func(ctx context.Context, e event.TypedCreateEvent[T], q Queue) { react(ctx, none, e.Object, q) },
		UpdateFunc: func(ctx context.Context, e event.TypedUpdateEvent[T], q Queue) {
			react(ctx, e.ObjectOld, e.ObjectNew, q)
		},
		DeleteFunc: func(ctx context.Context, e event.TypedDeleteEvent[T], q Queue) { react(ctx, e.Object, none, q) },
	}, filters...)
}

// Polls spaces out the looks at what raises no event, further apart the longer the wait lasts.
type Polls struct {
	First time.Duration

	mutex sync.Mutex
	since map[string]time.Time
}

// Next is how long until the next look on behalf of key, or zero if there is no need for one.
func (p *Polls) Next(key string, needed bool, now time.Time) time.Duration {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !needed {
		delete(p.since, key)
		return 0
	}
	if p.since == nil {
		p.since = map[string]time.Time{}
	}
	if p.since[key].IsZero() {
		p.since[key] = now
	}
	return min(max(now.Sub(p.since[key])/4, p.First), longestPoll*p.First)
}

// Soonest is the result that asks for another reconcile after wait or at deadline. Either may be zero.
func Soonest(wait time.Duration, deadline time.Time) reconcile.Result {
	if until := max(time.Until(deadline), time.Millisecond); !deadline.IsZero() && (wait == 0 || until < wait) {
		wait = until
	}
	return reconcile.Result{RequeueAfter: wait}
}

// AddLast queues a request behind those that Add queues.
func AddLast(q Queue, request reconcile.Request) {
	if ranked, ok := q.(priorityqueue.PriorityQueue[reconcile.Request]); ok {
		ranked.AddWithOpts(priorityqueue.AddOpts{Priority: new(handler.LowPriority)}, request)
		return
	}
	q.Add(request)
}

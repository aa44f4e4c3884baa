package fleet

import (
	"context"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"skyhook.example/operator/internal/report"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/nodestate"
)

// Nodes reads and changes single nodes. It remembers what the API server last said of each until the
// cache has caught up, which spares the next writer a conflict.
type Nodes struct {
	cache    client.Reader
	store    nodestate.Store
	reporter *report.Reporter

	mutex sync.Mutex
	ahead map[string]*corev1.Node
}

// NewNodes returns Nodes that read through cache and write through store.
func NewNodes(cache client.Reader, store nodestate.Store, reporter *report.Reporter) *Nodes {
	return &Nodes{cache: cache, store: store, reporter: reporter, ahead: map[string]*corev1.Node{}}
}

// Get returns the newest known state of a node, which may be stale, or nil if none is known.
func (n *Nodes) Get(ctx context.Context, name string) (*corev1.Node, error) {
	node := &corev1.Node{}
	err := n.cache.Get(ctx, client.ObjectKey{Name: name}, node)
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if ahead := n.ahead[name]; err == nil && ahead != nil && Newer(ahead, node) {
		return ahead, nil
	}
	delete(n.ahead, name)
	if err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return node, nil
}

// GetLive reads a node from the API server, and returns nil if it is gone.
func (n *Nodes) GetLive(ctx context.Context, name string) (*corev1.Node, error) {
	node, err := n.store.Get(ctx, name)
	if err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	n.Remember(node)
	return node, nil
}

// Update applies a change through nodestate. If the change wrote nothing and matters then says that the
// caller will act on what it found, it runs again on the live node. Updated.Node is nil if the node is gone.
func (n *Nodes) Update(ctx context.Context, node *corev1.Node, change nodestate.Change, matters func() bool) (nodestate.Updated, error) {
	updated, err := n.store.Update(ctx, node, change)
	if err == nil && !updated.Live && matters != nil && matters() {
		updated, err = n.store.UpdateLive(ctx, node.Name, change)
	}
	if apierrors.IsNotFound(err) {
		return nodestate.Updated{Live: true}, nil
	}
	if err == nil && updated.Live {
		n.Remember(updated.Node)
	}
	return updated, err
}

// Record is Update for an edit with notes, which are told if the edit is stored.
func (n *Nodes) Record(
	ctx context.Context, node *corev1.Node, wrights []*lifecycle.Wright, edit func(*corev1.Node) []lifecycle.Note, matters func() bool,
) (nodestate.Updated, error) {
	var notes []lifecycle.Note
	updated, err := n.Update(ctx, node, func(current *corev1.Node) error {
		notes = edit(current)
		return nil
	}, matters)
	if updated.Written {
		n.reporter.Tell(updated.Node, wrights, notes...)
	}
	return updated, err
}

// Remember takes note of a node that came from the API server, and trims it.
func (n *Nodes) Remember(node *corev1.Node) {
	TrimNode(node)
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if ahead := n.ahead[node.Name]; ahead == nil || Newer(node, ahead) {
		n.ahead[node.Name] = node
	}
}

// WithoutHeartbeats drops the Node updates that change nothing that a decision reads.
func WithoutHeartbeats() predicate.TypedPredicate[*corev1.Node] {
	return predicate.TypedFuncs[*corev1.Node]{UpdateFunc: func(e event.TypedUpdateEvent[*corev1.Node]) bool {
		was, now := e.ObjectOld, e.ObjectNew
		return was.UID != now.UID || was.Status.NodeInfo.BootID != now.Status.NodeInfo.BootID ||
			!nodestate.SameEditable(was, now) ||
			!slices.Equal(was.Status.Conditions, now.Status.Conditions)
	}}
}

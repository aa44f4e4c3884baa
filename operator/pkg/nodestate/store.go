package nodestate

import (
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// maxConflicts bounds the retries on a node that keeps changing.
const maxConflicts = 10

// Store is the one way to change a Node.
type Store struct {
	Writer client.Writer
	// Live must read from the API server, not from a cache.
	Live client.Reader
}

// Change edits the labels, annotations, taints or cordon of a private copy of a node. It runs again
// on the live node after each conflict, so it must check every guard itself and have no other effect.
type Change func(node *corev1.Node) error

// Updated is the node after an update.
type Updated struct {
	Node    *corev1.Node
	Written bool
	// Live means that Node came from the API server during this update, and not from the caller.
	Live bool
}

// Update applies change to a node that may be stale, under a resourceVersion precondition.
// A change that alters nothing writes nothing.
func (s Store) Update(ctx context.Context, node *corev1.Node, change Change) (Updated, error) {
	for conflicts := 0; ; conflicts++ {
		changed := Editable(node)
		if err := change(changed); err != nil {
			return Updated{}, err
		}
		if SameEditable(node, changed) {
			return Updated{Node: node, Live: conflicts > 0}, nil
		}
		if node.ResourceVersion == "" {
			return Updated{}, fmt.Errorf("patching node %s: it has no resourceVersion, so the patch could bury another", node.Name)
		}
		stored := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: node.Name}}
		err := s.Writer.Patch(ctx, stored, client.RawPatch(types.MergePatchType, lockedPatch(node, changed)))
		if err == nil {
			return Updated{Node: stored, Written: true, Live: true}, nil
		}
		if !apierrors.IsConflict(err) || conflicts == maxConflicts {
			return Updated{}, fmt.Errorf("patching node %s: %w", node.Name, err)
		}
		if node, err = s.Get(ctx, node.Name); err != nil {
			return Updated{}, err
		}
	}
}

// UpdateLive is Update starting from a live read, for callers that act on finding nothing to change.
func (s Store) UpdateLive(ctx context.Context, name string, change Change) (Updated, error) {
	node, err := s.Get(ctx, name)
	if err != nil {
		return Updated{}, err
	}
	updated, err := s.Update(ctx, node, change)
	updated.Live = err == nil
	return updated, err
}

// Get reads a node from the API server.
func (s Store) Get(ctx context.Context, name string) (*corev1.Node, error) {
	node := &corev1.Node{}
	if err := s.Live.Get(ctx, client.ObjectKey{Name: name}, node); err != nil {
		return nil, fmt.Errorf("reading node %s: %w", name, err)
	}
	return node, nil
}

// Editable copies what a Change may edit, and shares the rest with node.
func Editable(node *corev1.Node) *corev1.Node {
	copied := *node
	copied.Labels = maps.Clone(node.Labels)
	copied.Annotations = maps.Clone(node.Annotations)
	copied.Spec.Taints = slices.Clone(node.Spec.Taints)
	return &copied
}

// SameEditable reports whether two nodes agree in everything that a Change may edit.
func SameEditable(a, b *corev1.Node) bool {
	return a.Spec.Unschedulable == b.Spec.Unschedulable && sameTaints(a, b) && maps.Equal(a.Labels, b.Labels) && maps.Equal(a.Annotations, b.Annotations)
}

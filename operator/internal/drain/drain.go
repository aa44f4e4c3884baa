// Package drain empties a node one step at a time. No step waits, and no workload pod is cached.
package drain

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/sets"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/utils/ptr"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/nodestate"
	"skyhook.example/operator/pkg/text"
)

const (
	// fromServerCache as a resourceVersion spares etcd, and may be stale.
	fromServerCache = "0"
	maxDetail       = 200
	// pageSize keeps the protected pods of a whole fleet from being in memory at once.
	pageSize = 500
)

// Drainer looks at workload pods and removes them.
type Drainer struct {
	Core corev1client.CoreV1Interface
	// Namespace is the operator's.
	Namespace string
}

// Look says what is left on the node, and removes nothing.
func (d Drainer) Look(ctx context.Context, node string, w *lifecycle.Wright) (lifecycle.Drain, error) {
	left, removable, err := d.list(ctx, node, w)
	for _, pod := range removable {
		left.Leaving = append(left.Leaving, pod.Namespace+"/"+pod.Name)
	}
	slices.Sort(left.Leaving)
	return left, err
}

// Step asks every pod that may go to go, unless a protected pod is there, and says what is left.
func (d Drainer) Step(ctx context.Context, node string, w *lifecycle.Wright) (lifecycle.Drain, error) {
	left, removable, err := d.list(ctx, node, w)
	if err != nil || len(left.Protected) > 0 {
		return left, err
	}
	for _, pod := range removable {
		if blocker := d.remove(ctx, pod, ptr.Deref(w.Spec.DrainConfig, v1alpha1.DrainConfig{})); blocker != nil {
			left.Blockers = append(left.Blockers, *blocker)
		} else {
			left.Leaving = append(left.Leaving, pod.Namespace+"/"+pod.Name)
		}
	}
	slices.Sort(left.Leaving)
	return left, ctx.Err()
}

// list may go by a stale list to keep waiting, but only by a consistent one to call the node empty.
func (d Drainer) list(ctx context.Context, node string, w *lifecycle.Wright) (left lifecycle.Drain, removable []*corev1.Pod, err error) {
	for _, version := range []string{fromServerCache, ""} {
		pods, err := d.Pods(ctx, metav1.ListOptions{ResourceVersion: version}, node)
		if err != nil {
			return lifecycle.Drain{}, nil, err
		}
		if left, removable = lifecycle.SortOut(pods, w, d.Namespace); !left.Empty() || len(removable) > 0 {
			break
		}
	}
	return left, removable, nil
}

// Pods lists a node's pods in all namespaces, sorted.
func (d Drainer) Pods(ctx context.Context, options metav1.ListOptions, node string) ([]corev1.Pod, error) {
	options.FieldSelector = fields.OneTermEqualSelector("spec.nodeName", node).String()
	pods, err := d.Core.Pods(metav1.NamespaceAll).List(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("listing the pods of node %s: %w", node, err)
	}
	slices.SortFunc(pods.Items, func(a, b corev1.Pod) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return pods.Items, nil
}

// remove returns what kept the pod in place, or nil.
func (d Drainer) remove(ctx context.Context, pod *corev1.Pod, config v1alpha1.DrainConfig) *nodestate.Blocker {
	// The UID spares a successor of the same name, which a StatefulSet may have put on another node.
	options := metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &pod.UID}}
	if config.GracePeriod != nil {
		options.GracePeriodSeconds = new(int64(math.Ceil(config.GracePeriod.Seconds())))
	}
	var err error
	if ptr.Deref(config.DisableEviction, false) {
		err = d.Core.Pods(pod.Namespace).Delete(ctx, pod.Name, options)
	} else {
		eviction := &policyv1.Eviction{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name}, DeleteOptions: &options}
		// Left to itself the client would obey Retry-After, and hold a worker for minutes.
		err = d.Core.RESTClient().Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("eviction").
			MaxRetries(0).Body(eviction).Do(ctx).Error()
	}
	if err == nil || apierrors.IsNotFound(err) || apierrors.IsConflict(err) {
		return nil
	}
	blocker := &nodestate.Blocker{Namespace: pod.Namespace, Name: pod.Name, Reason: nodestate.BlockedByError, Detail: err.Error()}
	if cause, found := apierrors.StatusCause(err, policyv1.DisruptionBudgetCause); found {
		blocker.Reason, blocker.Detail = nodestate.BlockedByBudget, cause.Message
	}
	blocker.Detail = text.Shorten(blocker.Detail, maxDetail)
	return blocker
}

// BusyNodes names the nodes that run one of the NodeWright's protected pods. It may be stale.
func (d Drainer) BusyNodes(ctx context.Context, w *lifecycle.Wright) (sets.Set[string], error) {
	busy := sets.New[string]()
	// With no resourceVersion, because the server ignores the limit with fromServerCache.
	for options := (metav1.ListOptions{LabelSelector: w.Protected.String(), Limit: pageSize}); ; {
		pods, err := d.Core.Pods(metav1.NamespaceAll).List(ctx, options)
		if err != nil {
			return nil, fmt.Errorf("listing the protected pods of NodeWright %s: %w", w.Name, err)
		}
		for i := range pods.Items {
			if pod := &pods.Items[i]; w.Protects(pod, d.Namespace) {
				busy.Insert(pod.Spec.NodeName)
			}
		}
		if options.Continue = pods.Continue; options.Continue == "" {
			return busy, nil
		}
	}
}

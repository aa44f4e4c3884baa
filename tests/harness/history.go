package harness

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/operator/api/v1alpha1"
)

// History is every version of every node, NodeWright, Job and pod, and of the operator's ConfigMaps.
// It answers "never" and "at most" exactly, where polling could miss a moment.
type History struct {
	world *World

	mu      sync.Mutex
	changes []Change
	feeds   []*feed
}

// Change is one write to the cluster. Its Object is shared, and must not be edited.
type Change struct {
	Type   watch.EventType
	Object client.Object
	// revision is etcd's, which orders the writes to all kinds.
	revision int64
}

type feed struct {
	list      client.ObjectList
	namespace string
	latest    map[client.ObjectKey]client.Object
}

func (h *History) start(ctx context.Context, notify func(Change)) {
	w := h.world
	h.feeds = []*feed{
		{list: &corev1.NodeList{}}, {list: &v1alpha1.NodeWrightList{}}, {list: &batchv1.JobList{}}, {list: &corev1.PodList{}},
		{list: &corev1.ConfigMapList{}, namespace: w.Namespace},
	}
	now := &corev1.NodeList{}
	Expect(w.Client.List(ctx, now)).To(Succeed())
	Expect(now.Items).To(BeEmpty(), "a spec can have only one World")
	for _, f := range h.feeds {
		f.latest = map[client.ObjectKey]client.Object{}
	}
	for _, f := range h.feeds {
		stream, err := w.Client.Watch(ctx, f.list, &client.ListOptions{Namespace: f.namespace, Raw: &metav1.ListOptions{ResourceVersion: now.ResourceVersion}})
		Expect(err).NotTo(HaveOccurred())
		w.background.Go(func() {
			defer GinkgoRecover()
			defer stream.Stop()
			for event := range stream.ResultChan() {
				if object, ok := event.Object.(client.Object); ok {
					notify(h.record(f, event.Type, object))
				}
			}
			Expect(ctx.Err()).To(HaveOccurred(), "the watch of %T ended early", f.list)
		})
	}
}

func (h *History) record(f *feed, kind watch.EventType, object client.Object) Change {
	revision, err := strconv.ParseInt(object.GetResourceVersion(), 10, 64)
	Expect(err).NotTo(HaveOccurred())
	change := Change{kind, object, revision}
	h.mu.Lock()
	defer h.mu.Unlock()
	activity.Add(1)
	h.changes = append(h.changes, change)
	if kind == watch.Deleted {
		delete(f.latest, client.ObjectKeyFromObject(object))
	} else {
		f.latest[client.ObjectKeyFromObject(object)] = object
	}
	return change
}

// behind names a kind of which some write has yet to arrive.
func (h *History) behind() string {
	for _, f := range h.feeds {
		kind, err := h.world.Client.GroupVersionKindFor(f.list)
		Expect(err).NotTo(HaveOccurred())
		live := &metav1.PartialObjectMetadataList{}
		live.SetGroupVersionKind(kind)
		Expect(h.world.Client.List(h.world.Ctx, live, client.InNamespace(f.namespace))).To(Succeed())
		h.mu.Lock()
		current := maps.EqualFunc(f.latest, versions(live), func(seen client.Object, version string) bool { return seen.GetResourceVersion() == version })
		h.mu.Unlock()
		if !current {
			return fmt.Sprintf("the history of %T is behind", f.list)
		}
	}
	return ""
}

// Changes returns all writes so far, in the order in which they were stored.
func (h *History) Changes() []Change {
	GinkgoHelper()
	await(h.behind)
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.SortedFunc(slices.Values(h.changes), func(a, b Change) int { return cmp.Compare(a.revision, b.revision) })
}

// Versions returns every version of the named object, or of all objects of the kind for "".
func Versions[T client.Object](w *World, name string) []T {
	GinkgoHelper()
	var found []T
	for _, change := range w.History.Changes() {
		if object, ok := change.Object.(T); ok && change.Type != watch.Deleted && (name == "" || object.GetName() == name) {
			found = append(found, object)
		}
	}
	return found
}

// PeakNodes is the most nodes that counted at any one moment.
func (h *History) PeakNodes(counts func(*corev1.Node) bool) int {
	GinkgoHelper()
	return peak(h, func(node *corev1.Node) (string, bool) { return node.Name, counts(node) })
}

// PeakCordoned is the most nodes that were unschedulable at once.
func (h *History) PeakCordoned() int {
	GinkgoHelper()
	return h.PeakNodes(func(node *corev1.Node) bool { return node.Spec.Unschedulable })
}

// PeakRunning is the most nodes that at once had a matching Job that was neither finished nor suspended.
func (h *History) PeakRunning(work Work) int {
	GinkgoHelper()
	return peak(h, func(job *batchv1.Job) (string, bool) {
		return WorkOf(job).Node, work.Covers(WorkOf(job)) && !Finished(job) && !Suspended(job)
	})
}

func peak[T client.Object](h *History, counts func(T) (node string, counted bool)) int {
	GinkgoHelper()
	most, nodeOf := 0, map[string]string{}
	for _, change := range h.Changes() {
		object, ok := change.Object.(T)
		if !ok {
			continue
		}
		delete(nodeOf, object.GetName())
		if node, counted := counts(object); counted && change.Type != watch.Deleted {
			nodeOf[object.GetName()] = node
		}
		most = max(most, len(slices.Compact(slices.Sorted(maps.Values(nodeOf)))))
	}
	return most
}

// latest returns the newest known version of each object of a kind. It may be a moment behind.
func latest[T client.Object](h *History, keep func(T) bool) []T {
	h.mu.Lock()
	defer h.mu.Unlock()
	var found []T
	for _, f := range h.feeds {
		for _, item := range f.latest {
			object, ok := item.(T)
			if !ok {
				break
			}
			if keep(object) {
				found = append(found, object)
			}
		}
	}
	return found
}

// blank returns a new object of the kind that T points to.
func blank[T client.Object]() T {
	return reflect.New(reflect.TypeFor[T]().Elem()).Interface().(T)
}

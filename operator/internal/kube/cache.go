package kube

import (
	"context"
	"errors"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/kube/jobs"
	"skyhook.example/operator/pkg/history"
)

// The cache's indexes.
const (
	// ByNode finds a node's Jobs, pods and metadata ConfigMaps.
	ByNode = "node"
	// ByRevision finds the unfinished Jobs that mount a config revision.
	ByRevision = "revision"
	// ByNodeWright finds a NodeWright's config revisions.
	ByNodeWright = "nodewright"
)

// CacheOptions caches only what decisions read. Nodes, Jobs, pods and ConfigMaps come out of the cache
// trimmed and shared: never change one, and never write one back.
func CacheOptions(namespace string) cache.Options {
	own := map[string]cache.Config{namespace: {}}
	named, _ := labels.NewRequirement(v1alpha1.LabelName, selection.Exists, nil) // the key is a constant
	noHistory, _ := labels.NewRequirement(history.LabelNode, selection.DoesNotExist, nil)
	return cache.Options{
		DefaultTransform: cache.TransformStripManagedFields(),
		ByObject: map[client.Object]cache.ByObject{
			&corev1.Node{}:      {Transform: trimming(trimNode), UnsafeDisableDeepCopy: new(true)},
			&corev1.ConfigMap{}: {Transform: trimming(trimConfigMap), UnsafeDisableDeepCopy: new(true), Namespaces: own, Label: labels.NewSelector().Add(*noHistory)},
			&batchv1.Job{}:      {Transform: trimming(trimJob), UnsafeDisableDeepCopy: new(true), Namespaces: own, Label: labels.NewSelector().Add(*named)},
			// Pods that succeeded are most pods, and have nothing to tell.
			&corev1.Pod{}: {
				Transform: trimming(trimPod), UnsafeDisableDeepCopy: new(true), Namespaces: own,
				Field: fields.OneTermNotEqualSelector("status.phase", string(corev1.PodSucceeded)),
			},
		},
	}
}

// Index registers the indexes.
func Index(ctx context.Context, indexer client.FieldIndexer) error {
	return errors.Join(
		index(ctx, indexer, &batchv1.Job{}, ByNode, jobs.NodeOf),
		index(ctx, indexer, &batchv1.Job{}, ByRevision, func(job *batchv1.Job) string { return job.Annotations[v1alpha1.AnnotationConfigMap] }),
		index(ctx, indexer, &corev1.Pod{}, ByNode, func(pod *corev1.Pod) string { return pod.Spec.NodeName }),
		index(ctx, indexer, &corev1.ConfigMap{}, ByNode, func(c *corev1.ConfigMap) string { return c.Annotations[v1alpha1.AnnotationNodeName] }),
		index(ctx, indexer, &corev1.ConfigMap{}, ByNodeWright, func(c *corev1.ConfigMap) string {
			if c.Labels[v1alpha1.LabelRevision] == "" {
				return ""
			}
			return c.Labels[v1alpha1.LabelName]
		}),
	)
}

func index[T client.Object](ctx context.Context, indexer client.FieldIndexer, kind T, name string, key func(T) string) error {
	return indexer.IndexField(ctx, kind, name, func(object client.Object) []string {
		if value := key(object.(T)); value != "" {
			return []string{value}
		}
		return nil
	})
}

package node

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/fleet"
	"skyhook.example/operator/internal/jobs"
	"skyhook.example/operator/pkg/lifecycle"
)

// ensureConfigMaps writes what the Job mounts. ensured has the NodeWrights whose node metadata is already written.
func (r *Reconciler) ensureConfigMaps(ctx context.Context, node *corev1.Node, launch lifecycle.Launch, ensured sets.Set[string]) error {
	if launch.Run.Stage.Interrupts() {
		return nil
	}
	if len(launch.Package.ConfigMap) > 0 {
		if err := r.ensure(ctx, jobs.Revision(launch.Wright, launch.Package, r.Settings.Namespace).DeepCopy()); err != nil {
			return err
		}
	}
	if ensured.Has(launch.Wright.Name) {
		return nil
	}
	err := r.ensure(ctx, jobs.Metadata(launch.Wright, node, r.Settings))
	if err == nil {
		ensured.Insert(launch.Wright.Name)
	}
	return err
}

// ensure goes by the hash annotation, since the cache keeps no content. An immutable ConfigMap has none.
func (r *Reconciler) ensure(ctx context.Context, wanted *corev1.ConfigMap) error {
	hash := wanted.Annotations[v1alpha1.AnnotationConfigHash]
	var cached corev1.ConfigMap
	err := r.Client.Get(ctx, client.ObjectKeyFromObject(wanted), &cached)
	if err == nil && cached.Annotations[v1alpha1.AnnotationConfigHash] == hash {
		return nil
	}
	exists := err == nil
	if !exists {
		err = r.Client.Create(ctx, wanted)
		exists = apierrors.IsAlreadyExists(err)
	}
	if exists && hash != "" {
		err = r.Client.Update(ctx, wanted)
	}
	if client.IgnoreAlreadyExists(err) != nil {
		return fmt.Errorf("writing ConfigMap %s: %w", wanted.Name, err)
	}
	return nil
}

// dropMetadata deletes the node's metadata ConfigMaps for the NodeWrights that have left it.
func (r *Reconciler) dropMetadata(ctx context.Context, node string, standings map[string]*lifecycle.Standing) error {
	var list corev1.ConfigMapList
	if err := r.Client.List(ctx, &list, client.MatchingFields{fleet.ByNode: node}); err != nil {
		return fmt.Errorf("listing the node's ConfigMaps: %w", err)
	}
	for i := range list.Items {
		configMap := &list.Items[i]
		owner := configMap.Labels[v1alpha1.LabelNodeMetadata]
		if s := standings[owner]; owner == "" || s != nil && (s.Selected || s.Lingers) {
			continue
		}
		// A Job may mount it, so a stale view of the node is not enough.
		live, err := r.Nodes.GetLive(ctx, node)
		if err != nil {
			return err
		}
		if live != nil && metav1.HasAnnotation(live.ObjectMeta, v1alpha1.KeyStatus.For(owner)) {
			continue
		}
		if err := r.Client.Delete(ctx, configMap.DeepCopy(), client.Preconditions{UID: &configMap.UID}); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("deleting ConfigMap %s: %w", configMap.Name, err)
		}
	}
	return nil
}

package node

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/jobs"
	"skyhook.example/operator/pkg/lifecycle"
)

// answer reads from the API server what a decision asked for.
func (r *Reconciler) answer(ctx context.Context, node *corev1.Node, plan lifecycle.Plan, question lifecycle.Question) (answer lifecycle.Answer, err error) {
	w := lifecycle.Find(plan.Wrights, question.NodeWright)
	switch question.Topic {
	case lifecycle.AskLedger:
		if grant := plan.Standings[question.NodeWright].Grant; grant != nil {
			answer.UID, err = r.Ledger.Confirm(ctx, node.UID, question.NodeWright, grant.Number)
		}
	case lifecycle.AskNodeWright:
		answer.UID, err = r.liveUID(ctx, question.NodeWright)
	case lifecycle.AskExecutors:
		answer.Executors, err = r.liveExecutors(ctx, node.Name)
	case lifecycle.AskDrain:
		answer.Drain, err = r.Drainer.Step(ctx, node.Name, w)
	case lifecycle.AskOccupants:
		answer.Drain, err = r.Drainer.Look(ctx, node.Name, w)
	case lifecycle.AskGatePods:
		answer.GatePods, err = r.Drainer.Pods(ctx, metav1.ListOptions{LabelSelector: w.GatePods.String()}, node.Name)
	case lifecycle.AskHeritage:
		answer.Heritage, err = r.heritage(ctx, w)
	}
	return answer, err
}

func (r *Reconciler) liveUID(ctx context.Context, nodeWright string) (types.UID, error) {
	var live metav1.PartialObjectMetadata
	live.SetGroupVersionKind(v1alpha1.NodeWrightKind)
	if err := r.Live.Get(ctx, client.ObjectKey{Name: nodeWright}, &live); client.IgnoreNotFound(err) != nil {
		return "", fmt.Errorf("reading NodeWright %s: %w", nodeWright, err)
	}
	return live.UID, nil
}

func (r *Reconciler) heritage(ctx context.Context, w *lifecycle.Wright) (map[string]map[string]string, error) {
	applied := map[string]map[string]string{}
	for _, p := range w.Packages {
		var configMap corev1.ConfigMap
		name := jobs.HeritageName(w, p)
		if err := r.Live.Get(ctx, r.key(name), &configMap); apierrors.IsNotFound(err) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("reading ConfigMap %s: %w", name, err)
		}
		applied[p.Name] = lifecycle.HashConfig(configMap.Data)
	}
	return applied, nil
}

func (r *Reconciler) key(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: r.Settings.Namespace, Name: name}
}

package skyhook

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/fleet"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/rollout"
	"skyhook.example/operator/pkg/status"
)

const longestGap = 10 * time.Second

// lastWrite is when a status was last written, from which view, and the version of the object that came of it.
type lastWrite struct {
	at      time.Time
	view    *fleet.View
	version string
}

// statusGap has news of progress written less often in a larger fleet, whose status is larger.
func (r *Reconciler) statusGap(view *fleet.View) time.Duration {
	if view == nil {
		return r.Debounce
	}
	return max(r.Debounce, min(time.Duration(len(view.Nodes))*r.Debounce/2, longestGap))
}

// publish writes the status if it has changed, or says how long to wait before that.
func (r *Reconciler) publish(ctx context.Context, nw *v1alpha1.NodeWright, w *lifecycle.Wright, view *fleet.View) (time.Duration, error) {
	r.mutex.Lock()
	last := r.written[nw.Name]
	r.mutex.Unlock()
	// Our own write is still on its way to the cache, or has just arrived there.
	if rollout.Newer(last.version, nw.ResourceVersion) || last.version == nw.ResourceVersion && last.view == view {
		return 0, nil
	}
	in := view.Input(w, time.Now())
	in.Previous = nw.Status
	next := status.Of(in)
	if wait := r.statusGap(view) - time.Since(last.at); wait > 0 && onlyProgress(nw.Status, next) {
		return wait, nil
	}
	if equality.Semantic.DeepEqual(nw.Status, next) {
		return 0, nil
	}
	// Somebody has overwritten what this very view led to. If that is another operator, answering at once would never end.
	if wait := time.Second - time.Since(last.at); wait > 0 && last.view == view {
		return wait, nil
	}
	// The resourceVersion keeps this from burying a reset by hand, or describing a spec that has moved on.
	update := &v1alpha1.NodeWright{ObjectMeta: metav1.ObjectMeta{Name: nw.Name, ResourceVersion: nw.ResourceVersion}, Status: *next.DeepCopy()}
	if err := r.Client.Status().Update(ctx, update); err != nil {
		return 0, fmt.Errorf("writing status: %w", err)
	}
	r.mutex.Lock()
	r.written[nw.Name] = lastWrite{at: time.Now(), view: view, version: update.ResourceVersion}
	r.mutex.Unlock()
	r.Reporter.Tell(nil, view.Wrights, news(nw.Name, nw.Status, next)...)
	return 0, nil
}

func (r *Reconciler) forget(name string) {
	r.Metrics.Forget(name)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	delete(r.written, name)
}

// onlyProgress reports whether nothing has changed that somebody may be waiting for.
func onlyProgress(before, after v1alpha1.NodeWrightStatus) bool {
	stalled := func(s v1alpha1.NodeWrightStatus) bool {
		return meta.IsStatusConditionTrue(s.Conditions, v1alpha1.ConditionStalled)
	}
	return before.Status == after.Status && before.ObservedGeneration == after.ObservedGeneration && stalled(before) == stalled(after) &&
		before.LastBatchReset == after.LastBatchReset && before.LastCheck == after.LastCheck &&
		slices.Equal(before.InstalledPackages, after.InstalledPackages)
}

// news tells of a change of status, and of each condition that begins to hold or gets a new reason.
func news(name string, before, after v1alpha1.NodeWrightStatus) []lifecycle.Note {
	var notes []lifecycle.Note
	if before.Status != "" && before.Status != after.Status {
		notes = append(notes, lifecycle.Note{
			NodeWright: name, Audience: lifecycle.OnWright, Reason: v1alpha1.EventState, Action: v1alpha1.ActionTransition,
			Message: fmt.Sprintf("NodeWright transitioned [%s] -> [%s]", before.Status, after.Status),
		})
	}
	for _, c := range after.Conditions {
		old := meta.FindStatusCondition(before.Conditions, c.Type)
		if c.Status != metav1.ConditionTrue || old != nil && old.Status == c.Status && old.Reason == c.Reason {
			continue
		}
		note := lifecycle.Note{NodeWright: name, Audience: lifecycle.OnWright, Warning: true, Message: c.Message}
		switch c.Type {
		case v1alpha1.ConditionStalled:
			note.Reason, note.Action = v1alpha1.EventRollout, v1alpha1.ActionStall
		case v1alpha1.ConditionDeletionBlocked:
			note.Reason, note.Action = v1alpha1.EventDeletionBlocked, v1alpha1.ActionBlockDelete
		case v1alpha1.ConditionRolloutWaiting, v1alpha1.ConditionSpecIneffective:
			note.Audience, note.Action = lifecycle.LogOnly, v1alpha1.EventAction(c.Reason)
		default:
			continue
		}
		notes = append(notes, note)
	}
	return notes
}

package legacy

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	legacyapi "skyhook.example/operator/api/legacy/v1alpha1"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/text"
)

// The most that an event's note takes.
const maxMessageBytes = 1024

// Standing is a Link, with the API server's words if it refused.
type Standing struct {
	Link    Link
	Refusal string
}

// Message explains the standing to whoever owns the legacy object. The mirror is named by its kind.
func (s Standing) Message(mirror string) string {
	switch s.Link {
	case Following:
		return fmt.Sprintf("The %s of this name follows this object", mirror)
	case TakenOver:
		return fmt.Sprintf("The %s of this name has a spec of its own: edit and pause that one, and delete this object", mirror)
	case SpecIgnored:
		return fmt.Sprintf("This spec has no effect, because the %s of this name has a spec of its own. Edit that one and delete this object, or make the two equal", mirror)
	case MirrorDeleted:
		return fmt.Sprintf("The %s of this name was deleted. Delete this object too, or remove its annotation %s to mirror it again",
			mirror, legacyapi.AnnotationMirroredTo)
	}
	return text.Shorten(fmt.Sprintf("This spec has no effect, because it was refused for the %s of this name: %s", mirror, s.Refusal), maxMessageBytes)
}

// Reflect is the status that a Skyhook shows. The mirror is nil if there is none.
// It never reads complete under a generation whose spec did not reach the mirror.
func Reflect(skyhook *legacyapi.Skyhook, mirror *v1alpha1.NodeWright, standing Standing, now time.Time) v1alpha1.NodeWrightStatus {
	status := *skyhook.Status.DeepCopy()
	set := func(conditionType string, holds bool) {
		condition := metav1.Condition{
			Type: conditionType, Status: metav1.ConditionFalse, ObservedGeneration: skyhook.Generation, LastTransitionTime: metav1.NewTime(now),
			Reason: string(standing.Link), Message: standing.Message(v1alpha1.NodeWrightKind.Kind),
		}
		if holds {
			condition.Status = metav1.ConditionTrue
		}
		meta.SetStatusCondition(&status.Conditions, condition)
	}

	switch {
	case standing.Link.Stalled():
		status = v1alpha1.NodeWrightStatus{CompleteNodes: "0/0"}
		if mirror != nil && mirror.Status.CompleteNodes != "" {
			status = statusOf(mirror, skyhook.Generation)
		}
		status.Status, status.ObservedGeneration = v1alpha1.StatusBlocked, skyhook.Generation
		status.Conditions = conditionsOf(skyhook, v1alpha1.ConditionReady, v1alpha1.ConditionReconciling, v1alpha1.ConditionStalled, legacyapi.ConditionMirrored)
		set(v1alpha1.ConditionReady, false)
		set(v1alpha1.ConditionReconciling, false)
		set(v1alpha1.ConditionStalled, true)
	case mirror.Status.ObservedGeneration == mirror.Generation:
		status = statusOf(mirror, skyhook.Generation)
		status.Conditions = append(status.Conditions, conditionsOf(skyhook, legacyapi.ConditionMirrored)...)
	}
	set(legacyapi.ConditionMirrored, standing.Link == Following)
	return status
}

func statusOf(mirror *v1alpha1.NodeWright, generation int64) v1alpha1.NodeWrightStatus {
	status := *mirror.Status.DeepCopy()
	status.ObservedGeneration, status.Published = generation, nil
	for i := range status.Conditions {
		status.Conditions[i].ObservedGeneration = generation
	}
	return status
}

// conditionsOf keeps transition times from moving.
func conditionsOf(skyhook *legacyapi.Skyhook, types ...string) []metav1.Condition {
	return slices.DeleteFunc(slices.Clone(skyhook.Status.Conditions), func(c metav1.Condition) bool { return !slices.Contains(types, c.Type) })
}

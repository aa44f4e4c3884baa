package legacy_test

import (
	"strconv"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	legacyapi "skyhook.example/operator/api/legacy/v1alpha1"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/legacy"
)

type side = legacy.Side[v1alpha1.NodeWrightSpec]

func newSide(name string, priority int) side {
	return side{Meta: &metav1.ObjectMeta{Name: name, Annotations: map[string]string{}}, Spec: &v1alpha1.NodeWrightSpec{Priority: priority}}
}

// Each step is "skyhook" or "mirror", a colon, and a new priority, "pause" or "resume". Both start at priority 1.
func TestMirrorFollowsUntilItsOwnSpecIsEdited(t *testing.T) {
	for _, c := range []struct {
		steps    string
		link     legacy.Link
		priority int
		paused   bool
	}{
		{"skyhook:2 skyhook:3", legacy.Following, 3, false},
		{"mirror:5", legacy.TakenOver, 5, false},
		{"mirror:5 skyhook:2", legacy.SpecIgnored, 5, false},
		{"mirror:5 skyhook:2 mirror:1", legacy.SpecIgnored, 1, false},
		{"mirror:5 skyhook:5 skyhook:6", legacy.Following, 6, false},
		{"skyhook:pause", legacy.Following, 1, true},
		{"skyhook:pause skyhook:resume", legacy.Following, 1, false},
		{"mirror:pause skyhook:2", legacy.Following, 2, true},
		{"skyhook:pause mirror:resume skyhook:2", legacy.Following, 2, false},
		{"skyhook:pause mirror:5 skyhook:resume", legacy.TakenOver, 5, true},
	} {
		sides := map[string]side{"skyhook": newSide("fleet", 1), "mirror": newSide("", 0)}
		pause := map[string]string{"skyhook": legacyapi.Key(v1alpha1.AnnotationPause), "mirror": v1alpha1.AnnotationPause}
		legacy.Begin(sides["skyhook"], sides["mirror"])
		var link legacy.Link
		for step := range strings.FieldsSeq(c.steps) {
			switch who, what, _ := strings.Cut(step, ":"); what {
			case "pause":
				sides[who].Meta.Annotations[pause[who]] = v1alpha1.True
			case "resume":
				delete(sides[who].Meta.Annotations, pause[who])
			default:
				sides[who].Spec.Priority, _ = strconv.Atoi(what)
			}
			link = legacy.Follow(sides["skyhook"], sides["mirror"])
		}
		mirror := v1alpha1.NodeWright{ObjectMeta: *sides["mirror"].Meta, Spec: *sides["mirror"].Spec}
		if link != c.link || mirror.Spec.Priority != c.priority || mirror.Paused() != c.paused {
			t.Errorf("%s: got %s, priority %d, paused %t; want %+v", c.steps, link, mirror.Spec.Priority, mirror.Paused(), c)
		}
	}
}

func TestANodeWrightThatWasThereFirstIsNeverRewritten(t *testing.T) {
	for _, c := range []struct {
		name, mirroredFrom string
		priority           int
		link               legacy.Link
	}{
		{"somebody's own, and equal", "", 1, legacy.TakenOver},
		{"somebody's own, and different", "", 5, legacy.SpecIgnored},
		{"NVIDIA NodeWright's mirror, untouched", "fleet", 1, legacy.Following},
		{"NVIDIA NodeWright's mirror, edited since", "fleet", 5, legacy.TakenOver},
	} {
		skyhook, mirror := newSide("fleet", 1), newSide("fleet", c.priority)
		// It was paused for the migration, and its mirror has been resumed since.
		skyhook.Meta.Annotations[legacyapi.Key(v1alpha1.AnnotationPause)] = v1alpha1.True
		mirror.Meta.Annotations[legacyapi.AnnotationMirroredFrom] = c.mirroredFrom
		link := legacy.Follow(skyhook, mirror)
		if link != c.link || mirror.Spec.Priority != c.priority || metav1.HasAnnotation(*mirror.Meta, v1alpha1.AnnotationPause) {
			t.Errorf("%s: got %s, priority %d and %v", c.name, link, mirror.Spec.Priority, mirror.Meta.Annotations)
		}
	}
}

func TestARefusedEditStopsTheMirrorAndNeverResumesIt(t *testing.T) {
	skyhook, mirror := newSide("fleet", 1), newSide("", 0)
	skyhook.Meta.Annotations[legacyapi.Key(v1alpha1.AnnotationDisable)] = v1alpha1.True
	legacy.Begin(skyhook, mirror)

	skyhook.Meta.Annotations = map[string]string{legacyapi.Key(v1alpha1.AnnotationPause): v1alpha1.True}
	legacy.Stop(skyhook.Meta, mirror.Meta)
	if got := (v1alpha1.NodeWright{ObjectMeta: *mirror.Meta}); !got.Paused() || !got.Disabled() {
		t.Errorf("while refused: %v", got.Annotations)
	}
	legacy.Follow(skyhook, mirror)
	if got := (v1alpha1.NodeWright{ObjectMeta: *mirror.Meta}); !got.Paused() || got.Disabled() {
		t.Errorf("once accepted: %v", got.Annotations)
	}
}

package kube

import (
	"reflect"
	"testing"
	"time"
	"unsafe"

	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/yaml"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/kube/jobs"
)

func jobOf(nodeWright string, owner types.UID) *batchv1.Job {
	return &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{
			Name:   nodeWright + "-apply",
			Labels: map[string]string{v1alpha1.LabelName: nodeWright, v1alpha1.LabelStage: "apply"},
			Annotations: map[string]string{
				v1alpha1.AnnotationPackage: `{"name":"driver","version":"1.0.0","stage":"apply"}`,
				v1alpha1.AnnotationRun:     "run-of-" + nodeWright,
			},
			OwnerReferences: []metav1.OwnerReference{{UID: "not-the-controller"}, {UID: owner, Controller: new(true)}},
		},
		Spec: batchv1.JobSpec{Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{NodeName: "gpu-1"}}},
	}
}

func TestTrimmedJobsKeepTheirOwnNodeWrightAndOwner(t *testing.T) {
	g := NewWithT(t)
	// The third has the name of the first, as after a NodeWright is deleted and created again.
	whole := []*batchv1.Job{jobOf("kernel", "uid-1"), jobOf("tuning", "uid-2"), jobOf("kernel", "uid-3")}
	for _, job := range whole {
		trimmed := job.DeepCopy()
		trimJob(trimmed)
		g.Expect(jobs.DeletionOf(trimmed, time.Time{})).To(Equal(jobs.DeletionOf(job, time.Time{})))

		// An informer that starts from a streamed list trims each object twice.
		twice := trimmed.DeepCopy()
		trimJob(twice)
		g.Expect(twice).To(Equal(trimmed))
	}
}

func TestTrimmedJobsOfOneNodeWrightShareTheirMetadata(t *testing.T) {
	g := NewWithT(t)
	first, second := jobOf("kernel", "uid-1"), jobOf("kernel", "uid-1")
	trimJob(first)
	trimJob(second)
	g.Expect(reflect.ValueOf(first.Labels).Pointer()).To(Equal(reflect.ValueOf(second.Labels).Pointer()))
	g.Expect(&first.OwnerReferences[0]).To(BeIdenticalTo(&second.OwnerReferences[0]))
	run := v1alpha1.AnnotationRun
	g.Expect(unsafe.StringData(first.Annotations[run])).To(BeIdenticalTo(unsafe.StringData(second.Annotations[run])))
}

func TestTrimmedNodesShareTheTextOfEqualLabels(t *testing.T) {
	g := NewWithT(t)
	// Each is decoded by itself, as from a watch, and so starts with text of its own.
	var first, second corev1.Node
	for _, node := range []*corev1.Node{&first, &second} {
		g.Expect(yaml.Unmarshal([]byte("metadata: {labels: {pool: training, spare: ''}}"), node)).To(Succeed())
		trimNode(node)
		g.Expect(node.Labels).To(Equal(map[string]string{"pool": "training", "spare": ""}))
	}
	g.Expect(unsafe.StringData(first.Labels["pool"])).To(BeIdenticalTo(unsafe.StringData(second.Labels["pool"])))
}
